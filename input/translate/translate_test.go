package translate_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/holoplot/go-evdev"
	"pgregory.net/rapid"

	"upright/appliance/settings"
	"upright/guns"
	"upright/guns/calibration"
	"upright/hwtest/sim/controls"
	"upright/input"
	"upright/input/mapping"
	"upright/input/node"
	"upright/input/translate"
)

type device struct {
	*translate.Translator
	config translate.Config
	node   *translate.Node
	now    time.Duration
}

// open reads one node of a model, in seat 1.
func open(t rapid.TB, name string, index int, edit func(*translate.Config)) *device {
	model, err := controls.Lookup(name, "1", 1)
	catalog, bad := guns.Load(nil)
	if err != nil || bad != nil {
		t.Fatal(err, bad)
	}
	info := model.Nodes[index]
	c := translate.Config{Seat: 1, Settings: settings.Default().Controls, Fit: calibration.Identity, Mapping: mapping.Pad(info)}
	if c.Gun, _ = catalog.Match(model.Nodes); c.Gun != nil {
		c.Mapping = c.Gun.Buttons
	}
	if edit != nil {
		edit(&c)
	}
	return &device{Translator: translate.New(c), config: c, node: translate.NewNode(info), now: time.Second}
}

func events(outputs []translate.Output) (all []input.Event) {
	for _, o := range outputs {
		o.Event.At = 0
		all = append(all, o.Event)
	}
	return all
}

func (d *device) frame(records ...node.Record) []input.Event {
	return events(d.Frame(d.node, records, d.now))
}

func TestAStickOnTheThresholdDoesNotChatter(t *testing.T) {
	pad := open(t, "zero-delay", 0, nil)
	var edges []input.Event
	for _, value := range []int32{128, 190, 193, 189, 194, 180, 195, 170, 255, 0} {
		edges = append(edges, slices.DeleteFunc(pad.frame(node.Abs(evdev.ABS_X, value)), func(e input.Event) bool { return e.Kind == input.Move })...)
	}
	right, left := input.Right.Of(1), input.Left.Of(1)
	want := []input.Event{input.Edge(right, true), input.Edge(right, false), input.Edge(right, true), input.Edge(right, false), input.Edge(left, true)}
	if !slices.Equal(edges, want) {
		t.Errorf("got %v", edges)
	}
}

func TestAStickIsStillInItsDeadZoneAndReachesBothEnds(t *testing.T) {
	pad := open(t, "xbox", 0, nil)
	if got := pad.frame(node.Abs(evdev.ABS_RX, 2000)); got != nil {
		t.Errorf("got %v", got)
	}
	for value, want := range map[int32]float64{-32768: -1, 40000: 1} {
		if got := pad.frame(node.Abs(evdev.ABS_RX, value)); len(got) != 1 || got[0].Axis != input.AxisRX || got[0].Value != want {
			t.Errorf("%d gives %v", value, got)
		}
	}
}

func TestTwoButtonsDriveOneAxis(t *testing.T) {
	pad := open(t, "xbox", 0, func(c *translate.Config) {
		c.Mapping = mapping.Mapping{
			mapping.Key(evdev.BTN_A): mapping.ToAxis(input.AxisX, mapping.Negative),
			mapping.Key(evdev.BTN_B): mapping.ToAxis(input.AxisX, mapping.Positive),
		}
	})
	var values []float64
	for _, e := range pad.frame(node.Key(evdev.BTN_A, true), node.Key(evdev.BTN_B, true), node.Key(evdev.BTN_A, false), node.Key(evdev.BTN_B, false)) {
		values = append(values, e.Value)
	}
	if !slices.Equal(values, []float64{-1, 1, 0}) {
		t.Errorf("got %v", values)
	}
}

func TestPressesAndReleasesAlternateWhateverHappens(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := open(t, rapid.SampledFrom([]string{"zero-delay", "guncon2"}).Draw(t, "model"), 0, nil)
		closed := map[input.Switch]bool{}
		note := func(all []input.Event) {
			for _, e := range all {
				if e.Kind != input.Press && e.Kind != input.Release {
					continue
				}
				if closed[e.Switch] == (e.Kind == input.Press) || e.Switch.Control.Seated() != e.Switch.Player.Valid() {
					t.Fatalf("got %+v", e)
				}
				closed[e.Switch] = e.Kind == input.Press
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"key": func(t *rapid.T) {
				code := rapid.SampledFrom([]evdev.EvCode{evdev.BTN_LEFT, evdev.BTN_TOUCH, evdev.BTN_TRIGGER, evdev.BTN_BASE3}).Draw(t, "code")
				note(d.frame(node.Record{Type: evdev.EV_KEY, Code: code, Value: rapid.Int32Range(0, 2).Draw(t, "value")}))
			},
			"axis": func(t *rapid.T) {
				code := rapid.SampledFrom([]evdev.EvCode{evdev.ABS_X, evdev.ABS_HAT0X}).Draw(t, "code")
				note(d.frame(node.Abs(code, rapid.Int32Range(-1, 255).Draw(t, "value"))))
			},
			"configure": func(t *rapid.T) {
				d.config.Seat, d.config.Capture = input.Player(rapid.IntRange(0, 4).Draw(t, "seat")), rapid.Bool().Draw(t, "capture")
				note(events(d.Configure(d.config, d.now)))
			},
		})
		note(events(d.Unplug(d.node, d.now)))
		for s, down := range closed {
			if down {
				t.Fatalf("%s is stuck", s)
			}
		}
	})
}

