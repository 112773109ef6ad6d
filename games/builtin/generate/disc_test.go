package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func read(t *testing.T, game, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../media", game, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCommittedClipsAndTracksMatchTheGenerator(t *testing.T) {
	for game, produce := range productions {
		p, err := produce()
		if err != nil || !bytes.Equal(read(t, game, footageName), p.footage()) {
			t.Errorf("%s is stale (%v): run go run ./games/builtin/generate %s", footageName, err, game)
		}
	}
}

func TestEveryDroneIsInClearViewForASecondBeforeItFires(t *testing.T) {
	const hudTop = 0.86 * videoHeight
	for seed, sec := range sectors {
		drones := sec.drones(seed)
		for i, d := range drones {
			if d.appears+droneLeaves >= sectorFrames {
				t.Errorf("%s: drone %d is still there when the clip ends", sec.name, i)
			}
			for age := droneFires - frameRate; age < droneFires; age++ {
				at := d.place(float64(age))
				if at.r < 30 || at.x < at.r || at.x+at.r > videoWidth || at.y < at.r || at.y+at.r > hudTop {
					t.Fatalf("%s: drone %d is too small or partly hidden at %+v", sec.name, i, at)
				}
				for _, later := range drones[i+1:] {
					if theirs := float64(d.appears + age - later.appears); theirs > droneArrives {
						if other := later.place(theirs); math.Hypot(other.x-at.x, other.y-at.y) < at.r {
							t.Fatalf("%s: drone %d hides another", sec.name, i)
						}
					}
				}
			}
		}
	}
}

func TestLastLanternAsksForEachMoveWhenTheFootageShowsIt(t *testing.T) {
	description := read(t, "last-lantern", "game.yaml")
	for _, j := range journeys {
		scene := regexp.MustCompile(`(?s)- clip: ` + j.name + `\n.*?\n\n`).Find(description)
		for n, s := range j.stunts {
			for _, w := range s.windows {
				if frames := fmt.Sprintf("from: %d, to: %d,", j.start(n)+w.opens, j.start(n)+w.shuts); !bytes.Contains(scene, []byte(frames)) {
					t.Errorf("%s has no move with %s death: %s", j.name, frames, j.deathName(n))
				}
			}
		}
	}
}

func TestSoundtrackLastsAsLongAsTheVideo(t *testing.T) {
	d := layOut(clip{frames: deathFrames, music: knell}, clip{frames: barFrames + 1, music: idling.play})
	if got, want := len(d.soundtrack()), d.frames()*sampleRate/frameRate; got != want {
		t.Errorf("got %d samples, want %d", got, want)
	}
}
