package engine

import (
	"path"
	"slices"
	"strings"

	"upright/games/described/source"
	"upright/runtime/draw"
	"upright/runtime/stage"
)

// This file is what an editor needs of the engine.

// Naming is one place that declares or uses a name.
type Naming struct {
	source.Pos
	Noun, Name string
	Declares   bool
}

func (c *Compiler) named(noun, name string, at *Node, declares bool) {
	if c.folder.Named != nil {
		c.folder.Named(Naming{at.Pos, noun, name, declares})
	}
}

// Varies reports whether a key makes its mapping a choice or an override.
func Varies(key string) bool { return key == "choose" || slices.Contains(overrideKeys, key) }

// Words lists the words that the game could use, with its own.
func (w *World) Words() []Word { return w.compiler.registry.words }

// SystemOf gives the world's system of one sort, or nil.
func SystemOf[T any](w *World) *T {
	for _, system := range w.systems {
		if found, ok := system.(*T); ok {
			return found
		}
	}
	return nil
}

// RoomCalled gives nil if there is no such room.
func (w *World) RoomCalled(name string) *Room { return Declared[Room](w.compiler, name) }

// Pose is Start for a world that will only be drawn. It builds a room, and runs no rule and no shell.
// It gives the entity of each of the room's placements and of the hud's, or nil where a when forbids one.
func (w *World) Pose(s stage.Stage, letters Letters, room *Room) (placed, hud []*Entity) {
	w.Stage, w.Options, w.Demo = s, Options{Letters: letters}, true
	w.Seed(s.Seed)
	w.Renew(PerLoad)
	w.applySettings()
	w.Fail(w.Mixer.load())
	w.NewGame()
	for kind, listeners := range w.rules {
		w.rules[kind] = slices.DeleteFunc(listeners, func(l *listener) bool { return l.rule != nil })
	}
	w.drawers = slices.DeleteFunc(w.drawers, func(d Drawer) bool { return d.Depth() >= DepthScreen })
	for _, system := range w.systems {
		if starter, ok := system.(Starter); ok && system != Part(w.host) {
			starter.Start(&w.own)
		}
	}
	w.seats[0].Playing = true
	w.stepIn(room)
	for i := range room.Entities.All {
		placed = append(placed, room.Entities.All[i].Spawn(w.For(nil, 0), Body{}))
	}
	for i := range w.common.Entities.All {
		if hud = append(hud, w.common.Entities.All[i].Spawn(w.For(nil, 0), Body{})); hud[i] != nil {
			hud[i].Common = true
		}
	}
	w.Dispatch()
	for _, d := range w.draws {
		if d.forLook {
			d.pick(&w.own)
		}
	}
	return placed, hud
}

// Borrow has a posed world show a picture as its disc's.
func (d *Disc) Borrow(picture draw.Image) { d.borrowed = picture }

// ShapeAt gives the shape that one part's keys make at some moment, and whether they make any.
func ShapeAt(keys []Key, now float64, stepped bool) (Key, bool) {
	o, shown := (&Track{Stepped: stepped}).outline(keys, now)
	if !shown {
		return Key{}, false
	}
	mix := func(a, b float64) float64 { return Mix(a, b, o.mix) }
	k := Key{At: now, X: mix(o.from.X, o.to.X), Y: mix(o.from.Y, o.to.Y), W: mix(o.from.W, o.to.W), H: mix(o.from.H, o.to.H), R: mix(o.from.R, o.to.R), Part: o.from.Part}
	for i, from := range o.from.Points {
		k.Points = append(k.Points, mix(from, o.to.Points[i]))
	}
	return k, true
}

// How the name of each sort of file may end.
var (
	PictureEndings = []string{".png", ".jpg", ".jpeg", ".gif", ".bmp"}
	SoundEndings   = []string{".wav", ".ogg", ".mp3"}
	FontEndings    = []string{".ttf", ".otf"}
	VideoEndings   = []string{".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mpg", ".mpeg", ".m2v", ".mts", ".m2ts", ".ts", ".3gp"}
)

// IsVideo goes by a file's name.
func IsVideo(name string) bool { return slices.Contains(VideoEndings, strings.ToLower(path.Ext(name))) }
