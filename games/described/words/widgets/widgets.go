// Package widgets holds looks that show the value of an expression.
package widgets

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"upright/games/described/engine"
	"upright/games/described/words/core"
	"upright/runtime/draw"
	"upright/runtime/view"
)

// Family gives the words.
func Family() engine.Family {
	return engine.Family{Name: "widgets", Words: []engine.Word{
		engine.NewLook[digits]("digits", "A number, in a typeface or from a sheet of the digits 0 to 9."),
		engine.NewLook[icons]("icons", "One picture or dot for each unit of a number."),
		engine.NewLook[bar]("bar", "A bar that is filled by a number."),
		engine.NewLook[gauge]("gauge", "The cell of a sheet that a fraction picks, or else a dial."),
		engine.NewLook[prompt]("prompt", "What the move under way asks for."),
		engine.NewLook[ticker]("ticker", "Text that scrolls sideways."),
		engine.NewLook[console]("console", "The last lines of some text, and of all that it has been before."),
	}}
}

type digits struct {
	Bind engine.Number  `help:"The number." need:""`
	Pad  int            `help:"Zeros are added in front, up to so many digits." range:"0 16"`
	File engine.Picture `help:"A row of the ten digits, in place of a typeface."`
	engine.Lettering
	engine.Common
}

func (d *digits) text(c *engine.Context) string {
	n := int64(d.Bind.Get(c))
	text := strconv.FormatInt(max(n, -n), 10)
	if text = strings.Repeat("0", max(0, d.Pad-len(text))) + text; n < 0 {
		return "-" + text
	}
	return text
}

func (d *digits) Bounds(c *engine.Context) view.Rect { return d.Box(c, max(1, d.Pad)) }

func (d *digits) Draw(cv *engine.Canvas) {
	style, text := d.Style(&cv.Context), d.text(&cv.Context)
	if d.File.Image == nil {
		cv.Text(0, 0, style, text)
		return
	}
	width := style.Size * d.File.Width / 10 / d.File.Height
	left := -style.Align * float64(len(text)) * (width + style.Spacing)
	for i, digit := range text {
		r := view.Rect{X: left + float64(i)*(width+style.Spacing), Y: -style.Size / 2, W: width, H: style.Size}
		if digit == '-' {
			cv.Fill(r.Part(view.Rect{X: 0.2, Y: 0.45, W: 0.6, H: 0.1}), style.Color)
		} else {
			cv.Image(d.File.Image, view.Rect{X: float64(digit-'0') / 10, W: 0.1, H: 1}, r, style.Color)
		}
	}
}

// heading is a parameter for the way that something grows.
type heading struct {
	Toward string `help:"The way that it grows." default:"right" choices:"right left up down"`
}

func (h heading) way() (x, y float64) {
	switch h.Toward {
	case "left":
		return -1, 0
	case "up":
		return 0, -1
	case "down":
		return 0, 1
	}
	return 1, 0
}

type icons struct {
	Bind engine.Number `help:"The number." need:""`
	core.Sheet
	Max   engine.Number `help:"The most that are drawn." default:"20"`
	Empty float64       `help:"The opacity of those that are missing, up to max." range:"0 1"`
	Gap   float64       `help:"The space between them." default:"4"`
	heading
	engine.Common
}

func (ic *icons) Bounds(c *engine.Context) view.Rect {
	if !ic.File.Given() {
		const dot = 16
		return engine.Centred(ic.W.Or(c, dot), ic.H.Or(c, ic.W.Or(c, dot)))
	}
	return engine.Centred(ic.Cell(c))
}

func (ic *icons) Draw(cv *engine.Canvas) {
	const most = 200
	c := &cv.Context
	r, full := ic.Bounds(c), ic.Bind.Int(c)
	dx, dy := ic.way()
	for i := range min(ic.Max.Int(c), most) {
		opacity := 1.0
		if i >= full {
			opacity = ic.Empty
		}
		if ic.File.Given() {
			ic.DrawCell(cv, 0, r, opacity)
		} else {
			cv.Oval(r, draw.Fade(ic.Tint.Get(c), opacity))
		}
		r.X, r.Y = r.X+dx*(r.W+ic.Gap), r.Y+dy*(r.H+ic.Gap)
	}
}

// portion is a number as a fraction of its most.
type portion struct {
	Bind engine.Number `help:"The number." need:""`
	Max  engine.Number `help:"What it is when full." default:"1"`
}

func (p *portion) fraction(c *engine.Context) float64 {
	return min(max(0, p.Bind.Get(c)/max(p.Max.Get(c), 1e-9)), 1)
}

type bar struct {
	portion
	W     engine.Number  `help:"Its width." default:"160"`
	H     engine.Number  `help:"Its height." default:"14"`
	Color engine.Colour  `help:"The colour of the part that is filled." default:"limegreen"`
	Back  engine.Colour  `help:"The colour behind it." default:"'#000000a0'"`
	File  engine.Picture `help:"A picture that is uncovered, in place of the colour."`
	heading
	engine.Common
}

