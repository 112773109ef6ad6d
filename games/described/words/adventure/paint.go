package adventure

import (
	"image"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/strokes"
	"upright/runtime/draw"
	"upright/runtime/view"
)

type stroke struct {
	Rect    []int          `help:"A filled rectangle, as [x, y, w, h]." range:"-1e4 1e4"`
	Ellipse []int          `help:"Or the ellipse within one." range:"-1e4 1e4"`
	Polygon []int          `help:"Or a filled shape, as x, y, x, y and so on." range:"-1e4 1e4"`
	Line    []int          `help:"Or a line through some points, as with a brush." range:"-1e4 1e4"`
	Fill    []int          `help:"Or all of one colour that joins the point [x, y]." range:"-1e4 1e4"`
	Stamp   []int          `help:"Or the file, with its top left corner at [x, y]." range:"-1e4 1e4"`
	File    engine.Picture `help:"The picture to stamp."`
	Size    int            `help:"How thick a line is." default:"1" range:"1 128"`
	Color   engine.Colour  `help:"Its colour. Without one it paints only its meaning."`
	Dither  bool           `help:"It colours only every other pixel."`
	Meaning string         `help:"What the ground becomes. It is all floor at first." default:"none" choices:"none floor wall water trigger"`

	strokes.Stroke
}

func (s *stroke) Setup(c *engine.Compiler) {
	shapes := 0
	for tool, points := range [...][]int{s.Rect, s.Ellipse, s.Polygon, s.Line, s.Fill, s.Stamp} {
		if points != nil {
			s.Tool, s.Points, shapes = strokes.Tool(tool), points, shapes+1
		}
	}
	if s.File.Image != nil {
		s.File.Read(func(p draw.Pixels) { s.Picture = p.NRGBA })
	}
	s.Width, s.Ink, s.Checked, s.Means = s.Size, s.Color.Get(c.World.For(nil, 0)), s.Dither, strokes.Meaning(max(0, slices.Index(strokes.MeaningNames, s.Meaning)))
	if shapes != 1 || !s.Valid() {
		s.Points = nil
		c.Problem(c.Here(""), "a stroke needs one shape, with all of its numbers", "give rect, ellipse, polygon, line or fill, or stamp with a file")
	}
}

type painting struct {
	Strokes []stroke      `help:"The strokes, in order."`
	Size    []int         `help:"Its width and height, one pixel to a unit. The default is the picture's." range:"1 2048"`
	Color   engine.Colour `help:"What it is before the first stroke."`

	sheet *strokes.Sheet
	image draw.Image
}

func (p *painting) Setup(c *engine.Compiler) {
	size := image.Pt(int(c.World.Width), int(c.World.Height))
	if p.Size != nil && c.Expect(c.Here("size"), len(p.Size) == 2, "a width and a height") {
		size = image.Pt(p.Size[0], p.Size[1])
	}
	if !c.Afford(c.Here(""), int64(10*size.X*size.Y)) {
		return
	}
	p.sheet = strokes.NewSheet(size, p.Color.Get(c.World.For(nil, 0)))
	for i := range p.Strokes {
		p.sheet.Paint(&p.Strokes[i].Stroke)
	}
	p.image, p.Strokes = c.Bitmap(p.sheet.Pixels), nil
}

func (p *painting) area() view.Rect {
	return view.Rect{W: float64(p.sheet.Pixels.Rect.Dx()), H: float64(p.sheet.Pixels.Rect.Dy())}
}

type paintLook struct {
	painting
	engine.Common
}

func (p *paintLook) Bounds(*engine.Context) view.Rect { return p.area() }
func (p *paintLook) Draw(cv *engine.Canvas)           { cv.Image(p.image, engine.Whole, p.area(), draw.White) }

type roomPaint struct {
	painting

	room *engine.Room
}

func (p *roomPaint) Setup(c *engine.Compiler) {
	p.painting.Setup(c)
	p.room, groundOf(c).paint = c.Scope.Room, p
	c.World.Add(p)
}

// Depth is over the shell's own backdrop, for a room that is one of its screens.
func (*roomPaint) Depth() int { return engine.DepthBackdrop + 1 }

func (p *roomPaint) Draw(cv *engine.Canvas) {
	if cv.Scenery() == p.room {
		cv.Shift(-cv.View.X, -cv.View.Y, 0, 1, 1)
		cv.Image(p.image, engine.Whole, p.area(), draw.White)
	}
}
