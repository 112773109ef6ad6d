package main

import (
	"fmt"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"

	"upright/runtime/fonts"
)

const (
	runSpeed = 9.0 // pixels a frame
	runnerX  = 270
	// runUp comes before a scene's first stunt.
	runUp       = 24
	deathFrames = 44
)

// journey is one scene of Last Lantern.
type journey struct {
	name   string
	land   *land
	music  melody
	stunts []*stunt
}

var journeys = []journey{
	{"setOut", bambooRoad, calm, []*stunt{stroll, leap, slide, leap}},
	{"grove", bambooRoad, hurried, []*stunt{wolf, leap, slide, wolf, signpost}},
	{"ridge", highRidge, hurried, []*stunt{leap, vault, wolf, glide}},
	{"marsh", reedMarsh, hurried, []*stunt{slide, stones, bats, leap}},
	{"gatehouse", oldTemple, hurried, []*stunt{winch, wolf, gate, shrine}},
	{"cloister", oldTemple, urgent, []*stunt{blades, bats, slide, bells}},
	{"rooftops", oldTemple, urgent, []*stunt{vault, wolf, stones}},
	{"ascent", stormPeak, urgent, []*stunt{leap, wolf, glide, slide}},
	{"serpent", stormPeak, urgent, []*stunt{bats, vault, wolf, leap, beacon}},
}

// start is the frame of the scene at which a stunt begins.
func (j journey) start(n int) int {
	frame := runUp
	for _, s := range j.stunts[:n] {
		frame += s.frames
	}
	return frame
}

// pace is her speed at a frame, as a fraction of a run.
func (j journey) pace(frame float64) float64 {
	pace := 1.0
	for n, s := range j.stunts {
		if t := frame - float64(j.start(n)); s.halt != (span{}) {
			pace *= 1 - ramp(s.halt.from-10, s.halt.from, t)*ramp(s.halt.to+8, s.halt.to, t)
		}
	}
	return pace
}

func (j journey) distance(frame float64) (gone float64) {
	for f := range int(frame) {
		gone += runSpeed * j.pace(float64(f))
	}
	return gone
}

// place is where a stunt's obstacle is, along the road.
func (j journey) place(n int) float64 {
	return runnerX + j.distance(float64(j.start(n))+j.stunts[n].mark) + j.stunts[n].ahead
}

// drawSet draws all but the runner. She fails the stunt numbered failed, if there is one.
func (th *theatre) drawSet(j journey, distance, frame float64, failed int) {
	var serpent func()
	if j.name == "serpent" {
		serpent = func() { th.drawSerpent(frame) }
	}
	th.drawBackdrop(j.land, distance+5000*noise(len(j.name), len(j.stunts)), serpent)
	var pits []span
	for n, s := range j.stunts {
		x := j.place(n)
		if s.pit > 0 {
			pits = append(pits, span{x - s.pit/2, x + s.pit/2})
		}
		if s.prop != nil && math.Abs(x-distance-th.w/2) < th.w+200 {
			s.prop(th, point{x - distance, groundY}, frame-float64(j.start(n)), n != failed)
		}
	}
	th.drawRoad(distance, pits)
	th.drawAir(distance, frame)
}

func (j journey) pose(frame float64) pose {
	p := standing.toward(running(j.distance(frame)), j.pace(frame))
	for n, s := range j.stunts {
		if t := frame - float64(j.start(n)); t >= 0 && (t < float64(s.frames) || n == len(j.stunts)-1) {
			p = s.act(p, t)
		}
	}
	return p
}

func (th *theatre) drawJourney(j journey, frame float64) {
	th.drawSet(j, j.distance(frame), frame, -1)
	th.drawRunner(th.shade, point{runnerX, groundY}, 1, j.pose(frame), 0.25+0.75*j.pace(frame), 1, frame)
}

// drawDeath picks a scene up as a stunt's first window shuts. She runs into the pit, or is thrown back.
func (th *theatre) drawDeath(j journey, n int, t float64) {
	s := j.stunts[n]
	from := float64(j.start(n) + s.windows[0].shuts)
	gone, edge := j.distance(from), j.place(n)-s.pit/2-runnerX
	approach := min(max(0, (edge-gone+20)/runSpeed), 12)
	if s.pit == 0 {
		approach = min(approach, 8) * j.pace(from)
	}
	since, run := max(0, t-approach), min(t, approach)*runSpeed
	if s.pit > 0 {
		run = (edge - gone + 20) * clamp(t/max(approach, 1))
	}
	th.drawSet(j, gone+run, from+t, n)
	p := standing.toward(running(gone+run), clamp(approach)).toward(flailing, since/4)
	feet := point{runnerX + 60*ramp(0, 16, since), groundY + 0.6*since*since}
	if p.spin = since / 9; s.pit == 0 {
		p.spin, p.lift = -1.3*ramp(0, 16, since), arc(0, 18, 60, since)-52*ramp(6, 18, since)
		feet = point{runnerX - 150*ramp(-14, 22, since) + 150*ramp(-14, 22, 0), groundY}
	}
	th.drawRunner(th.shade, feet, 1, p, 0.6, ramp(26, 8, since), from+t)
	if since > 0 && s.pit == 0 {
		th.glow(white, ramp(6, 0, since), circle{runnerX + 30, groundY - 100, 170})
	}
	th.wash(hex(0x1a2450), 0.5*ramp(8, 30, since))
}

