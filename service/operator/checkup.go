package operator

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math"
	"slices"
	"strings"
	"time"

	"upright/bezel"
	"upright/bezel/output"
	"upright/input"
	"upright/input/devices"
	"upright/input/recognize"
	"upright/runtime/disc/exercise"
	"upright/service/checkup"
	"upright/service/page"
	"upright/service/sheet"
	"upright/service/sticks"
)

const (
	checkTitle = "Guided check"
	// checkRounds of the disc take about twenty seconds.
	checkRounds = 5
	// worstAim is how far from a target, in fractions of the screen, a shot may land.
	worstAim = 0.05
)

func (m *Menu) checkupItems() []page.Item {
	return []page.Item{
		{Label: checkTitle, Open: page.Lazy(m.guidedCheck), Help: "Goes through the guns, coins, outputs and speakers, then measures the video."},
		{Label: "Burn-in", Open: m.burnInChoice, Help: "Works the video, lamps and storage for hours, and records heat and faults."},
	}
}

// Measured takes a round of the disc exercise from the kiosk.
func (m *Menu) Measured(r exercise.Round) {
	if m.measuring != nil {
		m.measuring.Add(r)
	}
}

// exercised gives the manifest of the game whose disc is measured. The library
// begins with a built-in disc game, which is the same on every cabinet.
func (m *Menu) exercised() string {
	if len(m.Games) == 0 {
		m.measuring.Add(exercise.Round{Fault: "there is no game to measure"})
		return ""
	}
	return m.Games[0].Manifest
}

func (m *Menu) saveReport(kind checkup.Kind, title string, lines []checkup.Line) error {
	heading := fmt.Sprintf("%s of %s, %s. Version %s, on a %dx%d screen.", title, m.Settings().Cabinet.Name, m.timeNow(), m.Version, m.Screen.X, m.Screen.Y)
	return checkup.Save(m.Data, kind, heading, lines)
}

func (m *Menu) exportReports(s *sticks.Stick) page.Item {
	return m.export(s, "Export test results", "The last guided check and burn-in.", "tests", ".txt", func() func(io.Writer) error {
		return func(w io.Writer) error {
			text := checkup.Saved(m.Data)
			if len(text) == 0 {
				return errors.New("neither has been run; they are under Tests")
			}
			_, err := w.Write(text)
			return err
		}
	})
}

func resultItems(lines []checkup.Line) (items []page.Item) {
	tones := map[checkup.Verdict]sheet.Tone{checkup.Passed: sheet.Good, checkup.Failed: sheet.Bad, checkup.Skipped: sheet.Warning}
	for _, line := range lines {
		items = append(items, page.Item{Label: line.What, Value: cmp.Or(line.Detail, string(line.Verdict)), Tone: tones[line.Verdict],
			Help: strings.TrimSpace(string(line.Verdict) + "\n" + line.Detail)})
	}
	return items
}

// showResults stores a report, and shows it in place of the present page.
func (m *Menu) showResults(kind checkup.Kind, title string, lines []checkup.Line) {
	err, failures := m.saveReport(kind, title, lines), 0
	for _, line := range lines {
		slog.Info(string(kind), "what", line.What, "verdict", line.Verdict, "detail", line.Detail)
		if line.Verdict == checkup.Failed {
			failures++
		}
	}
	m.Replace(func() page.Page {
		p := page.Page{Title: title + " results", Text: count(failures, "failure") + ".", Items: resultItems(lines), Busy: true}
		for _, s := range m.Sticks.Sticks {
			if s.Contents != nil {
				p.Items = slices.Insert(p.Items, 0, m.exportReports(s))
			}
		}
		if len(p.Items) == len(lines) {
			p.Text += "\n\nPlug in a USB stick to export this."
		}
		return p
	})
	m.Report(err)
}

// checkStep starts one step, and gives its page. That calls done, once, with what it found.
type checkStep func(done func(...checkup.Line)) page.Builder

func (m *Menu) guidedCheck() page.Builder {
	m.Board.Playing(testing)
	steps, lines := m.checkSteps(), m.machineLines()
	var showing page.Builder
	var next func(...checkup.Line)
	at := -1
	next = func(found ...checkup.Line) {
		if lines, at = append(lines, found...), at+1; at < len(steps) {
			showing = steps[at](next)
		} else {
			m.showResults(checkup.Check, checkTitle, lines)
		}
	}
	next()
	return func() page.Page {
		p := showing()
		p.Title = fmt.Sprintf("Check %d of %d: %s", at+1, len(steps), p.Title)
		p.Leave = m.releaseOutputs
		return p
	}
}

func (m *Menu) releaseOutputs() {
	m.measuring = nil
	m.Board.Playing("")
	m.Board.ShowDigits(bezel.Dark())
}

func (m *Menu) machineLines() (lines []checkup.Line) {
	for _, alert := range m.Alerts.List() {
		lines = append(lines, checkup.Line{What: "Open fault", Verdict: checkup.Failed, Detail: alert.Text})
	}
	return lines
}

func (m *Menu) startLamps(level int) {
	for seat := input.Player(1); seat.Valid(); seat++ {
		m.Board.Output(output.Request{Kind: output.StartLamp, Player: seat, Value: level})
	}
}

