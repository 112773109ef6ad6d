package operator

import (
	"fmt"
	"math"
	"strings"
	"time"

	"upright/bezel/output"
	"upright/guns"
	"upright/guns/calibration"
	"upright/input"
	"upright/input/devices"
	"upright/service/page"
	"upright/service/sheet"
)

// calibration gives the seat to whichever gun is fired first. With seat 0, that gun keeps its own.
func (m *Menu) calibration(seat input.Player) page.Builder {
	return page.Lazy(func() page.Builder {
		_, inside := m.places()
		seen, w, h := inside.OnScreen(), float64(m.Screen.X), float64(m.Screen.Y)
		session := calibration.Begin(calibration.Options{
			Seat: seat, Aspect: w / h, Rotation: m.Settings().Display.Rotation, DeadlineScale: m.Settings().DeadlineScale,
			Visible: calibration.Box{Min: guns.Point{X: seen.X / w, Y: seen.Y / h}, Max: guns.Point{X: (seen.X + seen.W) / w, Y: (seen.Y + seen.H) / h}},
		}, input.Now())
		m.listen = func(r devices.Report) { m.Hub.Calibrate(session, r) }
		p := page.Page{Title: "Gun calibration", Leave: func() { m.listen = nil }}
		p.Input = func(e input.Event) {
			// Later on, a gun's own buttons belong to its procedure and to the check.
			stage := session.View(input.Now()).Stage
			early := stage == calibration.Claim || stage == calibration.Targets
			if e.Pressed(input.Test) && stage == calibration.Check {
				session.Accept()
			} else if e.Pressed(input.Test) || e.Pressed(input.Service) || e.Pressed(input.Exit) || e.Pressed(input.Reload) && early {
				session.Cancel()
			}
		}
		p.Tick = func() {
			if m.Hub.Calibrate(session, devices.Report{}); session.Done() {
				m.Pop()
				m.Say(session.View(input.Now()).Message)
			}
		}
		return func() page.Page { return describeCalibration(p, session.View(input.Now())) }
	})
}

func describeCalibration(p page.Page, v calibration.View) page.Page {
	p.Backdrop, p.Text = sheet.Range, v.Message
	if v.Steps > 0 {
		p.Title = fmt.Sprintf("Target %d of %d", v.Step, v.Steps)
	} else if v.Stage == calibration.Check {
		p.Title = "Check your aim"
	}
	var figures []string
	if v.Stage == calibration.Claim {
		figures = append(figures, "Reload or SERVICE cancels")
	}
	if v.Residual != nil {
		figures = append(figures, fmt.Sprintf("Remaining error %.1f%%", *v.Residual))
	}
	if v.Miss != nil {
		figures = append(figures, fmt.Sprintf("Last shot missed by %.1f%%", *v.Miss))
	}
	if v.SecondsLeft > 0 && v.SecondsLeft <= 10 {
		figures = append(figures, fmt.Sprintf("Giving up in %d s", v.SecondsLeft))
	}
	p.Text += "\n" + strings.Join(figures, "   •   ")
	for _, target := range v.Targets {
		p.Marks = append(p.Marks, sheet.Mark{Shape: sheet.Bullseye, X: target.X, Y: target.Y, Player: v.Seat})
	}
	for i, box := range []calibration.Box{v.OK, v.Retry} {
		if box != (calibration.Box{}) {
			p.Marks = append(p.Marks, sheet.Mark{Shape: sheet.Button, Label: []string{"OK", "Retry"}[i], X: box.Min.X, Y: box.Min.Y, W: box.Max.X - box.Min.X, H: box.Max.Y - box.Min.Y})
		}
	}
	if v.Aim != nil {
		p.Marks = append(p.Marks, sheet.Mark{Shape: sheet.Crosshair, X: v.Aim.X, Y: v.Aim.Y, Player: v.Seat})
	}
	return p
}

// tracking is what the gun test knows of one gun.
type tracking struct {
	raw guns.Sighting
	aim input.Event
	// glitches holds when the aim leapt, or was lost and found, faster than an arm can move.
	glitches []time.Duration
}

func (t *tracking) see(r devices.Report) {
	const leap, blink, memory = 0.25, 60 * time.Millisecond, 4 * time.Second
	if at := r.Event.At; at-t.aim.At < blink && (r.Raw.Lost != t.raw.Lost || math.Hypot(r.Raw.X-t.raw.X, r.Raw.Y-t.raw.Y) > leap) {
		t.glitches = append(t.glitches, at)
	}
	for len(t.glitches) > 0 && r.Event.At-t.glitches[0] > memory {
		t.glitches = t.glitches[1:]
	}
	t.raw, t.aim = r.Raw, r.Event
}

func (t *tracking) poor() bool { return len(t.glitches) >= 8 }

// gunTest shows each gun's aim before and after calibration, and kicks it on its trigger.
func (m *Menu) gunTest() page.Builder {
	var seats [input.Players]tracking
	m.listen = func(r devices.Report) {
		if r.Event.Kind == input.Aim {
			seats[r.Event.Player-1].see(r)
		}
	}
	live := m.watchSwitches(func(e input.Event) {
		if e.Pressed(input.Trigger) {
			m.Board.Output(output.Request{Kind: output.Recoil, Player: e.Switch.Player})
		}
	})
	m.Board.Playing(testing)
	return func() page.Page {
		p := live()
		p.Title, p.Backdrop, p.ShowAim = "Gun test", sheet.Range, true
		p.Text = "The crosshair is the corrected aim, and the square is the gun's own. " + holdToLeave + "\n"
		for _, s := range p.Closed {
			p.Text += s.String() + "  "
		}
		p.Closed, p.Leave = nil, func() {
			m.listen = nil
			m.Board.Playing("")
		}
		for _, t := range seats {
			if t.poor() {
				p.Text += fmt.Sprintf("\nPlayer %d's gun is tracking poorly. Look for sunlight, neon or a reflection near the screen.", t.aim.Player)
			}
			if t.aim.Kind == input.Aim && !t.raw.Lost {
				p.Marks = append(p.Marks, sheet.Mark{Shape: sheet.RawAim, X: t.raw.X, Y: t.raw.Y, Player: t.aim.Player})
			}
		}
		return p
	}
}