// drawVigil is the runner at rest, with lanterns rising. It loops every four bars.
func (th *theatre) drawVigil(l *land, t float64, p pose, scale float64) {
	th.drawBackdrop(l, 900, func() {
		for i := range 14 {
			risen := fraction(noise(i, 1) + t/(4*barFrames))
			at := circle{th.w * noise(i, 2), lerp(th.floor(), -30, risen), 3 + 5*noise(i, 3)}
			th.drawLantern(l.far.mix(l.shade, 0.3), circle{at.x + 14*math.Sin(risen*turn+float64(i)), at.y, at.r}, 0.9)
		}
	})
	th.drawRoad(0, nil)
	th.drawRunner(th.shade, point{th.w * 0.22, th.floor()}, scale, p, 0.6, 1, t*turn*16/(4*barFrames)/0.55)
}

// write sets widely spaced capitals about the middle.
func (th *theatre) write(face font.Face, text string, y, spacing float64) {
	th.pen.SetFontFace(face)
	width, _ := th.pen.MeasureString(text)
	for _, pass := range []struct {
		colour rgb
		drop   float64
	}{{th.shade, 3}, {cream, 0}} {
		x := th.w/2 - (width+spacing*float64(len(text)-1))/2
		th.pen.SetColor(pass.colour.alpha(1))
		for _, letter := range text {
			th.pen.DrawString(string(letter), x+pass.drop, y+pass.drop)
			advance, _ := th.pen.MeasureString(string(letter))
			x += advance + spacing
		}
	}
}

func lastLantern() (production, error) {
	parsed, err := opentype.Parse(fonts.Headline)
	if err != nil {
		return production{}, fmt.Errorf("read the title font: %w", err)
	}
	face := func(size float64) font.Face {
		f, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72}) // it only stores its options
		return f
	}
	th, large, small := newTheatre(videoWidth, videoHeight), face(132), face(30)
	scene := func(name string, frames int, music tune, draw func(t float64)) clip {
		return clip{name: name, frames: frames, music: music, draw: func(frame int) { draw(float64(frame)) }}
	}
	clips := []clip{scene("title", 4*barFrames, calm.play, func(t float64) {
		th.drawVigil(bambooRoad, t, raising, 1.15)
		th.write(large, "LAST LANTERN", 124, 14)
		th.write(small, "CARRY THE FLAME TO THE MOUNTAIN", 516, 6)
	})}
	for _, j := range journeys {
		clips = append(clips, scene(j.name, j.start(len(j.stunts)), j.music.play, func(t float64) { th.drawJourney(j, t) }))
	}
	for _, j := range journeys {
		for n, s := range j.stunts {
			if s != stroll && s != signpost && s != shrine {
				clips = append(clips, scene(j.deathName(n), deathFrames, knell, func(t float64) { th.drawDeath(j, n, t) }))
			}
		}
	}
	clips = append(clips,
		scene("vigil", 4*barFrames, calm.play, func(t float64) { th.drawVigil(highRidge, t, standing, 1) }),
		scene("dawn", 4*barFrames, joyful.play, func(t float64) {
			th.drawVigil(firstLight, t, raising, 1)
			drawBeacon(th, point{th.w*0.22 + 160, groundY}, 200+t, true)
		}))
	return production{
		disc: layOut(clips...), canvas: th.canvas, quality: "34", mostBytes: 10_000_000, sounds: lanternEffects(),
		pictures: func() (map[string]*canvas, error) {
			cover, icon := newTheatre(600, 800), newCanvas(40, 48)
			cover.drawVigil(bambooRoad, 20, raising, 1.9)
			cover.write(face(190), "LAST", 190, 22)
			cover.write(face(150), "LANTERN", 325, 14)
			cover.write(small, "A QUICK-TIME ADVENTURE", 760, 6)
			icon.disc(ember, 1, circle{20, 25, 17})
			icon.pen.DrawEllipse(20, 25, 9, 16)
			icon.paint(cream, 1)
			for _, y := range []float64{7, 43} {
				icon.line(bambooRoad.shade, 1, 6, point{10, y}, point{30, y})
			}
			return map[string]*canvas{"cover.png": cover.canvas, "lantern.png": icon}, nil
		},
	}, nil
}

func (j journey) deathName(n int) string { return fmt.Sprintf("%sFail%d", j.name, n+1) }
