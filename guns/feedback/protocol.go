// Package feedback decides what to send to a light gun's serial port, and
// when, for recoil, rumble, LEDs and displays. Time comes in as an argument.
//
// No protocol here has a command that holds a solenoid on. Some firmware holds
// it for ever, so a host that died at the wrong moment would burn the coil.
package feedback

import (
	"fmt"
	"maps"
	"slices"
)

// Protocol is one family's commands.
type Protocol struct {
	Baud                        int
	start, stop, recoil, rumble string

	led     func(rgb int) [3]string
	display bool
	// The RS3's five ammo LEDs are set by the kick itself, and refilled by reload.
	kickWithAmmo func(rounds int) string
	reload       string
}

var protocols = map[string]Protocol{
	"openfire": {Baud: 9600, start: "S6", stop: "E", recoil: "F0x2x1", rumble: "F1x2x1", led: channels("F%dx1x%d", "F%dx0"), display: true},
	"gun4ir":   {Baud: 9600, start: "S6", stop: "E", recoil: "F0.2.0", rumble: "F1.2.0", led: channels("F%d.1.%d", "F%d.0.0")},
	"xgunner":  {Baud: 9600, start: "S6", stop: "E", recoil: "F0", rumble: "F1"},
	"blamcon": {Baud: 9600, start: "SM.6.1", stop: "ES", recoil: "FB.0.1", rumble: "FB.1.1",
		led: func(rgb int) [3]string { return [3]string{fmt.Sprintf("FB.2.1.%d.1", rgb)} }},
	// Z0 would show no ammo, but it holds the slide back and overheats the gun.
	"rs3": {Baud: 115200, start: "ZS", stop: "ZX", recoil: "Z5", rumble: "ZZ", reload: "Z6",
		kickWithAmmo: func(rounds int) string { return fmt.Sprintf("Z%d", min(max(rounds, 1), 5)) }},
}

// Names lists the protocols.
func Names() []string { return slices.Sorted(maps.Keys(protocols)) }

// Lookup finds a protocol by name.
func Lookup(name string) (Protocol, error) {
	p, ok := protocols[name]
	if !ok {
		return p, fmt.Errorf("there is no feedback protocol called %q; there are %v", name, Names())
	}
	return p, nil
}

// channels sets red, green and blue with a command each, on channels 2 to 4.
func channels(on, off string) func(rgb int) [3]string {
	return func(rgb int) (commands [3]string) {
		for i := range commands {
			commands[i] = fmt.Sprintf(off, 2+i)
			if level := rgb >> (16 - 8*i) & 0xFF; level > 0 {
				commands[i] = fmt.Sprintf(on, 2+i, level)
			}
		}
		return commands
	}
}

// displayCommands are OpenFIRE's: the layout, then ammo and life. A count
// below zero has not been given.
func displayCommands(ammo, life int, lifeBar bool) (commands [3]string) {
	layout := 0
	if ammo >= 0 {
		layout |= 2
		commands[1] = fmt.Sprintf("FDAx%d", min(ammo, 99))
	}
	if life >= 0 {
		layout |= 1
		commands[2] = fmt.Sprintf("FDLx%d", min(life, 100))
	}
	// The gun swallows the byte after the layout, so one is always supplied.
	suffix := 'x'
	if lifeBar {
		suffix = 'B'
	}
	if layout != 0 {
		commands[0] = fmt.Sprintf("MDx%d%c", layout, suffix)
	}
	return commands
}
