// Package desk is what the editor's panels share: the game as it stands, what
// is selected, and the way to change it. Commands run on another goroutine, so
// that drawing never waits for one.
package desk

import (
	"context"
	"slices"
	"strings"
	"time"

	"upright/games/described"
	"upright/games/described/engine"
	"upright/games/editor/document"
	"upright/games/editor/session"
	"upright/games/editor/timeline"
	"upright/games/editor/widget"
	"upright/runtime/stage"
)

// Focus is the part of the screen that has the keyboard.
type Focus int

// The parts, in the order that Tab goes through them.
const (
	OnList Focus = iota
	OnPicture
	OnTimeline
	OnForm
	Focuses
)

// Action is something that the author can do, by its key or from the list of commands.
type Action struct {
	Name, Key, Help string
	// When, if set, says whether it can be done now.
	When func() bool
	Do   func()
}

// Ready reports whether it can be done now.
func (a *Action) Ready() bool { return a.When == nil || a.When() }

// Desk is one editor's state. It belongs to the goroutine that draws.
type Desk struct {
	// Sight is nil until a game is open.
	*Sight
	UI    *widget.UI
	Stage stage.Stage
	Deck  Deck
	Focus Focus
	// Selection's first is what the form shows.
	Selection []document.Path
	Popups    []*widget.Popup
	// Actions is every panel's. Of those with one key, the first that is ready has it.
	Actions []Action
	// Message is the last thing said, and Failed says that it was an error.
	Message string
	Failed  bool
	// Dragging holds off changes from outside.
	Dragging bool

	session *session.Session
	letters engine.Letters
	place   document.Path
	jobs    []job
	// running is nil unless the first job is under way.
	running chan func()
	life    context.Context
	end     context.CancelFunc
	cancel  context.CancelFunc
	said    int
}

type job struct {
	name string
	// work runs on another goroutine, and what it gives on the desk's.
	work func(context.Context) func()
}

// New gives a desk with no game.
func New(u *widget.UI, s stage.Stage) *Desk {
	d := &Desk{UI: u, Stage: s, letters: described.NewLetters()}
	d.life, d.end = context.WithCancel(context.Background())
	return d
}

// Letters is the lettering that games are drawn with.
func (d *Desk) Letters() engine.Letters { return d.letters }

// Say shows a message for a while.
func (d *Desk) Say(message string) { d.Message, d.Failed, d.said = message, false, d.UI.Tick }

// Fail shows an error, if there is one, and reports whether there was.
func (d *Desk) Fail(err error) bool {
	if err != nil {
		d.Say(strings.ReplaceAll(err.Error(), "\n", " "))
		d.Failed = true
	}
	return err != nil
}

// Later queues work for another goroutine. What it gives, if anything, then runs on the desk's.
func (d *Desk) Later(name string, work func(context.Context) (then func())) {
	d.jobs = append(d.jobs, job{name, work})
}

// Busy names the job under way, or gives "". Input waits until there is none.
func (d *Desk) Busy() string {
	if len(d.jobs) == 0 {
		return ""
	}
	return d.jobs[0].name
}

// Cancel stops the job under way, if it can be stopped.
func (d *Desk) Cancel() {
	if d.running != nil {
		d.cancel()
	}
}

// Settle starts and finishes jobs. In lock step it waits for them all.
func (d *Desk) Settle() {
	for len(d.jobs) > 0 {
		if d.running == nil {
			ctx, cancel := context.WithCancel(d.life)
			work, done := d.jobs[0].work, make(chan func(), 1)
			d.running, d.cancel = done, cancel
			go func() { done <- work(ctx) }()
		}
		if !d.Stage.Drive.LockStep && len(d.running) == 0 {
			return
		}
		d.finish()
	}
}

func (d *Desk) finish() {
	then := <-d.running
	d.cancel()
	if d.running, d.jobs = nil, d.jobs[1:]; then != nil {
		then()
	}
}

