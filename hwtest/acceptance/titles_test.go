package acceptance

import (
	"crypto/sha256"
	"fmt"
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

func corpusDir(t testing.TB) string {
	corpus := os.Getenv(corpusVariable)
	if corpus == "" {
		t.Skipf("NOT TESTED: set %s to play real Singe titles", corpusVariable)
	}
	return corpus
}

// keptVideo gives a barcode disc that is slow to make, and so is kept between runs.
func keptVideo(t testing.TB, video barcode.Video) string {
	cache, err := os.UserCacheDir()
	must(t, err)
	path := filepath.Join(cache, "upright-tests", fmt.Sprintf("%.8x.m2v", sha256.Sum256(fmt.Append(nil, video))))
	if _, err := os.Stat(path); err != nil {
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, video.Write(path+".part"))
		must(t, os.Rename(path+".part", path))
	}
	return path
}

// longDisc has a picture for every frame of any title.
func longDisc(t testing.TB) string {
	return keptVideo(t, barcode.Video{Width: 320, Height: 240, Pictures: 110000, Rate: "30000/1001", Encoding: barcode.MPEG2})
}

// standInForMusic supplies a title's largest sound, which some copies of the collection lack.
func standInForMusic(t testing.TB, folder string) {
	if _, err := os.Stat(filepath.Join(folder, "music.wav")); err != nil {
		must(t, barcode.Tone(filepath.Join(folder, "music.wav"), 1))
	}
}

func TestRealTitlesGoFromACoinToGameOverAndBack(t *testing.T) {
	corpus := corpusDir(t)
	video := longDisc(t)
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
			must(t, exec.Command("cp", video, filepath.Join(stick, title.video)).Run()) // the collection has none
			standInForMusic(t, filepath.Dir(filepath.Join(stick, title.video)))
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
