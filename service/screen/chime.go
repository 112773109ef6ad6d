package screen

import (
	"math"

	"upright/runtime/wav"
	"upright/service/sheet"
)

// Chime gives a speaker test's sound as a WAV file: low on the left, and high on the right.
func Chime(c sheet.Chime) []byte {
	const rate, frames = 44100, 44100 * 3 / 4
	samples := make([]int16, 2*frames)
	for i := range frames {
		t := float64(i) / rate
		for side, sounds := range []bool{c.Left, c.Right} {
			if sounds {
				samples[2*i+side] = int16(20000 * min(1, t*200) * math.Exp(-6*t) * math.Sin(2*math.Pi*440*(1+0.5*float64(side))*t))
			}
		}
	}
	return wav.Encode(rate, 2, samples)
}
