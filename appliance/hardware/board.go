// Package hardware runs a cabinet's coin door and outputs, as its settings
// describe them. Each device has a goroutine of its own, so no method waits
// for one; a device that is absent is a fault, and is tried again.
package hardware

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"upright/appliance/queue"
	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/bezel"
	"upright/bezel/output"
	"upright/bezel/scoreboard"
	"upright/input"
	"upright/input/gpio"
)

// Options says what to open.
type Options struct {
	Settings settings.Settings
	// Inputs is false when headless: outputs are driven, but no switch or acceptor is opened.
	Inputs bool
	// Data is where tickets and meter pulses that are still owed outlast a power
	// cut. If it is empty they are kept in memory only.
	Data storage.Data
	// Chip stands in for the GPIO chip that the settings name.
	Chip gpio.Chip
}

// Board is a cabinet's hardware. Its methods may be called from any goroutine.
type Board struct {
	crew       *crew
	stop       context.CancelFunc
	door       *door
	acceptor   *acceptor
	panel      *panel
	scoreboard *scoreboardLink
	guns       *gunRack
	listeners  *listeners
	lamps      *lamps
	coins      *queue.Queue[Coin]
	switches   *queue.Queue[input.Event]

	mu   sync.Mutex
	game string
}

// Open starts every configured device. Only bad settings are an error. Coins
// are refused until Accept is called.
func Open(o Options) (*Board, error) {
	s := o.Settings
	if err := s.Check(); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	c := &crew{ctx: ctx, settings: s, faults: newFaults()}
	b := &Board{crew: c, stop: stop, coins: queue.New[Coin](), switches: queue.New[input.Event]()}

	var doorErr, acceptorErr, panelErr error
	b.door, doorErr = newDoor(c, b.coins)
	b.acceptor, acceptorErr = newAcceptor(c, o.Data, b.coins)
	b.panel, panelErr = newPanel(c, o, b.gpioEdge)
	if err := errors.Join(doorErr, acceptorErr, panelErr); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	b.scoreboard = newScoreboardLink(c)
	b.guns = &gunRack{crew: c}
	b.listeners = newListeners(c)
	b.lamps = newLamps(c, b.panel, b.listeners)

	c.Go(b.door.run)
	c.Go(b.lamps.run)
	b.panel.start()
	if s.Bezel.Port != "" {
		c.Go(b.scoreboard.run)
	}
	if s.Money.CCTalk.Port != "" && o.Inputs {
		c.Go(b.acceptor.run)
	}
	if s.Outputs.MAME.Enabled {
		c.Go(b.listeners.run)
	}
	return b, nil
}

const closePatience = 3 * time.Second

// Close closes the lockout, restores the guns, and blanks the scoreboard once
// it has shown the last digits. It alone waits for devices, and not for long.
// Coins and Switches deliver what they still hold and are then closed.
func (b *Board) Close() error {
	b.Playing("")
	b.Accept(false)
	b.stop()
	defer b.switches.Close()
	defer b.coins.Close()
	done := make(chan struct{})
	go func() {
		b.crew.Wait()
		close(done)
	}()
	select {
	case <-done:
		return nil
	case <-time.After(b.crew.patience(closePatience)):
		return errors.New("a device did not close in time")
	}
}

// CoinEdge takes a raw press or release of coin1, coin2 or tilt, with its time
// on CLOCK_MONOTONIC. Each device's switches are judged apart from the others'.
func (b *Board) CoinEdge(device string, e input.Event) { b.door.edge(device, e) }

// ForgetCoinSwitch is for an edge that was only inferred, as at an unplug. It pays nothing, and ends any jam.
func (b *Board) ForgetCoinSwitch(device string, s input.Switch) { b.door.forget(device, s) }

// Coins delivers every validated coin, however slowly it is read.
func (b *Board) Coins() <-chan Coin { return b.coins.Out() }

// Switches delivers the edges of GPIO switches, except the coin inputs.
func (b *Board) Switches() <-chan input.Event { return b.switches.Out() }

func (b *Board) gpioEdge(e input.Event) {
	b.door.edge("GPIO", e)
	if e.Switch.Chute() == 0 {
		b.switches.Add(e)
	}
}

// Meter queues one pulse of a chute's coin meter, if it has one. After Close
// it stores the pulse for the next start.
func (b *Board) Meter(chute int) { b.panel.meter(chute) }

// Accept opens or closes the lockout coil, the inhibit line and the ccTalk acceptor.
func (b *Board) Accept(on bool) {
	b.panel.set(settings.Lockout, on)
	b.panel.set(settings.Inhibit, !on)
	b.acceptor.accept(on)
}

// ShowDigits sends digits to the serial scoreboard.
func (b *Board) ShowDigits(d bezel.Digits) {
	b.scoreboard.change(func(f *scoreboard.Face) { f.Digits = d })
}

// Playing names the game that has the outputs, or is "" in the menu, where
// guns go back to their own mode. A change puts out the lamps and annunciator.
func (b *Board) Playing(gameID string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if gameID == b.game {
		return
	}
	b.game = gameID
	b.lamps.darken()
	b.scoreboard.change(func(f *scoreboard.Face) { f.Rank = output.Off })
	b.guns.play(gameID != "")
	b.listeners.playing(gameID)
	b.panel.newGame()
}

// Output carries out a game's request, within the limits in the settings. A
// request that fails its Check is dropped. It gives how many tickets it awarded.
func (b *Board) Output(r output.Request) (tickets int) {
	if err := r.Check(); err != nil {
		slog.Debug("output refused", "reason", err)
		return 0
	}
	switch r.Kind {
	case output.StartLamp, output.PlayerLamp:
		b.lamps.request(r)
	case output.Tickets:
		return b.panel.payTickets(r.Value)
	case output.Annunciator:
		b.scoreboard.change(func(f *scoreboard.Face) { f.Rank = byte(r.Value) })
		b.listeners.request(r)
	default:
		b.guns.request(r)
		b.listeners.request(r)
	}
	return 0
}

// Guns lists the guns that are attached now. Those that were already keep their ports open.
func (b *Board) Guns(guns []Gun) { b.guns.attach(guns) }

// TicketsOwed is how many tickets have yet to come out.
func (b *Board) TicketsOwed() int { return b.panel.owing().Tickets }

// RetryTickets starts an empty dispenser again, after a refill.
func (b *Board) RetryTickets() { b.panel.retryTickets() }

// ClearTickets forgets the tickets owed, once the operator has paid them by hand.
func (b *Board) ClearTickets() { b.panel.clearTickets() }

// Faults lists what is wrong now, in a steady order.
func (b *Board) Faults() []Fault { return b.crew.faults.list() }

// FaultsChanged tells one listener when Faults has a new answer.
func (b *Board) FaultsChanged() <-chan struct{} { return b.crew.faults.changed }
