package strip

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"upright/games/described/source"
	"upright/games/editor/desk"
	"upright/games/editor/form"
	"upright/games/editor/session"
	"upright/games/editor/timeline"
	"upright/games/editor/tree"
	"upright/games/editor/widget"
)

func (s *Strip) addActions() {
	step := func(by int) func() { return func() { s.Seek(s.Deck.Frame + by) } }
	shaped := func() bool { _, _, ok := s.canvas.Current(); return ok }
	framed := func() bool { l, _, ok := s.canvas.Current(); return ok && l.Framed }
	windowed := func() bool {
		l := s.Lane()
		return l != nil && (l.Kind == timeline.Shapes && len(l.Marks) > 0 || l.Kind == timeline.Moves && s.chosen(l) >= 0)
	}
	s.Actions = append(s.Actions,
		desk.Action{Name: "Roll or hold", Key: "Space", Help: "Plays the timeline, or stops it.", Do: s.Roll},
		desk.Action{Name: "Frame before", Key: ",", Help: "Steps back one frame.", Do: step(-1)},
		desk.Action{Name: "Frame after", Key: ".", Help: "Steps on one frame.", Do: step(1)},
		desk.Action{Name: "Ten frames before", Key: "Shift+,", Help: "Steps back ten frames.", Do: step(-10)},
		desk.Action{Name: "Ten frames after", Key: "Shift+.", Help: "Steps on ten frames.", Do: step(10)},
		desk.Action{Name: "Key before", Key: "[", Help: "Goes to the key before, in the selected lane or else in any.", Do: func() { s.jump(-1) }},
		desk.Action{Name: "Key after", Key: "]", Help: "Goes to the key after.", Do: func() { s.jump(1) }},
		desk.Action{Name: "First frame", Key: "Home", Help: "Goes to the start of the timeline.", Do: func() { s.Seek(s.Line.From) }},
		desk.Action{Name: "Last frame", Key: "End", Help: "Goes to its end.", Do: func() { s.Seek(s.Line.To) }},
		desk.Action{Name: "Go to a frame", Key: "G", Help: "Asks for a frame, or without a disc for a second.", Do: s.askFrame},
		desk.Action{Name: "Zoom the timeline in", Key: "Ctrl+=", Help: "Shows fewer frames.", Do: func() { s.magnify(1, float64(s.Deck.Frame)) }},
		desk.Action{Name: "Zoom the timeline out", Key: "Ctrl+-", Help: "Shows more frames.", Do: func() { s.magnify(-1, float64(s.Deck.Frame)) }},
		desk.Action{Name: "Make a key", Key: "K", Help: "Keys the selected track's box at the playhead. Beyond its keys, it copies the nearest.", When: func() bool { l := s.Lane(); return shaped() || l != nil && l.Parts != nil }, Do: s.makeKey},
		desk.Action{Name: "Track the box", Key: "T", Help: "Has the selected box follow what it covers, for 60 frames.", When: framed, Do: func() { s.follow(60) }},
		desk.Action{Name: "Track the box until it is lost", Key: "Shift+T", Help: "Has it follow until its target goes, or the clip ends.", When: framed, Do: func() { s.follow(session.MostFollowed) }},
		desk.Action{Name: "Open here", Key: "I", Help: "Opens the selected move's window, or the selected track's window for shots, at the playhead.", When: windowed, Do: func() { s.setEnd(0) }},
		desk.Action{Name: "Close here", Key: "O", Help: "Closes that window at the playhead.", When: windowed, Do: func() { s.setEnd(1) }},
		desk.Action{Name: "Add a move", Key: "M", Help: "Adds a window of a second, from the playhead, in which the player must do something.", Do: s.addMove},
		desk.Action{Name: "Add a subtitle", Key: "U", Help: "Adds a line of text at the playhead.", Do: func() { s.add(timeline.Subtitles, "subtitles1") }},
		desk.Action{Name: "Add a wave", Key: "W", Help: "Adds entities that appear at the playhead.", Do: func() { s.add(timeline.Waves, "waves1") }},
	)
}

// chosen gives the place of the selected mark in a lane, or -1.
func (s *Strip) chosen(l *timeline.Lane) int {
	subject := s.Subject()
	if v := s.At(subject); v.Parent != nil && v.Parent.Path() == l.List() {
		return slices.IndexFunc(l.Marks, func(m timeline.Mark) bool { return m.Row == v.Index })
	}
	return -1
}

