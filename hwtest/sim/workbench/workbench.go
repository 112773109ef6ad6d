// Package workbench starts simulated coin and output hardware by name, for a
// cabinet that runs on a desktop.
package workbench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"upright/appliance/hardware"
	"upright/appliance/settings"
	"upright/hwtest/sim/gpiosim"
	"upright/hwtest/sim/serialsim"
	"upright/input"
)

var simulatedGPIO = settings.GPIO{Lines: `coin1=2, coin2=3, tilt=4, service=5, test=6, p1.start=7, p2.start=8,
	meter1=9, meter2=10, lockout=11, ticket_motor=12, ticket_notch=13,
	p1.start_lamp=14, p2.start_lamp=15, p1.player_lamp=16, p2.player_lamp=17`}

const (
	ticketStock  = 500
	ticketPeriod = 200 * time.Millisecond
	tapLasts     = 50 * time.Millisecond
)

// Names lists what can be simulated.
func Names() []string {
	return append([]string{"scoreboard", "cctalk", "gpio"}, serialsim.GunModels()...)
}

// Bench is a set of running simulators.
type Bench struct {
	dir    string
	cables map[string]*serialsim.Cable
	guns   []hardware.Gun

	acceptor  *serialsim.Acceptor
	chip      *gpiosim.Chip
	wiring    map[settings.Job]settings.Line
	dispenser *gpiosim.Dispenser
}

// Start starts the named simulators and points options at them. Guns take
// seats in the order named, as gun1 to gun4. say hears what each device does.
func Start(names []string, options *hardware.Options, say func(device, words string)) (*Bench, error) {
	dir, err := os.MkdirTemp("", "upright-sim-")
	if err != nil {
		return nil, err
	}
	b, pointed := &Bench{dir: dir, cables: map[string]*serialsim.Cable{}}, *options
	for _, name := range names {
		if err := b.add(strings.ToLower(strings.TrimSpace(name)), &pointed, say); err != nil {
			return nil, errors.Join(err, b.Close())
		}
	}
	*options = pointed
	return b, nil
}

func (b *Bench) add(name string, o *hardware.Options, say func(device, words string)) (err error) {
	device, seat := name, input.Player(len(b.guns)+1)
	isGun := slices.Contains(serialsim.GunModels(), name)
	if isGun {
		device = fmt.Sprintf("gun%d", seat)
	}
	path, tell := filepath.Join(b.dir, device), func(words string) { say(device, words) }
	switch {
	case b.cables[device] != nil, name == "gpio" && b.chip != nil:
		return fmt.Errorf("%s is named twice", name)
	case name == "scoreboard":
		board, err := serialsim.NewScoreboard(path, tell)
		b.cables[device] = &board.Cable
		o.Settings.Bezel.Port, o.Settings.Bezel.Baud = path, serialsim.ScoreboardBaud
		return err
	case name == "cctalk":
		b.acceptor, err = serialsim.NewAcceptor(path, tell)
		b.cables[device] = &b.acceptor.Cable
		config := &o.Settings.Money.CCTalk
		config.Port, config.Address, config.CRC = path, 2, false
		return err
	case name == "gpio":
		return b.addGPIO(o, tell)
	case !isGun:
		return fmt.Errorf("there is no simulator called %q; there are %s", name, strings.Join(Names(), ", "))
	case !seat.Valid():
		return fmt.Errorf("a cabinet has at most %d guns", input.Players)
	}
	gun, err := serialsim.NewGun(name, path, tell)
	if err == nil {
		b.cables[device] = &gun.Cable
		b.guns = append(b.guns, hardware.Gun{Seat: seat, Port: path, Protocol: name})
	}
	return err
}

func (b *Bench) addGPIO(o *hardware.Options, tell serialsim.Say) (err error) {
	if b.wiring, err = simulatedGPIO.Wiring(); err != nil {
		return err
	}
	b.chip = gpiosim.New(func(offset int, high bool) {
		for job, line := range b.wiring {
			if line.Offset == offset {
				tell(string(job) + map[bool]string{true: " is on", false: " is off"}[high])
			}
		}
	})
	b.dispenser = b.chip.AddDispenser(b.wiring[settings.TicketMotor].Offset, b.wiring[settings.TicketNotch].Offset, ticketPeriod)
	b.dispenser.Load(ticketStock)
	o.Chip, o.Settings.Outputs.GPIO.Lines = b.chip, simulatedGPIO.Lines
	return nil
}

// Guns lists the simulated guns, for hardware.Board.Guns.
func (b *Bench) Guns() []hardware.Gun { return slices.Clone(b.guns) }

// Usage lists what Do understands.
const Usage = "insert POSITION, tap SWITCH, press SWITCH, release SWITCH, tickets COUNT, unplug DEVICE, plug DEVICE, stall DEVICE, resume DEVICE"

// Do acts on the hardware as a person would; see Usage.
func (b *Bench) Do(command string) error {
	verb, object, _ := strings.Cut(strings.Join(strings.Fields(strings.ToLower(command)), " "), " ")
	number, notNumber := strconv.ParseUint(object, 10, 20)
	line, wired := b.wiring[settings.Job(object)]
	wired = wired && settings.Job(object).Input()
	switch cable := b.cables[object]; {
	case verb == "insert" && b.acceptor != nil && notNumber == nil:
		b.acceptor.Insert(int(number))
	case verb == "tickets" && b.dispenser != nil && notNumber == nil:
		b.dispenser.Load(int(number))
	case (verb == "press" || verb == "release") && wired:
		b.chip.Ground(line.Offset, verb == "press", input.Now())
	case verb == "tap" && wired:
		start := input.Now()
		b.chip.Ground(line.Offset, true, start)
		time.Sleep(tapLasts)
		b.chip.Ground(line.Offset, false, start+tapLasts)
		time.Sleep(tapLasts)
	case verb == "plug" && cable != nil:
		return cable.Plug()
	case verb == "unplug" && cable != nil:
		return cable.Unplug()
	case (verb == "stall" || verb == "resume") && cable != nil:
		return cable.Stall(verb == "stall")
	default:
		return fmt.Errorf("no running simulator can %q; the commands are %s", command, Usage)
	}
	return nil
}

// Close stops the simulators. Close the board first, so that they hear its last words.
func (b *Bench) Close() error {
	var errs []error
	for _, cable := range b.cables {
		errs = append(errs, cable.Unplug())
	}
	return errors.Join(append(errs, os.Remove(b.dir))...)
}
