// Package controls simulates guns, encoders and pads at the level of their
// evdev nodes. The models are written from the devices' own descriptions, not
// from Upright's profiles, so that one can test the other.
package controls

import (
	"fmt"
	"maps"
	"slices"

	"github.com/holoplot/go-evdev"

	"upright/input/node"
)

// Model is a device as the kernel presents it.
type Model struct {
	Nodes []node.Info
	// Miss is how it reports pointing away from the screen.
	Miss Miss
	// SerialPort, Hidraw and Camera say which other device files it has.
	SerialPort, Hidraw, Camera bool
	// SerialLink, if set, is where its serial port really is.
	SerialLink string
}

// Miss is a gun's off-screen convention. The zero value pins the axis that
// has left the screen, and keeps the trigger as it is.
type Miss struct {
	// Corner jumps to the lower left, Blind to 0, 0, and Freeze stays at the last place seen.
	Corner, Blind, Freeze bool
	// Button is sent in place of the trigger.
	Button evdev.EvCode
}

type axes = map[evdev.EvCode]evdev.AbsInfo

func span(first, last evdev.EvCode) []evdev.EvCode {
	var codes []evdev.EvCode
	for code := first; code <= last; code++ {
		codes = append(codes, code)
	}
	return codes
}

func keyboard(name string) node.Info {
	return node.Info{Name: name, Keys: span(evdev.KEY_ESC, evdev.KEY_DELETE)}
}

func pointer(name string, width, height int32) node.Info {
	return node.Info{
		Name: name, Keys: span(evdev.BTN_LEFT, evdev.BTN_EXTRA),
		Absolute: axes{evdev.ABS_X: {Maximum: width}, evdev.ABS_Y: {Maximum: height}},
	}
}

func mouse(name string) node.Info {
	return node.Info{Name: name, Keys: span(evdev.BTN_LEFT, evdev.BTN_MIDDLE), Relative: span(evdev.REL_X, evdev.REL_Y)}
}

var hat = evdev.AbsInfo{Minimum: -1, Maximum: 1}

func joystick(name string, least, most int32) node.Info {
	stick := evdev.AbsInfo{Minimum: least, Maximum: most, Value: (least + most) / 2}
	return node.Info{
		Name: name, Keys: span(evdev.BTN_TRIGGER, evdev.BTN_BASE6),
		Absolute: axes{evdev.ABS_X: stick, evdev.ABS_Y: stick, evdev.ABS_HAT0X: hat, evdev.ABS_HAT0Y: hat},
	}
}

func xbox() node.Info {
	stick, trigger := evdev.AbsInfo{Minimum: -32768, Maximum: 32767, Fuzz: 16, Flat: 128}, evdev.AbsInfo{Maximum: 255}
	return node.Info{
		Name: "Microsoft X-Box 360 pad",
		Keys: append([]evdev.EvCode{evdev.BTN_A, evdev.BTN_B, evdev.BTN_X, evdev.BTN_Y, evdev.BTN_TL, evdev.BTN_TR}, span(evdev.BTN_SELECT, evdev.BTN_THUMBR)...),
		Absolute: axes{
			evdev.ABS_X: stick, evdev.ABS_Y: stick, evdev.ABS_Z: trigger, evdev.ABS_RX: stick, evdev.ABS_RY: stick,
			evdev.ABS_RZ: trigger, evdev.ABS_HAT0X: hat, evdev.ABS_HAT0Y: hat,
		},
	}
}

func gunCon2() node.Info {
	return node.Info{
		Name: "Namco GunCon 2",
		Keys: append(span(evdev.BTN_LEFT, evdev.BTN_MIDDLE), evdev.BTN_A, evdev.BTN_B, evdev.BTN_C, evdev.BTN_SELECT, evdev.BTN_START),
		Absolute: axes{
			evdev.ABS_X: {Minimum: 175, Maximum: 720}, evdev.ABS_Y: {Minimum: 20, Maximum: 240},
			evdev.ABS_HAT0X: hat, evdev.ABS_HAT0Y: hat,
		},
	}
}