func (s *Strip) askFrame() {
	present := strings.TrimSuffix(s.reading(float64(s.Deck.Frame)), " s")
	s.Ask(widget.Popup{Title: map[bool]string{false: "Go to frame", true: "Go to second"}[s.Disc == nil], Present: present, Help: "It counts from the start of the room's or scene's clip.", Done: func(answer string) {
		number, ok := source.ParseNumber(strings.TrimSpace(answer))
		if s.Disc == nil {
			number *= s.Line.Rate
		}
		if !ok {
			s.Fail(fmt.Errorf("%q is not a number", answer))
			return
		}
		s.Seek(s.Line.Zero + int(math.Round(min(max(number, -1e9), 1e9))))
	}})
}

func (s *Strip) jump(way int) {
	lanes, frame := s.Line.Lanes, float64(s.Deck.Frame)
	if l := s.Lane(); l != nil {
		lanes = []*timeline.Lane{l}
	}
	var lane *timeline.Lane
	var best timeline.Mark
	for _, l := range lanes {
		at := l.After(frame + 0.5)
		if way < 0 {
			at = l.After(frame-0.5) - 1
		}
		if at >= 0 && at < len(l.Marks) && (lane == nil || math.Abs(l.Marks[at].From-frame) < math.Abs(best.From-frame)) {
			lane, best = l, l.Marks[at]
		}
	}
	if lane != nil {
		s.Seek(int(math.Round(best.From)))
		s.Select(lane.List().Item(best.Row))
	}
}

func (s *Strip) makeKey() {
	l, k, shown := s.canvas.Current()
	if !shown {
		l = s.Lane()
		if k = l.Parts[0][0]; float64(s.Deck.Frame) > l.Frame(k.At) {
			k = l.Parts[0][len(l.Parts[0])-1]
		}
	}
	k.At = l.Key(float64(s.Deck.Frame))
	s.Make("making a key", session.BoxOf(l.Owner, session.Fitted(k, session.Bounds(k))))
}

func (s *Strip) follow(frames int) {
	l, k, _ := s.canvas.Current()
	s.Do("Tracking", session.Change{Name: "tracking", Force: true, Edits: []session.Edit{session.Follow{Track: l.Owner, At: k.At, Frames: frames, Part: k.Part}}}, func(r session.Reply) {
		s.Select(r.Path)
		s.Seek(int(l.Frame(s.At(r.Path).Get("at").Number())))
	})
}

// setEnd moves one end of a window to the playhead, and takes the other along if it must.
func (s *Strip) setEnd(end int) {
	l, frame := s.Lane(), float64(s.Deck.Frame)
	ends := [2]float64{l.Marks[0].From, l.Marks[len(l.Marks)-1].To}
	at := s.chosen(l)
	if l.Kind == timeline.Moves {
		ends = [2]float64{l.Marks[at].From, l.Marks[at].To}
	} else if len(l.Window) == 2 {
		ends = [2]float64{l.Frame(l.Window[0]), l.Frame(l.Window[1])}
	}
	if ends[end] = frame; ends[0] > ends[1] {
		ends[1-end] = frame
	}
	if l.Kind == timeline.Moves {
		s.retime(l, s.limited(l, at, timeline.Mark{From: ends[0], To: ends[1], Row: l.Marks[at].Row}))
	} else {
		s.Change("setting a window", nil, session.Set{Path: l.Owner.To("window"), Value: tree.Numbers(l.Key(ends[0]), l.Key(ends[1]))})
	}
}

func (s *Strip) addMove() {
	l, edits := s.TrackFor(timeline.Moves, "moves1")
	from, to := float64(s.Deck.Frame), min(float64(s.Deck.Frame)+math.Round(s.Line.Rate), float64(s.Line.To))
	next := l.After(from)
	if next < len(l.Marks) {
		to = min(to, l.Marks[next].From-1)
	}
	if to < from || next > 0 && l.Marks[next-1].To >= from {
		s.Say("There is already a move at this frame.")
		return
	}
	s.insert(l, edits, tree.Map().With("from", tree.Number(l.Key(from))).With("to", tree.Number(l.Key(to))))
}

func (s *Strip) add(kind timeline.Kind, like string) {
	l, edits := s.TrackFor(kind, like)
	s.insert(l, edits, tree.Map().With("at", tree.Number(l.Key(float64(s.Deck.Frame)))))
}

// insert asks for the rest of an item, and puts it in its place by time.
func (s *Strip) insert(l *timeline.Lane, edits []session.Edit, given *tree.Node) {
	at := len(l.Marks)
	if next := l.After(float64(s.Deck.Frame) + 0.5); next < len(l.Marks) {
		at = l.Marks[next].Row
	}
	form.Asker{Desk: s.Desk}.Fields(s.At(l.List()).Get("0").Param, given, func(item *tree.Node) {
		s.Make("adding to "+string(l.Kind), append(edits, session.Add{Path: l.List(), Value: item, At: &at})...)
	})
}
