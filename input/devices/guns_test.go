package devices_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/holoplot/go-evdev"

	"upright/appliance/storage"
	"upright/guns"
	"upright/guns/calibration"
	"upright/hwtest/sim/controls"
	"upright/input"
	"upright/input/devices"
	"upright/input/node"
)

func TestEachGunIsOneDeviceThatShootsOnAndOffScreen(t *testing.T) {
	for name, want := range map[string]struct {
		profile, feedback string
		seat              input.Player // of a gun that is set to player 2
		method            guns.Method
	}{
		"openfire":     {"openfire", "openfire", 1, guns.Crosshair},
		"gun4ir":       {"gun4ir", "gun4ir", 2, guns.Crosshair},
		"sinden":       {"sinden", "", 1, guns.Host},
		"aimtrak":      {"aimtrak", "", 2, guns.Host},
		"blamcon":      {"blamcon", "blamcon", 2, guns.Host},
		"retroshooter": {"retroshooter", "rs3", 2, guns.Stepped},
		"xgunner":      {"xgunner", "xgunner", 2, guns.Host},
		"guncon2":      {"guncon2", "", 1, guns.Host},
		"dolphinbar":   {"dolphinbar", "", 1, guns.Host},
		"tablet":       {"pointer", "", 1, guns.Host},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			gun := r.plugModel(r.model(name, "1", 2))
			got := r.Roster()[0]
			if len(r.Roster()) != 1 || got.Profile != want.profile || got.Feedback != want.feedback || got.Seat != want.seat || got.Method != want.method ||
				got.NeedsBorder != (name == "sinden") || (got.SerialPort != "") != gun.SerialPort || (got.Camera != "") != gun.Camera {
				t.Fatalf("the roster is %+v", r.Roster())
			}
			trigger := input.Trigger.Of(want.seat).String()
			for _, away := range [][2]float64{{-1, 0.5}, {2, 0.5}, {0.5, -1}, {0.5, 2}} {
				r.must(gun.Shoot(0.25, 0.6))
				if aim := r.until("+" + trigger); math.Hypot(aim.X-0.25, aim.Y-0.6) > 0.003 {
					t.Errorf("the shot landed at %+v", aim)
				}
				r.until("-" + trigger)
				r.must(gun.Aim(away[0], away[1]))
				if name == "guncon2" {
					time.Sleep(60 * time.Millisecond) // past its hold
				}
				r.must(gun.Shoot(away[0], away[1]))
				if aim := r.until("+" + trigger); !aim.OffScreen() {
					t.Errorf("a shot towards %v landed at %+v", away, aim)
				}
				r.until("-" + trigger)
			}
		})
	}
}

func TestAGunsPadNodeDoesNotMoveItsAim(t *testing.T) {
	r := newRig(t)
	gun := r.plug("openfire", "1")
	r.must(gun.Aim(0.25, 0.25))
	r.expect("p1@0.25,0.25")
	r.send(gun.Wires[2], node.Abs(evdev.ABS_X, 30000), node.Abs(evdev.ABS_HAT0Y, -1))
	r.expect("+p1.up")
}

func TestAnOwnersProfileMakesAnUnknownGunKnown(t *testing.T) {
	r := newRig(t, func(o *devices.Options) { o.Cabinet = false }, withFile(t, "guns.yaml", `
version: 1
guns:
  - {id: mine, like: gun4ir, names: [USB Tablet], buttons: {BTN_MIDDLE: start}}
`))
	r.tap(r.plug("tablet", "1"), evdev.BTN_MIDDLE)
	r.expect("+p1.start")
	if got := r.Roster()[0]; got.Profile != "mine" || got.Feedback != "gun4ir" {
		t.Errorf("got %+v", got)
	}
}

func TestTheRS3IsGivenToTheSerialDriver(t *testing.T) {
	r := newRig(t)
	request := filepath.Join(r.options.Root, "sys/bus/usb-serial/drivers/generic/new_id")
	r.must(storage.WriteFile(request, nil))
	r.plug("retroshooter", "1")
	if got, _ := os.ReadFile(request); string(got) != "0483 5750\n" {
		t.Errorf("the driver was told %q", got)
	}
}

// player shoots during a calibration, with a second between shots by the reports' clock.
type player struct {
	*rig
	session *calibration.Session
	delay   time.Duration
}

func (r *rig) calibrate(seat input.Player) *player {
	return &player{rig: r, session: calibration.Begin(calibration.Options{Seat: seat}, input.Now())}
}

