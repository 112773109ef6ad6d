// Package menu is the game menu: a shelf of boxes over a playing preview,
// worked by stick, keyboard or gun, which turns into attract mode when idle.
package menu

import (
	"log/slog"
	"math"
	"slices"

	"upright/appliance/bus"
	"upright/input"
	"upright/runtime/disc"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/ui"
	"upright/runtime/view"
)

// Timings, in ticks.
const (
	// previewDelay lets a player scroll past games without opening each one's video.
	previewDelay = 18
	// previewLength is how long a preview runs before it starts again, or attract mode moves on.
	previewLength = 15 * stage.TickRate
	repeatDelay   = 22
	repeatPeriod  = 6
)

// Desk is what the menu asks of the cabinet.
type Desk interface {
	// Pick asks to launch a game, and reports whether it will be.
	Pick(bus.Pick) bool
	Rankings(id string) []bus.Score
}

// Menu implements stage.Scene.
type Menu struct {
	stage *stage.Stage
	kit   *ui.Kit
	desk  Desk
	// size is the screen, in units.
	size view.Rect

	games    []bus.Game
	boxes    boxes
	selected int
	// scroll is the shelf's position. It glides to selected.
	scroll  float64
	attract bool

	// now counts ticks. The rest are when each thing last happened.
	now, touched, chosen, refused int
	// heading is the direction that is held, since when.
	heading, headingSince int
	aims                  [input.Players]aim
	credits               int

	preview  *disc.Transport
	rankings rankings
}

type aim struct {
	draw.Point
	// until is when its crosshair hides, unless the gun moves.
	until int
}

func (a aim) offScreen() bool { return input.Event{X: a.X, Y: a.Y}.OffScreen() }

// New gives a menu with no games.
func New(s *stage.Stage, kit *ui.Kit, desk Desk) *Menu {
	return &Menu{stage: s, kit: kit, desk: desk, refused: -stage.TickRate, boxes: boxes{wait: s.Drive.LockStep}}
}

// SetGames replaces the list, keeping the selection where it can.
func (m *Menu) SetGames(games []bus.Game) {
	id := m.current().ID
	m.games = games
	m.boxes.clear()
	m.Select(id)
}

// Select jumps to a game, or to the first if there is no such id.
func (m *Menu) Select(id string) {
	m.choose(max(0, slices.IndexFunc(m.games, func(g bus.Game) bool { return g.ID == id })))
	m.scroll = float64(m.selected)
}

// Resize tells the menu where it is drawn.
func (m *Menu) Resize(place view.Place) { m.size = m.kit.Units(place) }

// Attracting reports whether the menu has gone idle.
func (m *Menu) Attracting() bool { return m.attract }

// showcasing is true while there is no list: in attract mode, and always in a one-game cabinet.
func (m *Menu) showcasing() bool { return m.attract || m.oneGame() }

func (m *Menu) oneGame() bool {
	return len(m.games) == 1 && m.games[0].ID == m.stage.Settings.Play.Only
}

func (m *Menu) current() bus.Game {
	if m.selected >= len(m.games) {
		return bus.Game{}
	}
	return m.games[m.selected]
}

func (m *Menu) choose(index int) {
	m.stopPreview()
	m.selected, m.chosen, m.rankings = index, m.now, rankings{}
}

func (m *Menu) step(by int) {
	if n := len(m.games); n > 1 {
		m.choose(((m.selected+by)%n + n) % n)
	}
}

func (m *Menu) stopPreview() {
	if m.preview != nil {
		m.preview.Stop()
		m.preview = nil
	}
}

// Aspect implements stage.Scene.
func (m *Menu) Aspect() float64 { return 0 }

// Leave implements stage.Scene. The menu can be ticked again afterwards.
func (m *Menu) Leave() {
	m.choose(m.selected)
	m.touched, m.attract, m.heading = m.now, false, 0
}

// Inspect implements stage.Scene.
func (m *Menu) Inspect() (frame int, vars bus.Vars) {
	vars = bus.Vars{}
	bus.SetVar(vars, "selected", m.current().ID)
	bus.SetVar(vars, "games", len(m.games))
	bus.SetVar(vars, "rankings", len(m.rankings.allTime))
	if m.preview != nil {
		frame = m.preview.Frame()
	}
	return frame, vars
}

