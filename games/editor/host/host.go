// Package host runs the editor on a desktop, with no cabinet around it: in a window, or headless.
package host

import (
	"context"
	"errors"
	"image"
	"time"

	"upright/appliance/settings"
	"upright/games/editor/screen"
	"upright/games/editor/serve"
	"upright/games/editor/session"
	"upright/input"
	"upright/runtime/audio"
	"upright/runtime/disc"
	"upright/runtime/disc/mpvplayer"
	"upright/runtime/draw"
	"upright/runtime/kiosk"
	"upright/runtime/render"
	"upright/runtime/stage"
	"upright/runtime/view"
)

// Options says how to run.
type Options struct {
	Workspace screen.Workspace
	Settings  settings.Settings
	Headless  bool
	Seed      uint64
	// Begin opens the first game, or leaves the chooser showing. An error that it is given ends the run.
	Begin func(s *screen.Screen, done func(error))
	// Clients each run on a goroutine of their own. The run ends when one of them does.
	Clients []func(context.Context, serve.Editor) error
}

type request struct {
	order screen.Order
	done  func(session.Reply, error)
}

type host struct {
	*screen.Screen
	requests chan request
	life     context.Context
}

var errEnded = errors.New("the editor has closed")

// Run must be called on the main goroutine.
func Run(ctx context.Context, o Options) error {
	life, end := context.WithCancelCause(ctx)
	defer end(errEnded)
	speaker, player := audio.Silent(), mpvplayer.Options{Patience: o.Settings.Deadline(disc.SeekTime)}
	if !o.Headless {
		if speaker, player.Audio = audio.Open(), mpvplayer.Discarded; speaker.Audible() {
			player.Audio = mpvplayer.Speakers
		}
	}
	drive := mpvplayer.New(player)
	defer drive.Close()
	h := &host{requests: make(chan request), life: life, Screen: screen.New(stage.Stage{
		Drive: disc.Drive{Player: drive, LockStep: o.Headless, TickRate: stage.TickRate}, Speaker: speaker,
		Settings: o.Settings, Seed: o.Seed, Now: time.Now, Busy: func(time.Duration) {},
	}, o.Workspace)}
	defer h.Close()
	o.Begin(h.Screen, func(err error) {
		if err != nil {
			end(err)
		}
	})
	for _, client := range o.Clients {
		go func() { end(client(life, h.ask)) }()
	}
	size := image.Pt(o.Settings.Display.Width, o.Settings.Display.Height)
	if o.Headless {
		h.headless(size)
	} else if err := h.window(size); err != nil {
		return err
	}
	if err := context.Cause(life); !errors.Is(err, context.Canceled) && ctx.Err() == nil {
		return err
	}
	return nil
}

func (h *host) ask(ctx context.Context, order screen.Order) (session.Reply, error) {
	type outcome struct {
		session.Reply
		err error
	}
	answered := make(chan outcome, 1)
	select {
	case h.requests <- request{order, func(reply session.Reply, err error) { answered <- outcome{reply, err} }}:
	case <-ctx.Done():
		return session.Reply{}, ctx.Err()
	case <-h.life.Done():
		return session.Reply{}, errEnded
	}
	select {
	case o := <-answered:
		return o.Reply, o.err
	case <-h.life.Done():
		return session.Reply{}, errEnded
	}
}

func (h *host) fit(size image.Point) {
	h.Resize(view.Screen(size.X, size.Y, settings.Display{}))
}

func (h *host) headless(size image.Point) {
	camera := kiosk.NewCamera(size)
	defer camera.Close()
	h.fit(size)
	for h.Work(); h.life.Err() == nil && !h.Left(); h.Work() {
		select {
		case r := <-h.requests:
			h.Obey(r.order, camera.Capture, r.done)
		case <-h.life.Done():
		}
	}
}

func (h *host) window(size image.Point) error {
	window, err := render.Open(render.Options{Size: size, Wheel: true, Input: func(e input.Event) { h.Hear(e) }})
	if err != nil {
		return err
	}
	defer window.Close()
	// A still picture is drawn again now and then, in case the window was uncovered.
	const repaint = 500 * time.Millisecond
	var list, shown draw.List
	var painted time.Time
	capture := func(l *draw.List) (*image.NRGBA, error) {
		painted = time.Time{}
		return window.Capture(l), nil
	}
	ticker, ticked := time.NewTicker(time.Second/stage.TickRate), time.Now()
	defer ticker.Stop()
	for open := true; open && h.life.Err() == nil && !h.Left(); {
		var r request
		select {
		case r = <-h.requests:
		case <-ticker.C:
		}
		h.fit(window.Size())
		if open = window.Poll(); r.order != nil {
			h.Obey(r.order, capture, r.done)
			h.Work()
			continue
		}
		// One thread both ticks and draws, so after a slow picture play catches up, by a few ticks at most.
		const mostLate = 4
		for range min(max(1, (time.Since(ticked)*stage.TickRate+time.Second/2)/time.Second), mostLate) {
			h.Tick()
		}
		ticked = time.Now()
		list.Reset()
		if h.Draw(&list); window.Refresh(&list) || !list.Equal(&shown) || time.Since(painted) > repaint {
			window.Present(&list)
			list, shown, painted = shown, list, time.Now()
		}
	}
	return nil
}
