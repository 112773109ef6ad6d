package calibration_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"upright/appliance/settings"
	"upright/guns"
	"upright/guns/calibration"
	"upright/hwtest/sim/controls"
	"upright/input"
	"upright/runtime/view"
)

const aspect = 16.0 / 9

// player holds a simulated gun that reports sixty times a second.
type player struct {
	*calibration.Session
	gun    calibration.Gun
	optics controls.Optics
	random *rand.Rand
	now    time.Duration
}

func begin(method guns.Method, optics controls.Optics, seed uint64) *player {
	p := &player{
		Session: calibration.Begin(calibration.Options{Seat: 2}, 0),
		gun:     calibration.Gun{ID: "gun", Seat: 1, Method: method},
		optics:  optics, random: rand.New(rand.NewPCG(seed, 0)),
	}
	p.Press(p.gun, input.Trigger, 0)
	return p
}

func (p *player) view() calibration.View { return p.View(p.now) }

func (p *player) see(at guns.Point) guns.Sighting {
	x, y := p.optics.See(at.X, at.Y, p.random)
	return guns.Sighting{Point: guns.Point{X: x, Y: y}, Lost: min(x, y) <= 0 || max(x, y) >= 1}
}

// shoot swings on to a point, holds for a third of a second and fires.
func (p *player) shoot(at guns.Point) {
	for frame := -10; frame < 20; frame++ {
		p.now += time.Second / 60
		p.Aim(p.gun.ID, p.see(guns.Point{X: at.X + 0.03*float64(min(frame, 0)), Y: at.Y}), p.now)
	}
	p.Press(p.gun, input.Trigger, p.now)
}

func (p *player) shootTargets(t *testing.T) (shots int) {
	t.Helper()
	for ; p.view().Stage == calibration.Targets; shots++ {
		if shots > 60 {
			t.Fatalf("calibration never ends for %+v: %+v", p.optics, p.view())
		}
		p.shoot(p.view().Targets[0])
	}
	return shots
}

func (p *player) fit(t *testing.T) calibration.Fit {
	t.Helper()
	p.shootTargets(t)
	p.Accept()
	return p.TakeResult().Fit
}

// misses shoots a grid that includes the screen's edges and corners, and
// gives each miss as a percentage of screen width.
func (p *player) misses(fit calibration.Fit) (all, edges []float64) {
	for i := range 11 * 11 {
		want := guns.Point{X: float64(i%11) / 10, Y: float64(i/11) / 10}
		got := fit.Apply(p.see(want).Point)
		miss := 100 * math.Hypot(got.X-want.X, (got.Y-want.Y)/aspect)
		all = append(all, miss)
		if min(want.X, want.Y) == 0 || max(want.X, want.Y) == 1 {
			edges = append(edges, miss)
		}
	}
	return all, edges
}

func p95(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)*95/100] }

func crooked(seed uint64) controls.Optics {
	random := rand.New(rand.NewPCG(seed, 1))
	within := func(limit float64) float64 { return (2*random.Float64() - 1) * limit }
	return controls.Optics{
		OffsetX: within(0.06), OffsetY: within(0.06), StretchX: within(0.15) - 0.1, StretchY: within(0.15) - 0.1,
		Roll: within(5), KeystoneX: within(0.15), KeystoneY: within(0.15), JitterX: 0.002, JitterY: 0.002,
	}
}

func TestCrookedGunsLandWithinHalfAPercent(t *testing.T) {
	var before, after, edges, fitAlone, floor []float64
	for seed := range uint64(500) {
		p := begin(guns.Host, crooked(seed), seed)
		fit := p.fit(t)
		all, atEdges := p.misses(fit)
		after, edges = append(after, all...), append(edges, atEdges...)
		all, _ = p.misses(calibration.Identity)
		before = append(before, all...)
		p.optics.JitterX, p.optics.JitterY = 0, 0
		all, _ = p.misses(fit)
		fitAlone = append(fitAlone, all...)
		p.optics = controls.Optics{JitterX: 0.002, JitterY: 0.002}
		all, _ = p.misses(calibration.Identity)
		floor = append(floor, all...)
	}
	t.Logf("95th percentile, %% of width: before %.2f, after %.3f, edges only %.3f, the fit alone %.3f, the jitter alone %.3f",
		p95(before), p95(after), p95(edges), p95(fitAlone), p95(floor))
	if p95(after) > 0.5 || p95(edges) > 0.5 {
		t.Error("the limit is 0.5")
	}
}