// Tick implements stage.Scene.
func (m *Menu) Tick(events []input.Event) error {
	m.now++
	if credits := m.stage.Bank().Credits; credits != m.credits {
		m.credits = credits
		m.wake()
	}
	for _, e := range events {
		if m.handle(e) {
			return nil
		}
	}
	if held := m.now - m.headingSince; m.heading != 0 && held >= repeatDelay && held%repeatPeriod == 0 {
		m.touched = m.now
		m.step(m.heading)
	}
	m.attract = len(m.games) > 0 && m.now-m.touched > m.stage.Settings.Attract.Seconds*stage.TickRate

	gap := float64(m.selected) - m.scroll
	gap = math.Copysign(min(math.Abs(gap), shelfReach), gap) // or going round the end would load every box
	if m.scroll = float64(m.selected) - gap*0.76; math.Abs(gap) < 0.004 {
		m.scroll = float64(m.selected)
	}
	m.runPreview()
	return nil
}

// wake reports whether it ended attract mode.
func (m *Menu) wake() bool {
	was := m.attract
	m.touched, m.attract = m.now, false
	return was
}

var headings = map[input.Control]int{input.Left: -1, input.Up: -1, input.Right: 1, input.Down: 1}

// handle reports whether the event launched a game.
func (m *Menu) handle(e input.Event) bool {
	control := e.Switch.Control
	switch {
	case e.Kind == input.Aim:
		m.aims[e.Player-1] = aim{draw.Point{X: e.X, Y: e.Y}, m.now + 5*stage.TickRate}
	case e.Kind == input.Release && headings[control] == m.heading:
		m.heading = 0
	case e.Kind == input.Type && e.Text == "\n":
		return !m.wake() && m.launch(1)
	case e.Kind != input.Press:
	case m.oneGame() && control == input.Trigger && !m.aims[e.Switch.Player-1].offScreen():
		return m.launch(e.Switch.Player)
	case m.wake() && control != input.Start: // attract mode says to press Start
	case headings[control] != 0:
		m.heading, m.headingSince = headings[control], m.now
		m.step(m.heading)
	case control == input.Start, control == input.Button1:
		return m.launch(e.Switch.Player)
	case control == input.Trigger:
		at := m.aims[e.Switch.Player-1]
		return m.shoot(e.Switch.Player, at.X*m.size.W, at.Y*m.size.H)
	}
	return false
}

func (m *Menu) shoot(player input.Player, x, y float64) bool {
	l := layoutFor(m.size)
	for side, arrow := range l.arrows {
		if arrow.Contains(x, y) {
			m.step(2*side - 1)
			return false
		}
	}
	for index := range m.shelf() {
		if index != m.selected && l.box(index, m.scroll).Contains(x, y) {
			m.choose(index)
			return false
		}
	}
	return (l.start.Inset(-16).Contains(x, y) || l.box(m.selected, m.scroll).Contains(x, y)) && m.launch(player)
}

func (m *Menu) launch(player input.Player) bool {
	if len(m.games) == 0 {
		return false
	}
	granted := m.desk.Pick(bus.Pick{Game: m.current().ID, Player: player})
	if !granted {
		m.refused = m.now
	}
	return granted
}

func (m *Menu) runPreview() {
	age := m.now - m.chosen
	if age == rankingsFrom && m.showcasing() && m.stage.Settings.Attract.Rankings {
		m.rankings = rankingsOf(m.desk.Rankings(m.current().ID))
	}
	switch {
	case len(m.games) == 0:
	case age == previewDelay:
		m.startPreview()
	case age > previewDelay+previewLength && m.attract:
		m.choose((m.selected + 1) % len(m.games))
	case age > previewDelay+previewLength:
		m.choose(m.selected)
	case m.preview != nil:
		m.preview.Advance()
	}
}

func (m *Menu) startPreview() {
	game := m.boxes.get(m.current()).manifest()
	if game == nil || len(game.Disc) == 0 {
		return
	}
	m.stage.Busy(m.stage.Settings.Deadline(disc.SeekTime))
	m.preview = m.stage.Drive.Load(game.Disc)
	var sound disc.Sound
	if config := m.stage.Settings; config.Attract.Sound {
		sound.Volume = float64(config.Sound.Volume) / 100
	}
	m.preview.SetSound(sound)
	err := m.preview.Search(game.Disc.Highlight())
	if err == nil {
		err = m.preview.Play()
	}
	if err != nil {
		slog.Warn("no preview", "game", game.ID, "error", err)
		m.stopPreview()
	}
}
