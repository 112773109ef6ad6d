// Package desk puts a whole set of simulated devices behind a cabinet that runs on a desktop.
package desk

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"upright/appliance/hardware"
	"upright/hwtest/sim/boardsim"
	"upright/hwtest/sim/controls"
	"upright/hwtest/sim/plugboard"
	"upright/hwtest/sim/serialsim"
	"upright/hwtest/sim/workbench"
	"upright/input/devices"
)

// Names lists what can be simulated.
func Names() []string {
	return append([]string{"board", "scoreboard", "cctalk", "gpio"}, controls.Names()...)
}

// Desk implements core.Simulators.
type Desk struct {
	// Board is nil unless it was named.
	Board *boardsim.Board

	root string
	// door holds the settings and chip that lead to the simulators of the coin door and outputs.
	door      hardware.Options
	workbench *workbench.Bench
	plugboard *plugboard.Board

	mu       sync.Mutex
	controls controls.Bench
	// named holds the command that plugs in each control that Start was given, by its port.
	named map[string]string
}

// Start plugs in the named devices. Controls take ports a, b, c and so on, in
// the order named. say hears what each output device does.
func Start(names []string, say func(device, words string)) (_ *Desk, err error) {
	d := &Desk{named: map[string]string{}}
	if d.root, err = os.MkdirTemp("", "upright-desk-"); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, d.Close())
		}
	}()
	var wired, plugs []string
	gunPorts := map[string]int{}
	for _, name := range names {
		name = strings.ToLower(strings.TrimSpace(name))
		if !slices.Contains(Names(), name) {
			return nil, fmt.Errorf("there is no simulator called %q; there are %s", name, strings.Join(Names(), ", "))
		}
		if name == "board" {
			if d.Board, err = boardsim.New(d.root); err != nil {
				return nil, err
			}
			continue
		}
		if !slices.Contains(controls.Names(), name) {
			wired = append(wired, name)
			continue
		}
		port := string(rune('a' + len(plugs)))
		d.named[port] = "plug " + port + " " + name
		plugs = append(plugs, d.named[port])
		if protocol := strings.Replace(name, "retroshooter", "rs3", 1); slices.Contains(serialsim.GunModels(), protocol) {
			wired, gunPorts["sim-"+port] = append(wired, protocol), len(gunPorts)+1
		}
	}
	if d.workbench, err = workbench.Start(wired, &d.door, say); err != nil {
		return nil, err
	}
	if d.plugboard, err = plugboard.New(d.root); err != nil {
		return nil, err
	}
	d.controls.Plug = func(m controls.Model) (*controls.Device, error) {
		if number := gunPorts[m.Nodes[0].Port]; number > 0 {
			m.SerialLink = d.workbench.Guns()[number-1].Port
		}
		return d.plugboard.Plug(m)
	}
	for _, plug := range plugs {
		err = errors.Join(err, d.controls.Do(plug))
	}
	return d, err
}

// Hardware points a board at the simulators.
func (d *Desk) Hardware(o *hardware.Options) {
	to, from := &o.Settings, d.door.Settings
	if from.Bezel.Port != "" {
		to.Bezel.Port, to.Bezel.Baud = from.Bezel.Port, from.Bezel.Baud
	}
	if acceptor := from.Money.CCTalk; acceptor.Port != "" {
		to.Money.CCTalk.Port, to.Money.CCTalk.Address, to.Money.CCTalk.CRC = acceptor.Port, acceptor.Address, acceptor.CRC
	}
	if d.door.Chip != nil {
		o.Chip, to.Outputs.GPIO.Lines = d.door.Chip, from.Outputs.GPIO.Lines
	}
}

// Devices points a hub at the simulators, and so away from the machine's own devices.
func (d *Desk) Devices(o *devices.Options) {
	o.Root, o.Connect, o.Cabinet = d.root, d.plugboard.Connect, true
}

// Do takes a command of controls.Bench, whose ports are single letters, of workbench.Bench,
// or of boardsim.Sticks after the word "stick".
func (d *Desk) Do(command string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if rest, isStick := strings.CutPrefix(command, "stick "); isStick && d.Board != nil {
		return d.Board.Sticks.Do(rest)
	}
	switch words := strings.Fields(command); {
	case len(words) == 2 && words[0] == "plug" && d.named[words[1]] != "":
		return d.controls.Do(d.named[words[1]])
	case len(words) >= 2 && len(words[1]) == 1 && words[1] >= "a":
		return d.controls.Do(command)
	}
	return d.workbench.Do(command)
}

// Close stops every simulator.
func (d *Desk) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	err := d.controls.Close()
	if d.workbench != nil {
		err = errors.Join(err, d.workbench.Close())
	}
	return errors.Join(err, os.RemoveAll(d.root))
}
