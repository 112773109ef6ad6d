package acceptance

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"upright/appliance/bus"
	"upright/hwtest/barcode"
	"upright/hwtest/drive"
)

// corpusVariable names a checkout of the public hypseus_singe_data collection.
const corpusVariable = "UPRIGHT_SINGE_DATA"

func TestRealTitlesGoFromACoinToGameOverAndBack(t *testing.T) {
	corpus := os.Getenv(corpusVariable)
	if corpus == "" {
		t.Skipf("NOT TESTED: set %s to play real Singe titles", corpusVariable)
	}
	// Each turn is just good enough for the first target or move, and then loses.
	random := rand.New(rand.NewPCG(1, 1))
	shootTheBottle := func(run *drive.Run) { run.Shoot(1, 0.327, 0.355); run.Shoot(1, 0.5, 1.2) }
	holdTheButton := func(run *drive.Run) {
		run.Line(`{"cmd":"press","switch":"p1.button1"}`)
		if run.Tick(200); random.IntN(3) == 0 {
			run.Line(`{"cmd":"release","switch":"p1.button1"}`)
		}
	}
	guess := func(run *drive.Run) {
		run.Tap([]string{"p1.up", "p1.down", "p1.left", "p1.right", "p1.button1"}[random.IntN(5)])
		run.Tick(8)
	}
	for _, title := range []struct {
		id, video, score string
		turn             func(*drive.Run)
		sources          []string
	}{
		{"maddog-hd", "maddog-hd/maddog.m2v", "iScore", shootTheBottle, []string{"00-singe2-ports-gungames/maddog-hd"}},
		{"astroboy", "Astroboy/Video/astroboy.m2v", "iScore", holdTheButton, []string{"00-singe2/Astroboy", "00-singe2/Framework"}},
		{"timegal", "timegal.m2v", "PVxjfOudIlXJ", guess, []string{"00-zip-roms/00-Elder-Modernized-zip-rom/timegal.zip"}},
	} {
		t.Run(title.id, func(t *testing.T) {
			c, stick := newCabinet(t, priced), t.TempDir()
			for _, source := range title.sources {
				must(t, exec.Command("cp", "-r", filepath.Join(corpus, source), stick).Run())
			}
			// The collection has no video, and some copies lack its largest sounds.
			must(t, os.Link(filepath.Join(scratch, "disc.m2v"), filepath.Join(stick, title.video)))
			if music := filepath.Join(stick, title.id, "music.wav"); title.id == "maddog-hd" {
				must(t, os.RemoveAll(music))
				must(t, barcode.Tone(music, 1))
			}
			c.output("games", "install", stick)

			run := c.headless("run")
			run.Tap("coin1", "p1.right", "p1.start")
			run.Tick(300)
			run.Tap("p1.start")
			if state := run.Query(); state.Game != title.id || state.Credits != 0 {
				t.Fatalf("%s with %d credits", state.Game, state.Credits)
			}
			best := 0.0
			for turn := 0; ; turn++ {
				state := run.Query()
				if best = max(best, state.Number(title.score)); state.Screen != bus.GameScreen {
					break
				}
				if turn == 5000 {
					t.Fatal("the game never ended")
				}
				title.turn(run)
			}
			must(t, run.Finish())
			if audit := c.audit(); best == 0 || audit.Plays != 1 || audit.Credits != 0 || len(audit.Faults) != 0 {
				t.Fatalf("scored %v, and the books say %+v", best, audit)
			}
		})
	}
}
