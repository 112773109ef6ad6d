package wav

import (
	"bytes"
	"os/exec"
	"testing"
)

func TestFFmpegHearsTheSameSamplesInEachChannel(t *testing.T) {
	right := exec.Command("ffmpeg", "-v", "error", "-i", "-", "-af", "pan=mono|c0=c1", "-ar", "8000", "-f", "s16le", "-")
	right.Stdin = bytes.NewReader(Encode(8000, 2, []int16{1, -2, 3, 0x1234}))
	if got, err := right.Output(); err != nil || string(got) != "\xfe\xff\x34\x12" {
		t.Fatalf("% x (%v)", got, err)
	}
}
