package acceptance

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/holoplot/go-evdev"

	"upright/appliance/bus"
	"upright/hwtest/drive"
	"upright/input"
	"upright/input/keymap"
	"upright/runtime/stage"
)

// venue is a running cabinet with the soak's devices.
type venue interface {
	tap(input.Switch)
	shoot(x, y float64)
	coin(chute int)
	simulate(command string)
	wait(time.Duration)
	elapsed() time.Duration
	showing() scene
}

// scene is the screen and, in the service menu, its page and row.
type scene struct {
	screen         bus.Screen
	page, selected string
}

// headlessVenue counts time in ticks.
type headlessVenue struct {
	*drive.Run
	ticks int
}

const tapTicks = 2 * bus.TapTicks

func (v *headlessVenue) tap(s input.Switch)      { v.ticks += tapTicks; v.Tap(s.String()) }
func (v *headlessVenue) shoot(x, y float64)      { v.ticks += tapTicks; v.Shoot(1, x, y) }
func (v *headlessVenue) coin(chute int)          { v.tap((input.Coin1 + input.Control(chute-1)).Of(0)) }
func (v *headlessVenue) simulate(command string) { v.Simulate("%s", command); v.Query() }
func (v *headlessVenue) elapsed() time.Duration {
	return time.Duration(v.ticks) * time.Second / stage.TickRate
}

func (v *headlessVenue) wait(d time.Duration) {
	ticks := max(1, stage.Ticks(d))
	v.ticks += ticks
	v.Tick(ticks)
}

func (v *headlessVenue) showing() scene {
	state := v.Query()
	v.Events = nil
	return scene{state.Screen, state.Text("page"), state.Text("selected")}
}

// windowVenue works the simulated devices, and follows the log.
type windowVenue struct {
	*window
	began time.Time
}

func (v *windowVenue) simulate(command string) {
	_, err := fmt.Fprintln(v.in, command)
	must(v.t, err)
}

func (v *windowVenue) tap(s input.Switch) {
	for code, works := range keymap.Default() {
		if works == s {
			v.simulate("press b " + evdev.KEYToString[code])
			time.Sleep(60 * time.Millisecond)
			v.simulate("release b " + evdev.KEYToString[code])
			time.Sleep(60 * time.Millisecond)
			return
		}
	}
	v.t.Fatalf("no key works %v", s)
}

func (v *windowVenue) shoot(x, y float64) { v.simulate(fmt.Sprint("shoot a ", x, " ", y)) }
func (v *windowVenue) coin(chute int) {
	v.simulate(fmt.Sprint("tap coin", chute))
	time.Sleep(400 * time.Millisecond)
}
func (v *windowVenue) wait(d time.Duration)   { time.Sleep(d) }
func (v *windowVenue) elapsed() time.Duration { return time.Since(v.began) }

var (
	screenLine  = regexp.MustCompile(`^msg=screen name=(\w+)`)
	serviceLine = regexp.MustCompile(`^msg=service page="?(.*?)"? message=.* selected="?(.*?)"?\n`)
)

func (v *windowVenue) showing() (s scene) {
	log := v.log.String()
	if found := screenLine.FindStringSubmatch(log[max(0, strings.LastIndex(log, "msg=screen")):]); found != nil {
		s.screen = bus.Screen(found[1])
	}
	if found := serviceLine.FindStringSubmatch(log[max(0, strings.LastIndex(log, "msg=service")):]); found != nil {
		s.page, s.selected = found[1], found[2]
	}
	return s
}
