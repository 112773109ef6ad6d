package singe

import (
	"errors"
	"testing"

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
