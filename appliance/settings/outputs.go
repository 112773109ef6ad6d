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
	// ScoreboardResetMS is how long a scoreboard may be deaf after its port opens.
	ScoreboardResetMS int `json:"scoreboard_reset_ms"`
	// BlinkMS is how long a blinking lamp is lit, and then dark.
	BlinkMS int `json:"blink_ms"`

	Guns GunFeedback `json:"guns"`
	GPIO GPIO        `json:"gpio"`
	MAME MAME        `json:"mame"`
}

// GunFeedback bounds what games can do to a gun.
type GunFeedback struct {
	// Enabled lets games drive guns. Without it, each gun keeps its own recoil.
	Enabled bool `json:"enabled"`
	// RecoilMS is how long a gun powers its solenoid for one kick, and RecoilDuty
	// the percentage of the time that it may be powered. Likewise for rumble.
	RecoilMS   int `json:"recoil_ms"`
	RecoilDuty int `json:"recoil_duty"`
	RumbleMS   int `json:"rumble_ms"`
	RumbleDuty int `json:"rumble_duty"`
	// LateMS is the age at which a pulse is dropped.
	LateMS int `json:"late_ms"`
	// LifeBar shows life as a bar, on guns that can.
	LifeBar bool `json:"life_bar"`
}

// MAME serves outputs to other programs in MAME's network protocol.
type MAME struct {
	Enabled bool   `json:"enabled"`
	Address string `json:"address"`
}

// GPIO is everything that is wired to the board's own pins.
type GPIO struct {
	// Chip is the label of the GPIO chip. Empty finds a Raspberry Pi's header.
	Chip string `json:"chip"`
	// Lines gives each job its line, as in "coin1=17, lockout=22, p1.start_lamp=5 inverted".
	Lines string `json:"lines"`
	// DebounceMS applies to every switch but the coin inputs, which have their own windows.
	DebounceMS int `json:"debounce_ms"`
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

func (j Job) known() bool {
	outputs := []Job{Meter1, Meter2, Lockout, Inhibit, TicketMotor}
	for p := input.Player(1); p.Valid(); p++ {
		outputs = append(outputs, StartLamp(p), PlayerLamp(p))
	}
	return j.Input() || slices.Contains(outputs, j)
}

// Line is one GPIO line. An input is active when low and an output when high, unless inverted.
type Line struct {
	Offset   int
	Inverted bool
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
		case !job.known():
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
	return errors.Join(lines, address,
		within("outputs.scoreboard_reset_ms", o.ScoreboardResetMS, 0, 30_000),
		within("outputs.blink_ms", o.BlinkMS, 20, 5000),
		within("outputs.guns.recoil_ms", o.Guns.RecoilMS, 20, 500),
		within("outputs.guns.recoil_duty", o.Guns.RecoilDuty, 1, 50),
		within("outputs.guns.rumble_ms", o.Guns.RumbleMS, 20, 2000),
		within("outputs.guns.rumble_duty", o.Guns.RumbleDuty, 1, 100),
		within("outputs.guns.late_ms", o.Guns.LateMS, 10, 500),
		within("outputs.gpio.debounce_ms", o.GPIO.DebounceMS, 0, 100),
	)
}
