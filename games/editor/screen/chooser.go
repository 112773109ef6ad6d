package screen

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"upright/games/described/engine"
	"upright/games/described/project"
	"upright/games/editor/folder"
	"upright/games/editor/kit"
	"upright/games/editor/session"
	"upright/games/editor/tree"
	"upright/games/editor/widget"
	"upright/runtime/draw"
	"upright/runtime/ui"
)

// chooser is the workspace's games.
type chooser struct {
	games []listed
	list  widget.List
}

type listed struct {
	folder  string
	changed time.Time
}

// lastChange gives when a folder's description was changed, if it has one.
func lastChange(dir string) (changed time.Time, found bool) {
	for _, name := range engine.FileNames {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return info.ModTime(), true
		}
	}
	return time.Time{}, false
}

func (s *Screen) showChooser() {
	s.Shut()
	s.chooser = chooser{}
	entries, _ := os.ReadDir(s.workspace.Dir) // there may be none yet
	for _, entry := range entries {
		if changed, found := lastChange(filepath.Join(s.workspace.Dir, entry.Name())); found && folder.CheckName(entry.Name()) == nil {
			s.chooser.games = append(s.chooser.games, listed{entry.Name(), changed})
		}
	}
	slices.SortStableFunc(s.chooser.games, func(a, b listed) int { return b.changed.Compare(a.changed) })
}

// Edit opens the game in a folder. Done is told how that went.
func (s *Screen) Edit(dir string, done func(error)) { s.Open(dir, s.workspace.Workshop, nil, done) }

// Begin starts a game in a folder that has none, from one of the kit's starts.
func (s *Screen) Begin(dir, title string, start kit.Start, done func(error)) {
	s.Open(dir, s.workspace.Workshop, func(context.Context) error {
		return s.workspace.Write(dir, []folder.File{{Name: engine.FileNames[0], Data: start.Description(title)}})
	}, done)
}

var notInName = regexp.MustCompile(`[^\pL\pN]+`)

// Offer asks what a new game should start as. With no folder, it asks for a title, and makes one from that.
func (s *Screen) Offer(dir string) {
	named := func(begin func(dir, title string)) func() {
		if dir != "" {
			return func() { begin(dir, filepath.Base(dir)) }
		}
		return func() {
			s.Ask(widget.Popup{Title: "Its title", Help: "Its folder is named after it.", Done: func(title string) {
				name := strings.Trim(notInName.ReplaceAllString(strings.ToLower(title), "-"), "-")
				if name == "" || project.Exists(filepath.Join(s.workspace.Dir, name)) {
					s.Fail(fmt.Errorf("%q cannot be a new game's title here; choose another", title))
					return
				}
				begin(filepath.Join(s.workspace.Dir, name), strings.TrimSpace(title))
			}})
		}
	}
	popup := widget.Popup{Title: "Start from"}
	for _, start := range kit.Starts {
		popup.Options = append(popup.Options, widget.Option{Name: start.Name, Help: start.Help, Do: named(func(dir, title string) { s.Begin(dir, title, start, s.fail) })})
	}
	for _, sample := range s.workspace.Samples {
		popup.Options = append(popup.Options, widget.Option{Name: sample, Note: "sample", Help: "A whole game, to read and change.", Do: named(func(dir, title string) { s.beginSample(dir, title, sample) })})
	}
	s.Ask(popup)
}

// beginSample puts back what the folder's name has lost of the title.
func (s *Screen) beginSample(dir, title, sample string) {
	s.Open(dir, s.workspace.Workshop, func(ctx context.Context) error { return s.workspace.Sample(ctx, dir, sample) }, func(err error) {
		if !s.Fail(err) && title != filepath.Base(dir) && title != s.At("title").Text() {
			s.Change("Title", nil, session.Set{Path: "title", Value: tree.Text(title)})
		}
	})
}

func (s *Screen) drawChooser() {
	u, c := s.UI, &s.chooser
	u.FadeDown(u.Rect, ui.Dusk, ui.Night)
	u.Light(widget.Rect{X: -u.W * 0.3, Y: -u.H * 0.6, W: u.W, H: u.H * 1.4}, draw.Fade(ui.Pink, 0.25))
	u.Light(widget.Rect{X: u.W * 0.4, Y: u.H * 0.3, W: u.W, H: u.H * 1.4}, draw.Fade(ui.Cyan, 0.18))
	width := min(720, u.W-40)
	r := widget.Rect{X: (u.W - width) / 2, Y: 60, W: width, H: u.H - 110}
	head := widget.Cut(&r, 96)
	u.Emblem(head.X, head.Y+48)
	u.Text(head.X+44, head.Y+31, ui.Style{Font: ui.Headline, Size: 52, Color: ui.White, Spacing: 3}, "UPRIGHT EDITOR")
	u.Label(widget.Cut(&head, -36), widget.Plain(ui.Mist), "The games in "+s.workspace.Dir)
	foot := widget.Cut(&r, -76)
	u.Fill(r, draw.Fade(ui.Night, 0.6))
	u.Outline(r, 1, widget.Edge)
	if len(c.games) == 0 {
		u.Text(r.X+r.W/2, r.Y+r.H/2, ui.Style{Size: 18, Color: widget.Dim, Align: ui.Centre}, "There are none yet. Start one with New game.")
	}
	c.list.Steer(u, len(c.games))
	opens := len(c.games) > 0 && u.Takes("Enter")
	c.list.Rows(u, r.Inset(1), len(c.games), 44, func(i int, row widget.Rect) {
		u.Row(row, i == c.list.Cursor, true)
		text, when := widget.Pad(row, 18), widget.Plain(widget.Dim)
		when.Align = ui.Right
		u.Label(widget.Side(&text, -150), when, c.games[i].changed.Format("2006-01-02 15:04"))
		if u.Label(text, ui.Style{Font: ui.Bold, Size: 19, Color: ui.White}, c.games[i].folder); u.Clicked(row, c.games[i].folder) {
			c.list.Cursor, opens = i, true
		}
	})
	if opens {
		s.Edit(filepath.Join(s.workspace.Dir, c.games[c.list.Cursor].folder), s.fail)
	}
	widget.Cut(&foot, 12)
	buttons := widget.Cut(&foot, 36)
	if u.Button(widget.Side(&buttons, 150), "New game", "", widget.Main) || u.Takes("Ctrl+N") {
		s.Offer("")
	}
	s.left = u.Button(widget.Side(&buttons, -110), "Leave", "", widget.Usual) || u.Takes("Ctrl+Q") || s.left
	u.Label(widget.Pad(buttons, 16), widget.Small(widget.Dim), "Enter opens a game, Ctrl+N starts one, and Ctrl+Q leaves.")
	u.Label(foot, widget.Plain(alarm), s.Message)
}
