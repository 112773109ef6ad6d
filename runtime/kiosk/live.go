package kiosk

import (
	"image"
	"sync"
	"sync/atomic"
	"time"

	"upright/appliance/bus"
	"upright/input"
	"upright/runtime/audio"
	"upright/runtime/disc/mpvplayer"
	"upright/runtime/draw"
	"upright/runtime/render"
	"upright/runtime/stage"
)

const (
	tickPeriod = time.Second / stage.TickRate
	// repaintPeriod redraws a still picture now and then, in case its window was uncovered.
	repaintPeriod = 500 * time.Millisecond
)

// exchange is all that the logic thread and the screen thread share.
type exchange struct {
	mu      sync.Mutex
	list    draw.List
	changed bool
	size    image.Point
	// published and drawn say that a first picture has been.
	published, drawn atomic.Bool
	// ticked wakes the screen thread, and closes when the logic thread ends.
	ticked chan struct{}
}

func (x *exchange) publish(list *draw.List) {
	x.mu.Lock()
	if !x.list.Equal(list) {
		x.list.CopyFrom(list)
		x.changed = true
		x.published.Store(true)
	}
	x.mu.Unlock()
	select {
	case x.ticked <- struct{}{}:
	default:
	}
}

// collect reports whether it gave a new list.
func (x *exchange) collect(into *draw.List, size image.Point) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	changed := x.changed
	if x.size, x.changed = size, false; changed {
		into.CopyFrom(&x.list)
	}
	return changed
}

func (x *exchange) screenSize() image.Point {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.size
}

// runLive draws on this thread and runs the scenes on another, so that
// neither ever waits for the other.
func (k *kiosk) runLive() error {
	display := k.hello.Settings.Display
	speaker := make(chan *audio.Speaker, 1)
	go func() { speaker <- audio.Open() }()
	k.screen.busy(k.hello.Settings.Deadline(startTime))
	window, err := render.Open(render.Options{
		Size: image.Pt(display.Width, display.Height), Fullscreen: display.Fullscreen,
		Input: func(e input.Event) { k.link.Send(bus.Report{Input: &e}) },
	})
	if err != nil {
		return err
	}
	defer window.Close()
	x := &exchange{size: window.Size(), ticked: make(chan struct{}, 1)}
	go k.tickLoop(x, speaker)
	k.drawLoop(x, window)
	return nil
}

func (k *kiosk) drawLoop(x *exchange, window *render.Window) {
	var list draw.List
	var painted time.Time
	// The disc plays on while a script is busy and sends no ticks.
	stalled := time.NewTimer(0)
	for open := true; ; stalled.Reset(tickPeriod * 3 / 2) {
		select {
		case _, running := <-x.ticked:
			if !running {
				return
			}
		case <-stalled.C:
		}
		k.screen.busy(k.hello.Settings.Deadline(grace))
		changed := x.collect(&list, window.Size())
		if window.Refresh(&list) || changed || time.Since(painted) > repaintPeriod {
			window.Present(&list)
			if painted = time.Now(); changed && !x.drawn.Swap(true) {
				k.link.Send(bus.Report{Drawn: true})
				if !k.hello.Solo {
					go mpvplayer.Load()
				}
			}
		}
		if !window.Poll() && open {
			open = false
			k.link.Send(bus.Report{Closed: true})
		}
	}
}

// tickLoop uses a ticker, which drops the ticks that it is too late for.
func (k *kiosk) tickLoop(x *exchange, speaker <-chan *audio.Speaker) {
	defer close(x.ticked)
	k.logic.busy(k.hello.Settings.Deadline(startTime))
	d, stop := k.assemble(<-speaker, time.Now)
	defer stop()
	// The wait lets the menu draw first.
	d.Left = func() { time.AfterFunc(repaintPeriod/2, giveBackMemory) }
	d.Resize(x.screenSize())
	var list draw.List
	var ticks <-chan time.Time // none until the first order has said what to show
	for {
		select {
		case order, linked := <-k.link.Orders:
			if !linked {
				return
			}
			k.logic.busy(0)
			if d.Obey(order); ticks == nil && d.Begun() {
				ticks = time.Tick(tickPeriod)
			}
		case <-ticks:
			// The first picture compiles the shaders, and is sooner with no preview playing beside it.
			if k.logic.busy(0); x.published.Load() && !x.drawn.Load() {
				continue
			}
			d.Resize(x.screenSize())
			d.Tick()
			d.Draw(&list)
			x.publish(&list)
			if d.Finished() {
				k.link.Send(bus.Report{Closed: true})
			}
		}
	}
}
