package hardware

import (
	"maps"
	"sync"
	"time"

	"upright/appliance/settings"
	"upright/input"
	"upright/input/coins"
	"upright/input/gpio"
)

// How long Close waits for the meters to catch up. The rest stays owed.
const meterPatience = time.Second

var meterJobs = [...]settings.Job{settings.Meter1, settings.Meter2}

// panel runs everything on GPIO: switches, lamps, lockout, meters and tickets.
type panel struct {
	*crew
	lines    *lines
	ledger   *ledger
	onSwitch func(input.Event)
	wake     bell

	mu          sync.Mutex
	levels      map[settings.Job]bool
	meters      coins.Meters
	dispenser   coins.Dispenser
	ticketsLeft int // that this game may still pay
}

func newPanel(c *crew, o Options, onSwitch func(input.Event)) (*panel, error) {
	config, money := c.settings.Outputs.GPIO, c.settings.Money
	wiring, err := config.Wiring()
	maps.DeleteFunc(wiring, func(job settings.Job, _ settings.Line) bool {
		_, isSwitch := job.Switch()
		return isSwitch && !o.Inputs
	})
	if o.Chip == nil {
		o.Chip = gpio.Labelled(config.Chip)
	}
	p := &panel{
		crew: c, ledger: newLedger(c, o.Data), onSwitch: onSwitch, wake: newBell(),
		levels: map[settings.Job]bool{settings.Inhibit: true},
		meters: coins.Meters{On: ms(money.MeterOnMS), Off: ms(money.MeterOffMS)},
		dispenser: coins.Dispenser{Timeout: ms(money.Tickets.TimeoutMS), Bounce: ms(money.Tickets.BounceMS),
			Retry: time.Duration(money.Tickets.RetrySeconds) * time.Second},
		ticketsLeft: money.Tickets.MostPerGame,
	}
	p.lines = newLines(c, o.Chip, wiring, p.edge)
	return p, err
}

func (p *panel) start() {
	if len(p.lines.wiring) == 0 {
		return
	}
	debt := p.ledger.load()
	p.dispenser.Owed, p.meters.Owed = debt.Tickets, debt.Meters
	p.lines.connect(maps.Clone(p.levels))
	p.Go(p.run)
}

func (p *panel) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	p.wake.ring()
}

func (p *panel) edge(job settings.Job, active bool, at time.Duration) {
	s, isSwitch := job.Switch()
	if !isSwitch {
		p.update(func() { p.dispenser.Notch(active, at) })
		return
	}
	e := input.Edge(s, active)
	e.At = at
	p.onSwitch(e)
}

func (p *panel) set(job settings.Job, active bool) { p.update(func() { p.levels[job] = active }) }

func (p *panel) meter(chute int) {
	if chute < 1 || chute > len(meterJobs) {
		return
	}
	if !p.lines.wired(meterJobs[chute-1]) {
		chute = 1 // a cabinet with one meter counts both chutes on it
	}
	if p.lines.wired(meterJobs[chute-1]) {
		p.update(func() { p.meters.Owed[chute-1]++ })
	}
	if p.ctx.Err() != nil { // a coin that was booked after Close is metered at the next start
		p.ledger.store(p.owing)
	}
}

func (p *panel) newGame() { p.update(func() { p.ticketsLeft = p.settings.Money.Tickets.MostPerGame }) }

func (p *panel) payTickets(asked int) (allowed int) {
	if !p.lines.wired(settings.TicketMotor) {
		return 0
	}
	p.update(func() {
		allowed = min(asked, p.ticketsLeft)
		p.ticketsLeft -= allowed
		p.dispenser.Owed += allowed
	})
	if allowed < asked {
		p.faults.notice(newFault(TicketLimit, "", "A game asked for more than %d tickets.", p.settings.Money.Tickets.MostPerGame))
	}
	return allowed
}

func (p *panel) retryTickets() { p.update(p.dispenser.Resume) }

func (p *panel) clearTickets() { p.update(func() { p.dispenser.Owed = 0 }) }

func (p *panel) owing() owed {
	p.mu.Lock()
	defer p.mu.Unlock()
	return owed{Tickets: p.dispenser.Owed, Meters: p.meters.Owed}
}

func (p *panel) run() {
	stopStoring := p.ledger.follow(p.owing)
	defer stopStoring()
	for p.ctx.Err() == nil {
		pause(p.ctx, p.wake, p.step(true))
	}
	for end := now() + meterPatience; ; {
		due := p.step(false)
		if p.owing().Meters == [2]int{} || !p.lines.working(meterJobs[:]...) || now() > end && !p.metering() {
			break
		}
		<-alarm(min(due, now()+p.meters.On))
	}
	p.lines.apply(map[settings.Job]bool{settings.Inhibit: true})
	p.lines.close()
}

func (p *panel) metering() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.levels[settings.Meter1] || p.levels[settings.Meter2]
}

// step brings every output up to date, and says when to step again. Nothing
// owed is worked off while its lines are missing.
func (p *panel) step(dispense bool) time.Duration {
	chute, motor, meterDue, motorDue := 0, false, coins.Never, coins.Never
	p.mu.Lock()
	if p.lines.working(meterJobs[:]...) {
		chute, meterDue = p.meters.Step(now())
	} else {
		p.meters.Interrupt()
	}
	if dispense && p.lines.wired(settings.TicketMotor) && p.lines.working(settings.TicketMotor, settings.TicketNotch) {
		motor, motorDue = p.dispenser.Step(now())
	} else {
		p.dispenser.Resume()
	}
	p.levels[settings.Meter1], p.levels[settings.Meter2], p.levels[settings.TicketMotor] = chute == 1, chute == 2, motor
	levels, empty, tickets := maps.Clone(p.levels), p.dispenser.Empty(), p.dispenser.Owed
	p.mu.Unlock()

	linesDue := p.lines.apply(levels)
	p.faults.set(empty, newFault(TicketsEmpty, "", "The ticket dispenser is empty or jammed. Tickets owed: %d.", tickets))
	p.ledger.wake.ring()
	return min(meterDue, motorDue, linesDue)
}