func (m *Menu) showEverywhere(digit byte) {
	face := bezel.Dark()
	copy(face[:], slices.Repeat([]byte{digit}, len(face)))
	m.Board.ShowDigits(face)
}

func (m *Menu) checkSteps() (steps []checkStep) {
	for _, gun := range m.roster() {
		if gun.Kind == recognize.Gun && gun.Status == devices.Ready {
			kick := func() { m.Board.Output(output.Request{Kind: output.Recoil, Player: gun.Seat}) }
			steps = append(steps, m.checkAim(gun), m.checkBySense(fmt.Sprintf("Player %d recoil", gun.Seat), "Did the gun kick?", kick))
		}
	}
	chime := func(left bool) func() {
		return func() { m.chime = sheet.Chime{Serial: m.chime.Serial + 1, Left: left, Right: !left} }
	}
	return append(steps,
		m.checkCoin,
		m.checkBySense("Coin lockout", "Is a coin rejected, within ten seconds?", func() { m.lockoutUntil = m.now + 10*time.Second }),
		m.checkBySense("Start lamps", "Are the start buttons blinking?", func() { m.lockoutUntil = 0; m.startLamps(output.Blink) }),
		m.checkBySense("Scoreboard", "Does every digit show 8?", func() { m.showEverywhere('8') }),
		m.checkBySense("Left speaker", "Did a low chime come from the left?", chime(true)),
		m.checkBySense("Right speaker", "Did a high chime come from the right?", chime(false)),
		m.checkDisc)
}

// checkBySense works an output, and asks the operator what happened.
func (m *Menu) checkBySense(what, question string, work func()) checkStep {
	return func(done func(...checkup.Line)) page.Builder {
		work()
		answer := func(label string, verdict checkup.Verdict) page.Item {
			return page.Item{Label: label, Do: always(func() { done(checkup.Line{What: what, Verdict: verdict}) })}
		}
		return page.Fixed(page.Page{Title: what, Text: question, BackLabel: "Stop", Items: []page.Item{
			answer("Yes", checkup.Passed), answer("No", checkup.Failed), answer("There is none", checkup.Skipped), {Label: "Do it again", Do: always(work)},
		}})
	}
}

func (m *Menu) checkAim(gun devices.Device) checkStep {
	return func(done func(...checkup.Line)) page.Builder {
		what, targets := fmt.Sprintf("Player %d aim", gun.Seat), [][2]float64{{0.5, 0.5}, {0.15, 0.25}, {0.85, 0.75}}
		aim, worst := input.Event{X: -1, Y: -1}, 0.0
		take := func(e input.Event) {
			switch {
			case e.Kind == input.Aim && e.Player == gun.Seat:
				aim = e
			case e.Pressed(input.Trigger) && e.Switch.Player == gun.Seat:
				if worst = max(worst, math.Hypot(aim.X-targets[0][0], aim.Y-targets[0][1])); len(targets) == 1 {
					done(checkup.Line{What: what, Verdict: checkup.PassedIf(worst <= worstAim), Detail: fmt.Sprintf("within %.1f%%, %s", 100*worst, gun.Name)})
				} else {
					targets = targets[1:]
				}
			case e.Pressed(input.Test), e.Pressed(input.Service), e.Pressed(input.Start), e.Pressed(input.Reload):
				done(checkup.Line{What: what, Verdict: checkup.Skipped})
			}
		}
		return func() page.Page {
			_, inside := m.places()
			x, y := inside.ToScreen(targets[0][0]*inside.W, targets[0][1]*inside.H)
			mark := sheet.Mark{Shape: sheet.Bullseye, X: x / float64(m.Screen.X), Y: y / float64(m.Screen.Y), Player: gun.Seat}
			return page.Page{Title: what, Text: "Shoot the middle of the target. START skips this gun.", Input: take,
				Extras: sheet.Extras{Backdrop: sheet.Range, Marks: []sheet.Mark{mark}}}
		}
	}
}

func (m *Menu) checkCoin(done func(...checkup.Line)) page.Builder {
	const what = "Coin switch"
	return page.Fixed(page.Page{Title: what, Text: "It is counted as any other. Any button skips this.", Extras: sheet.Extras{Notice: "Insert a coin"},
		Input: func(e input.Event) {
			if chute := e.Switch.Chute(); chute != 0 && e.Kind == input.Release {
				done(checkup.Line{What: what, Verdict: checkup.Passed, Detail: fmt.Sprint("chute ", chute)})
			} else if chute == 0 && e.Kind == input.Press {
				done(checkup.Line{What: what, Verdict: checkup.Skipped})
			}
		}})
}

func (m *Menu) checkDisc(done func(...checkup.Line)) page.Builder {
	measured := &checkup.Disc{}
	m.measuring = measured
	game := m.exercised()
	return func() page.Page {
		return page.Page{Title: "Video", Text: "Measuring seeks and dropped frames.", BackLabel: "Stop",
			Extras: sheet.Extras{Exercise: game, Progress: new(float64(measured.Rounds) / checkRounds)},
			Tick: func() {
				if game == "" || measured.Rounds >= checkRounds {
					done(measured.Lines()...)
				}
			}}
	}
}
