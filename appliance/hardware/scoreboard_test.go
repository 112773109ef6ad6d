package hardware_test

import (
	"strings"
	"testing"

	"upright/appliance/hardware"
	"upright/bezel"
	"upright/bezel/output"
	"upright/hwtest/sim/serialsim"
)

func withScoreboard(t *testing.T) (hardware.Options, *serialsim.Scoreboard) {
	o, sim := options(t), plugIn(t, serialsim.NewScoreboard)
	o.Settings.Bezel.Port, o.Settings.Outputs.ScoreboardResetMS = sim.Port(), 30_000
	return o, sim
}

func score(n int) bezel.Digits {
	d := bezel.Dark()
	d.Set(bezel.Score(1), n)
	return d
}

func awaitDigits(t *testing.T, sim *serialsim.Scoreboard, want bezel.Digits) {
	t.Helper()
	eventually(t, "digits "+string(want[:]), func() bool { digits, _ := sim.Shows(); return digits == string(want[:]) })
}

func TestTheScoreboardGetsThePublishedBytes(t *testing.T) {
	o, sim := withScoreboard(t)
	b := open(t, o)
	awaitBytes(t, &sim.Cable, wire(t, "00 00 20"))
	d := score(1250)
	d.Set(bezel.Lives(1), 3)
	d.Set(bezel.Credits, 2)
	b.ShowDigits(d)
	d.Set(bezel.Lives(2), 5)
	b.ShowDigits(d)
	b.Playing("ace")
	b.Output(output.Request{Kind: output.Annunciator, Value: output.Captain})
	b.Playing("")
	awaitBytes(t, &sim.Cable, wire(t, "00 05 30  00 04 35  00 03 32  00 02 31  00 01 30  00 00 30  00 0C 33  00 0F 32  00 0E 30"+
		"00 0D 35"+"01 01 04"+"01 01 00"))
}

func TestTheLastDigitsArriveAndThenBlankEvenIfCloseComesAtOnce(t *testing.T) {
	o, sim := withScoreboard(t)
	o.Inputs = false
	for last := 1; last <= 9; last++ {
		b := open(t, o)
		for n := range 100 * (last % 3) {
			b.ShowDigits(score(n))
		}
		b.ShowDigits(score(last * 100_000))
		b.close()
		awaitBytes(t, &sim.Cable, string([]byte{0, 0, '0' + byte(last)}))
		awaitDigits(t, sim, bezel.Dark())
	}
}

func TestAScoreboardIsRewrittenAfterItGreetsOrReturns(t *testing.T) {
	o, sim := withScoreboard(t)
	must(t, sim.Unplug())
	b := open(t, o)
	b.ShowDigits(score(42))
	b.Output(output.Request{Kind: output.Annunciator, Value: output.Cadet})
	for range 2 {
		b.awaitFault(hardware.ScoreboardGone, true)
		must(t, sim.Plug())
		b.awaitFault(hardware.ScoreboardGone, false)
		awaitDigits(t, sim, score(42))
		sim.Reset(true)
		awaitDigits(t, sim, score(42))
		eventually(t, "the rank", func() bool { _, rank := sim.Shows(); return rank == "Cadet" })
		must(t, sim.Unplug())
		sim.Reset(false)
	}
}

func TestAScoreboardThatResetsSilentlyOnOpeningIsRewritten(t *testing.T) {
	o, sim := withScoreboard(t)
	o.Settings.Outputs.ScoreboardResetMS = 100
	open(t, o)
	eventually(t, "a second write", func() bool { return strings.Count(sim.Received(), wire(t, "01 01 00")) == 2 })
}

func TestAStalledScoreboardHoldsNobodyUpAndCatchesUp(t *testing.T) {
	o, sim := withScoreboard(t)
	must(t, sim.Stall(true))
	b := open(t, o)
	for n := range 100_000 {
		b.ShowDigits(score(n))
	}
	b.awaitFault(hardware.ScoreboardGone, true)
	must(t, sim.Stall(false))
	awaitDigits(t, sim, score(99_999))
	b.awaitFault(hardware.ScoreboardGone, false)
	if n := len(sim.Received()); n > 500 {
		t.Errorf("%d stale bytes followed the stall", n)
	}
	must(t, sim.Stall(true))
	b.close()
}