func (b *bar) Bounds(c *engine.Context) view.Rect { return engine.Centred(b.W.Get(c), b.H.Get(c)) }

func (b *bar) Draw(cv *engine.Canvas) {
	c := &cv.Context
	r, f, part := b.Bounds(c), b.fraction(c), engine.Whole
	if dx, dy := b.way(); dx != 0 {
		part.X, part.W = (1-f)*max(0, -dx), f
	} else {
		part.Y, part.H = (1-f)*max(0, -dy), f
	}
	cv.Fill(r.Inset(-2), b.Back.Get(c))
	if b.File.Image != nil {
		cv.Image(b.File.Image, part, r.Part(part), draw.White)
	} else {
		cv.Fill(r.Part(part), b.Color.Get(c))
	}
}

type gauge struct {
	portion
	core.Sheet
	engine.Common
}

func (g *gauge) Bounds(c *engine.Context) view.Rect {
	if !g.File.Given() {
		const dial = 64
		return engine.Centred(g.W.Or(c, dial), g.W.Or(c, dial))
	}
	return engine.Centred(g.Cell(c))
}

func (g *gauge) Draw(cv *engine.Canvas) {
	r, f := g.Bounds(&cv.Context), g.fraction(&cv.Context)
	if g.File.Given() {
		g.DrawCell(cv, int(f*float64(g.Columns*g.Rows-1)+0.5), r, 1)
		return
	}
	cv.Arc(0, 0, r.W*0.42, r.W*0.16, 0, 1, draw.Color{A: 160})
	cv.Arc(0, 0, r.W*0.42, r.W*0.12, 0, f, g.Tint.Get(&cv.Context))
}

type ticker struct {
	Text  engine.Text `help:"What it says." need:""`
	W     float64     `help:"The width that it scrolls across." default:"400" range:"1 8192"`
	Speed float64     `help:"How far it moves in a second." default:"90" range:"1 8192"`
	engine.Lettering
	engine.Common
}

func (t *ticker) Bounds(c *engine.Context) view.Rect { return engine.Centred(t.W, t.Size.Get(c)) }

// Draw fades each letter at the ends, since quads cannot be clipped.
func (t *ticker) Draw(cv *engine.Canvas) {
	style, text := t.Style(&cv.Context), t.Text.Get(&cv.Context)
	lap := t.W + cv.TextWidth(style, text)*1.1
	gone := cv.Age(cv.Self) * t.Speed
	x, colour := t.W/2-(gone-float64(int(gone/lap))*lap), style.Color
	style.Align, style.Lower = 0, draw.Color{}
	for i, char := range text {
		letter := text[i:][:min(utf8.RuneLen(char), len(text)-i)]
		width := cv.TextWidth(style, letter)
		style.Color = draw.Fade(colour, min(x+t.W/2, t.W/2-x-width)/style.Size)
		cv.Text(x, 0, style, letter)
		x += width + style.Spacing
	}
}

type console struct {
	Text  engine.Text `help:"Each time that this changes, it is added as a line." need:""`
	Lines int         `help:"How many rows are shown." default:"6" range:"1 100"`
	W     float64     `help:"Longer lines are broken at this width." default:"400" range:"1 8192"`
	engine.Lettering
	engine.Common

	of        *engine.Type
	log, last engine.Slot
}

func (k *console) Setup(c *engine.Compiler) {
	k.of, k.log, k.last = c.Scope.Self, c.Own("log", engine.Starting(engine.Constant(engine.Str("")))), c.Private()
	c.World.Add(consoleReader{k})
}

// consoleReader notes each new line once the tick's rules have run.
type consoleReader struct{ look *console }

func (r consoleReader) Finish(c *engine.Context) {
	k := r.look
	for _, e := range k.of.Entities() {
		if line := k.Text.Get(c.For(e, 0)); line != e.Vars[k.last].Text {
			log := strings.Trim(e.Vars[k.log].Text+"\n"+line, "\n")
			for strings.Count(log, "\n") >= k.Lines {
				_, log, _ = strings.Cut(log, "\n")
			}
			e.Vars[k.log], e.Vars[k.last] = engine.Str(log), engine.Str(line)
		}
	}
}

func (k *console) Bounds(c *engine.Context) view.Rect {
	r := k.Box(c, 0)
	return view.Rect{X: engine.Mul(-k.W, k.Style(c).Align), Y: r.Y, W: k.W, H: r.H * 1.2 * float64(k.Lines)}
}

func (k *console) Draw(cv *engine.Canvas) {
	style, log := k.Style(&cv.Context), cv.Self.Vars[k.log].Text
	hidden := max(0, cv.Wrap(style, log, k.W, nil)-k.Lines)
	cv.Wrap(style, log, k.W, func(row int, line string) {
		if row >= hidden {
			cv.Text(0, float64(row-hidden)*style.Size*1.2, style, line)
		}
	})
}
