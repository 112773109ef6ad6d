package main

import "upright/runtime/disc/prepare"

const (
	videoWidth  = 960
	videoHeight = 540
	frameRate   = 30

	// Clips that loop last whole bars of the music, so that they keep the beat.
	beatFrames  = 12
	barFrames   = 4 * beatFrames
	barSeconds  = float64(barFrames) / frameRate
	stepSeconds = barSeconds / 16
)

// tune mixes one bar of a clip's music in, at a time in seconds.
type tune func(s sound, start float64, bar int)

// clip is a stretch of the disc that a game can branch to. Its picture and music run on for a few frames past its end.
type clip struct {
	name   string
	frames int
	music  tune
	draw   func(frame int)
	first  int // disc frame
}

// disc is every clip, in the order of the video.
type disc []clip

func layOut(clips ...clip) disc {
	for i := range clips[1:] {
		clips[i+1].first = clips[i].end()
	}
	return clips
}

// end is the disc frame after the clip and its run-out.
func (c clip) end() int { return c.first + c.frames + prepare.RunOut }

func (d disc) frames() int { return d[len(d)-1].end() }

// draw paints one disc frame.
func (d disc) draw(frame int) {
	for _, c := range d {
		if frame < c.end() {
			c.draw(frame - c.first)
			return
		}
	}
}

// soundtrack is the music for the whole disc.
func (d disc) soundtrack() sound {
	var all sound
	for _, c := range d {
		part := silence(float64(c.end()-c.first) / frameRate)
		bars := (c.frames + barFrames - 1) / barFrames
		for bar := range bars + 1 {
			c.music(part, float64(bar)*barSeconds, bar%bars)
		}
		all = append(all, part...)
	}
	return all
}

// steps visits each sixteenth note of a bar's pattern that is not a rest, with its digit.
func steps(pattern string, start float64, strike func(at float64, degree int)) {
	for step, mark := range pattern {
		if mark != '.' {
			strike(start+float64(step)*stepSeconds, int(mark-'0'))
		}
	}
}
