package screen

import (
	"bytes"
	"encoding/binary"
	"math"

	"upright/service/sheet"
)

// Chime gives a speaker test's sound as a WAV file: low on the left, and high on the right.
func Chime(c sheet.Chime) []byte {
	const rate, frames = 44100, 44100 * 3 / 4
	var samples [frames][2]int16
	for i := range samples {
		t := float64(i) / rate
		for side, sounds := range []bool{c.Left, c.Right} {
			if sounds {
				samples[i][side] = int16(20000 * min(1, t*200) * math.Exp(-6*t) * math.Sin(2*math.Pi*440*(1+0.5*float64(side))*t))
			}
		}
	}
	header := struct {
		riff                 [4]byte
		size                 uint32
		waveFmt              [8]byte
		formatSize           uint32
		pcm, channels        uint16
		rate, bytesPerSecond uint32
		frameSize, bits      uint16
		data                 [4]byte
		dataSize             uint32
	}{[4]byte([]byte("RIFF")), 36 + 4*frames, [8]byte([]byte("WAVEfmt ")), 16, 1, 2, rate, 4 * rate, 4, 16, [4]byte([]byte("data")), 4 * frames}
	var file bytes.Buffer
	_ = binary.Write(&file, binary.LittleEndian, header) // fixed sizes, into memory
	_ = binary.Write(&file, binary.LittleEndian, &samples)
	return file.Bytes()
}
