package desk

import (
	"cmp"
	"context"
	"image"
	"slices"
	"strings"
	"time"

	"upright/games/described/engine"
	"upright/games/described/replay"
	"upright/games/described/route"
	"upright/games/described/strokes"
	"upright/games/described/words/adventure"
	"upright/games/editor/document"
	"upright/games/editor/session"
	"upright/games/editor/timeline"
	"upright/games/editor/tree"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/ui"
)

// Sight is the game at one revision, worked out for drawing.
type Sight struct {
	*document.Revision
	session.Findings
	Dir        string
	Undo, Redo string
	Line       *timeline.Timeline
	Places     []timeline.Place
	Lists      [Panels][]Entry

	// World is the room, posed. While the game has problems it is nil, or Outdated.
	World    *engine.World
	Outdated bool
	Placed   []Placed
	// Meanings shows what each pixel of a painted room is.
	Meanings *draw.Bitmap

	byPath map[document.Path]int
}

// Placed is an entity of the room or of the hud.
type Placed struct {
	*engine.Entity
	Path document.Path
	// Home is as it was placed, before any drag.
	Home engine.Body
}

// Entity gives nil for a path that is not an entity on show.
func (s *Sight) Entity(path document.Path) *Placed {
	if at, found := s.byPath[path]; found {
		return &s.Placed[at]
	}
	return nil
}

// Restore undoes a drag that came to nothing.
func (s *Sight) Restore() {
	for _, p := range s.Placed {
		p.Body = p.Home
	}
}

// HUD is the path of the entities that every room has.
const HUD document.Path = "layers/hud/entities"

var mainRoom = session.Add{Path: "rooms", Value: tree.Map().With("name", tree.Text("main"))}

// MeaningColours goes with strokes.MeaningNames.
var MeaningColours = []draw.Color{strokes.Floor: ui.Green, strokes.Wall: ui.Red, strokes.Water: {R: 60, G: 120, B: 255, A: 255}, strokes.Trigger: ui.Amber}

func look(ctx context.Context, s *session.Session, place document.Path, letters engine.Letters) *Sight {
	w, _ := s.World(ctx) // its problems are among the findings
	sight := &Sight{Revision: s.Revision, Findings: s.Findings, Dir: s.Dir, Places: timeline.Places(s.Revision), World: w, byPath: map[document.Path]int{}}
	sight.Undo, sight.Redo = s.History()
	if !slices.ContainsFunc(sight.Places, func(p timeline.Place) bool { return p.Path == place }) {
		place = sight.first()
	}
	sight.Line = timeline.Of(s.Revision, place, s.Disc)
	if sight.list(); w != nil {
		sight.pose(letters)
	}
	return sight
}

// first is where play begins.
func (s *Sight) first() document.Path {
	if scene := s.At("levels/0/scenes/0"); scene.Exists() {
		return scene.Path()
	} else if name := s.At("levels/0/room").Text(); s.At("rooms").Get(name).Exists() && name != "" {
		return s.At("rooms").Get(name).Path()
	}
	return s.Places[0].Path
}

// Room gives a world's room for the place on show.
func (s *Sight) Room(w *engine.World) *engine.Room {
	return cmp.Or(w.RoomCalled(s.At(s.Line.Room).Title()), w.FirstRoom())
}

func (s *Sight) pose(letters engine.Letters) {
	room, pointers := s.Room(s.World), s.TypesWith("behaviours", "pointer")
	placed, hud := s.World.Pose(replay.Bare(&route.Route{}, nil, mute{}), letters, room)
	for i, e := range slices.Concat(placed, hud) {
		path := s.Line.Room.To("entities").Item(i)
		if i >= len(placed) {
			path = HUD.Item(i - len(placed))
		}
		if e != nil {
			e.Hidden = slices.Contains(pointers, e.Type.Name) // which would sit in the corner
			s.byPath[path], s.Placed = len(s.Placed), append(s.Placed, Placed{e, path, e.Body})
		}
	}
	if sheet := adventure.Painted(room); sheet != nil {
		s.Meanings = &draw.Bitmap{NRGBA: image.NewNRGBA(sheet.Pixels.Rect)}
		for y := range sheet.Pixels.Rect.Dy() {
			for x := range sheet.Pixels.Rect.Dx() {
				s.Meanings.SetNRGBA(x, y, MeaningColours[sheet.MeaningAt(image.Pt(x, y))])
			}
		}
	}
}

// mute is a speaker, and each of its sounds.
type mute struct{}

func (mute) Load([]byte) (stage.Sound, error) { return mute{}, nil }
func (mute) Length() time.Duration            { return time.Second }
func (mute) Play(float64) stage.Voice         { return mute{} }
func (mute) Free()                            {}
func (mute) SetPaused(bool)                   {}
func (mute) SetVolume(float64)                {}
func (mute) Stop()                            {}

// Panel is one of the lists.
type Panel int