// Tick moves the disc, and now and then looks for changes from outside.
func (d *Desk) Tick() {
	const messageTicks = 8 * stage.TickRate
	if d.UI.Tick-d.said > messageTicks {
		d.Message = ""
	}
	if d.Sight == nil {
		return
	}
	d.Deck.tick(d)
	if d.UI.Tick%(stage.TickRate/2) == 0 && d.Busy() == "" && d.Popups == nil && !d.Dragging && d.session.Stale() {
		d.Do("Reading", session.Check{}, func(session.Reply) { d.Say("The game's files were changed outside the editor.") })
	}
}

// Open replaces the game with the one in a folder. Prepare, if set, runs first.
func (d *Desk) Open(dir string, shop session.Workshop, prepare func(context.Context) error, done func(error)) {
	d.Later("Opening", func(ctx context.Context) func() {
		var err error
		if prepare != nil {
			err = prepare(ctx)
		}
		var s *session.Session
		if err == nil {
			s, err = session.Open(ctx, dir, shop)
		}
		if err != nil {
			return func() { done(err) }
		}
		sight := look(ctx, s, "", d.letters)
		return func() {
			d.Shut()
			d.session, d.Focus = s, OnList
			d.show(sight)
			done(nil)
		}
	})
}

// Shut closes the game.
func (d *Desk) Shut() {
	if d.session != nil {
		d.Deck.Eject()
		d.leave()
		d.Fail(d.session.Close())
	}
	d.session, d.Sight, d.Selection, d.place = nil, nil, nil, ""
}

// Close finishes the change under way, if it is quick, and closes the game.
func (d *Desk) Close() {
	if d.running != nil {
		defer time.AfterFunc(2*time.Second, d.end).Stop()
		d.finish()
	}
	d.end()
	d.Shut()
}

// Run queues a command, and gives its outcome to done.
func (d *Desk) Run(name string, c session.Command, done func(session.Reply, error)) {
	d.WithSession(name, func(ctx context.Context, s *session.Session) func() {
		reply, err := s.Do(ctx, c)
		return func() { done(reply, err) }
	})
}

// WithSession is Later for work on the open game. The screen then shows the game as that has left it.
func (d *Desk) WithSession(name string, work func(context.Context, *session.Session) (then func())) {
	s := d.session
	d.Later(name, func(ctx context.Context) func() {
		// Neither the place nor the sight changes while a job is under way.
		then, sight := work(ctx, s), d.Sight
		if s.Revision != sight.Revision || d.place != sight.Line.Place {
			sight = look(d.life, s, d.place, d.letters)
		}
		return func() {
			if d.show(sight); then != nil {
				then()
			}
		}
	})
}

// Do is Run for the author, who is told how it went. Then, if set, follows a success.
func (d *Desk) Do(name string, c session.Command, then func(session.Reply)) {
	d.Run(name, c, func(reply session.Reply, err error) {
		if d.Fail(err) {
			d.Restore()
			return
		}
		if d.Say(reply.Text); then != nil {
			then(reply)
		}
	})
}

// Change makes edits as one step. Problems that it brings are shown, and not refused, since the next step may put them right.
func (d *Desk) Change(name string, then func(session.Reply), edits ...session.Edit) {
	if d.Line.Room == "rooms/0" && !d.At("rooms/0").Exists() && d.Broken == nil {
		edits = slices.Insert(edits, 0, session.Edit(mainRoom))
	}
	d.Do("Working", session.Change{Name: name, Edits: edits, Force: true}, then)
}

// Make is Change, and selects what it has made.
func (d *Desk) Make(name string, edits ...session.Edit) {
	d.Change(name, func(r session.Reply) { d.Select(r.Path) }, edits...)
}

// Go shows another room or scene.
func (d *Desk) Go(place document.Path, then func()) {
	d.WithSession("Opening", func(context.Context, *session.Session) func() {
		d.place = place
		return then
	})
}