func (p *player) view() calibration.View { return p.session.View(0) }

func (p *player) shoot(gun *controls.Device, x, y float64) {
	p.must(gun.Shoot(x, y))
	p.delay += time.Second
	// The release ends the shot. If the shot changed the gun's seat, it is sent for the old one.
	for pressed, released := false, false; !released; {
		report := p.next()
		report.Event.At += p.delay
		p.Calibrate(p.session, report)
		released = pressed && report.Event.Kind == input.Release
		pressed = pressed || report.Event.Kind == input.Press
	}
}

// shootTargets uses a gun that reads 0.05 too far right.
func (p *player) shootTargets(gun *controls.Device) {
	p.shoot(gun, 0.3, 0.3)
	for p.view().Stage == calibration.Targets {
		target := p.view().Targets[0]
		p.shoot(gun, target.X+0.05, target.Y)
	}
}

func (r *rig) hit(gun *controls.Device, seat string) string {
	r.must(gun.Shoot(0.55, 0.5))
	aim := r.until("+" + seat + ".trigger")
	r.until("-" + seat + ".trigger")
	return describe(aim)
}

func TestCalibrationClaimsASeatAndIsKeptForOneScreen(t *testing.T) {
	r := newRig(t, func(o *devices.Options) { o.Screen = "HDMI-A-1" })
	other, gun := r.plug("tablet", "1"), r.plug("tablet", "2")
	p := r.calibrate(1)
	p.shootTargets(gun)
	p.shoot(other, 0.62, 0.64)
	if r.on("2")[0].Calibrated || p.session.Done() {
		t.Fatal("it was kept without an OK from its own gun")
	}
	p.shoot(gun, 0.67, 0.64)
	r.boot()
	if got := r.hit(gun, "p1") + " " + r.hit(other, "p2"); got != "p1@0.50,0.50 p2@0.55,0.50" || !r.on("2")[0].Calibrated {
		t.Errorf("the guns hit %s; the roster is %+v", got, r.Roster())
	}
	r.must(r.SetScreen("VGA-1", 0))
	if got := r.hit(gun, "p1"); got != "p1@0.55,0.50" || r.on("2")[0].Calibrated {
		t.Errorf("on another screen the gun hit %s", got)
	}
}

func TestUnpluggingDuringCalibrationKeepsTheOldOne(t *testing.T) {
	r := newRig(t)
	gun := r.plug("tablet", "1")
	r.must(r.SetCalibration(r.Roster()[0].ID, calibration.Fit{1, 0, 0.1, 0, 1, 0, 0, 0}))
	p := r.calibrate(0)
	p.shootTargets(gun)
	r.unplug(gun)
	r.Calibrate(p.session, devices.Report{})
	if got := r.hit(r.plug("tablet", "1"), "p1"); p.view().Stage != calibration.Cancelled || got != "p1@0.65,0.50" {
		t.Errorf("the gun hit %s after %+v", got, p.view())
	}
}

func TestACalibrationThatCannotBeStoredSaysSoAndIsNotApplied(t *testing.T) {
	r := newRig(t)
	gun := r.plug("tablet", "1")
	r.must(os.MkdirAll(filepath.Join(r.options.Data.Books(), "calibration.json", "in the way"), 0o755))
	p := r.calibrate(0)
	p.shootTargets(gun)
	p.shoot(gun, 0.67, 0.64)
	if got := r.hit(gun, "p1"); !strings.HasPrefix(p.view().Message, "Not saved") || got != "p1@0.55,0.50" {
		t.Errorf("the gun hit %s after %+v", got, p.view())
	}
}

func TestARetroShooterIsSteppedOverHidraw(t *testing.T) {
	r := newRig(t)
	gun := r.plug("retroshooter", "1")
	p := r.calibrate(0)
	p.shootTargets(gun)
	p.shoot(gun, 0.38, 0.64) // Retry
	for range 4 {
		p.shoot(gun, 0.5, 0.5)
	}
	p.shoot(gun, 0.62, 0.64) // OK
	sent, err := os.ReadFile(r.Roster()[0].Hidraw[0])
	r.must(err)
	const steps = "AA 66 AA B1 AA B2 AA B3 AA B4 "
	if got := fmt.Sprintf("% X", sent); got != steps+"AA B6 "+steps+"AA B5" || !r.Roster()[0].Calibrated {
		t.Errorf("the gun was sent %s", got)
	}
}
