package kiosk

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"time"

	"upright/appliance/bus"
	"upright/runtime/audio"
	"upright/runtime/director"
	"upright/runtime/draw"
	"upright/runtime/render"
	"upright/runtime/stage"
	"upright/runtime/xvfb"
)

// tickClock tells the time from ticks alone. Each reading adds a microsecond,
// so that a script's busy-wait ends.
type tickClock struct{ ticks, readings int64 }

func (c *tickClock) now() time.Time {
	const epoch = 946728000 // noon on 1 January 2000
	c.readings++
	return time.Unix(epoch+c.ticks/stage.TickRate, c.ticks%stage.TickRate*int64(time.Second)/stage.TickRate).
		Add(time.Duration(c.readings) * time.Microsecond)
}

// longestErrand ends the wait for a game that never finishes what it was told.
const longestErrand = 120 * stage.TickRate

// runLockStep moves only when the core says so.
func (k *kiosk) runLockStep() {
	var clock tickClock
	camera := camera{size: image.Pt(k.hello.Settings.Display.Width, k.hello.Settings.Display.Height)}
	defer camera.close()
	d, stop := k.assemble(audio.Silent(), clock.now)
	defer stop()
	d.Resize(camera.size)
	for order := range k.link.Orders {
		k.logic.busy(0)
		d.Obey(order)
		if step := order.Step; step != nil {
			for ticks := step.Ticks; (ticks > 0 || step.Errand && ticks > -longestErrand && d.Occupied()) && !d.Finished(); ticks-- {
				k.logic.busy(0)
				clock.ticks++
				d.Tick()
			}
			if step.Query {
				k.link.Send(bus.Report{Event: new(d.State())})
			}
			if step.Screenshot != "" {
				k.logic.busy(k.hello.Settings.Deadline(startTime))
				if err := camera.shoot(d, step.Screenshot); err != nil {
					k.link.Send(bus.Report{Event: new(bus.Error(fmt.Errorf("screenshot: %w", err)))})
				}
			}
			k.link.Send(bus.Report{Done: true})
		}
		k.logic.idle()
	}
}

// camera is the real renderer on a private display, started for the first screenshot.
type camera struct {
	size    image.Point
	display *xvfb.Display
	window  *render.Window
	list    draw.List
}

func (c *camera) open() (err error) {
	if c.display == nil {
		if c.display, err = xvfb.Start(c.size); err != nil {
			return err
		}
		for _, variable := range c.display.Env() {
			name, value, _ := strings.Cut(variable, "=")
			if err := os.Setenv(name, value); err != nil {
				return err
			}
		}
	}
	c.window, err = render.Open(render.Options{Size: c.size})
	return err
}

func (c *camera) shoot(d *director.Director, path string) error {
	if c.window == nil {
		if err := c.open(); err != nil {
			return err
		}
	}
	d.Draw(&c.list)
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, c.window.Capture(&c.list)); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}

func (c *camera) close() {
	if c.window != nil {
		c.window.Close()
	}
	if c.display != nil {
		c.display.Close()
	}
}
