package acceptance

import (
	"math/rand/v2"
	"path/filepath"
	"testing"

	"upright/appliance/bus"
	"upright/hwtest/drive"
	"upright/input"
)

func TestRealTitlesGoFromACoinToGameOverAndBack(t *testing.T) {
	video := longDisc(corpusOnly(t))
	// Each turn is just good enough for the first target or move, and then loses.
	shootTheBottles := func(run *drive.Run, _ drive.State, turn int) {
		bottles := [][2]float64{{81, 68}, {118, 85}, {188, 83}, {292, 85}, {133, 168}, {294, 165}} // on a 360x240 overlay
		at := bottles[turn%len(bottles)]
		run.Shoot(1, at[0]/360, at[1]/240)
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
		id, score string
		turn      func(run *drive.Run, state drive.State, turn int)
		sources   []string
	}{
		{"maddog-hd", "iScore", shootTheBottles, []string{"00-singe2-ports-gungames/maddog-hd"}},
		{"astroboy", "iScore", holdOnCue, []string{"00-singe2/Astroboy", "00-singe2/Framework"}},
		{"timegal", "PVxjfOudIlXJ", keepRight, []string{"00-zip-roms/00-Elder-Modernized-zip-rom/timegal.zip"}},
	} {
		t.Run(title.id, func(t *testing.T) {
			c := newCabinet(t, priced)
			c.installTitle(video, title.sources...)
			run := c.headless("run")
			run.Tap("coin1", "p1.left", "p1.start")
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

func TestActionMaxHitsRegisterOnFlashingTargets(t *testing.T) {
	c := newCabinet(t)
	c.installTitle(actionMaxDisc(corpusOnly(t)), "00-singe1/actionmax")
	for _, id := range []string{"38ambushalley", "bluethunder", "popsghostly", "sonicfury"} {
		run := c.headless("play", id)
		for range 2 { // the title, and then the choice of game
			run.Tick(10)
			run.Shoot(1, 0.2, 0.5)
		}
		for state := run.Query(); run.Err() == nil && state.Number("currentState") != state.Number("statePlaying"); state = run.Query() {
			run.Tick(60)
		}
		for _, x := range []float64{0.2, 0.2, 0.2, 0.55, 0.55, 0.8} { // enemy, friend, nothing
			run.Shoot(1, 0.125+0.75*x, 0.4)
			run.Tick(20)
		}
		state := run.Query()
		if fired, good, bad := state.Number("shotsFired"), state.Number("shotsGood"), state.Number("shotsBad"); fired != 6 || good != 3 || bad != 2 {
			t.Errorf("%s: of %v shots, %v hit an enemy and %v a friend", id, fired, good, bad)
		}
		must(t, run.Finish())
	}
}

func TestTwoGunsScoreSeparately(t *testing.T) {
	c := newCabinet(t, priced)
	c.installTitle(filepath.Join(scratch, "disc.m2v"), "00-zip-roms/Who_Shot_Johnny_Rock_MP_rompack.zip")
	run := c.headless("run")
	run.Tap("coin1", "coin1")
	run.Launch("wsjr-hd")
	run.Tick(300)
	for _, player := range []input.Player{1, 2} { // the title asks whose gun is whose
		run.Tap(input.Start.Of(player).String())
		run.Shoot(player, 0.5, 0.5)
		run.Tick(60)
	}
	run.Tick(600)
	run.Tap("p1.start", "p2.start")
	run.Tick(120)
	if state := run.Query(); state.Credits != 0 || string(state.Vars["p1Active"]) != "true" || string(state.Vars["p2Active"]) != "true" {
		t.Fatalf("%d credits are left, and the players are %s and %s", state.Credits, state.Vars["p1Active"], state.Vars["p2Active"])
	}
	// One sprays the screen while the other fires at its corner, and then they change over.
	random := rand.New(rand.NewPCG(1, 1))
	scores := func() [2]float64 {
		state := run.Query()
		return [2]float64{state.Number("iScore"), state.Number("iScore2")}
	}
	for _, player := range []input.Player{2, 1} {
		before, after := scores(), scores()
		for shots := 0; after == before; shots, after = shots+1, scores() {
			if shots == 3000 {
				t.Fatalf("player %d never scored", player)
			}
			run.Shoot(3-player, 0.13, 0.01)
			run.Shoot(player, 0.2+0.6*random.Float64(), 0.2+0.6*random.Float64())
			run.Tap("p1.reload", "p2.reload")
		}
		if after[player-1] <= before[player-1] || after[2-player] != before[2-player] {
			t.Fatalf("a hit by player %d took the scores from %v to %v", player, before, after)
		}
	}
}
