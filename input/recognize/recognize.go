// Package recognize groups evdev nodes into devices and says what each device is.
package recognize

import (
	"slices"
	"strconv"
	"strings"

	"github.com/holoplot/go-evdev"

	"upright/guns"
	"upright/input/keymap"
	"upright/input/node"
	"upright/input/seats"
)

// Kind is what a device is.
type Kind string

// The kinds.
const (
	Gun      Kind = "gun"
	Pad      Kind = "pad"
	Encoder  Kind = "encoder" // an Ultimarc keyboard encoder
	Keyboard Kind = "keyboard"
	Mouse    Kind = "mouse"
	Buttons  Kind = "buttons" // keys that mean nothing until they are bound
	Other    Kind = "other"
)

var pools = map[Kind]seats.Pool{Gun: seats.Guns, Pad: seats.Pads, Encoder: seats.Encoders, Mouse: seats.Mice}

// Device is the nodes that one player, or one panel, uses.
type Device struct {
	seats.Candidate
	Name  string
	Kind  Kind
	Nodes []node.Info
	// Profile is set for a gun.
	Profile *guns.Profile
	// Arcade is set if the device cannot be a desktop's own keyboard or pointer.
	Arcade bool
}

// Group sorts nodes into devices. The nodes of one plug must be in the order
// in which the kernel made them, since that tells an encoder's two pads apart.
func Group(nodes []node.Info, catalog guns.Catalog) []Device {
	plugs := map[string][]node.Info{}
	var order []string
	for _, n := range nodes {
		plug := n.Port + " " + n.Model()
		if plugs[plug] == nil {
			order = append(order, plug)
		}
		plugs[plug] = append(plugs[plug], n)
	}
	// New devices that appear together are seated by port, not by which was quicker.
	slices.Sort(order)
	var devices []Device
	for _, plug := range order {
		devices = append(devices, split(plugs[plug], catalog)...)
	}
	return devices
}

// split divides the nodes behind one plug. All of a gun's nodes are that gun,
// which is what keeps its Select key from being taken for a coin.
func split(nodes []node.Info, catalog guns.Catalog) []Device {
	profile, player := catalog.Match(nodes)
	known := profile != nil
	if !known && !isUltimarc(nodes[0].ID) && slices.ContainsFunc(nodes, func(n node.Info) bool { return n.Role() == node.Pointer }) {
		profile = catalog.Generic()
	}
	if profile != nil {
		gun := newDevice(Gun, string(Gun), nodes)
		gun.Profile, gun.Prefers, gun.Arcade = profile, player, known
		return []Device{gun}
	}

	var devices []Device
	byRole := map[node.Role][]node.Info{}
	for _, n := range nodes {
		byRole[n.Role()] = append(byRole[n.Role()], n)
	}
	// Each pad node is a player: two-player encoders have two behind one plug.
	for i, n := range byRole[node.Pad] {
		devices = append(devices, newDevice(Pad, string(Pad)+strconv.Itoa(i+1), []node.Info{n}))
	}
	// Some keyboards put a mouse in the same node as their keys.
	keys, mice := byRole[node.Keys], []node.Info(nil)
	for _, n := range byRole[node.Mouse] {
		if hasPanelKeys(n) {
			keys = append(keys, n)
		} else {
			mice = append(mice, n)
		}
	}
	if keys != nil {
		devices = append(devices, newDevice(keyKind(keys), "keys", keys))
	}
	if mice != nil {
		devices = append(devices, newDevice(Mouse, string(Mouse), mice))
	}
	if rest := slices.Concat(byRole[node.Touchpad], byRole[node.Sensor], byRole[node.Pointer]); rest != nil {
		devices = append(devices, newDevice(Other, string(Other), rest))
	}
	return devices
}

func newDevice(kind Kind, unit string, nodes []node.Info) Device {
	first := nodes[0]
	// A device's nodes are named for it, with a suffix such as "Keyboard".
	shortest := slices.MinFunc(nodes, func(a, b node.Info) int { return len(a.Name) - len(b.Name) })
	return Device{
		Candidate: seats.Candidate{
			Identity: seats.Identity{Model: first.Model(), Unit: unit, Serial: first.Serial, Port: first.Port},
			Pool:     pools[kind],
		},
		Name: strings.Join(strings.Fields(shortest.Name), " "), Kind: kind, Nodes: nodes,
		Arcade: kind == Pad || isUltimarc(first.ID),
	}
}

func keyKind(nodes []node.Info) Kind {
	switch {
	case isUltimarc(nodes[0].ID):
		return Encoder
	case slices.ContainsFunc(nodes, hasPanelKeys):
		return Keyboard
	}
	return Buttons
}

func hasPanelKeys(n node.Info) bool {
	panel := keymap.Default()
	return slices.ContainsFunc(n.Keys, func(code evdev.EvCode) bool {
		_, ok := panel[code]
		return ok
	})
}

// isUltimarc knows the Ultimate I/O, I-PAC, Mini-PAC and J-PAC, old and new.
func isUltimarc(id evdev.InputID) bool {
	return id.Vendor == 0xd209 && id.Product>>8 == 0x04 || id.Vendor == 0xd208 && id.Product == 0x0310
}

// Types reports whether the device is a full keyboard, whose keys are also text.
func (d Device) Types() bool {
	return d.Kind == Keyboard && slices.ContainsFunc(d.Nodes, func(n node.Info) bool {
		for code := evdev.EvCode(evdev.KEY_1); code <= evdev.KEY_M; code++ {
			if !n.HasKey(code) {
				return false
			}
		}
		return true
	})
}
