package engine

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"

	"upright/games/described/source"
	"upright/runtime/stage"
	"upright/runtime/view"
)

// Player is a part of a track that acts as the track goes by. It is given the
// keys that were reached in this tick: those above before, up to now.
type Player interface {
	Play(c *Context, before, now float64)
}

// Track is things keyed by time or by frame.
type Track struct {
	By      string        `help:"What keys count: disc frames, the room's seconds, an entity's seconds, or its frame var. The default is frame if there is a disc, and otherwise time." choices:"frame time age animation"`
	Clip    *ClipRef      `help:"Frames count from the start of this clip."`
	Type    Ref[Type]     `help:"An entity of this type follows the shapes, for as long as there are any."`
	Shapes  Rows[Key]     `help:"Rectangles, circles and polygons. Each part moves from one of its keys to the next."`
	Stepped bool          `help:"Shapes jump from key to key."`
	Window  []float64     `help:"The first and last keys at which a shot counts. The default is all of them."`
	Parts   []Named[Part] `words:"trackPart"`

	Name string
	// First and Last span the shapes' keys, and Open and Shut the window.
	First, Last, Open, Shut float64

	clock   clock
	lanes   [][]Key
	players []Player
	// cast is 1 once the track has made its entity, until its shapes are over.
	cast  Cell
	frame symbol
}

type clock int

const (
	byFrame clock = iota
	byTime
	byAge
	byAnimation
)

// Key is one shape at one moment: a rectangle with w and h, a circle with r, or a polygon.
type Key struct {
	At     float64   `help:"The frame or second." need:""`
	X      float64   `help:"The middle, or what a polygon's points are measured from."`
	Y      float64   `help:"As x."`
	W      float64   `help:"A rectangle's width." range:"0 1e9"`
	H      float64   `help:"A rectangle's height." range:"0 1e9"`
	R      float64   `help:"A circle's radius." range:"0 1e9"`
	Points []float64 `help:"A polygon's corners, as x, y, x, y and so on."`
	Part   string    `help:"Which part of the target this is. Where parts overlap, the first to be listed wins."`
}

// Noun implements Noun.
func (*Track) Noun() string { return "track" }

// PartName is a part of a shape.
type PartName struct{}

// Noun implements Noun.
func (*PartName) Noun() string { return "part" }

type trackTable struct{}

func (*trackTable) Bind(c *Compiler, n *Node) {
	c.Entries(n, func(_ int, key, value *Node) {
		t := Define[Track](c, key)
		t.Name, t.cast, t.frame = key.Text, c.Cells(1), c.symbol("frame")
		c.Scope.Room.tracks = append(c.Scope.Room.tracks, t)
		c.Scope.Track = t
		c.Bind(value, t)
		c.Scope.Track = nil
	})
}

func (*trackTable) Shape() Shape { return Shape{Type: TypeTable, Item: new(ShapeOf[Track]())} }

// Framed reports whether the track's keys are disc frames.
func (t *Track) Framed(c *Compiler) bool {
	return t.By == "frame" || t.By == "" && c.World.Disc.Files != nil
}

// Place turns a key as it was written into the track's own count, and checks it.
func (t *Track) Place(c *Compiler, at *Node, key float64) float64 {
	if !t.Framed(c) {
		return key
	}
	if t.Clip != nil {
		key += float64(t.Clip.Get(c.World.For(nil, 0)).From)
	}
	c.CheckFrame(at, Int(key))
	return key
}

