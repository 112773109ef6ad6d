package hardware

import (
	"errors"
	"sync/atomic"
	"time"

	"upright/appliance/hardware/serialport"
	"upright/appliance/queue"
	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/input/cctalk"
)

const (
	acceptorName = "ccTalk"
	// A pause this long makes both ends abandon a broken frame.
	frameGap = 60 * time.Millisecond
	// Noise spoils a poll now and then. This many in a row are a fault.
	failuresAllowed = 5
	failuresAtClose = 3
)

var errNoReply = errors.New("there was no reply")

// acceptor polls a ccTalk coin acceptor.
type acceptor struct {
	*crew
	config    settings.CCTalk
	pays      map[int]settings.Payment
	host      cctalk.Host
	bookmark  *bookmark
	paid      *queue.Queue[Coin]
	accepting atomic.Bool
	wake      bell
}

func newAcceptor(c *crew, data storage.Data, paid *queue.Queue[Coin]) (*acceptor, error) {
	config := c.settings.Money.CCTalk
	pays, err := config.Coins.Parse(settings.CCTalkPositions)
	a := &acceptor{crew: c, config: config, pays: pays, bookmark: newBookmark(data), paid: paid, wake: newBell()}
	a.host.Address = byte(config.Address)
	for position := range pays {
		a.host.Enabled |= 1 << (position - 1)
	}
	return a, err
}

func (a *acceptor) accept(on bool) {
	if a.accepting.Swap(on) != on {
		a.wake.ring()
	}
}

func (a *acceptor) run() {
	a.host.Resume(a.bookmark.load())
	defer a.bookmark.discard()
	a.keepOpen(a.ctx, a.config.Port, cctalk.Baud, func(err error) Fault {
		return newFault(AcceptorMissing, "", "The ccTalk coin acceptor is not answering: %v.", err)
	}, a.session)
}

func (a *acceptor) session(port *serialport.Port) error {
	for failures := 0; a.ctx.Err() == nil; {
		err := a.poll(port, a.accepting.Load())
		if err == nil {
			failures = 0
			pause(a.ctx, a.wake, now()+ms(a.config.PollMS))
			continue
		}
		if failures++; failures == failuresAllowed || errors.Is(err, serialport.ErrGone) {
			return err
		}
		pause(a.ctx, nil, now()+frameGap)
	}
	return a.shut(port)
}

// shut takes two good polls: the second finds any coin that got in before the
// first closed the gate.
func (a *acceptor) shut(port *serialport.Port) error {
	for good, bad := 0, 0; good < 2; {
		err := a.poll(port, false)
		if err == nil {
			good++
			continue
		}
		if bad++; bad == failuresAtClose {
			return err
		}
		time.Sleep(frameGap)
	}
	return nil
}

func (a *acceptor) poll(port *serialport.Port, accept bool) error {
	report, err := a.host.Poll(func(request cctalk.Frame) ([]byte, error) { return a.exchange(port, request) }, accept)
	a.bookmark.store(a.host.Place()) // first, so that a crash cannot have these paid twice
	for _, event := range report.Events {
		switch payment, priced := a.pays[int(event.Position)]; {
		case priced:
			deposit(a.paid, acceptorName, payment)
		case event.Position != 0:
			a.faults.notice(newFault(CoinsLost, acceptorName, "The ccTalk acceptor took coin %d, which pays nothing.", event.Position))
		case event.Stringing():
			a.faults.notice(newFault(CoinStringing, acceptorName, "The ccTalk acceptor saw a coin being pulled back."))
		}
	}
	if report.Lost > 0 {
		a.faults.notice(newFault(CoinsLost, acceptorName, "Events in the ccTalk acceptor were overwritten unread: %d.", report.Lost))
	}
	if err == nil {
		code := a.host.FaultCode()
		a.faults.clear(AcceptorMissing, "")
		a.faults.set(code != 0, newFault(AcceptorFaulty, "", "The ccTalk coin acceptor reports fault %d.", code))
	}
	return err
}

func (a *acceptor) exchange(port *serialport.Port, request cctalk.Frame) ([]byte, error) {
	for len(port.Incoming()) > 0 { // noise, or a reply that came too late
		<-port.Incoming()
	}
	codec := cctalk.Codec{CRC: a.config.CRC}
	patience := a.patience(ms(a.config.ReplyMS))
	if _, err := port.Send(codec.Encode(request), patience); err != nil {
		return nil, err
	}
	var heard []byte
	for timeout := time.After(patience); ; {
		select {
		case data, open := <-port.Incoming():
			if !open {
				return nil, serialport.ErrGone
			}
			heard = append(heard, data...)
			if answer, err := codec.Answer(request, heard); !errors.Is(err, cctalk.ErrIncomplete) {
				return answer, err
			}
		case <-timeout:
			return nil, errNoReply
		}
	}
}
