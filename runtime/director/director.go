// Package director decides which scene is showing, gives it its input, and
// draws what belongs to the cabinet around it. It has no window, device or
// clock, so a headless run and a cabinet share all of it.
package director

import (
	"cmp"
	"errors"
	"image"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/bezel"
	"upright/bezel/art"
	"upright/input"
	"upright/runtime/menu"
	"upright/runtime/stage"
	"upright/runtime/ui"
	"upright/runtime/view"
	"upright/service/sheet"
)

// Link is the way to the core.
type Link interface {
	Send(bus.Report)
	// Ask sends a report and waits for its answer. Orders that arrive meanwhile go to obey.
	Ask(r bus.Report, obey func(bus.Order)) bool
}

// Loader starts a game on a stage.
type Loader func(stage.Stage, bus.Game) (stage.Scene, error)

// Director runs one kiosk's scenes. It belongs to one goroutine.
type Director struct {
	// OpenEditor is nil where there is no editor.
	OpenEditor func(stage.Stage, sheet.Editor) Editor
	editor     Editor
	// Left, if it is set, is called once a game has ended.
	Left func()

	link  Link
	load  Loader
	stage stage.Stage
	kit   *ui.Kit
	// solo means one game and no menu.
	solo bool
	data storage.Data
	// size is the physical screen's. Visible is what its margins leave, and screen what the gun border leaves of that.
	size            image.Point
	visible, screen view.Place
	surround        bus.Surround
	art             *art.Art
	ticks           int
	// begun says that the core has sent all that there is to show.
	begun bool

	menu    *menu.Menu
	service service
	// game is nil in the menu. next is a game that has been paid for and not yet loaded.
	game     stage.Scene
	playing  bus.Game
	scores   []bus.Score
	next     *bus.Game
	reported bus.Screen

	// events wait for the next tick, with aim still in fractions of the screen.
	events, spare []input.Event
	aims          [input.Players]input.Event

	bank        bus.Bank
	digits      bezel.Digits
	digitsShown bool
	prompt      string
	notice      *bus.Notice
	noticeSince int
}

// New gives a director on the menu. It makes itself the stage's cabinet.
func New(link Link, s stage.Stage, load Loader, data storage.Data, solo bool) *Director {
	d := &Director{link: link, load: load, kit: ui.NewKit(), data: data, solo: solo, digits: bezel.Dark()}
	s.Cabinet = cabinet{d}
	d.stage = s
	d.menu, d.service = menu.New(&d.stage, d.kit, cabinet{d}), service{stage: &d.stage, kit: d.kit, link: link}
	return d
}

func (d *Director) ask(r bus.Report) bool { return d.link.Ask(r, d.note) }

// Resize sets the size of the physical screen.
func (d *Director) Resize(size image.Point) {
	if size != d.size {
		d.size = size
		d.link.Send(bus.Report{Size: new(size)})
		d.arrange()
	}
}

func (d *Director) arrange() {
	d.visible, d.screen = view.Arrange(d.size.X, d.size.Y, d.stage.Settings.Display, d.surround.Border)
	d.kit.Fit(d.screen)
	d.menu.Resize(d.screen)
}

// Obey carries out an order from the core.
func (d *Director) Obey(o bus.Order) {
	d.note(o)
	d.proceed()
}

// note only records an order, since it may arrive in the middle of a tick.
func (d *Director) note(o bus.Order) {
	d.begun = d.begun || o.Begin
	if o.Settings != nil {
		d.stage.Settings = *o.Settings
		d.arrange()
	}
	if o.Surround != nil {
		d.surround = *o.Surround
		d.arrange()
	}
	if o.Sheet != nil {
		d.service.show(o.Sheet)
	} else if o.SheetGone {
		d.service.sheet = nil
		d.service.stopDisc()
	}
	if o.Games != nil {
		d.menu.SetGames(o.Games)
	}
	if o.Bank != nil {
		d.bank = *o.Bank
	}
	if o.Launch != nil {
		d.next, d.scores = o.Launch, nil
	}
	if o.Scores != nil {
		d.scores = o.Scores
	}
	if o.Notice != nil {
		d.notice, d.noticeSince = o.Notice, d.ticks
	}
	if e := o.Input; e != nil {
		d.queue(*e)
	}
}

func (d *Director) queue(e input.Event) {
	if e.Kind == input.Aim {
		d.aims[e.Player-1] = e
		// A mouse reports far more often than ticks come. Only the aim at each shot matters.
		if last := len(d.events) - 1; last >= 0 && d.events[last].Kind == input.Aim && d.events[last].Player == e.Player {
			d.events = d.events[:last]
		}
	}
	d.events = append(d.events, e)
}

