package settings

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"upright/input"
)

// Outputs is what the cabinet drives besides its screen and speakers.
type Outputs struct {
	Guns GunFeedback `json:"guns" label:"Gun feedback"`
	GPIO GPIO        `json:"gpio" label:"GPIO"`
	MAME MAME        `json:"mame" label:"MAME network outputs"`

	BlinkMS           int `json:"blink_ms" label:"Lamp blink" range:"20,5000,50" unit:"ms" help:"How long a blinking lamp is lit, and then dark."`
	ScoreboardResetMS int `json:"scoreboard_reset_ms" label:"Scoreboard start-up" range:"0,30000,100" unit:"ms" help:"How long a scoreboard may be deaf after its port opens."`
}

// GunFeedback bounds what games can do to a gun.
type GunFeedback struct {
	Enabled    bool `json:"enabled" label:"Games drive guns" help:"Without it, no gun's port is opened and each keeps its own recoil."`
	RecoilMS   int  `json:"recoil_ms" label:"Kick length" range:"20,500,5" unit:"ms" help:"How long the gun powers its solenoid. The gun decides that; this only describes it."`
	RecoilDuty int  `json:"recoil_duty" label:"Kick duty limit" range:"1,50" unit:"%" help:"The share of the time that the solenoid may be powered."`
	RumbleMS   int  `json:"rumble_ms" label:"Rumble length" range:"20,2000,10" unit:"ms" help:"How long the gun runs its motor."`
	RumbleDuty int  `json:"rumble_duty" label:"Rumble duty limit" range:"1,100" unit:"%" help:"The share of the time that the motor may run."`
	LateMS     int  `json:"late_ms" label:"Drop pulses after" range:"10,500,10" unit:"ms" help:"A pulse that cannot be sent in this time is dropped."`
	LifeBar    bool `json:"life_bar" label:"Life as a bar" help:"On an OpenFIRE gun's display."`
}

// MAME serves outputs to other programs in MAME's network protocol.
type MAME struct {
	Enabled bool   `json:"enabled" label:"Listen" help:"Serves lamps and recoil to other programs, with no password."`
	Address string `json:"address" label:"Address" help:"0.0.0.0:8000 lets other machines listen."`
}

// GPIO is everything that is wired to the board's own pins.
type GPIO struct {
	Lines      string `json:"lines" label:"Lines" help:"Gives each job its line: coin1=17, lockout=22, p1.start_lamp=5 inverted."`
	Chip       string `json:"chip" label:"Chip" help:"The GPIO chip's label. Empty finds a Raspberry Pi's header."`
	DebounceMS int    `json:"debounce_ms" label:"Debounce" range:"0,100" unit:"ms" help:"For every switch but the coin inputs, which have their own windows."`
}

// Job is what a GPIO line does: a switch's name, a lamp's, or one of the constants.
type Job string

// The jobs that are neither switches nor lamps.
const (
	Meter1      Job = "meter1"
	Meter2      Job = "meter2"
	Lockout     Job = "lockout" // active while coins are accepted
	Inhibit     Job = "inhibit" // active while they are refused
	TicketMotor Job = "ticket_motor"
	TicketNotch Job = "ticket_notch"
)

// StartLamp is the job of lighting a player's start button.
func StartLamp(p input.Player) Job { return Job(fmt.Sprintf("p%d.start_lamp", p)) }

// PlayerLamp is the job of showing that a player is in the game.
func PlayerLamp(p input.Player) Job { return Job(fmt.Sprintf("p%d.player_lamp", p)) }

// Switch gives the switch that the job reads, if it reads one.
func (j Job) Switch() (input.Switch, bool) {
	s, err := input.ParseSwitch(string(j))
	return s, err == nil
}

// Input reports whether the job reads its line.
func (j Job) Input() bool {
	_, isSwitch := j.Switch()
	return isSwitch || j == TicketNotch
}

// Jobs lists them all: the cabinet's, then each seat's.
func Jobs() []Job {
	jobs := []Job{Meter1, Meter2, Lockout, Inhibit, TicketMotor, TicketNotch}
	for _, s := range input.Switches() {
		if jobs = append(jobs, Job(s.String())); s.Control == input.Start {
			jobs = append(jobs, StartLamp(s.Player), PlayerLamp(s.Player))
		}
	}
	return jobs
}

// LinesFor is the inverse of GPIO.Wiring.
func LinesFor(wiring map[Job]Line) string {
	var entries []string
	for _, job := range Jobs() {
		if line, wired := wiring[job]; wired {
			entries = append(entries, string(job)+"="+line.String())
		}
	}
	return strings.Join(entries, ", ")
}

// Line is one GPIO line. An input is active when low and an output when high, unless inverted.
type Line struct {
	Offset   int
	Inverted bool
}

func (l Line) String() string {
	if l.Inverted {
		return strconv.Itoa(l.Offset) + " inverted"
	}
	return strconv.Itoa(l.Offset)
}

// Wiring parses Lines.
func (g GPIO) Wiring() (map[Job]Line, error) {
	wiring, users := map[Job]Line{}, map[int]Job{}
	for _, entry := range assignments(g.Lines) {
		job := Job(entry.name)
		number, inverted := strings.CutSuffix(entry.value, " inverted")
		offset, err := strconv.ParseUint(number, 10, 16)
		line := Line{int(offset), inverted}
		_, twice := wiring[job]
		switch {
		case err != nil:
			return nil, fmt.Errorf("%q must look like coin1=17 or lockout=22 inverted", entry.text)
		case !slices.Contains(Jobs(), job):
			return nil, fmt.Errorf("no line can be %q; names look like coin1, p1.start, p1.start_lamp, meter1 or lockout", job)
		case twice:
			return nil, fmt.Errorf("%s is listed twice", job)
		case users[line.Offset] != "":
			return nil, fmt.Errorf("line %d is both %s and %s", line.Offset, users[line.Offset], job)
		}
		wiring[job], users[line.Offset] = line, job
	}
	_, motor := wiring[TicketMotor]
	if _, notch := wiring[TicketNotch]; motor != notch {
		return nil, fmt.Errorf("a ticket dispenser needs both %s and %s", TicketMotor, TicketNotch)
	}
	return wiring, nil
}

func defaultOutputs() Outputs {
	return Outputs{
		ScoreboardResetMS: 2500, BlinkMS: 500,
		Guns: GunFeedback{Enabled: true, RecoilMS: 45, RecoilDuty: 30, RumbleMS: 150, RumbleDuty: 50, LateMS: 50},
		GPIO: GPIO{DebounceMS: 5},
		MAME: MAME{Address: "127.0.0.1:8000"},
	}
}

func (o Outputs) check() error {
	var lines, address error
	if _, err := o.GPIO.Wiring(); err != nil {
		lines = fmt.Errorf("outputs.gpio.lines: %w", err)
	}
	if _, err := netip.ParseAddrPort(o.MAME.Address); err != nil {
		address = fmt.Errorf("outputs.mame.address is %q; it must look like 127.0.0.1:8000", o.MAME.Address)
	}
	return errors.Join(lines, address)
}
