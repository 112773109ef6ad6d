package mapping

import (
	"slices"

	"github.com/holoplot/go-evdev"

	"upright/input"
	"upright/input/keymap"
	"upright/input/node"
)

// Keyboard is the layout of a keyboard or an unknown keyboard encoder. Some
// have a mouse in the same node.
func Keyboard() Mapping {
	m := Mouse()
	for code, s := range keymap.Default() {
		m[Key(code)] = Target{Switch: s}
	}
	return m
}

// Ultimarc is the layout of an I-PAC and its relatives. Holding Start 1 and
// pressing button 1 makes them send key 5 and nothing else, exactly as the
// first coin switch does, so that key is a coin only once shift is off.
func Ultimarc(shiftOff bool) Mapping {
	m := Keyboard()
	m[Key(evdev.KEY_F1)] = To(input.Service) // the J-PAC's service switch
	if !shiftOff {
		delete(m, Key(evdev.KEY_5))
	}
	return m
}

// Mouse is the layout of a mouse or trackball.
func Mouse() Mapping {
	return Mapping{
		Key(evdev.BTN_LEFT):   To(input.Trigger),
		Key(evdev.BTN_RIGHT):  To(input.Reload),
		Key(evdev.BTN_MIDDLE): To(input.Start),
		Key(evdev.BTN_SIDE):   To(input.Button1),
		Key(evdev.BTN_EXTRA):  To(input.Button2),
	}
}

// Pad is the layout of a pad or joystick encoder that no database describes.
// Select is never a coin.
func Pad(n node.Info) Mapping {
	m := Mapping{}
	for code, axis := range map[evdev.EvCode]input.Axis{
		evdev.ABS_X: input.AxisX, evdev.ABS_Y: input.AxisY, evdev.ABS_Z: input.AxisZ,
		evdev.ABS_RX: input.AxisRX, evdev.ABS_RY: input.AxisRY, evdev.ABS_RZ: input.AxisRZ,
	} {
		m[Abs(code, Whole)] = ToAxis(axis, Whole)
	}
	m.Steer(evdev.ABS_X, input.Left, input.Right)
	m.Steer(evdev.ABS_Y, input.Up, input.Down)
	m.Steer(evdev.ABS_HAT0X, input.Left, input.Right)
	m.Steer(evdev.ABS_HAT0Y, input.Up, input.Down)
	if n.HasKey(evdev.BTN_TRIGGER) || !n.HasKey(evdev.BTN_SOUTH) {
		m.bindPanel(n)
	} else {
		m.bindGamepad(n)
	}
	return m
}

// Steer binds the two halves of an axis to two controls.
func (m Mapping) Steer(code evdev.EvCode, negative, positive input.Control) {
	m[Abs(code, Negative)], m[Abs(code, Positive)] = To(negative), To(positive)
}

// bindPanel numbers an encoder's buttons in the order of its pins. The ninth
// and tenth are labelled Select and Start on zero-delay boards.
func (m Mapping) bindPanel(n node.Info) {
	buttons := slices.DeleteFunc(slices.Sorted(slices.Values(n.Keys)), func(c evdev.EvCode) bool { return !node.IsPadButton(c) })
	controls := []input.Control{
		input.Button1, input.Button2, input.Button3, input.Button4,
		input.Button5, input.Button6, input.Button7, input.Button8, input.Pause, input.Start,
	}
	for i := range min(len(buttons), len(controls)) {
		m[Key(buttons[i])] = To(controls[i])
	}
}

func (m Mapping) bindGamepad(n node.Info) {
	// Sony's drivers name the face buttons by position, Xbox pads by letter.
	const sony, kernelLayout = 0x054c, 0x8000
	var left, top evdev.EvCode = evdev.BTN_X, evdev.BTN_Y
	if n.ID.Vendor == sony && n.ID.Version&kernelLayout != 0 {
		left, top = evdev.BTN_WEST, evdev.BTN_NORTH
	}
	for code, control := range map[evdev.EvCode]input.Control{
		evdev.BTN_SOUTH: input.Button1, evdev.BTN_EAST: input.Button2, left: input.Button3, top: input.Button4,
		evdev.BTN_TL: input.Button5, evdev.BTN_TR: input.Button6, evdev.BTN_TL2: input.Button7, evdev.BTN_TR2: input.Button8,
		evdev.BTN_START: input.Start, evdev.BTN_SELECT: input.Pause, evdev.BTN_MODE: input.Exit,
		evdev.BTN_DPAD_UP: input.Up, evdev.BTN_DPAD_DOWN: input.Down,
		evdev.BTN_DPAD_LEFT: input.Left, evdev.BTN_DPAD_RIGHT: input.Right,
		// xpad's wireless receivers send the d-pad as these.
		evdev.BTN_TRIGGER_HAPPY1: input.Left, evdev.BTN_TRIGGER_HAPPY2: input.Right,
		evdev.BTN_TRIGGER_HAPPY3: input.Up, evdev.BTN_TRIGGER_HAPPY4: input.Down,
	} {
		m[Key(code)] = To(control)
	}
	// With a right stick on RX and RY, Z and RZ are triggers that rest at their minimum.
	if n.HasAxis(evdev.ABS_RX) && !n.HasKey(evdev.BTN_TL2) {
		m[Abs(evdev.ABS_Z, Positive)] = To(input.Button7)
		m[Abs(evdev.ABS_RZ, Positive)] = To(input.Button8)
	}
}
