package session

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"upright/games/described/engine"
	"upright/games/editor/document"
	"upright/games/editor/timeline"
	"upright/games/editor/tracker"
	"upright/games/editor/tree"
	"upright/runtime/disc/prepare"
)

// Box sets a track's shape at one moment, in its place among the keys.
type Box struct {
	Track  document.Path `json:"track" jsonschema:"its name or its path"`
	At     float64       `json:"at" jsonschema:"the frame or second, as the track counts"`
	X      float64       `json:"x,omitempty" jsonschema:"the middle"`
	Y      float64       `json:"y,omitempty"`
	W      float64       `json:"w,omitempty"`
	H      float64       `json:"h,omitempty"`
	R      float64       `json:"r,omitempty" jsonschema:"a circle's radius, in place of w and h"`
	Points []float64     `json:"points,omitempty" jsonschema:"a polygon's corners, as x, y, x, y and so on"`
	Part   string        `json:"part,omitempty"`
}

// BoxOf gives the edit that makes a shape a key of a track.
func BoxOf(track document.Path, k engine.Key) Box {
	return Box{track, k.At, k.X, k.Y, k.W, k.H, k.R, k.Points, k.Part}
}

func (e Box) row() *tree.Node {
	row := tree.Map().With("at", tree.Number(e.At))
	for i, value := range []float64{e.X, e.Y, e.W, e.H, e.R} {
		if value != 0 {
			row = row.With("xywhr"[i:i+1], tree.Number(value))
		}
	}
	if e.Points != nil {
		row = row.With("points", tree.Numbers(e.Points...))
	}
	if e.Part != "" {
		row = row.With("part", tree.Text(e.Part))
	}
	return row
}

func (w *Work) track(name document.Path) (*document.Revision, *document.View, error) {
	r, err := w.Revision()
	if err != nil {
		return nil, nil, err
	}
	for _, room := range r.At("rooms").Children() {
		if track := room.Get("tracks").Get(string(name)); track.Exists() {
			return r, track, nil
		}
	}
	if track := r.At(name); track.Parent != nil && track.Parent.Name == "tracks" {
		return r, track, nil
	}
	return nil, nil, fmt.Errorf("there is no track called %q; give a path such as rooms/0/tracks/%s to make one", name, name)
}

// Apply implements Edit.
func (e Box) Apply(w *Work) error {
	_, track, err := w.track(e.Track)
	if err != nil {
		return err
	}
	list, keys := track.Path().To("shapes"), track.Get("shapes").Shapes()
	at := len(keys)
	for row, k := range keys {
		if k.Part == e.Part && k.At == e.At {
			w.Path = list.Item(row)
			return w.Set(w.Path, e.row())
		} else if k.Part == e.Part && k.At > e.At {
			at = row
			break
		}
	}
	w.Path = list.Item(at)
	return w.Add(list, at, e.row())
}

// Follow has a shape follow what it covers in the footage. It replaces that part's keys for as far as it gets.
type Follow struct {
	Track  document.Path `json:"track" jsonschema:"its name or its path"`
	At     float64       `json:"at" jsonschema:"the frame to start from, as the track counts; it must have a shape there"`
	Frames int           `json:"frames,omitempty" jsonschema:"the most frames to follow it for; the default is 60"`
	Part   string        `json:"part,omitempty"`
}

// MostFollowed is the most frames that one Follow may cover.
const MostFollowed = 3000

// Apply implements Edit.
func (e Follow) Apply(w *Work) error {
	r, track, err := w.track(e.Track)
	if err != nil {
		return err
	}
	if e.Frames < 0 || e.Frames > MostFollowed {
		return fmt.Errorf("frames must be from 1 to the limit of %d", MostFollowed)
	}
	e.At = math.Round(e.At)
	lane := timeline.Of(r, track.Parent.Parent.Path(), w.session.Disc).Lane(track.Path(), timeline.Shapes)
	if lane == nil || !lane.Framed || len(w.session.Disc) == 0 || lane.Part(e.Part) < 0 {
		return errors.New("only a shape on a track of disc frames can follow the footage")
	}
	part, frame := lane.Part(e.Part), lane.Frame(e.At)
	start, _, shown := lane.Shape(part, frame)
	if !shown {
		return fmt.Errorf("the track has no shape at frame %v to start from", e.At)
	}
	frames := cmp.Or(e.Frames, 60)
	if _, last, clipped := timeline.ClipOf(r, track.Get("clip")); clipped {
		frames = min(frames, last-int(frame))
	}
	path, err := w.follow(Bounds(start), int(frame), frames)
	if err != nil || len(path) < 2 {
		return errors.Join(err, errors.New("the target could not be found in the next frame"))
	}
	var rows []*tree.Node
	for _, i := range tracker.Keys(path) {
		k := Fitted(start, path[i])
		k.At = e.At + float64(i)
		rows = append(rows, BoxOf("", k).row())
	}
	w.Text = fmt.Sprintf("Followed it for %d frames, with %d keys.", len(path)-1, len(rows))
	return replaceKeys(w, lane, part, e.At, e.At+float64(len(path)-1), rows)
}

