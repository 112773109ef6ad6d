package director

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	paint "image/draw"
	"image/png"
	"math"
	"testing"

	"pgregory.net/rapid"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/stage/stagetest"
	"upright/runtime/view"
	"upright/service/sheet"
)

type quietCore struct{}

func (quietCore) Send(bus.Report)                      {}
func (quietCore) Ask(bus.Report, func(bus.Order)) bool { return true }

// dot is a scene that draws one point, and remembers its last aim.
type dot struct {
	aspect    float64
	at, aimed draw.Point
}

func (d *dot) Aspect() float64          { return d.aspect }
func (d *dot) Inspect() (int, bus.Vars) { return 0, nil }
func (d *dot) Leave()                   {}
func (d *dot) Draw(l *draw.Layer)       { l.Fill(view.Rect{X: d.at.X * l.W, Y: d.at.Y * l.H}, draw.White) }
func (d *dot) Tick(events []input.Event) error {
	for _, e := range events {
		d.aimed = draw.Point{X: e.X, Y: e.Y}
	}
	return nil
}

func artwork(size image.Point, window image.Rectangle) []byte {
	picture := image.NewNRGBA(image.Rectangle{Max: size})
	paint.Draw(picture, picture.Rect, image.NewUniform(color.White), image.Point{}, paint.Src)
	paint.Draw(picture, window, image.Transparent, image.Point{}, paint.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // into memory
	return file.Bytes()
}

func within(inner, outer view.Rect) bool {
	outer = outer.Inset(-1) // places are on whole pixels
	return outer.Contains(inner.X, inner.Y) && outer.Contains(inner.X+inner.W, inner.Y+inner.H)
}

func TestAShotAtWhatIsDrawnHitsItForEveryRotationMarginAspectBezelAndBorder(t *testing.T) {
	data, framed := storage.Data(t.TempDir()), 0
	rapid.Check(t, func(t *rapid.T) {
		fraction := func(name string, least, most float64) float64 { return rapid.Float64Range(least, most).Draw(t, name) }
		number := func(name string, least, most int) int { return rapid.IntRange(least, most).Draw(t, name) }
		s := new(stagetest.Cabinet).Stage()
		display := &s.Settings.Display
		display.Rotation, display.BorderSize = 90*number("turns", 0, 3), fraction("border size", 0.5, 8)
		display.MarginLeft, display.MarginRight, display.MarginTop, display.MarginBottom = fraction("l", 0, 25), fraction("r", 0, 25), fraction("t", 0, 25), fraction("b", 0, 25)
		s.Settings.Bezel.Artwork = rapid.Bool().Draw(t, "artwork")
		artSize := image.Pt(number("art width", 100, 180), 100)
		window := image.Rect(number("x0", 0, 20), number("y0", 0, 20), artSize.X-number("x1", 0, 20), 100-number("y1", 0, 20))
		if err := storage.WriteFile(data.Bezel(), artwork(artSize, window)); err != nil {
			t.Fatal(err)
		}
		scene := &dot{aspect: fraction("aspect", 0.7, 2.4), at: draw.Point{X: fraction("x", 0, 1), Y: fraction("y", 0, 1)}}
		size, border := image.Pt(number("width", 640, 3840), number("height", 480, 2160)), rapid.Bool().Draw(t, "border")

		d := New(quietCore{}, s, func(stage.Stage, bus.Game) (stage.Scene, error) { return scene, nil }, data, false)
		d.Resize(size)
		d.Obey(bus.Order{Begin: true, Surround: &bus.Surround{Border: border}, Bank: &bus.Bank{FreePlay: true}, Launch: &bus.Game{ID: "dot"}})
		var list draw.List
		d.Draw(&list)
		picture, over, last := list.Layers[0], list.Layers[1], list.Layers[len(list.Layers)-1]
		x, y := picture.ToScreen(picture.Quads[0].Corners[0].X, picture.Quads[0].Corners[0].Y)
		d.Obey(bus.Order{Input: &input.Event{Kind: input.Aim, Player: 1, X: x / float64(size.X), Y: y / float64(size.Y)}})
		d.Tick()
		if math.Hypot(scene.aimed.X-scene.at.X, scene.aimed.Y-scene.at.Y) > 1e-9 {
			t.Fatalf("drew %v, and a shot there arrived as %v", scene.at, scene.aimed)
		}
		if math.Abs(picture.W-picture.H*scene.aspect) > 1+scene.aspect {
			t.Fatalf("the picture is %v by %v", picture.W, picture.H)
		}
		if border && (len(last.Quads) != 4 || !within(picture.OnScreen(), last.OnScreen().Inset(last.Quads[0].Corners[2].Y))) {
			t.Fatalf("the border is not last, or covers the picture: %+v", last)
		}
		if len(over.Quads) > 0 {
			framed++
			near, far := over.Quads[0].Corners[0], over.Quads[0].Corners[2]
			w, h := float64(artSize.X), float64(artSize.Y)
			hole := view.Rect{X: near.X, Y: near.Y, W: far.X - near.X, H: far.Y - near.Y}.Part(view.Rect{
				X: float64(window.Min.X) / w, Y: float64(window.Min.Y) / h, W: float64(window.Dx()) / w, H: float64(window.Dy()) / h})
			if !within(picture.OnScreen(), over.Within(hole).OnScreen()) {
				t.Fatalf("the artwork's window is %v, and the picture %v", over.Within(hole).OnScreen(), picture.OnScreen())
			}
		}
	})
	if framed == 0 {
		t.Fatal("no case had artwork")
	}
}

// frames times a tick and a draw list, as the kiosk's logic thread spends each frame.
func frames(b *testing.B, first bus.Order) {
	d := New(quietCore{}, new(stagetest.Cabinet).Stage(), nil, "", false)
	d.Resize(image.Pt(1920, 1080))
	d.Obey(first)
	d.Obey(bus.Order{Begin: true, Input: new(input.Edge(input.Right.Of(1), true))})
	var list, shared draw.List
	for b.Loop() {
		d.Tick()
		d.Draw(&list)
		shared.CopyFrom(&list)
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/frame")
}

func BenchmarkScrollingMenu(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count, " games"), func(b *testing.B) {
			games := make([]bus.Game, count)
			for i := range games {
				games[i] = bus.Game{ID: fmt.Sprint("game", i), Title: fmt.Sprint("The Long Adventure, Part ", i)}
			}
			frames(b, bus.Order{Games: games})
		})
	}
}

func BenchmarkServiceSheet(b *testing.B) {
	const words = "Sinden guns kick on the trigger. Turning this on accepts the recoil terms in the vendor's licence. "
	s := sheet.Sheet{Title: "Fault log", Text: words + words, Help: words + words, BackLabel: "Back", Count: 9}
	for range 11 {
		s.Rows = append(s.Rows, sheet.Row{Label: words, Value: "2027-01-04 13:11", Kind: sheet.Link})
	}
	frames(b, bus.Order{Sheet: &s})
}
