package shell

import (
	"slices"
	"strconv"
	"strings"

	"upright/appliance/bus"
	"upright/games/described/engine"
	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/view"
)

var (
	night = draw.Color{R: 7, G: 6, B: 26, A: 255}
	dusk  = draw.Color{R: 40, G: 26, B: 96, A: 255}
	mist  = draw.Color{R: 190, G: 188, B: 226, A: 255}
	gold  = draw.Color{R: 255, G: 197, B: 61, A: 255}
)

// lettering gives centred capitals, sized in hundredths of the picture.
func lettering(cv *engine.Canvas, size float64, c draw.Color) engine.Style {
	size *= min(cv.Height, cv.Width*0.75) / 100
	return engine.Style{Font: engine.Headline, Size: size, Align: 0.5, Color: c, Spacing: size / 18, Shadow: true}
}

// drawFitted shrinks text to a width, in steps, so that few sets of letters are made.
func drawFitted(cv *engine.Canvas, x, y, width float64, style engine.Style, text string) {
	for style.Size > 8 && cv.TextWidth(style, text) > width {
		style.Size, style.Spacing = style.Size*0.85, style.Spacing*0.85
	}
	cv.Text(x, y, style, text)
}

func drawPanel(cv *engine.Canvas, r view.Rect, edge draw.Color) {
	cv.Gradient(r, draw.Fade(night, 0.78), draw.Fade(night, 0.92))
	cv.Outline(r, cv.Height/300, draw.Fade(edge, 0.7))
}

func drawRow(cv *engine.Canvas, r view.Rect, y float64, style engine.Style, left, right string) {
	style.Align = 0
	cv.Text(r.X, y, style, left)
	style.Align = 1
	cv.Text(r.X+r.W, y, style, right)
}

// backdrop is what lies behind a screen's room.
type backdrop struct{ shell *Shell }

func (backdrop) Depth() int { return engine.DepthBackdrop }

func (b backdrop) Draw(cv *engine.Canvas) {
	switch screen := b.shell.screen; {
	case screen == nil || cv.InView != nil:
	case screen.Picture.Given():
		cv.Image(screen.Picture.Get(&cv.Context).Image, engine.Whole, cv.Screen(), draw.White)
	case cv.Disc.Blank:
		cv.Gradient(cv.Screen(), night, dusk)
		cv.Light(view.Rect{Y: cv.Height * 0.55, W: cv.Width, H: cv.Height * 0.9}, draw.Fade(b.shell.Color.Get(&cv.Context), 0.3))
	}
}

// Depth implements engine.Drawer.
func (*Shell) Depth() int { return engine.DepthScreen }

// Draw implements engine.Drawer.
func (s *Shell) Draw(cv *engine.Canvas) {
	switch s.state {
	case title:
		s.drawHeading(cv, 38, 22, s.Title.Text.Get(&cv.Context))
		s.drawInvitation(cv, 0.5, 0.82, 8, 1)
	case attract:
		s.drawAttract(cv)
	case play:
		s.drawWaiting(cv)
	case paused:
		cv.Fill(cv.Screen(), draw.Fade(night, 0.6))
		s.drawHeading(cv, 50, 16, s.labels.paused.Get(&cv.Context))
	case ready:
		s.drawReady(cv)
	case continuing:
		s.drawContinue(cv)
	case asking, pickingSlot, onMap:
		s.drawChoice(cv)
	case naming:
		s.drawNameEntry(cv)
	case rankings:
		s.drawBoard(cv, s.entry.board)
	default:
		s.drawHeading(cv, 30, 16, s.screen.Text.Get(&cv.Context))
	}
	if s.demo.running() {
		cv.Plate(cv.Width/2, cv.Height*0.72, lettering(cv, 6, mist), s.labels.demo.Get(&cv.Context))
		s.drawInvitation(cv, 0.5, 0.82, 8, 1)
	}
}

// drawHeading lays a dark band behind its text, which opens as the screen begins.
func (s *Shell) drawHeading(cv *engine.Canvas, down, size float64, text string) {
	if text == "" {
		return
	}
	style, y := lettering(cv, size, draw.White), cv.Height*down/100
	style.Lower = s.Color.Get(&cv.Context)
	half := style.Size * 0.85 * min(1, float64(s.ticks+2)/8)
	cv.Gradient(view.Rect{Y: y - half, W: cv.Width, H: half}, draw.Fade(night, 0.1), draw.Fade(night, 0.7))
	cv.Gradient(view.Rect{Y: y, W: cv.Width, H: half}, draw.Fade(night, 0.7), draw.Fade(night, 0.1))
	drawFitted(cv, cv.Width/2, y, cv.Width*0.9, style, text)
}