// The panels.
const (
	Entities Panel = iota
	Types
	Rules
	Tracks
	Dialogues
	Game
	Panels
)

// PanelNames goes with them.
var PanelNames = [Panels]string{"Entities", "Types", "Rules", "Tracks", "Dialogues", "Game"}

// Entry is one line of a panel.
type Entry struct {
	Path        document.Path
	Name, Aside string
}

func (s *Sight) list() {
	add := func(p Panel, v *document.View, name string, aside ...string) {
		s.Lists[p] = append(s.Lists[p], Entry{v.Path(), name, strings.Join(strings.Fields(strings.Join(aside, " ")), " ")})
	}
	room := s.At(s.Line.Room)
	for list, where := range []*document.View{room.Get("entities"), s.At(HUD)} {
		for _, e := range where.Children() {
			add(Entities, e, cmp.Or(e.Get("type").Text(), "a choice"), e.Title(), [...]string{"", "hud"}[list])
		}
	}
	rules := func(list *document.View, whose string) {
		for _, rule := range list.Children() {
			add(Rules, rule, cmp.Or(trigger(rule.Get("on")), "no event"), whose, Words(rule.Get("do")))
		}
	}
	rules(s.At("rules"), "")
	rules(room.Get("rules"), room.Title()+":")
	for _, t := range s.At("types").Children() {
		add(Types, t, t.Name, strings.Trim(Words(t.Get("look"))+", "+Words(t.Get("behaviours")), ", "))
		rules(t.Get("rules"), t.Name+":")
	}
	for _, t := range room.Get("tracks").Children() {
		add(Tracks, t, t.Name, t.Get("type").Text())
	}
	for _, dialogue := range slices.Concat(s.At("dialogues").Children(), room.Get("dialogues").Children()) {
		add(Dialogues, dialogue, dialogue.Name, dialogue.At("0/says").Text())
	}
	add(Game, s.Root, "Title and size", s.At("title").Text())
	for _, section := range s.Root.Children() {
		if slices.Contains(Sections, section.Name) || section.Word && section.Name != "dialogues" {
			add(Game, section, section.Name, Words(section))
		}
	}
	for _, p := range s.Places {
		if v := s.At(p.Path); v.Exists() {
			add(Game, v, p.Name, map[bool]string{false: "room", true: "scene"}[p.Scene])
		}
	}
}

// trigger names a rule's events, or its one event with the first value of each filter.
func trigger(on *document.View) string {
	words := []string{Words(on)}
	if on.Len() == 1 {
		for _, filter := range on.Child(0).Children() {
			words = append(words, filter.Get("0").Text())
		}
	}
	return strings.TrimSpace(strings.Join(words, " "))
}

// Sections are those of the description's own keys that have a line in the Game panel, as every section word has.
var Sections = []string{"settings", "texts", "vars", "clips", "layers"}

// Words names the first few things in a value.
func Words(v *document.View) string {
	var names []string
	for i := range min(v.Len(), 6) {
		if c := v.Child(i); c.Word || !v.Listed() {
			names = append(names, c.Name)
		} else if c.Title() != "" {
			names = append(names, c.Title())
		}
	}
	return strings.Join(names, ", ")
}

// TypesWith lists the types that have a look or a behaviour.
func (s *Sight) TypesWith(list, word string) (names []string) {
	for _, t := range s.At("types").Children() {
		if t.Get(list).Get(word).Exists() {
			names = append(names, t.Name)
		}
	}
	return names
}

// NewTrack gives an empty track, which counts from the clip of the place on show.
func (s *Sight) NewTrack() *tree.Node {
	clip := s.At(s.Line.Place).Get("clip")
	if clip.Type == engine.TypeFields {
		clip = clip.Get("clip")
	}
	if clip.Node.Scalar() && clip.Type == engine.TypeClip {
		return tree.Map().With("clip", clip.Node)
	}
	return tree.Map()
}

// TrackFor gives the lane that something of a kind should go in: the selected track's, or else a new track's, with the edit that makes that.
func (d *Desk) TrackFor(kind timeline.Kind, like string) (*timeline.Lane, []session.Edit) {
	owner := d.Owner()
	if lane := d.Line.Lane(owner, kind); lane != nil {
		return lane, nil
	}
	if lane := d.Line.Lane(owner, ""); lane != nil && owner != d.Line.Place && (kind != timeline.Shapes || len(lane.Marks) == 0) {
		return d.Line.Blank(d.Revision, d.At(owner), kind), nil
	}
	track := d.At(d.Line.Room.To("tracks", d.Fresh("track", like)))
	if track.Node = d.NewTrack(); kind == timeline.Rail || kind == timeline.Points {
		if track.Node = tree.Map(); d.Disc != nil {
			track.Node = track.Node.With("by", tree.Text("time"))
		}
	}
	return d.Line.Blank(d.Revision, track, kind), []session.Edit{session.Set{Path: track.Path(), Value: track.Node}}
}