// Setup implements Setter.
func (t *Track) Setup(c *Compiler) {
	if t.clock = clock(slices.Index([]string{"frame", "time", "age", "animation"}, cmp.Or(t.By, "time"))); t.Framed(c) {
		t.clock = byFrame
	}
	if t.Clip != nil && t.Clip.Fixed() == nil {
		c.Problem(c.Here("clip"), "a track cannot count from a clip that varies", "name one clip")
	}
	t.layOut(c)
	if t.Open, t.Shut = t.First, t.Last; len(t.Window) == 2 && t.Window[0] <= t.Window[1] {
		t.Open, t.Shut = t.Place(c, c.Here("window"), t.Window[0]), t.Place(c, c.Here("window"), t.Window[1])
	} else if t.Window != nil {
		c.Problem(c.Here("window"), "a window needs a start and a later end", "write it as window: [120, 180]")
	}
	if t.Type.To != nil && (t.lanes == nil || t.clock > byTime) {
		c.Problem(c.Here("type"), "only shapes keyed by frame or time can make an entity", "add shapes, or place the entity and give it this track")
	}
	for _, part := range t.Parts {
		if player, ok := part.Value.(Player); ok {
			t.players = append(t.players, player)
		}
	}
}

// layOut sorts the keys into one lane for each part.
func (t *Track) layOut(c *Compiler) {
	t.First, t.Last = math.Inf(1), math.Inf(-1)
	lanes := map[string]int{}
	var at Node
	for i, k := range t.Shapes.Items {
		at.Pos = t.Shapes.At[i]
		k.At = t.Place(c, &at, k.At)
		if polygon := len(k.Points) >= 6 && len(k.Points)%2 == 0; !polygon && (k.Points != nil || k.R == 0 && k.W*k.H == 0) {
			c.Problem(&at, "this shape has no size", "give it w and h, or r, or the points of three corners or more")
		}
		lane, known := lanes[k.Part]
		if !known {
			lane, lanes[k.Part], t.lanes = len(t.lanes), len(t.lanes), append(t.lanes, nil)
			Introduce[PartName](c, source.Word(at.Pos, k.Part))
		} else if last := t.lanes[lane][len(t.lanes[lane])-1]; last.At >= k.At {
			c.Problem(&at, fmt.Sprintf("the key at %s is not after the one before it", Num(t.Shapes.Items[i].At)), "put the keys in order, and give each shape of one moment its own part")
		}
		t.lanes[lane] = append(t.lanes[lane], k)
		t.First, t.Last = min(t.First, k.At), max(t.Last, k.At)
	}
	if t.Shapes = (Rows[Key]{}); len(t.lanes) == 1 && len(t.lanes[0]) == 1 && t.clock != byFrame {
		t.Last = Largest // one key is a shape that stays
	}
}

// Now is where the track is, for self.
func (t *Track) Now(c *Context) float64 {
	switch {
	case t.clock == byFrame:
		return float64(c.Disc.Frame)
	case t.clock == byTime || c.Self == nil:
		return c.RoomTime()
	case t.clock == byAge:
		return c.Age(c.Self)
	}
	return c.Self.lookUp(t.frame).Number
}

// Seen is where the track was in the picture that the player last saw.
func (t *Track) Seen(c *Context) float64 {
	if t.clock == byFrame {
		return float64(c.Disc.Shown)
	}
	return t.Now(c)
}

// TrackPart is PartAmong for a track, which may be nil.
func TrackPart[T any](t *Track) *T {
	if t == nil {
		return nil
	}
	return PartAmong[T](t.Parts)
}

// OnDisc reports whether the keys are disc frames.
func (t *Track) OnDisc() bool { return t.clock == byFrame }

// Relative reports whether shapes are measured from their entity, where others are from the picture's corner.
func (t *Track) Relative() bool { return t.clock >= byAge }

// outline is a shape between two of its keys.
type outline struct {
	from, to *Key
	mix      float64
}

func (t *Track) outline(lane []Key, now float64) (outline, bool) {
	after := sort.Search(len(lane), func(i int) bool { return lane[i].At > now })
	if after == 0 || after == len(lane) && now > lane[after-1].At && t.Last != Largest {
		return outline{}, false
	}
	from := &lane[after-1]
	if after == len(lane) || t.Stepped || len(lane[after].Points) != len(from.Points) || (lane[after].R == 0) != (from.R == 0) {
		return outline{from, from, 0}, true
	}
	return outline{from, &lane[after], (now - from.At) / (lane[after].At - from.At)}, true
}

