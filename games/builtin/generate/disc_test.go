package main

import (
	"bytes"
	"os"
	"testing"
)

func TestCommittedTracksMatchTheGenerator(t *testing.T) {
	committed, err := os.ReadFile("../media/neon-run/tracks.singe")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(committed, newDisc().tracks()) {
		t.Error("tracks.singe is stale: run go run ./games/builtin/generate")
	}
}

func TestEveryTargetIsInReachForASecondBeforeItFires(t *testing.T) {
	const scoreStripTop = 0.91 * videoHeight
	for _, c := range newDisc() {
		for i, target := range c.targets {
			if target.fires > c.frames {
				t.Errorf("%s: target %d fires after the clip ends", c.name, i)
			}
			age := target.fires - target.appears
			for _, at := range target.path[age-frameRate : age] {
				if at.r < 30 || at.x < at.r || at.x+at.r > videoWidth || at.y < at.r || at.y+at.r > scoreStripTop {
					t.Errorf("%s: target %d is too small or partly hidden at %+v", c.name, i, at)
				}
			}
		}
	}
}

func TestSoundtrackLastsAsLongAsTheVideo(t *testing.T) {
	d := newDisc()
	if got, want := len(d.soundtrack()), d.frames()*sampleRate/frameRate; got != want {
		t.Errorf("got %d samples, want %d", got, want)
	}
}
