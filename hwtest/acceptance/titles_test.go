package acceptance

import (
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
	video := filepath.Join(t.TempDir(), "disc.m2v")
	must(t, barcode.Video{Width: 160, Height: 120, Pictures: 80000, Rate: "30000/1001", Encoding: barcode.MPEG2}.Write(video))
	// Each turn is just good enough for the first target or move, and then loses.
	shootTheBottles := func(run *drive.Run, _ drive.State, turn int) {
		bottles := [][2]float64{{81, 68}, {118, 85}, {188, 83}, {292, 85}, {133, 168}, {294, 165}} // on a 360x240 overlay
		at := bottles[turn%len(bottles)]
		run.Shoot(1, 0.125+0.75*at[0]/360, at[1]/240)
		run.Tap("p1.reload")
	}
	holdOnCue := func(run *drive.Run, state drive.State, _ int) {
		verb := "release"
		if state.Frame >= 2845 && state.Frame < 2970 {
			verb = "press"
		}
		run.Line(`{"cmd":"` + verb + `","switch":"p1.button1"}`)
		run.Tick(8)
	}
	keepRight := func(run *drive.Run, _ drive.State, _ int) { run.Tap("p1.right") }
	for _, title := range []struct {
		id, video, score string
		turn             func(run *drive.Run, state drive.State, turn int)
		sources          []string
	}{
		{"maddog-hd", "maddog-hd/maddog.m2v", "iScore", shootTheBottles, []string{"00-singe2-ports-gungames/maddog-hd"}},
		{"astroboy", "Astroboy/Video/astroboy.m2v", "iScore", holdOnCue, []string{"00-singe2/Astroboy", "00-singe2/Framework"}},
		{"timegal", "timegal.m2v", "PVxjfOudIlXJ", keepRight, []string{"00-zip-roms/00-Elder-Modernized-zip-rom/timegal.zip"}},
	} {
		t.Run(title.id, func(t *testing.T) {
			c, stick := newCabinet(t, priced), t.TempDir()
			for _, source := range title.sources {
				must(t, exec.Command("cp", "-r", filepath.Join(corpus, source), stick).Run())
			}
			// The collection has no video, and some copies lack its largest sounds.
			must(t, os.Link(video, filepath.Join(stick, title.video)))
			if music := filepath.Join(stick, title.id, "music.wav"); title.id == "maddog-hd" {
				must(t, os.RemoveAll(music))
				must(t, barcode.Tone(music, 1))
			}
			c.output("games", "install", stick)

			run := c.headless("run")
			run.Tap("coin1", "p1.right", "p1.start")
			run.Tick(900) // past the opening logo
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
				title.turn(run, state, turn)
			}
			must(t, run.Finish())
			t.Logf("scored %v", best)
			if audit := c.audit(); best == 0 || audit.Plays != 1 || audit.Credits != 0 || len(audit.Faults) != 0 {
				t.Fatalf("scored %v, and the books say %+v", best, audit)
			}
		})
	}
}
