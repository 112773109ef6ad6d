// Package wav writes sound as a WAV file.
package wav

import "encoding/binary"

// Encode takes 16-bit samples, with the channels of each moment side by side.
func Encode(rate, channels int, samples []int16) []byte {
	const formatSize, pcm, bits = 16, 1, 16
	le, size := binary.LittleEndian, uint32(2*len(samples))
	file := le.AppendUint32([]byte("RIFF"), 36+size)
	file = le.AppendUint32(append(file, "WAVEfmt "...), formatSize)
	file = le.AppendUint16(le.AppendUint16(file, pcm), uint16(channels))
	file = le.AppendUint32(le.AppendUint32(file, uint32(rate)), uint32(2*channels*rate))
	file = le.AppendUint16(le.AppendUint16(file, uint16(2*channels)), bits)
	file = le.AppendUint32(append(file, "data"...), size)
	for _, sample := range samples {
		file = le.AppendUint16(file, uint16(sample))
	}
	return file
}
