package widgets

import (
	"math"
	"strings"

	"upright/games/described/engine"
	"upright/runtime/draw"
	"upright/runtime/view"
)

type prompt struct {
	Judge    engine.Any                     `help:"The judge's name. Nothing is drawn while it is empty." default:"judge"`
	Input    engine.Any                     `help:"The switches wanted, with spaces between them." default:"promptInput"`
	Fill     engine.Number                  `help:"How much of the move is done, from 0 to 1." default:"promptFill"`
	Left     engine.Number                  `help:"How much of its time is left, from 0 to 1." default:"promptLeft"`
	Labels   engine.Any                     `help:"A label for each switch, with | between them." default:"promptLabels"`
	Caption  engine.Any                     `help:"A word to go underneath." default:"promptCaption"`
	R        float64                        `help:"The radius of one switch." default:"40" range:"1 4096"`
	Color    engine.Colour                  `help:"The colour of a direction." default:"gold"`
	Button   engine.Colour                  `help:"The colour of a button." default:"tomato"`
	Hidden   engine.Flag                    `help:"Shows a question mark in place of each switch."`
	Pictures engine.Table[[]engine.Picture] `help:"Your own pictures, by judge.switch, switch or judge. Several make an animation."`
	Slide    float64                        `help:"How far a direction travels as its time runs out." default:"10"`
	engine.Common
}

func (p *prompt) Bounds(*engine.Context) view.Rect { return engine.Centred(p.R+p.R, p.R+p.R) }

var (
	shade = draw.Color{R: 10, G: 8, B: 24, A: 215}
	// arrow points up.
	arrow = engine.Stencil(128, drawArrow)
)

func drawArrow(x, y float64) float64 {
	head := min((y+0.9)*0.7-math.Abs(x)*0.72, 0.05-y)
	shaft := min(0.34-math.Abs(x), 0.85-y, y+0.2)
	return max(head, shaft)*40 + 0.5
}

func (p *prompt) Draw(cv *engine.Canvas) {
	c := &cv.Context
	judge, inputs, labels := p.Judge.Get(c).Text, p.Input.Get(c).Text, p.Labels.Get(c).Text
	if judge == "" || inputs == "" {
		return
	}
	pitch := p.R * 2.5
	if labels != "" {
		pitch = p.R * 5.5
	}
	x := -pitch * float64(strings.Count(inputs, " ")) / 2
	style := engine.Style{Font: engine.Headline, Size: p.R * 0.85, Align: 0.5, Color: draw.White, Spacing: p.R / 20, Shadow: true}
	for name := range strings.SplitSeq(inputs, " ") {
		var label string
		label, labels, _ = strings.Cut(labels, "|")
		cv.Moved(x, 0, 0, 1, func() { p.drawSwitch(cv, judge, name) })
		cv.Plate(x, -p.R*1.8, style, label)
		x += pitch
	}
	cv.Plate(0, p.R*1.85, style, p.Caption.Get(c).Text)
}

func (p *prompt) picturesFor(judge, name string) []engine.Picture {
	var found []engine.Picture
	best := 0
	for _, entry := range p.Pictures {
		first, second, _ := strings.Cut(entry.Key.Text, ".")
		rank := 0
		switch {
		case first == judge && second == name:
			rank = 3
		case entry.Key.Text == name:
			rank = 2
		case entry.Key.Text == judge:
			rank = 1
		}
		if rank > best {
			found, best = entry.Value, rank
		}
	}
	return found
}

func (p *prompt) drawSwitch(cv *engine.Canvas, judge, name string) {
	c := &cv.Context
	left, hidden := min(max(0, p.Left.Get(c)), 1), p.Hidden.Get(c)
	if own := p.picturesFor(judge, name); len(own) > 0 && !hidden {
		const ticksAPicture = 8
		picture := own[cv.Self.Ticks/ticksAPicture%len(own)]
		cv.Image(picture.Image, engine.Whole, engine.Centred(2*p.R*picture.Width/picture.Height, 2*p.R), draw.White)
		return
	}
	turns, colour := directionOf(name), p.Color.Get(c)
	if turns < 0 && !hidden {
		colour = p.Button.Get(c)
	}
	cv.Light(view.Around(0, 0, p.R*2), draw.Fade(colour, 0.8))
	cv.Oval(view.Around(0, 0, p.R*1.08), shade)
	cv.Arc(0, 0, p.R, p.R*0.09, 1-left, 1, draw.White)
	cv.Arc(0, 0, p.R*1.2, p.R*0.18, 0, min(1, p.Fill.Get(c)), draw.Color{R: 90, G: 255, B: 140, A: 255})
	letter := engine.Style{Font: engine.Headline, Size: p.R * 1.3, Align: 0.5, Color: draw.White}
	switch {
	case hidden:
		cv.Text(0, 0, letter, "?")
	case turns >= 0:
		cv.Moved(0, 0, 90*float64(turns), 1, func() {
			cv.Image(arrow(), engine.Whole, view.Around(0, (left-0.5)*p.Slide, p.R*0.72), colour)
		})
	default:
		cv.Oval(view.Around(0, 0, p.R*0.76), colour)
		if name = strings.TrimPrefix(name, "button"); len(name) > 1 {
			letter.Size, name = p.R*0.5, strings.ToUpper(name)
		}
		cv.Text(0, 0, letter, name)
	}
}

// directionOf gives quarter turns clockwise from up, or -1 for a button.
func directionOf(name string) int {
	for turns, direction := range [...]string{"up", "right", "down", "left"} {
		if name == direction {
			return turns
		}
	}
	return -1
}