func replaceKeys(w *Work, lane *timeline.Lane, part int, from, to float64, rows []*tree.Node) error {
	var old []document.Path
	at := lane.Rows[part][0]
	for i, k := range lane.Parts[part] {
		if k.At < from {
			at = lane.Rows[part][i] + 1
		} else if k.At <= to {
			old = append(old, lane.List().Item(lane.Rows[part][i]+len(rows)))
		}
	}
	if err := w.Add(lane.List(), at, rows...); err != nil {
		return err
	}
	w.Path = lane.List().Item(at + len(rows) - 1)
	return w.Remove(old...)
}

// follow gives the box in each frame from the first, in the game's measure.
func (w *Work) follow(box tracker.Box, frame, frames int) (path []tracker.Box, err error) {
	file := w.session.Disc.FileAt(frame)
	if file == nil {
		return nil, fmt.Errorf("frame %d is not on the disc", frame)
	}
	const widest = 960 // more only slows it
	size := image.Pt(min(file.Width, widest), 0)
	zoom := float64(size.X) / w.session.Width
	size.Y = int(w.session.Height*zoom + 0.5)
	scaled := func(b tracker.Box, k float64) tracker.Box {
		return tracker.Box{X: b.X * k, Y: b.Y * k, W: b.W * k, H: b.H * k}
	}
	var t *tracker.Tracker
	err = prepare.Pictures(w.ctx, *file, frame-file.Start, max(0, frames)+1, size, func(picture *image.NRGBA) bool {
		if t == nil {
			t, path = tracker.New(picture, scaled(box, zoom)), append(path, box)
			return true
		}
		next, found := t.Next(picture)
		if found {
			path = append(path, scaled(next, 1/zoom))
		}
		return found
	})
	return path, err
}

// Bounds gives the box around a shape.
func Bounds(k engine.Key) tracker.Box {
	if k.R > 0 {
		return tracker.Box{X: k.X, Y: k.Y, W: 2 * k.R, H: 2 * k.R}
	} else if len(k.Points) < 2 {
		return tracker.Box{X: k.X, Y: k.Y, W: k.W, H: k.H}
	}
	left, top, right, bottom := k.Points[0], k.Points[1], k.Points[0], k.Points[1]
	for i := 2; i+1 < len(k.Points); i += 2 {
		left, top, right, bottom = min(left, k.Points[i]), min(top, k.Points[i+1]), max(right, k.Points[i]), max(bottom, k.Points[i+1])
	}
	return tracker.Box{X: k.X + (left+right)/2, Y: k.Y + (top+bottom)/2, W: right - left, H: bottom - top}
}

// Fitted gives a shape moved and stretched to fill a box, in whole numbers.
func Fitted(k engine.Key, to tracker.Box) engine.Key {
	from, fitted := Bounds(k), engine.Key{At: k.At, X: math.Round(to.X), Y: math.Round(to.Y), Part: k.Part}
	switch {
	case k.R > 0:
		fitted.R = max(1, math.Round((to.W+to.H)/4))
	case len(k.Points) < 2:
		fitted.W, fitted.H = max(1, math.Round(to.W)), max(1, math.Round(to.H))
	}
	for i := 0; i+1 < len(k.Points); i += 2 {
		fitted.Points = append(fitted.Points, math.Round((k.X+k.Points[i]-from.X)*to.W/max(1, from.W)), math.Round((k.Y+k.Points[i+1]-from.Y)*to.H/max(1, from.H)))
	}
	return fitted
}

// Tiles paints cells of a map of letters, which grows to hold them.
type Tiles struct {
	Path   document.Path `json:"path" jsonschema:"a tiles look, such as types/map/look/tiles"`
	Cells  [][2]int      `json:"cells" jsonschema:"each as [column, row], from 0"`
	Letter string        `json:"letter" jsonschema:"a letter of the legend, or a dot for no tile"`
}

// MostTiles is the most columns or rows that painting may give a map.
const MostTiles = 4096

// Apply implements Edit.
func (e Tiles) Apply(w *Work) error {
	look, err := w.Existing(e.Path)
	if err != nil {
		return err
	}
	if look.Name != "tiles" || look.Get("map").Exists() || utf8.RuneCountInString(e.Letter) != 1 {
		return errors.New("this needs one letter, and a tiles look that has rows; a Tiled map is painted in Tiled")
	}
	text, _ := look.Get("rows").Lines()
	body, newline := strings.TrimPrefix(text, "\ufeff"), "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	mark, rows := text[:len(text)-len(body)], TileRows(text)
	for _, cell := range e.Cells {
		x, y := cell[0], cell[1]
		if min(x, y) < 0 || max(x, y) >= MostTiles {
			return fmt.Errorf("a cell's column and row must be from 0 to the limit of %d", MostTiles-1)
		}
		for len(rows) <= y {
			rows = append(rows, []rune{'.'})
		}
		rows[y] = append(rows[y], slices.Repeat([]rune{'.'}, max(0, x+1-len(rows[y])))...)
		rows[y][x] = []rune(e.Letter)[0]
	}
	var lines []string
	for _, row := range rows {
		lines = append(lines, string(row))
	}
	return w.SetLines(look.Path().To("rows"), mark+strings.Join(lines, newline)+newline)
}

// TileRows splits a map of letters.
func TileRows(text string) (rows [][]rune) {
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		rows = append(rows, []rune(strings.TrimRight(line, "\r\n")))
	}
	return rows
}