func (s *Shell) drawInvitation(cv *engine.Canvas, across, down, size float64, p input.Player) {
	c := &cv.Context
	label := &s.labels.insertCoin
	if _, again := s.mayEnter(c, p); s.canBuy(c, p, again && !c.Demo) {
		label = &s.labels.pressStart
	}
	if s.ticks%60 < 42 {
		cv.Text(cv.Width*across, cv.Height*down, lettering(cv, size, draw.White), label.Get(c))
	}
}

func (s *Shell) drawAttract(cv *engine.Canvas) {
	if b := s.Attract[s.step].Board.To; b != nil {
		s.drawBoard(cv, b.board)
	} else {
		s.drawHeading(cv, 30, 12, s.screen.Text.Get(&cv.Context))
	}
	s.drawInvitation(cv, 0.5, 0.93, 6, 1)
}

// drawWaiting invites those who could join, each on their own side.
func (s *Shell) drawWaiting(cv *engine.Canvas) {
	for p := range seats(&cv.Context) {
		if may, _ := s.mayEnter(&cv.Context, p); may && !cv.Demo {
			across := 0.12 + 0.76*float64(p-1)/float64(max(1, cv.Players-1))
			cv.Text(cv.Width*across, cv.Height*0.05, lettering(cv, 5, cv.Colour(p)), s.labels.player.Get(cv.For(nil, p)))
			s.drawInvitation(cv, across, 0.105, 5, p)
		}
	}
}

func (s *Shell) drawReady(cv *engine.Canvas) {
	c := &cv.Context
	s.drawHeading(cv, 44, 15, s.Ready.Text.Get(c))
	drawFitted(cv, cv.Width/2, cv.Height*0.59, cv.Width*0.9, lettering(cv, 8, draw.White), s.Level(c).Title.Get(c))
	if s.Turns {
		cv.Text(cv.Width/2, cv.Height*0.29, lettering(cv, 9, cv.Colour(c.Turn)), s.labels.player.Get(c))
	}
}

func (s *Shell) drawContinue(cv *engine.Canvas) {
	c := &cv.Context
	s.drawHeading(cv, 24, 15, s.Continue.Text.Get(c))
	radius, x, y := lettering(cv, 15, mist).Size, cv.Width/2, cv.Height*0.55
	cv.Oval(view.Around(x, y, radius*1.15), draw.Fade(night, 0.8))
	cv.Arc(x, y, radius, radius/9, float64(s.ticks)/float64(max(1, s.limit)), 1, s.Color.Get(c))
	cv.Text(x, y, lettering(cv, 22, draw.White), strconv.Itoa(max(0, s.countdown()-1)))
	s.drawInvitation(cv, 0.5, 0.84, 8, c.Turn)
}

func (s *Shell) drawBoard(cv *engine.Canvas, b *board) {
	c := &cv.Context
	s.drawHeading(cv, 11, 11, b.Title.Get(c))
	pitch := cv.Height * min(0.085, 0.62/float64(max(1, len(b.lines))))
	r := view.Rect{X: cv.Width * 0.25, Y: cv.Height * 0.21, W: cv.Width * 0.5, H: pitch * (float64(len(b.lines)) + 0.5)}
	drawPanel(cv, r, s.Color.Get(c))
	for i, line := range b.lines[:min(len(b.lines), s.ticks/4)] {
		style, y := lettering(cv, 7, draw.White), r.Y+pitch*(float64(i)+0.75)
		fresh := s.state == rankings && slices.ContainsFunc(b.fresh, func(f bus.Score) bool { return f.Name == line.Name && f.Value == line.Value })
		if fresh && s.ticks%30 < 20 || !fresh && i == 0 {
			style.Color = s.Color.Get(c)
		}
		cv.Text(r.X+r.W*0.09, y, lettering(cv, 7, mist), strconv.Itoa(i+1))
		drawRow(cv, r.Part(view.Rect{X: 0.2, W: 0.73}), y, style, line.Name, strconv.FormatInt(line.Value, 10))
	}
}