// threeNodes is the usual gun: a keyboard that appears first, a pointer and a pad.
func threeNodes(name string, width, height int32) []node.Info {
	return []node.Info{keyboard(name + " Keyboard"), pointer(name+" Mouse", width, height), joystick(name, -32767, 32767)}
}

// models gives every model, set to a player where the device has that setting.
// Where a number is not published, a likely one stands in.
func models(player int) map[string]Model {
	usb := func(vendor, product int, m Model) Model {
		for i := range m.Nodes {
			m.Nodes[i].ID = evdev.InputID{BusType: evdev.BUS_USB, Vendor: uint16(vendor), Product: uint16(product), Version: 0x0114}
		}
		return m
	}
	of := func(nodes ...node.Info) Model { return Model{Nodes: nodes} }
	named := func(format string) string { return fmt.Sprintf(format, player) }
	const full = 32767
	return map[string]Model{
		"keyboard":   usb(0x0627, 0x0001, of(keyboard("QEMU QEMU USB Keyboard"))),
		"tablet":     usb(0x0627, 0x0001, of(pointer("QEMU QEMU USB Tablet", full, full))),
		"trackball":  usb(0x046d, 0xc408, of(mouse("Logitech USB Trackball"))),
		"ipac":       usb(0xd209, 0x0420, of(keyboard("Ultimarc IPAC 2"), mouse("Ultimarc IPAC 2 Mouse"))),
		"zero-delay": usb(0x0079, 0x0006, of(joystick("DragonRise Inc.   Generic   USB  Joystick  ", 0, 255))),
		"xin-mo":     usb(0x16c0, 0x05e1, of(joystick("Xin-Mo Dual Arcade", -1, 1), joystick("Xin-Mo Dual Arcade", -1, 1))),
		"xbox":       usb(0x045e, 0x028e, of(xbox())),

		"openfire": usb(0xf143, 0x1998, Model{Nodes: threeNodes("OpenFIRE FIRECon", full, full), SerialPort: true}),
		"gun4ir": usb(0x2341, 0x8041+player, Model{
			Nodes: threeNodes(named("Arduino LLC GUN4IR Pro Micro P%d"), full, full), Miss: Miss{Corner: true}, SerialPort: true,
		}),
		"sinden": usb(0x16c0, 0x0f01, Model{
			Nodes: threeNodes("Unknown SindenLightgun", full, full)[:2], Miss: Miss{Button: evdev.BTN_RIGHT}, SerialPort: true, Camera: true,
		}),
		"aimtrak": usb(0xd209, 0x1600+player, Model{
			Nodes: threeNodes("Ultimarc Ultimarc", 1023, 1023), Miss: Miss{Freeze: true, Button: evdev.BTN_THUMB},
		}),
		"blamcon": usb(0x3673, 0x00ff+player, Model{
			Nodes: threeNodes(named("Props3D Blamcon Lightgun - P%d"), full, full)[:2], Miss: Miss{Button: evdev.BTN_RIGHT}, SerialPort: true,
		}),
		"retroshooter": usb(0x0483, 0x574f+player, Model{Nodes: threeNodes(named("3AGAME 3A-3H Retro Shooter %d"), 1023, 767), Hidraw: true}),
		"xgunner":      usb(0x1209, 0x0001, Model{Nodes: threeNodes(named("HONGWEIHUA XGUNNER-P%d"), full, full), SerialPort: true}),
		"guncon2":      usb(0x0b9a, 0x016a, Model{Nodes: []node.Info{gunCon2()}, Miss: Miss{Blind: true}}),
		"dolphinbar":   usb(0x0079, 0x1802, Model{Nodes: threeNodes("Mayflash Wiimote PC Adapter", 1023, 767)[:2]}),
	}
}

// Names lists the models.
func Names() []string { return slices.Sorted(maps.Keys(models(1))) }

// Lookup gives a model, as plugged into a port and set to a player.
func Lookup(name, port string, player int) (Model, error) {
	m, ok := models(player)[name]
	if !ok {
		return m, fmt.Errorf("there is no simulated device called %q; there are %v", name, Names())
	}
	for i := range m.Nodes {
		m.Nodes[i].Port = port
	}
	return m, nil
}
