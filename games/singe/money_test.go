package singe

import (
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"upright/appliance/bus"
	"upright/games/lua"
	"upright/input"
	"upright/runtime/stage"
)

// framework counts coins as the shared frameworks do. It is set to its own
// free play, ignores coins for a second, and then wipes its credits once.
const framework = `
DOPT_FREEPLAY, dip_CoinsPerCredit, iCredits = 0, 0, 0
levelIntro, levelContinue, levelNormal, currentLevel = 0, 100, 103, 0
ticks, games = 0, 0
function onOverlayUpdate()
	ticks = ticks + 1
	if ticks == 100 then iCredits = 0 end
end
function onInputReleased(code)
	local free = dip_CoinsPerCredit == DOPT_FREEPLAY
	if code == 9 and ticks > 60 then iCredits = iCredits + 1 end
	if code == 4 and currentLevel ~= levelNormal and (free or iCredits > 0) then
		iCredits, games, currentLevel = math.max(0, iCredits - 1), games + 1, levelNormal
	end
	if code == 6 then currentLevel = levelContinue end
	if code == 7 then currentLevel = levelIntro end
	if code == 14 or code == 15 then error("a player reached the service menu") end
end`

var start, die, gameOver = input.Start.Of(1), input.Button1.Of(1), input.Button2.Of(1)

func launched(t *testing.T, script string, bank bus.Bank) *rig {
	r := newRig(t)
	r.solo, r.Money = false, bank
	r.must(r.load(script))
	r.must(r.run(200))
	return r
}

func (r *rig) press(s input.Switch, games, bought int) {
	r.t.Helper()
	r.tap(s)
	r.must(r.run(30))
	if got := r.game.lua.Global("games"); got != lua.Num(games) || r.Bought != bought {
		r.t.Fatalf("after %v: %d games for %d purchases, want %d for %d", s, got.Int(), r.Bought, games, bought)
	}
}

func TestEachGameCostsExactlyOneCredit(t *testing.T) {
	r := launched(t, framework, bus.Bank{Credits: 1})
	for _, kept := range []input.Control{input.Coin1, input.Service, input.Test} {
		r.press(kept.Of(0), 0, 0)
	}
	r.press(start, 1, 0) // the launch covers it
	r.press(start, 1, 0) // in play, Start buys nothing
	r.press(die, 1, 0)
	r.press(start, 2, 1)
	r.press(die, 2, 1)
	r.press(start, 2, 1) // the title's free play gives nothing away
	if r.Settled != 0 || r.Prompting != "INSERT COIN" {
		t.Fatalf("settled %d times during play, prompting %q", r.Settled, r.Prompting)
	}
	r.press(gameOver, 2, 1)
	if err := r.run(11 * stage.TickRate); !errors.Is(err, stage.ErrQuit) || r.Settled != 1 {
		t.Fatalf("after game over: %v, settled %d times", err, r.Settled)
	}
}

func TestInFreePlayEveryLaterGameIsCounted(t *testing.T) {
	r := launched(t, framework, bus.Bank{FreePlay: true})
	r.press(start, 1, 0)
	r.press(gameOver, 1, 0)
	r.press(start, 2, 1)
}

func TestATwoPlayerGameCostsTwoCredits(t *testing.T) {
	const script = framework + `
	level2P = 115
	local released = onInputReleased
	function onInputReleased(code)
		if code ~= 5 then return released(code) end
		if iCredits > 1 and currentLevel == levelIntro then iCredits, games, currentLevel = iCredits - 2, games + 1, level2P end
	end`
	r, second := launched(t, script, bus.Bank{}), input.Start.Of(2)
	r.press(second, 0, 0) // the launch pays for half
	r.Money.Credits = 4
	r.press(second, 1, 1)
	r.press(gameOver, 1, 1)
	r.press(second, 2, 3)
	r.press(die, 2, 3)
	r.press(second, 2, 3) // only player 1's Start continues
}