// proceed loads a game that is waiting, and tells the core what shows.
func (d *Director) proceed() {
	if next := d.next; next != nil {
		d.Close()
		d.next, d.notice = nil, nil
		d.menu.Select(next.ID)
		d.playing = *next
		if game, err := d.load(d.stage, *next); err != nil {
			d.end(err)
		} else {
			d.game, d.art = game, d.loadArt(*next)
			d.restartInput()
		}
	}
	if screen := d.screenName(); screen != d.reported && d.begun {
		if screen == bus.ServiceScreen || d.reported == bus.ServiceScreen {
			d.menu.Leave()
			d.restartInput()
			d.notice, d.digits = nil, bezel.Digits{} // a test may use the scoreboard
		}
		d.reported = screen
		d.link.Send(bus.Report{Screen: screen})
	}
}

// restartInput gives a new scene where each gun points, and nothing meant for the old one.
func (d *Director) restartInput() {
	d.events = d.events[:0]
	for _, aim := range d.aims {
		if aim.Kind == input.Aim {
			d.events = append(d.events, aim)
		}
	}
}

func (d *Director) screenName() bus.Screen {
	switch {
	case d.game != nil:
		return bus.GameScreen
	case d.service.sheet != nil:
		return bus.ServiceScreen
	case d.menu.Attracting():
		return bus.AttractScreen
	}
	return bus.MenuScreen
}

func (d *Director) scene() stage.Scene {
	if d.game != nil {
		return d.game
	}
	if d.service.sheet != nil {
		return &d.service
	}
	return d.menu
}

// Begun reports whether there is anything to show yet.
func (d *Director) Begun() bool { return d.begun }

// Close leaves the scene, which lets a game save.
func (d *Director) Close() {
	d.closeEditor()
	d.scene().Leave()
	d.game, d.playing, d.prompt, d.art = nil, bus.Game{}, "", nil
}

// end returns to the menu, and lets the core decide about the money.
func (d *Director) end(why error) {
	d.Close()
	d.stage.ShowDigits(bezel.Dark(), false)
	d.restartInput()
	report := bus.Report{Left: true}
	if !errors.Is(why, stage.ErrQuit) {
		report.Fault = cmp.Or(why.Error(), "the game raised an error with no message")
	}
	if d.ask(report); d.Left != nil {
		d.Left()
	}
}

// Finished reports that a solo game has ended, and any notice has been read.
func (d *Director) Finished() bool { return d.solo && d.game == nil && d.notice == nil }

// Tick advances the scene by a sixtieth of a second.
func (d *Director) Tick() {
	d.ticks++
	events := d.events
	d.events, d.spare = d.spare[:0], events
	events = d.readNotice(events)
	_, picture := d.places()
	place := d.screen.Within(picture)
	var err error
	for i, e := range events {
		if e.Kind == input.Aim {
			events[i].X, events[i].Y = place.Locate(e.X, e.Y)
		} else if e.Pressed(input.Exit) && d.game != nil {
			err = stage.ErrQuit
		}
	}
	if editor := d.editing(); editor != nil {
		d.tickEditor(editor, events)
	} else if err == nil && (d.game != nil || !d.solo) {
		err = d.scene().Tick(events)
	}
	if err != nil {
		d.end(err)
	}
	if d.game == nil && d.service.sheet == nil {
		d.showCredits()
	}
	d.proceed()
}

// showCredits keeps the scoreboard's credit digits lit between games.
func (d *Director) showCredits() {
	digits := bezel.Dark()
	if !d.bank.FreePlay {
		digits.Set(bezel.Credits, min(d.bank.Credits, 99))
	}
	d.stage.ShowDigits(digits, false)
}

// State answers a query.
func (d *Director) State() bus.Event {
	if editor := d.editing(); editor != nil {
		frame, vars := editor.Inspect()
		return bus.State(bus.EditorScreen, "", d.bank.Credits, frame, vars)
	}
	frame, vars := d.scene().Inspect()
	if d.notice != nil && d.game == nil {
		bus.SetVar(vars, "notice", d.notice.Detail)
	}
	return bus.State(d.screenName(), d.playing.ID, d.bank.Credits, frame, vars)
}

// Occupied reports whether the scene is still doing what it was last told.
func (d *Director) Occupied() bool {
	runner, ok := d.scene().(stage.Runner)
	return ok && runner.Occupied()
}