func (s *Shell) drawChoice(cv *engine.Canvas) {
	if s.picker.options == nil {
		return
	}
	heading := s.screen.Text.Get(&cv.Context)
	if s.state == asking {
		heading = strings.ToUpper(s.Ask[s.asked].To.Label)
	}
	s.drawHeading(cv, 13, 11, heading)
	s.drawOptions(cv)
	for i := 0; s.state == onMap && i < len(s.chart.Nodes); i++ {
		if n, marker := &s.chart.Nodes[i], s.chart.Marker; s.beaten(n.Level.To.number) && marker.Image != nil {
			cv.Image(marker.Image, engine.Whole, view.Rect{X: n.X - marker.Width/2, Y: n.Y - marker.Height/2, W: marker.Width, H: marker.Height}, draw.White)
		} else if s.beaten(n.Level.To.number) {
			x, y, k, green := n.X+n.W/2, n.Y-n.H/2, cv.Height/40, draw.Color{R: 77, G: 255, B: 136, A: 255}
			cv.Oval(view.Around(x, y, k*1.4), green)
			cv.Line(draw.Point{X: x - k*0.7, Y: y}, draw.Point{X: x - k*0.1, Y: y + k*0.6}, k/3, night)
			cv.Line(draw.Point{X: x - k*0.3, Y: y + k*0.6}, draw.Point{X: x + k*0.7, Y: y - k*0.5}, k/3, night)
		}
	}
	s.drawClockAndSights(cv)
}

func (s *Shell) drawOptions(cv *engine.Canvas) {
	accent, plain := s.Color.Get(&cv.Context), s.state == onMap && s.chart.Plain
	for i, o := range s.picker.options {
		style := lettering(cv, 7, draw.White)
		switch lit := i == s.picker.cursor; {
		case plain && lit:
			cv.Outline(o.Rect, cv.Height/120, accent)
			continue
		case plain:
			continue
		case lit && !o.closed:
			cv.Light(o.Inset(-o.H/2), draw.Fade(accent, 0.6))
			cv.Fill(o.Rect, accent)
			style.Color, style.Shadow = night, false
		case o.closed && !lit:
			drawPanel(cv, o.Rect, dusk)
			style.Color = draw.Fade(mist, 0.5)
		default:
			drawPanel(cv, o.Rect, mist)
		}
		drawFitted(cv, o.X+o.W/2, o.Y+o.H/2, o.W*0.88, style, o.label)
	}
}

func (s *Shell) drawClockAndSights(cv *engine.Canvas) {
	cv.Text(cv.Width*0.93, cv.Height*0.13, lettering(cv, 9, mist), strconv.Itoa(s.countdown()))
	for p := range seats(&cv.Context) {
		if seat := cv.SeatOf(p); seat.Aimed && s.picker.listens(&cv.Context, p) {
			cv.Crosshair(seat.X, seat.Y, cv.Height/36, cv.Colour(p))
		}
	}
}

func (s *Shell) drawNameEntry(cv *engine.Canvas) {
	e, n := &s.entry, &s.NameEntry
	s.drawHeading(cv, 10, 10, n.Text.Get(&cv.Context))
	style, y := lettering(cv, 14, draw.White), cv.Height*0.28
	if s.picker.options == nil && n.Track.To == nil {
		y = cv.Height / 2
	}
	pitch := style.Size * 0.8
	for i := range n.Length {
		x := cv.Width/2 + (float64(i)-float64(n.Length-1)/2)*pitch
		drawPanel(cv, view.Rect{X: x - pitch*0.45, Y: y - style.Size*0.55, W: pitch * 0.9, H: style.Size * 1.1}, cv.Colour(e.player))
		if i < len(e.name) {
			cv.Text(x, y, style, e.name[i])
		} else if i == len(e.name) && s.picker.options == nil && s.ticks%30 < 22 {
			cv.Text(x, y, lettering(cv, 14, cv.Colour(e.player)), n.letters[e.wheel])
		}
	}
	cv.Plate(cv.Width*0.2, y, lettering(cv, 8, cv.Colour(e.player)), s.labels.player.Get(cv.For(nil, e.player)))
	cv.Plate(cv.Width*0.8, y, lettering(cv, 8, draw.White), strconv.FormatInt(e.board.line(e.player, "").Value, 10))
	s.drawOptions(cv)
	s.drawClockAndSights(cv)
}
