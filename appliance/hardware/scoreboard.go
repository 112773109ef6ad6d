package hardware

import (
	"errors"
	"sync"
	"time"

	"upright/appliance/hardware/serialport"
	"upright/bezel"
	"upright/bezel/scoreboard"
)

// A score that shows for a moment still reaches the board, but a slow wire
// never falls more than this many changes behind.
const faceBacklog = 8

// scoreboardLink keeps the serial scoreboard showing the latest face.
type scoreboardLink struct {
	*crew
	wake bell

	mu      sync.Mutex
	latest  scoreboard.Face
	waiting []scoreboard.Face
}

func newScoreboardLink(c *crew) *scoreboardLink {
	return &scoreboardLink{crew: c, wake: newBell(), latest: scoreboard.Face{Digits: bezel.Dark()}}
}

func (l *scoreboardLink) change(edit func(*scoreboard.Face)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	before := l.latest
	if edit(&l.latest); l.latest != before {
		l.waiting = append(l.waiting[max(0, len(l.waiting)-faceBacklog+1):], l.latest)
		l.wake.ring()
	}
}

// take gives the faces to show, ending with the latest.
func (l *scoreboardLink) take() []scoreboard.Face {
	l.mu.Lock()
	defer l.mu.Unlock()
	faces := l.waiting
	if l.waiting = nil; faces == nil {
		faces = append(faces, l.latest)
	}
	return faces
}

func (l *scoreboardLink) run() {
	l.keepOpen(l.ctx, l.settings.Bezel.Port, l.settings.Bezel.Baud, scoreboardFault, l.session)
}

func scoreboardFault(err error) Fault {
	return newFault(ScoreboardGone, "", "The scoreboard is not working: %v.", err)
}

func (l *scoreboardLink) session(port *serialport.Port) error {
	var encoder scoreboard.Encoder
	// Opening the port resets some boards, and not all of those greet.
	awake := time.After(ms(l.settings.Outputs.ScoreboardResetMS))
	for {
		closing := l.ctx.Err() != nil // read first, so that take has the last digits
		for _, face := range l.take() {
			if err := l.send(port, encoder.Show(face)); err != nil {
				return err
			}
		}
		if closing {
			encoder.Forget()
			return l.send(port, encoder.Show(scoreboard.Face{Digits: bezel.Dark()}))
		}
		select {
		case <-l.ctx.Done():
		case <-l.wake:
		case <-awake:
			encoder.Forget()
		case data, open := <-port.Incoming():
			if !open {
				return serialport.ErrGone
			}
			encoder.Hear(data)
		}
	}
}

// send waits out a stall where it might reopen the port: the format has no
// sync byte, so half an update would garble every later one.
func (l *scoreboardLink) send(port *serialport.Port, wire []byte) (err error) {
	for {
		wire, err = port.Send(wire, l.patience(stallPatience))
		l.faults.set(err != nil, scoreboardFault(err))
		if !errors.Is(err, serialport.ErrStalled) || l.ctx.Err() != nil {
			return err
		}
	}
}