func TestAGunMountedAnyWayRoundCalibrates(t *testing.T) {
	for _, optics := range []controls.Optics{{Roll: 90}, {Roll: 180}, {StretchX: -2}, {KeystoneX: 0.4, StretchX: -0.3, StretchY: -0.3}} {
		p := begin(guns.Host, optics, 0)
		if all, _ := p.misses(p.fit(t)); slices.Max(all) > 0.01 {
			t.Errorf("%+v misses by %.2f%%", optics, slices.Max(all))
		}
	}
}

func TestAWildShotIsRetakenAndLeavesNoTrace(t *testing.T) {
	for wild := range 5 {
		for turn := range 8 {
			p := begin(guns.Host, controls.Optics{StretchX: -0.3, StretchY: -0.3, Roll: 2}, 0)
			for i := range 5 {
				target := p.view().Targets[0]
				if i == wild {
					dy, dx := math.Sincos(float64(turn) * math.Pi / 4)
					target = guns.Point{X: target.X + 0.2*dx, Y: target.Y + 0.2*dy}
				}
				p.shoot(target)
			}
			retaken := p.shootTargets(t)
			if all, _ := p.misses(p.fit(t)); retaken < 1 || retaken > 2 || slices.Max(all) > 0.01 {
				t.Errorf("target %d, direction %d: %d retaken, and it misses by %.2f%%", wild, turn, retaken, slices.Max(all))
			}
		}
	}
}

func TestShotsOffScreenOrAtTheLastTargetDoNotCount(t *testing.T) {
	p := begin(guns.Host, controls.Optics{}, 0)
	centre := p.view().Targets[0]
	p.shoot(centre)
	next := p.view().Targets[0]
	for _, bad := range []guns.Point{centre, {X: -1, Y: 0.5}} {
		p.shoot(bad)
		if v := p.view(); v.Step != 2 || v.Targets[0] != next || !strings.Contains(v.Message, "again") {
			t.Errorf("after a shot at %v: %+v", bad, v)
		}
	}
}

func TestATargetOutOfReachMovesInward(t *testing.T) {
	p := begin(guns.Host, controls.Optics{OffsetX: -0.2}, 0)
	p.shootTargets(t)
	if targets := p.view().Targets; targets[1].X <= 0.2 || targets[2].X != 0.9 {
		t.Errorf("the targets are %v", targets)
	}
	if all, _ := p.misses(p.fit(t)); slices.Max(all) > 0.01 {
		t.Errorf("it misses by %.2f%%", slices.Max(all))
	}
}

func TestTheCheckShowsTheErrorAndWaitsForAChoice(t *testing.T) {
	p := begin(guns.Host, controls.Optics{OffsetY: 0.05}, 0)
	p.shootTargets(t)
	p.shoot(guns.Point{X: 0.52, Y: 0.5})
	v := p.view()
	if v.Stage != calibration.Check || math.Abs(*v.Miss-2) > 0.01 || *v.Residual > 0.01 || math.Abs(v.Aim.Y-0.5) > 1e-6 || p.TakeResult() != nil {
		t.Fatalf("got %+v", v)
	}
	if _, err := json.Marshal(v); err != nil {
		t.Error(err)
	}
	inside := func(b calibration.Box) guns.Point { return guns.Point{X: b.Min.X + 0.01, Y: b.Min.Y + 0.01} }
	p.shoot(inside(v.Retry))
	if shots := p.shootTargets(t); shots != 5 {
		t.Errorf("a retry took %d shots", shots)
	}
	p.shoot(inside(v.OK))
	if got := p.TakeResult(); got == nil || got.Gun != "gun" || got.Seat != 2 || !p.Done() {
		t.Errorf("got %+v", got)
	}
}

