package director

import (
	"fmt"
	"log/slog"

	"upright/appliance/bus"
	"upright/games/manifest"
	"upright/input"
	"upright/runtime/disc"
	"upright/runtime/disc/exercise"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/ui"
	"upright/service/screen"
	"upright/service/sheet"
)

// service is the scene that shows the core's sheets. The core has the controls, and sends only aim.
type service struct {
	stage *stage.Stage
	kit   *ui.Kit
	// sheet is nil while the menu is closed.
	sheet *sheet.Sheet
	aims  [input.Players]*draw.Point
	chime stage.Sound
	link  Link
	// exercise is nil unless the sheet asks for one.
	exercise *exercise.Exercise
}

func (s *service) show(next *sheet.Sheet) {
	if s.sheet != nil && next.Chime != s.sheet.Chime {
		s.freeChime()
		var err error
		if s.chime, err = s.stage.Speaker.Load(screen.Chime(next.Chime)); err != nil {
			slog.Warn("no test sound", "error", err)
		} else {
			s.chime.Play(float64(s.stage.Settings.Sound.Volume) / 100)
		}
	}
	s.sheet = next
}

func (s *service) Aspect() float64 { return 0 }

func (s *service) Tick(events []input.Event) error {
	for _, e := range events {
		if e.Kind == input.Aim {
			s.aims[e.Player-1] = &draw.Point{X: e.X, Y: e.Y}
		}
	}
	s.workDisc()
	return nil
}

func (s *service) workDisc() {
	if s.sheet.Exercise == "" {
		s.stopDisc()
		return
	}
	if s.exercise == nil {
		game, err := manifest.Read(s.sheet.Exercise)
		if err != nil || len(game.Disc) == 0 {
			s.link.Send(bus.Report{Measured: &exercise.Round{Fault: fmt.Sprint("there is no disc to measure: ", err)}})
			return
		}
		s.exercise = exercise.Start(s.stage.Drive, game.Disc, s.stage.Now)
	}
	s.stage.Busy(s.stage.Settings.Deadline(disc.SeekTime))
	if round := s.exercise.Tick(); round != nil {
		s.link.Send(bus.Report{Measured: round})
	}
}

func (s *service) stopDisc() {
	if s.exercise != nil {
		s.exercise.Stop()
		s.exercise = nil
	}
}

func (s *service) Draw(l *draw.Layer) {
	screen.Draw(s.kit, l, s.sheet)
	if s.exercise != nil {
		screen.DrawVideo(s.kit, l, s.exercise)
	}
	for seat, at := range s.aims {
		if p := s.kit.Pen(l); at != nil && (s.sheet.Backdrop == "" || s.sheet.ShowAim) {
			p.Crosshair(at.X*p.W, at.Y*p.H, ui.PlayerColors[seat])
		}
	}
}

// Inspect lets a script see the page as an operator does.
func (s *service) Inspect() (int, bus.Vars) {
	vars, showing := bus.Vars{}, s.sheet
	selected := showing.Chosen()
	bus.SetVar(vars, "page", showing.Title)
	bus.SetVar(vars, "text", showing.Text)
	bus.SetVar(vars, "message", showing.Message)
	bus.SetVar(vars, "selected", selected.Label)
	bus.SetVar(vars, "value", selected.Value)
	bus.SetVar(vars, "sheet", showing.JSON())
	return 0, vars
}

func (s *service) Leave() {
	s.freeChime()
	s.stopDisc()
}

func (s *service) freeChime() {
	if s.chime != nil {
		s.chime.Free()
		s.chime = nil
	}
}