func (o outline) corner(i int) (x, y float64) {
	return Mix(o.from.X+o.from.Points[i], o.to.X+o.to.Points[i], o.mix), Mix(o.from.Y+o.from.Points[i+1], o.to.Y+o.to.Points[i+1], o.mix)
}

func (o outline) bounds() view.Rect {
	if o.from.Points != nil {
		x, y := o.corner(0)
		r := view.Rect{X: x, Y: y}
		for i := 2; i+1 < len(o.from.Points); i += 2 {
			x, y = o.corner(i)
			r = r.Union(view.Rect{X: x, Y: y})
		}
		return r
	}
	w, h := Mix(o.from.W, o.to.W, o.mix), Mix(o.from.H, o.to.H, o.mix)
	if o.from.R > 0 {
		w = Mul(2, Mix(o.from.R, o.to.R, o.mix))
		h = w
	}
	r := Centred(w, h)
	r.X, r.Y = r.X+Mix(o.from.X, o.to.X, o.mix), r.Y+Mix(o.from.Y, o.to.Y, o.mix)
	return r
}

func (o outline) contains(x, y float64) (inside bool) {
	points := len(o.from.Points)
	switch {
	case points == 0 && o.from.R > 0:
		return Length(x-Mix(o.from.X, o.to.X, o.mix), y-Mix(o.from.Y, o.to.Y, o.mix), 0) <= Mix(o.from.R, o.to.R, o.mix)
	case points == 0:
		return o.bounds().Contains(x, y)
	}
	for i := 0; i < points; i += 2 {
		ax, ay := o.corner(i)
		bx, by := o.corner((i + 2) % points)
		if (ay > y) != (by > y) && x < Mix(ax, bx, (y-ay)/(by-ay)) {
			inside = !inside
		}
	}
	return inside
}

// PartAt says whether a shape covers a point at some key, and which part it is.
func (t *Track) PartAt(now, x, y float64) (part string, inside bool) {
	for _, lane := range t.lanes {
		if o, shown := t.outline(lane, now); shown && o.contains(x, y) {
			return o.from.Part, true
		}
	}
	return "", false
}

// Bounds gives the rectangle around all the shapes at some key, and whether there are any.
func (t *Track) Bounds(now float64) (all view.Rect, found bool) {
	if now < t.First || now > t.Last {
		return all, false
	}
	for _, lane := range t.lanes {
		if o, shown := t.outline(lane, now); shown && found {
			all = all.Union(o.bounds())
		} else if shown {
			all, found = o.bounds(), true
		}
	}
	return all, found
}

func (w *World) playTracks(c *Context) {
	for _, t := range w.room.tracks {
		for _, player := range t.players {
			if t.clock == byFrame {
				player.Play(c, float64(w.Disc.passed), t.Now(c))
			} else if !w.Due() {
				break
			} else if ticks := w.RoomTicks(); ticks == 1 {
				player.Play(c, -1, t.Now(c))
			} else {
				player.Play(c, float64(ticks-1)/stage.TickRate, t.Now(c))
			}
		}
	}
}

// castTracks makes and removes the entities that tracks ask for. A jump back over a track makes its entity afresh.
func (w *World) castTracks(c *Context) {
	for _, t := range w.room.tracks {
		if t.Type.To == nil {
			continue
		}
		now, cast := t.Now(c), w.Cell(t.cast)
		due := now >= t.First && now <= t.Last
		if *cast != 0 && (!due || t.clock == byFrame && w.Disc.rewound) {
			*cast = 0
			for _, e := range t.Type.To.entities {
				if e.cast && e.Track == t {
					w.Destroy(e)
				}
			}
		}
		if *cast == 0 && due {
			*cast = 1
			r, _ := t.Bounds(now)
			if e := w.make(t.Type.To, Body{X: r.X + Mul(r.W, 0.5), Y: r.Y + Mul(r.H, 0.5), Scale: 1, Opacity: 1}); e != nil {
				e.Track, e.cast = t, true
				w.admit(e)
			}
		}
	}
}
