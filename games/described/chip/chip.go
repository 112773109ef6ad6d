// Package chip synthesises the square waves and noise of an old sound chip.
package chip

import (
	"math"
	"strings"

	"upright/runtime/wav"
)

// Rate is samples a second.
const Rate = 22050

// Wave is a voice's timbre.
type Wave int

// The waves.
const (
	Square Wave = iota
	Pulse
	Triangle
	Noise
)

// Voice is one line of notes, such as "c4 e4 g#4 - .", where a dash holds a note and a dot rests.
type Voice struct {
	Wave   Wave
	Volume float64
	Notes  string
}

// WAV plays voices together, at so many seconds a step. Shorter voices repeat until the longest ends.
func WAV(seconds float64, voices ...Voice) []byte {
	steps, length := 0, int(seconds*Rate)
	for _, v := range voices {
		steps = max(steps, len(strings.Fields(v.Notes)))
	}
	mix := make([]float64, steps*length)
	for _, v := range voices {
		notes := strings.Fields(v.Notes)
		for step := range steps {
			held := 1
			for step+held < steps && notes[(step+held)%len(notes)] == "-" {
				held++
			}
			v.play(mix[step*length:][:held*length], hertz(notes[step%len(notes)]))
		}
	}
	samples := make([]int16, len(mix))
	for i, sample := range mix {
		samples[i] = int16(min(max(sample, -1), 1) * math.MaxInt16)
	}
	return wav.Encode(Rate, 1, samples)
}

// hertz is 0 for what is not a note.
func hertz(note string) float64 {
	semitone := strings.IndexByte("c d ef g a b", note[0])
	if semitone < 0 {
		return 0
	}
	return 440 * math.Exp2(float64(semitone+strings.Count(note, "#")+12*int(note[len(note)-1]-'0')-57)/12)
}

func (v Voice) play(out []float64, hertz float64) {
	const edge = Rate / 400 // keeps a note from clicking
	for i := 0; hertz > 0 && i < len(out); i++ {
		turns, phase := math.Modf(float64(i) * hertz / Rate)
		level, spent := 0.0, float64(i)/float64(len(out))
		switch v.Wave {
		case Square:
			level = math.Copysign(1, 0.5-phase)
		case Pulse:
			level = math.Copysign(1, 0.25-phase) + 0.5
		case Triangle:
			level = math.Abs(4*phase-2) - 1
		case Noise:
			hash := uint32(turns+1) * 2654435761
			level = (float64((hash^hash>>15)*2246822519>>31)*2 - 1) * (1 - spent)
		}
		out[i] += level * v.Volume * (1 - 0.7*spent) * min(1, float64(min(i, len(out)-1-i))/edge)
	}
}