func TestTheSecondStartBuysNothingInATitleForOne(t *testing.T) {
	r := launched(t, framework, bus.Bank{Credits: 2})
	r.press(start, 1, 0)
	r.press(gameOver, 1, 0)
	r.press(input.Start.Of(2), 1, 0)
}

func TestATitleThatForgetsToChargeIsPaidAllTheSame(t *testing.T) {
	r := launched(t, strings.Replace(framework, "iCredits - 1", "iCredits", 1), bus.Bank{Credits: 1})
	r.press(start, 1, 0)
	r.must(r.run(30 * stage.TickRate))
	r.press(die, 1, 0)
	r.press(start, 2, 1)
	r.press(die, 2, 1)
	r.press(start, 2, 1)
}

func TestTheTillsCoinNeverCompletesATitlesQuitChord(t *testing.T) {
	r := launched(t, framework+`
	function onInputPressed(code)
		if code == 4 then p1START1 = true elseif code == 9 and p1START1 then singeQuit() end
	end`, bus.Bank{Credits: 1})
	r.press(start, 1, 0)
	r.press(die, 1, 0)
	r.press(start, 2, 1)
}

func TestATitleThatOnlyLooksLikeAFamilyIsSoldByTime(t *testing.T) {
	r := launched(t, stranger+" iCredits, levelIntro = 0, 0", bus.Bank{})
	r.must(r.run(61 * stage.TickRate))
	r.press(start, 1, 0)
}

// Whatever is pressed, and whenever, each game or continue is paid for, and at most one credit waits in the title.
func TestNoOrderOfPressesGivesAGameAwayOrLosesACredit(t *testing.T) {
	switches := []input.Switch{start, start, input.Start.Of(2), die, gameOver, input.Coin1.Of(0), input.Pause.Of(0)}
	r := newRig(t)
	rapid.Check(t, func(t *rapid.T) {
		r.solo, r.Bought, r.Money = false, 0, bus.Bank{Credits: rapid.IntRange(0, 5).Draw(t, "credits")}
		r.must(r.load(framework))
		defer r.leave()
		r.must(r.run(101))
		for _, s := range rapid.SliceOfN(rapid.SampledFrom(switches), 1, 20).Draw(t, "presses") {
			r.tap(s)
			r.must(r.run(rapid.IntRange(0, 20).Draw(t, "wait")))
		}
		r.must(r.run(150))
		r.tap(die)
		r.must(r.run(40))
		if games, held := r.game.lua.Global("games").Int(), r.game.lua.Global("iCredits").Int(); games+held != 1+r.Bought || held > 1 {
			t.Fatalf("%d games and %d credits held, for the launch and %d purchases", games, held, r.Bought)
		}
	})
}

const stranger = `games = 0 function onInputPressed(code) if code == 9 then games = games + 1 end end`

func TestAnUnknownTitleGetsOneCoinAndATimeForEachCredit(t *testing.T) {
	r := launched(t, stranger, bus.Bank{Credits: 1})
	r.press(start, 1, 0)
	r.press(start, 1, 0) // it may only be skipping a scene
	r.Money.Credits++
	r.press(start, 2, 1)
	seconds := 0
	for r.run(stage.TickRate, input.Edge(die, true)) == nil {
		seconds++
	}
	if paid := 2 * r.game.stage.Settings.Play.TimedSeconds; seconds > paid || seconds < paid-7 || r.Money.Credits != 1 {
		t.Fatalf("two credits lasted %d s, and %d are left", seconds, r.Money.Credits)
	}
}

func TestAnAbandonedGameEnds(t *testing.T) {
	r := launched(t, framework, bus.Bank{FreePlay: true})
	r.press(start, 1, 0)
	r.must(r.run(179 * stage.TickRate))
	if err := r.run(stage.TickRate); !errors.Is(err, stage.ErrQuit) {
		t.Fatal(err)
	}
}
