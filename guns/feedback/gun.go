package feedback

import (
	"math"
	"time"

	"upright/bezel/output"
)

// Never is the time of something that is not due.
const Never = time.Duration(math.MaxInt64)

const (
	// Commands have no terminator, so a pause keeps each in a USB packet of its own.
	commandGap = 5 * time.Millisecond
	// OpenFIRE ignores the stop command if another byte is waiting behind it.
	stopGap = 100 * time.Millisecond
)

type mode uint8

const (
	unknown mode = iota // a host that crashed may have left the gun started
	own
	started
)

// Command is one write to the gun.
type Command struct {
	Text string
	// Pulse marks a command that must not arrive late.
	Pulse bool

	limiter *Limiter
}

// lights is the latest command for each LED channel and display field.
type lights [6]string

const layoutSlot, ammoSlot, lifeSlot = 3, 4, 5

// Gun chooses the commands for one gun. It keeps only the latest of each kind
// of request, so nothing builds up however fast a game asks.
type Gun struct {
	protocol Protocol
	limits   Limits
	lifeBar  bool

	mode       mode
	playing    bool
	quietUntil time.Duration

	recoilBy, rumbleBy time.Duration // when the waiting pulse expires; 0 for none
	reload             bool
	ammo, life         int // -1 until the game says
	wanted, shown      lights
	turn               int // the slot to look at first, so that none is starved
}

// NewGun starts by restoring the gun's own mode.
func NewGun(protocol Protocol, limits Limits, lifeBar bool) *Gun {
	return &Gun{protocol: protocol, limits: limits, lifeBar: lifeBar, ammo: -1, life: -1}
}

// Reconnected says that the port was opened afresh, so the gun's state is unknown.
func (g *Gun) Reconnected() { g.mode = unknown }

// Play hands the gun to a new game, or with false back to itself. What the
// last game asked for is forgotten, but its pulses still count against the duty.
func (g *Gun) Play(playing bool) {
	if g.mode == started {
		g.mode = unknown
	}
	g.playing, g.recoilBy, g.rumbleBy, g.reload = playing, 0, 0, false
	g.ammo, g.life, g.wanted = -1, -1, lights{}
}

// Request takes a checked request. Outside a game it does nothing.
func (g *Gun) Request(r output.Request, now time.Duration) {
	if !g.playing {
		return
	}
	switch r.Kind {
	case output.Recoil:
		g.recoilBy = max(g.recoilBy, g.limits.Expiry(r.At, now))
	case output.Rumble, output.Damage:
		g.rumbleBy = max(g.rumbleBy, g.limits.Expiry(r.At, now))
	case output.GunLED:
		if g.protocol.led != nil {
			commands := g.protocol.led(r.Value)
			copy(g.wanted[:], commands[:])
		}
	case output.Ammo:
		g.reload = g.reload || g.protocol.reload != "" && g.ammo >= 0 && r.Value > g.ammo
		g.ammo = r.Value
		g.display()
	case output.Life:
		g.life = r.Value
		g.display()
	}
}

func (g *Gun) display() {
	if g.protocol.display {
		commands := displayCommands(g.ammo, g.life, g.lifeBar)
		copy(g.wanted[layoutSlot:], commands[:])
	}
}

// Next gives the command to write now, to be followed by a call to Sent. If
// its Text is empty there is none, and due is when to ask again.
func (g *Gun) Next(now time.Duration) (c Command, due time.Duration) {
	switch {
	case g.mode == own && !g.playing:
		return c, Never
	case now < g.quietUntil:
		return c, g.quietUntil
	case g.mode == unknown:
		g.mode = own
		return Command{Text: g.protocol.stop}, now
	case g.mode == own:
		g.mode, g.shown = started, lights{}
		return Command{Text: g.protocol.start}, now
	}
	if c, due = g.nextPulse(now); c.Text == "" {
		c.Text = g.nextLight()
	}
	return c, due
}

// Sent records when a command finished leaving, or failed to. Pauses run from
// then, so a port that stalls cannot bunch pulses together.
func (g *Gun) Sent(c Command, at time.Duration) {
	g.quietUntil = at + commandGap
	if c.Text == g.protocol.stop {
		g.quietUntil = at + stopGap
	}
	if c.limiter != nil {
		c.limiter.Pulsed(at)
	}
}

func (g *Gun) nextPulse(now time.Duration) (Command, time.Duration) {
	recoil, rumble := &g.limits.Recoil, &g.limits.Rumble
	kick, buzz := g.recoilBy > now, g.rumbleBy > now
	switch {
	case kick && recoil.Ready(now):
		g.recoilBy, g.reload = 0, false
		if g.protocol.kickWithAmmo != nil && g.ammo >= 0 {
			return Command{g.protocol.kickWithAmmo(g.ammo), true, recoil}, now
		}
		return Command{g.protocol.recoil, true, recoil}, now
	case buzz && rumble.Ready(now):
		g.rumbleBy = 0
		return Command{g.protocol.rumble, true, rumble}, now
	case g.reload && recoil.Ready(now): // it may move the slide, so it counts as a kick
		g.reload = false
		return Command{g.protocol.reload, true, recoil}, now
	}
	due := Never
	if kick || g.reload {
		due = recoil.ready
	}
	if buzz {
		due = min(due, rumble.ready)
	}
	return Command{}, due
}

func (g *Gun) nextLight() string {
	if layout := g.wanted[layoutSlot]; layout != g.shown[layoutSlot] {
		g.turn = layoutSlot
		g.shown[ammoSlot], g.shown[lifeSlot] = "", "" // a new layout is drawn empty
	}
	for range g.wanted {
		slot := g.turn
		g.turn = (g.turn + 1) % len(g.wanted)
		if g.wanted[slot] != g.shown[slot] {
			g.shown[slot] = g.wanted[slot]
			return g.wanted[slot]
		}
	}
	return ""
}