func (d *Desk) show(s *Sight) {
	old := d.Sight
	if s == old {
		return
	}
	moved := old == nil || old.Line.Place != s.Line.Place
	if old != nil && s.World == nil && !moved {
		s.World, s.Outdated, old.World = old.World, true, nil
	}
	d.leave()
	d.Sight, d.place = s, s.Line.Place
	owner := d.Owner()
	d.Selection = slices.DeleteFunc(d.Selection, func(path document.Path) bool { return s.Entity(path) == nil && !s.At(path).Exists() })
	if len(d.Selection) == 0 && owner != "" && owner != s.Line.Place && s.At(owner).Exists() {
		d.Select(owner)
	}
	if moved || old.Line.From != s.Line.From {
		d.Deck.Frame, d.Deck.Rolling = s.Line.From, false
	}
	d.Deck.Frame = min(max(d.Deck.Frame, s.Line.From), s.Line.To)
}

func (d *Desk) leave() {
	if d.Sight != nil && d.World != nil {
		d.World.Leave()
	}
}

// Select replaces the selection.
func (d *Desk) Select(paths ...document.Path) { d.Selection = paths }

// Toggle adds a path to the selection, or takes it out.
func (d *Desk) Toggle(path document.Path) {
	if at := slices.Index(d.Selection, path); at >= 0 {
		d.Selection = slices.Delete(slices.Clone(d.Selection), at, at+1)
	} else {
		d.Selection = append(slices.Clip(d.Selection), path)
	}
}

// Selected reports whether a path is.
func (d *Desk) Selected(path document.Path) bool { return slices.Contains(d.Selection, path) }

// Subject is what the form shows. With nothing selected, that is the room or scene.
func (d *Desk) Subject() document.Path {
	if len(d.Selection) == 0 {
		return d.Line.Place
	}
	return d.Selection[0]
}

// Owner is the track that the selection is in, or else the scene, or else "".
func (d *Desk) Owner() document.Path {
	tracks := d.Line.Room.To("tracks")
	if subject := d.Subject(); subject.Within(tracks) && subject != tracks {
		name, _, _ := strings.Cut(string(subject[len(tracks)+1:]), "/")
		return tracks + "/" + document.Path(name)
	}
	if d.Line.Place != d.Line.Room {
		return d.Line.Place
	}
	return ""
}

// Lane is the one that the selection is in, or nil.
func (d *Desk) Lane() *timeline.Lane {
	owner, subject := d.Owner(), d.Subject()
	var first *timeline.Lane
	for _, l := range d.Line.Lanes {
		if l.Owner == owner && subject.Within(l.List()) {
			return l
		} else if l.Owner == owner && first == nil {
			first = l
		}
	}
	return first
}

// Ask opens a pop-up.
func (d *Desk) Ask(p widget.Popup) { d.Popups = append(d.Popups, &p) }

// AskName asks for the name of something new, and offers one that no other of its noun has.
func (d *Desk) AskName(noun, like string, done func(name string)) {
	d.Ask(widget.Popup{Title: "New " + noun, Help: "Its name: letters, digits and _.", Present: d.Fresh(noun, like), Done: func(name string) {
		switch name = strings.TrimSpace(name); {
		case slices.Contains(d.Names(noun), name):
			d.Say("There is already one called " + name + ".")
		case name != "":
			done(name)
		}
	}})
}

// Fresh gives a name like another that no other of its noun has.
func (d *Desk) Fresh(noun, like string) string {
	taken := map[string]bool{}
	for _, name := range d.Names(noun) {
		taken[name] = true
	}
	return session.FreshName(like, taken)
}

// Button adds an action to a bar, under a shorter label.
func (d *Desk) Button(b *widget.Bar, label, name string, look widget.Look) {
	for i := range d.Actions {
		if a := &d.Actions[i]; a.Name == name {
			if !a.Ready() {
				look = widget.Off
			}
			if b.Push(label, a.Hint(), look) {
				a.Do()
			}
			return
		}
	}
	panic("there is no action called " + name)
}

// Hint is the action's help, with its key.
func (a *Action) Hint() string {
	if a.Key == "" {
		return a.Help
	}
	return a.Key + "   " + a.Help
}

// Claim gives a part of the screen the keyboard when it is clicked, and reports whether it has it.
func (d *Desk) Claim(r widget.Rect, f Focus) bool {
	if d.UI.Pressed && d.UI.Over(r) {
		d.Focus = f
	}
	return d.Focus == f
}
