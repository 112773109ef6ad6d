package main

import (
	"math"

	"upright/runtime/wav"
)

const sampleRate = 44100

// sound is mono audio, nominally from -1 to 1.
type sound []float64

// voice gives the level of one note at a time in seconds from its start.
type voice func(t float64) float64

func silence(seconds float64) sound { return make(sound, int(math.Round(seconds*sampleRate))) }

// add mixes a note in, with short fades that keep it from clicking.
func (s sound) add(start, seconds, gain float64, v voice) sound {
	first := int(start * sampleRate)
	for i := range min(int(seconds*sampleRate), len(s)-first) {
		t := float64(i) / sampleRate
		s[first+i] += v(t) * gain * clamp(t/0.002) * clamp((seconds-t)/0.015)
	}
	return s
}

// pitch is the frequency of a MIDI note.
func pitch(note int) float64 { return 440 * math.Exp2(float64(note-69)/12) }

// lowPass takes the edge off a voice, with a cutoff in hertz that moves in time.
func lowPass(v, cutoff voice) voice {
	var first, second float64
	return func(t float64) float64 {
		k := clamp(turn * cutoff(t) / sampleRate)
		first += k * (v(t) - first)
		second += k * (first - second)
		return second
	}
}

// falling moves from one value towards another, at a rate per second.
func falling(from, to, rate float64) voice {
	return func(t float64) float64 { return lerp(to, from, math.Exp(-t*rate)) }
}

func decaying(v voice, rate float64) voice {
	return func(t float64) float64 { return v(t) * math.Exp(-t*rate) }
}

// saws is two slightly detuned sawtooth waves.
func saws(note int) voice {
	hertz := pitch(note)
	return func(t float64) float64 { return fraction(t*hertz*1.003) + fraction(t*hertz*0.997+0.3) - 1 }
}

// sweep is a sine wave whose frequency moves; drive squares it off.
func sweep(hertz voice, drive float64) voice {
	var phase float64
	return func(t float64) float64 {
		phase += hertz(t) / sampleRate
		return math.Tanh(drive * math.Sin(turn*phase))
	}
}

func hiss(t float64) float64 { return 2*noise(int(t*sampleRate+0.5)) - 1 }

func pluck(note int) voice { return decaying(lowPass(saws(note), falling(6000, 900, 14)), 7) }

// wav encodes the sound as 16-bit PCM, softly limited.
func (s sound) wav() []byte {
	samples := make([]int16, len(s))
	for i, sample := range s {
		samples[i] = int16(math.Tanh(sample) * 31000)
	}
	return wav.Encode(sampleRate, 1, samples)
}
