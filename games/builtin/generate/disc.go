package main

import "slices"

const (
	videoWidth   = 960
	videoHeight  = 540
	videoHorizon = 310
	frameRate    = 30

	// Clips last whole bars of the music, so that loops keep the beat.
	beatFrames = 12
	barFrames  = 4 * beatFrames
	waveFrames = 8 * barFrames

	// runOut continues every clip past its end, so that a late branch does not
	// show the next clip.
	runOut = 6
)

// target is something to shoot. Its frames count from the start of its clip.
type target struct {
	appears, fires int
	hits           int
	path           []circle // one hit circle a frame, from appears
}

// clip is a stretch of the disc that the script can branch to.
type clip struct {
	name    string
	frames  int
	music   arrangement
	draw    func(s *studio, frame int)
	targets []target
	first   int // disc frame
}

// disc is every clip, in the order of the video.
type disc []clip

var launchTarget = circle{videoWidth / 2, videoHeight / 2, 96}

// newDisc lays the clips out. The first wave comes second because a menu's
// preview starts a tenth of the way in.
func newDisc() disc {
	d := disc{
		{name: "title", frames: 4 * barFrames, music: cruising, draw: drawTitle},
		wave("wave1", "DOWNTOWN", downtown, []drone{
			{hornet, 30, point{290, 190}}, {hornet, 72, point{680, 170}}, {hornet, 120, point{210, 300}},
			{hornet, 160, point{750, 290}}, {halo, 205, point{380, 130}}, {hornet, 250, point{660, 210}},
			{halo, 288, point{270, 230}},
		}),
		cleared("clear1", downtown),
		wave("wave2", "GLASS CANYON", canyon, []drone{
			{halo, 30, point{700, 200}}, {halo, 56, point{260, 180}}, {hornet, 104, point{600, 120}},
			{halo, 130, point{190, 320}}, {halo, 166, point{780, 310}}, {razor, 210, point{350, 140}},
			{halo, 250, point{690, 170}}, {razor, 288, point{250, 290}},
		}),
		cleared("clear2", canyon),
		wave("wave3", "THE SKYWAY", skyway, []drone{
			{razor, 30, point{230, 210}}, {razor, 50, point{730, 210}}, {halo, 88, point{400, 120}},
			{hornet, 118, point{790, 340}}, {razor, 140, point{170, 330}}, {razor, 172, point{640, 140}},
			{halo, 210, point{300, 170}}, {hornet, 236, point{770, 290}}, {razor, 264, point{190, 330}},
			{razor, 288, point{590, 150}},
		}),
		cleared("clear3", skyway),
		{name: "warning", frames: 2 * barFrames, music: looming, draw: drawWarning},
		{name: "boss", frames: bossFrames, music: fighting, draw: drawBossFight, targets: bossTargets()},
		{name: "victory", frames: 2 * barFrames, music: looming, draw: drawVictory},
		{name: "ending", frames: 3 * barFrames, music: soaring, draw: drawEnding},
		{name: "launch", frames: barFrames, music: idling, draw: drawLaunch, targets: []target{{fires: barFrames, hits: 1, path: slices.Repeat([]circle{launchTarget}, barFrames)}}},
		{name: "crash", frames: barFrames, music: looming, draw: drawCrash},
		{name: "stranded", frames: barFrames, music: idling, draw: drawStranded},
	}
	for i := range d[1:] {
		d[i+1].first = d[i].end()
	}
	return d
}

// end is the disc frame after the clip and its run-out.
func (c clip) end() int { return c.first + c.frames + runOut }

func (d disc) frames() int { return d[len(d)-1].end() }

// draw paints one disc frame.
func (d disc) draw(s *studio, frame int) {
	for _, c := range d {
		if frame < c.end() {
			c.draw(s, frame-c.first)
			return
		}
	}
}
