// Package timeline lays what a room or a scene keys by time on one axis of frames.
package timeline

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/editor/document"
	"upright/runtime/disc"
)

// Kind is what a lane holds. It is the key of that list in a track.
type Kind string

// The kinds.
const (
	Shapes    Kind = "shapes"
	Moves     Kind = "moves"
	Subtitles Kind = "subtitles"
	Waves     Kind = "waves"
	Points    Kind = "points"
	Rail      Kind = "rail"
)

var kinds = []Kind{Shapes, Moves, Subtitles, Waves, Points, Rail}

// stepsASecond is the rate of the axis in a game with no disc.
const stepsASecond = 10

// Timeline is one place of a game. It never changes.
type Timeline struct {
	// Place is a room or a scene, and Room the room that it shows.
	Place, Room document.Path
	// From and To are its first and last frames, and Rate how many make a second.
	From, To int
	// Zero is the first frame of its clip, which authors count from.
	Zero  int
	Rate  float64
	Disc  disc.Disc
	Lanes []*Lane
}

// Lane is one list of a track, or a scene's moves.
type Lane struct {
	Name string
	Kind Kind
	// Owner is the track or scene.
	Owner document.Path
	// A key as it is written is at the frame Offset + Scale × key.
	Offset, Scale float64
	// Framed says that keys count disc frames, and Relative that they count from each entity's own beginning.
	Framed, Relative, Stepped bool
	// Marks are in the order of their frames.
	Marks  []Mark
	Window []float64
	// Parts holds each part's shapes in order, and Rows where each of those is written.
	Parts [][]engine.Key
	Rows  [][]int
}

// Mark is one item of a lane. From and To are frames, and are the same but for a move.
type Mark struct {
	From, To float64
	Row      int
	Label    string
}

// List is the path of the lane's items.
func (l *Lane) List() document.Path { return l.Owner.To(string(l.Kind)) }

// Frame gives where a key is on the axis.
func (l *Lane) Frame(key float64) float64 { return l.Offset + l.Scale*key }

// Key gives what to write for a frame.
func (l *Lane) Key(frame float64) float64 { return math.Round((frame-l.Offset)/l.Scale*1000) / 1000 }

// Shape gives one part's shape at a frame, and the row of the key that is there, or -1.
func (l *Lane) Shape(part int, frame float64) (shape engine.Key, row int, shown bool) {
	keys, now := l.Parts[part], l.Key(frame)
	at, exact := slices.BinarySearchFunc(keys, now, func(k engine.Key, now float64) int { return cmp.Compare(k.At, now) })
	if exact {
		return keys[at], l.Rows[part][at], true
	}
	shape, shown = engine.ShapeAt(keys, now, l.Stepped)
	return shape, -1, shown
}

// Part gives the place of a part among Parts, or -1.
func (l *Lane) Part(name string) int {
	return slices.IndexFunc(l.Parts, func(keys []engine.Key) bool { return keys[0].Part == name })
}

// After gives the place of the first mark that begins at a frame or later.
func (l *Lane) After(frame float64) int {
	at, _ := slices.BinarySearchFunc(l.Marks, frame, func(m Mark, frame float64) int { return cmp.Compare(m.From, frame) })
	return at
}

// Lane gives a lane by its owner and, unless that is "", its kind. It is nil if there is none.
func (t *Timeline) Lane(owner document.Path, kind Kind) *Lane {
	for _, l := range t.Lanes {
		if l.Owner == owner && (kind == "" || l.Kind == kind) {
			return l
		}
	}
	return nil
}

// Place is a room or a scene, with its name.
type Place struct {
	Path  document.Path
	Name  string
	Scene bool
}

// Places lists a game's rooms, and then its scenes. A game with no room has one that is not yet written.
func Places(r *document.Revision) (places []Place) {
	for _, room := range r.At("rooms").Children() {
		places = append(places, Place{Path: room.Path(), Name: room.Title()})
	}
	if places == nil {
		places = []Place{{Path: "rooms/0", Name: "main"}}
	}
	for _, level := range r.At("levels").Children() {
		for _, scene := range level.Get("scenes").Children() {
			places = append(places, Place{scene.Path(), cmp.Or(scene.Title(), scene.Get("clip").Text(), "scene "+scene.Name), true})
		}
	}
	return places
}

// ClipOf gives the frames of a clip, however it is named. Of a choice it gives the first.
func ClipOf(r *document.Revision, v *document.View) (from, to int, found bool) {
	n := v.Node
	for range source.MaxDepth {
		switch {
		case n.Blank():
			return 0, 0, false
		case n.Kind == source.Number:
			return int(n.Number), int(n.Number), true
		case n.Kind == source.Text:
			n = r.At("clips").Node.Get(n.Text)
		case n.Get("from") != nil:
			return int(n.Get("from").Number), int(cmp.Or(n.Get("to"), n.Get("from")).Number), true
		case len(n.Items) == 0:
			return 0, 0, false
		default:
			n = cmp.Or(n.Get("clip"), n.Get("choose"), n.Items[0])
		}
	}
	return 0, 0, false
}