func TestAMouseMovesAsThePlayerSeesItAndStaysOnScreen(t *testing.T) {
	for rotation, want := range map[int]guns.Point{0: {X: 1, Y: 0.5}, 90: {X: 0.5, Y: 1}, 180: {X: 0, Y: 0.5}, 270: {X: 0.5, Y: 0}} {
		mouse := open(t, "trackball", 0, func(c *translate.Config) { c.Rotation = rotation })
		if got := mouse.frame(node.Record{Type: evdev.EV_REL, Code: evdev.REL_X, Value: 5000}, node.Record{Type: evdev.EV_REL, Code: evdev.REL_WHEEL, Value: 3})[0]; got.X != want.X || got.Y != want.Y {
			t.Errorf("at %d degrees, moving right gives %+v", rotation, got)
		}
	}
}

func TestAGunCon2HoldsItsAimThroughABriefDarkPicture(t *testing.T) {
	gun := open(t, "guncon2", 0, nil)
	pull := func() input.Event {
		return gun.frame(node.Key(evdev.BTN_LEFT, true), node.Key(evdev.BTN_LEFT, false))[0]
	}
	// This is what its driver makes of the USB report FF DF 90 01 78 00.
	got := gun.frame(node.Abs(evdev.ABS_X, 400), node.Abs(evdev.ABS_Y, 120), node.Key(evdev.BTN_LEFT, true))
	if math.Hypot(got[0].X-225.0/545, got[0].Y-100.0/220) > 1e-9 || !got[1].Pressed(input.Trigger) {
		t.Fatalf("got %v", got)
	}
	gun.frame(node.Key(evdev.BTN_LEFT, false), node.Abs(evdev.ABS_X, 0))
	gun.now += 49 * time.Millisecond
	if aim := pull(); aim != got[0] {
		t.Errorf("after 49 ms the aim is %+v", aim)
	}
	gun.now += 2 * time.Millisecond
	if aim := pull(); !aim.OffScreen() {
		t.Errorf("after 51 ms the aim is %+v", aim)
	}
}

func TestAPinnedAxisIsOffThatSideHoweverTheGunIsCalibrated(t *testing.T) {
	// This gun's whole range covers only the middle of the screen.
	gun := open(t, "openfire", 1, func(c *translate.Config) { c.Fit = calibration.Fit{0.6, 0, 0.2, 0, 0.6, 0.2, 0, 0} })
	for raw, want := range map[[2]int32]guns.Point{{0, 16384}: {X: -0.1, Y: 0.5}, {32767, 16384}: {X: 1.1, Y: 0.5}, {16384, 0}: {X: 0.5, Y: -0.1}, {16384, 32767}: {X: 0.5, Y: 1.1}} {
		if got := gun.frame(node.Abs(evdev.ABS_X, raw[0]), node.Abs(evdev.ABS_Y, raw[1]))[0]; math.Hypot(got.X-want.X, got.Y-want.Y) > 0.001 {
			t.Errorf("%v gives %+v", raw, got)
		}
	}
}

func TestASindensPumpReloadsOnScreenAndItsOffScreenKeyShootsAway(t *testing.T) {
	gun := open(t, "sinden", 1, nil)
	gun.frame(node.Abs(evdev.ABS_X, 9000), node.Abs(evdev.ABS_Y, 9000))
	if got := gun.frame(node.Key(evdev.BTN_RIGHT, true)); len(got) != 1 || !got[0].Pressed(input.Reload) {
		t.Errorf("the pump gives %v", got)
	}
	if got := gun.frame(node.Key(evdev.KEY_0, true)); len(got) != 2 || !got[0].OffScreen() || !got[1].Pressed(input.Trigger) {
		t.Errorf("the key gives %v", got)
	}
}