func TestOtherGunsAreIgnored(t *testing.T) {
	p := begin(guns.Host, controls.Optics{}, 0)
	before, _ := json.Marshal(p.view())
	p.Aim("other", guns.Sighting{Point: guns.Point{X: 0.5, Y: 0.5}}, time.Second)
	p.Press(calibration.Gun{ID: "other"}, input.Trigger, time.Second)
	p.Unplugged("other")
	if after, _ := json.Marshal(p.view()); string(after) != string(before) {
		t.Errorf("the view went from %s to %s", before, after)
	}
}

func TestLeavingGivesNoResultAndASteppedGunDiscards(t *testing.T) {
	for name, leave := range map[string]func(*player){
		"cancel":   (*player).Cancel,
		"time-out": func(p *player) { p.Tick(p.now + time.Minute) },
		"unplug":   func(p *player) { p.Unplugged(p.gun.ID) },
	} {
		p := begin(guns.Stepped, controls.Optics{}, 0)
		var targets []guns.Point
		for p.view().Stage == calibration.Targets {
			targets = append(targets, p.view().Targets[0])
			p.shoot(p.view().Targets[0])
		}
		if want := []guns.Point{{X: 0.5, Y: 0.5}, {X: 0.1, Y: 0.1}, {X: 0.9, Y: 0.9}, {X: 0.9, Y: 0.1}}; !slices.Equal(targets, want) {
			t.Errorf("the targets are %v", targets)
		}
		p.TakeCommands()
		leave(p)
		p.Accept()
		discarded := string(slices.Concat(p.TakeCommands()...)) == "\xaa\xb6"
		if p.view().Stage != calibration.Cancelled || p.TakeResult() != nil || discarded != (name != "unplug") {
			t.Errorf("%s: discarded %v, %+v", name, discarded, p.view())
		}
	}
}

func TestAGunThatCalibratesItselfGetsAnUncorrectedCrosshair(t *testing.T) {
	p := begin(guns.Crosshair, controls.Optics{}, 0)
	p.shoot(guns.Point{X: 0.25, Y: 0.75})
	p.Tick(p.now + time.Minute)
	if v := p.view(); v.Stage != calibration.Crosshair || *v.Aim != (guns.Point{X: 0.25, Y: 0.75}) {
		t.Fatalf("got %+v", v)
	}
	p.Press(p.gun, input.Start, p.now)
	if got := p.TakeResult(); got == nil || got.Fit != calibration.Identity || p.TakeCommands() != nil {
		t.Errorf("got %+v", got)
	}
}

func TestTheChoicesLieUprightAndNearTheMiddleOnATurnedScreen(t *testing.T) {
	for _, rotation := range []int{0, 90, 180, 270} {
		s := calibration.Begin(calibration.Options{Rotation: rotation}, 0)
		s.Press(calibration.Gun{ID: "gun", Seat: 1, Method: guns.Crosshair}, input.Trigger, 0)
		ok, screen := s.View(0).OK, view.Screen(1280, 720, settings.Display{Rotation: rotation})
		x0, y0 := screen.Locate(ok.Min.X, ok.Min.Y)
		x1, y1 := screen.Locate(ok.Max.X, ok.Max.Y)
		if math.Abs(x1-x0)*screen.W <= math.Abs(y1-y0)*screen.H || min(x0, y0, x1, y1) <= 0.5 || max(x0, y0, x1, y1) > 0.701 {
			t.Errorf("at %d°, OK is from %.2f, %.2f to %.2f, %.2f", rotation, x0, y0, x1, y1)
		}
	}
}

func TestTheDeadlineScaleStretchesTheWait(t *testing.T) {
	s := calibration.Begin(calibration.Options{DeadlineScale: 20}, 0)
	if s.Tick(599 * time.Second); s.Done() {
		t.Error("it timed out early")
	}
	if s.Tick(600 * time.Second); !s.Done() {
		t.Error("it never timed out")
	}
}