// Of lays out a place.
func Of(r *document.Revision, place document.Path, files disc.Disc) *Timeline {
	t, v := &Timeline{Place: place, Room: place, Rate: stepsASecond, Disc: files}, r.At(place)
	from, to, clipped := ClipOf(r, v.Get("clip"))
	if len(files) > 0 {
		last := files[len(files)-1]
		if t.From, t.To, t.Rate = files[0].Start, last.Start+last.Pictures-1, files[0].Rate; clipped {
			t.From, t.To = min(max(from, t.From), t.To), max(min(to, t.To), t.From)
			t.Zero, t.Rate = from, files.FileAt(t.From).Rate
		}
	}
	if place.Within("levels") {
		lane := &Lane{Name: "moves", Kind: Moves, Owner: place, Offset: float64(from), Scale: 1, Framed: true}
		lane.fill(v.Get("moves"))
		t.Lanes, t.Room = []*Lane{lane}, "rooms/0"
		if name := v.Parent.Parent.Get("room").Text(); name != "" {
			t.Room = r.At("rooms").Get(name).Path()
		}
	}
	for _, track := range r.At(t.Room).Get("tracks").Children() {
		t.Lanes = append(t.Lanes, t.lanesOf(r, track)...)
	}
	const ahead = 20 // seconds that follow the last key
	if len(files) == 0 {
		t.To = ahead * stepsASecond
	}
	for _, l := range t.Lanes {
		if len(l.Marks) > 0 && len(files) == 0 {
			t.To = max(t.To, int(min(l.Marks[len(l.Marks)-1].To, 1e8))+ahead*stepsASecond/2)
		} else if len(l.Marks) > 0 && l.Framed && t.Place == t.Room && clipped {
			last := files[len(files)-1]
			t.From, t.To = max(files[0].Start, min(t.From, int(l.Marks[0].From))), min(last.Start+last.Pictures-1, max(t.To, int(l.Marks[len(l.Marks)-1].To)))
		}
	}
	return t
}

// Blank gives a lane of a track with nothing in it, which knows how the track counts.
func (t *Timeline) Blank(r *document.Revision, track *document.View, kind Kind) *Lane {
	by := track.Get("by").Text()
	l := &Lane{Name: track.Name, Kind: kind, Owner: track.Path(), Offset: float64(t.Zero), Scale: t.Rate, Relative: by == "age" || by == "animation"}
	if l.Framed = by == "frame" || by == "" && len(t.Disc) > 0; l.Framed {
		from, _, _ := ClipOf(r, track.Get("clip"))
		l.Offset, l.Scale = float64(from), 1
	} else if by == "animation" {
		l.Scale = 1
	}
	l.Stepped = track.Get("stepped").Text() == "true"
	return l
}

func (t *Timeline) lanesOf(r *document.Revision, track *document.View) (lanes []*Lane) {
	for _, kind := range kinds {
		if list := track.Get(string(kind)); list.Exists() {
			l := t.Blank(r, track, kind)
			if l.fill(list); kind == Shapes {
				l.Window = track.Get("window").Numbers()
			}
			lanes = append(lanes, l)
		}
	}
	if lanes == nil {
		return []*Lane{t.Blank(r, track, Shapes)}
	}
	return lanes
}

func (l *Lane) fill(list *document.View) {
	if l.Kind == Shapes {
		l.fillShapes(list.Shapes())
	} else {
		at := -1.0
		for row, item := range list.Children() {
			if at++; item.Get("at").Exists() {
				at = item.Get("at").Number()
			}
			m := Mark{l.Frame(at), l.Frame(at), row, labelOf(l.Kind, item)}
			if l.Kind == Moves {
				m.From, m.To = l.Frame(item.Get("from").Number()), l.Frame(item.Get("to").Number())
			}
			l.Marks = append(l.Marks, m)
		}
	}
	slices.SortStableFunc(l.Marks, func(a, b Mark) int { return cmp.Compare(a.From, b.From) })
}

func (l *Lane) fillShapes(keys []engine.Key) {
	parts := map[string]int{}
	l.Marks = make([]Mark, len(keys))
	for row, k := range keys {
		part, known := parts[k.Part]
		if !known {
			part, parts[k.Part], l.Parts, l.Rows = len(l.Parts), len(l.Parts), append(l.Parts, nil), append(l.Rows, nil)
		}
		l.Parts[part], l.Rows[part] = append(l.Parts[part], k), append(l.Rows[part], row)
		l.Marks[row] = Mark{l.Frame(k.At), l.Frame(k.At), row, k.Part}
	}
}

func labelOf(kind Kind, item *document.View) string {
	switch kind {
	case Subtitles:
		return item.Get("text").Text()
	case Waves:
		return item.At("spawn/0/type").Text()
	case Rail:
		return item.Get("stop").Text()
	case Moves:
		for _, c := range item.Children() {
			switch {
			case c.Name == "press" && c.Get("input").Node.Scalar():
				return c.Get("input").Text()
			case c.Word && c.Len() > 0:
				return strings.TrimSpace(c.Name + " " + c.Child(0).Text())
			case c.Word:
				return c.Name
			}
		}
	}
	return ""
}
