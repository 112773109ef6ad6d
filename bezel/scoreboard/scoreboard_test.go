package scoreboard_test

import (
	"testing"

	"upright/bezel"
	"upright/bezel/scoreboard"
)

func TestAGreetingSplitAnywhereCausesOneRewrite(t *testing.T) {
	const heard = "\xff\x00Hello Dirk!\r\n"
	face := scoreboard.Face{Digits: bezel.Dark()}
	for split := range len(heard) {
		var e scoreboard.Encoder
		whole, written := len(e.Show(face)), 0
		for _, part := range []string{heard[:split], heard[split:], "noise"} {
			e.Hear([]byte(part))
			written += len(e.Show(face))
		}
		if whole != 17*3 || written != whole {
			t.Errorf("split at %d: wrote %d bytes of %d", split, written, whole)
		}
	}
}
