package main

// chord is a bass note and the size of its third, in semitones.
type chord struct{ root, third int }

// arrangement says what plays under a clip: a chord a bar, repeated, and a
// pattern of sixteenth notes for each part.
type arrangement struct {
	chords                 []chord
	kick, snare, hat, bass string // x plays
	arpeggio, lead         string // a digit picks a note of the chord
}

var (
	nightChords = []chord{{33, 3}, {29, 4}, {36, 4}, {31, 4}}
	dreadChords = []chord{{28, 3}, {29, 4}}

	idling   = arrangement{chords: nightChords, hat: "..x...x...x...x.", bass: "x.x.x.x.x.x.x.x."}
	looming  = arrangement{chords: dreadChords, kick: "x..x....x..x....", bass: "x..x....x..x...."}
	cruising = arrangement{nightChords, "x.......x.x.....", "....x.......x...", "..x...x...x...x.", "x.x.x.x.x.x.x.x.", "0.1.2.3.4.3.2.1.", ""}
	racing   = arrangement{nightChords, "x...x...x...x...", "....x.......x...", "..x...x...x...xx", "x.xxx.xxx.xxx.xx", "0123012301230124", "3..2..3...4.2..."}
	fighting = arrangement{dreadChords, "x...x...x...x.x.", "....x.......x..x", "xxx.xxx.xxx.xxx.", "xxxxxxxxxxxxxxxx", "0303130323031303", "3.....3.2...1..."}
	soaring  = arrangement{[]chord{{36, 4}, {31, 4}, {29, 4}, {36, 4}}, "x...x...x...x...", "....x.......x...", "..x...x...x...x.", "x.x.x.x.x.x.x.x.", "0123451234523454", "0..1..2.3...4..."}
)

// note climbs the chord from its root.
func (c chord) note(degree int) int {
	return c.root + [...]int{0, c.third, 7}[degree%3] + 12*(degree/3)
}

// play implements tune.
func (a arrangement) play(s sound, start float64, bar int) {
	c := a.chords[bar%len(a.chords)]
	each := func(pattern string, strike func(at float64, degree int)) { steps(pattern, start, strike) }
	for degree := range 3 {
		s.add(start, barSeconds, 0.09, lowPass(saws(c.note(degree)+24), falling(300, 1800, 2)))
	}
	each(a.kick, func(at float64, _ int) { s.add(at, 0.25, 0.55, decaying(sweep(falling(170, 46, 32), 1.5), 13)) })
	each(a.snare, func(at float64, _ int) { s.add(at, 0.22, 0.35, decaying(lowPass(hiss, falling(6000, 2500, 10)), 13)) })
	each(a.hat, func(at float64, _ int) { s.add(at, 0.05, 0.07, decaying(hiss, 60)) })
	each(a.bass, func(at float64, _ int) { s.add(at, stepSeconds, 0.4, lowPass(saws(c.root+12), falling(2200, 260, 26))) })
	each(a.arpeggio, func(at float64, degree int) {
		s.add(at, 0.2, 0.13, pluck(c.note(degree)+36))
		s.add(at+3*stepSeconds, 0.2, 0.05, pluck(c.note(degree)+36))
	})
	each(a.lead, func(at float64, degree int) {
		s.add(at, 3*stepSeconds, 0.16, lowPass(saws(c.note(degree)+36), falling(4000, 2000, 5)))
	})
}

// neonEffects synthesises the game's sounds, by file name.
func neonEffects() map[string]sound {
	rumble := func(seconds, rate float64) sound {
		return silence(seconds).
			add(0, seconds, 1.6, decaying(lowPass(hiss, falling(5000, 250, rate*1.5)), rate)).
			add(0, seconds, 0.7, decaying(sweep(falling(140, 36, 10), 2), rate))
	}
	jingle := func(notes ...int) sound {
		s := silence(0.07*float64(len(notes)) + 0.15)
		for i, note := range notes {
			s.add(0.07*float64(i), 0.22, 0.7, pluck(note))
		}
		return s
	}
	click := decaying(hiss, 90)
	return map[string]sound{
		"shot.wav":   silence(0.18).add(0, 0.18, 0.6, decaying(sweep(falling(2400, 160, 24), 3), 16)).add(0, 0.05, 0.5, click),
		"empty.wav":  silence(0.05).add(0, 0.05, 0.5, click),
		"reload.wav": silence(0.2).add(0, 0.05, 0.6, click).add(0.03, 0.12, 0.3, sweep(falling(300, 1500, 14), 2)).add(0.15, 0.05, 0.8, click),
		"blast.wav":  rumble(0.55, 7),
		"hurt.wav":   rumble(0.6, 5).add(0, 0.5, 0.5, decaying(sweep(falling(700, 60, 6), 6), 4)),
		"tally.wav":  jingle(88),
		"bonus.wav":  jingle(76, 83, 88, 95),
		"ping.wav":   silence(0.12).add(0, 0.12, 0.4, decaying(sweep(falling(3200, 2400, 20), 1), 30)),
		"start.wav":  jingle(69, 72, 76, 81),
	}
}
