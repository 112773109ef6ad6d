package hardware

import (
	"context"
	"sync"

	"upright/appliance/hardware/serialport"
	"upright/bezel/output"
	"upright/guns/feedback"
	"upright/input"
)

// Gun is an attached gun. One with no Port or Protocol has no feedback.
type Gun struct {
	Seat     input.Player
	Port     string
	Protocol string // one of feedback.Names
}

type seatOutput struct {
	seat input.Player
	kind output.Kind
}

// gunRack routes requests to the guns in each seat.
type gunRack struct {
	*crew

	mu      sync.Mutex
	links   map[string]*gunLink // by port
	playing bool
	states  map[seatOutput]output.Request // for a gun that arrives mid-game
}

func (r *gunRack) attach(guns []Gun) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.settings.Outputs.Guns.Enabled || r.ctx.Err() != nil {
		return
	}
	old := r.links
	r.links = map[string]*gunLink{}
	for _, gun := range guns {
		if gun.Port == "" || gun.Protocol == "" || r.links[gun.Port] != nil {
			continue
		}
		link := old[gun.Port]
		if link != nil && link.gun == gun {
			delete(old, gun.Port)
		} else {
			link = r.connect(gun, link)
		}
		r.links[gun.Port] = link
	}
	for _, link := range old {
		link.detach()
	}
}

// connect starts a link, once the one before it has let go of the port.
func (r *gunRack) connect(gun Gun, before *gunLink) *gunLink {
	protocol, err := feedback.Lookup(gun.Protocol)
	ctx, detach := context.WithCancel(r.ctx)
	link := &gunLink{crew: r.crew, gun: gun, detach: detach, wake: newBell(), done: make(chan struct{}),
		logic: feedback.NewGun(protocol, feedback.LimitsFor(r.settings), r.settings.Outputs.Guns.LifeBar)}
	link.logic.Play(r.playing)
	for state, request := range r.states {
		if state.seat == gun.Seat {
			link.logic.Request(request, now())
		}
	}
	r.Go(func() {
		defer close(link.done)
		defer r.faults.clear(GunFeedbackGone, gun.Port)
		if before != nil {
			<-before.done
		}
		if err != nil {
			r.faults.raise(link.fault(err))
			<-ctx.Done()
			return
		}
		r.keepOpen(ctx, gun.Port, protocol.Baud, link.fault, func(port *serialport.Port) error { return link.session(ctx, port) })
	})
	return link
}

func (r *gunRack) play(playing bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.playing, r.states = playing, map[seatOutput]output.Request{}
	for _, link := range r.links {
		link.tell(func(g *feedback.Gun) { g.Play(playing) })
	}
}

func (r *gunRack) request(request output.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.playing && !request.Kind.Pulse() {
		r.states[seatOutput{request.Player, request.Kind}] = request
	}
	for _, link := range r.links {
		if link.gun.Seat == request.Player {
			link.tell(func(g *feedback.Gun) { g.Request(request, now()) })
		}
	}
}

// gunLink writes one gun's commands to its port.
type gunLink struct {
	*crew
	gun    Gun
	detach context.CancelFunc
	wake   bell
	done   chan struct{}

	mu    sync.Mutex
	logic *feedback.Gun
}

func (l *gunLink) tell(change func(*feedback.Gun)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change(l.logic)
	l.wake.ring()
}

func (l *gunLink) fault(err error) Fault {
	return newFault(GunFeedbackGone, l.gun.Port, "Player %d's gun has no recoil or lights: %v.", l.gun.Seat, err)
}

func (l *gunLink) session(ctx context.Context, port *serialport.Port) error {
	l.tell((*feedback.Gun).Reconnected)
	for leaving := ctx.Done(); ; {
		l.mu.Lock()
		command, due := l.logic.Next(now())
		l.mu.Unlock()
		if command.Text != "" {
			if err := l.send(port, command); err != nil {
				return err
			}
			continue
		}
		if leaving == nil && due == feedback.Never {
			return nil
		}
		select {
		case <-leaving:
			leaving = nil
			l.tell(func(g *feedback.Gun) { g.Play(false) })
		case <-l.wake:
		case <-alarm(due):
		case _, open := <-port.Incoming(): // guns chatter, and stall if nobody reads
			if !open {
				return serialport.ErrGone
			}
		}
	}
}

func (l *gunLink) send(port *serialport.Port, command feedback.Command) error {
	patience := stallPatience
	if command.Pulse {
		patience = ms(l.settings.Outputs.Guns.LateMS)
	}
	_, err := port.Send([]byte(command.Text), l.patience(patience))
	l.tell(func(g *feedback.Gun) { g.Sent(command, now()) })
	if err == nil {
		l.faults.clear(GunFeedbackGone, l.gun.Port)
	}
	return err
}
