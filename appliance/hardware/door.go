package hardware

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"time"

	"upright/appliance/queue"
	"upright/appliance/settings"
	"upright/input"
	"upright/input/coins"
)

// Coin is one validated coin.
type Coin struct {
	Chute int // 1 or 2
	// Device is the name given to CoinEdge, "GPIO" or "ccTalk".
	Device string
}

func deposit(paid *queue.Queue[Coin], device string, p settings.Payment) {
	for range p.Coins {
		paid.Add(Coin{Chute: p.Chute, Device: device})
	}
}

type coinSource struct {
	device string
	chute  int
}

// door decodes every coin switch and pulse line.
type door struct {
	*crew
	rules [2]coins.Rule
	paid  *queue.Queue[Coin]
	wake  bell

	mu       sync.Mutex
	inputs   map[coinSource]*coins.Input
	lastSlam time.Duration
}

func newDoor(c *crew, paid *queue.Queue[Coin]) (*door, error) {
	first, err1 := coins.RuleFor(c.settings.Money, 1)
	second, err2 := coins.RuleFor(c.settings.Money, 2)
	d := &door{crew: c, rules: [2]coins.Rule{first, second}, paid: paid, wake: newBell(), inputs: map[coinSource]*coins.Input{}}
	return d, errors.Join(err1, err2)
}

func (d *door) edge(device string, e input.Event) {
	if e.Kind != input.Press && e.Kind != input.Release {
		return
	}
	at := cmp.Or(e.At, now())
	d.mu.Lock()
	defer d.mu.Unlock()
	switch source := (coinSource{device, e.Switch.Chute()}); {
	case source.chute != 0:
		d.input(source).Edge(e.Kind == input.Press, at)
	case e.Switch.Control == input.Tilt:
		d.lastSlam = at
		for _, in := range d.inputs {
			in.Slam(at)
		}
	default:
		return
	}
	d.wake.ring()
}

func (d *door) input(source coinSource) *coins.Input {
	if d.inputs[source] == nil {
		d.inputs[source] = coins.NewInput(d.rules[source.chute-1])
		if d.lastSlam != 0 {
			d.inputs[source].Slam(d.lastSlam)
		}
	}
	return d.inputs[source]
}

func (d *door) run() {
	for d.ctx.Err() == nil {
		pause(d.ctx, d.wake, d.advance(now()))
	}
	d.advance(now() + time.Minute) // coins that were only waiting out a gap
}

func (d *door) advance(now time.Duration) (due time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	due = coins.Never
	for source, in := range d.inputs {
		result := in.Advance(now)
		for _, payment := range result.Paid {
			deposit(d.paid, source.device, payment)
		}
		name := fmt.Sprintf("coin%d on %s", source.chute, source.device)
		d.faults.set(in.Jammed(now), newFault(CoinJam, name, "The switch for %s is stuck closed.", name))
		if result.Strung > 0 {
			d.faults.notice(newFault(CoinStringing, name, "The switch for %s closed for too long to be a coin.", name))
		}
		if result.Slammed > 0 {
			d.faults.notice(newFault(CoinSlam, name, "A slam cancelled %s.", name))
		}
		if result.Stray > 0 {
			d.faults.notice(newFault(CoinsLost, name, "Pulses from %s made no whole coin: %d left over.", name, result.Stray))
		}
		due = min(due, in.Due(now))
	}
	return due
}

// forget drops a pulse whose edge was not seen, since its width is unknown.
func (d *door) forget(device string, s input.Switch) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if in := d.inputs[coinSource{device, s.Chute()}]; in != nil {
		in.Abandon()
	}
	d.wake.ring()
}
