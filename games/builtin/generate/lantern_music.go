package main

import "math"

// melody is drums and strings in a five-note scale, with a pattern of sixteenth notes for each bar.
type melody struct {
	root          int
	drum, rim     string
	strings, pipe []string
}

var (
	calm    = melody{57, "x...............", "", []string{"0...2...3...5...", "4...3...2.......", "0...2...3...6...", "5...3.2.0......."}, []string{"5...............", "........4.......", "6...............", "5..............."}}
	hurried = melody{57, "x..x..x.x.......", "....x.......x.x.", []string{"0.2.3.2.5.3.2.3.", "0.2.3.2.4.3.2.1.", "1.3.4.3.6.4.3.4.", "0.2.3.5.3.2.0..."}, []string{"5.......7.......", "6.....5.4.......", "6.......8.......", "7.....6.5......."}}
	urgent  = melody{52, "x.xx..x.x.x...xx", "..x.x..x..x.x...", []string{"0020302050302030", "0020302040302010", "1131413161413141", "5453432320201000"}, []string{"7...8...7...5...", "6.......5.......", "8...9...8...6...", "7..............."}}
	joyful  = melody{60, "x.......x.......", "....x.......x...", []string{"1234567654323456", "2345678765434567"}, []string{"6.......7...8...", "9..............."}}
)

func pentatonic(root, degree int) int {
	return root + [...]int{0, 3, 5, 7, 10}[degree%5] + 12*(degree/5)
}

// zither is a plucked string whose overtones die first.
func zither(note int) voice {
	hertz := pitch(note)
	return func(t float64) (level float64) {
		for n := 1.0; n <= 4; n++ {
			level += math.Sin(turn*hertz*n*t) * math.Exp(-t*(3+3*n)) / n
		}
		return level
	}
}

func flute(note int) voice {
	hertz := pitch(note)
	return func(t float64) float64 {
		return (math.Sin(turn*hertz*t+0.5*t*math.Sin(turn*5*t)) + 0.05*hiss(t)) * clamp(t/0.08) * math.Exp(-t*1.6)
	}
}

func bell(note int) voice {
	hertz := pitch(note)
	return func(t float64) float64 {
		return math.Sin(turn*hertz*t+1.5*math.Exp(-t*4)*math.Sin(turn*hertz*1.41*t)) * math.Exp(-t*3)
	}
}

func taiko() voice { return decaying(sweep(falling(130, 52, 22), 1.6), 8) }

// play implements tune.
func (m melody) play(s sound, start float64, bar int) {
	s.add(start, barSeconds, 0.2, flute(m.root-12))
	steps(m.drum, start, func(at float64, _ int) { s.add(at, 0.4, 0.5, taiko()) })
	steps(m.rim, start, func(at float64, _ int) { s.add(at, 0.06, 0.18, decaying(sweep(falling(1500, 900, 60), 1), 60)) })
	steps(m.strings[bar%len(m.strings)], start, func(at float64, degree int) { s.add(at, 0.6, 0.2, zither(pentatonic(m.root, degree))) })
	steps(m.pipe[bar%len(m.pipe)], start, func(at float64, degree int) { s.add(at, 0.9, 0.14, flute(pentatonic(m.root+12, degree-3))) })
}

// knell is the tune of a death.
func knell(s sound, start float64, _ int) {
	if start == 0 {
		s.add(0.25, 0.5, 0.8, taiko()).add(0.3, 1.3, 0.4, bell(45))
	}
}

func lanternEffects() map[string]sound {
	chime := func(notes ...int) sound {
		s := silence(0.08*float64(len(notes)) + 0.4)
		for i, note := range notes {
			s.add(0.08*float64(i), 0.45, 0.4, bell(note))
		}
		return s
	}
	return map[string]sound{
		"cue.wav":   silence(0.08).add(0, 0.08, 0.5, decaying(sweep(falling(1900, 1300, 50), 1), 50)),
		"right.wav": chime(81, 88),
		"wrong.wav": silence(0.35).add(0, 0.35, 0.8, taiko()).add(0, 0.3, 0.3, zither(46)),
		"gift.wav":  chime(76, 81, 84, 88, 93),
	}
}
