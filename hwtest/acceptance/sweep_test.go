package acceptance

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"
	"time"

	"upright/appliance/bus"
	"upright/hwtest/sweep"
)

// threeMoves is a coin title whose first level wants Up, Left and Button 1, each in its own stretch of the disc.
const threeMoves = `
iCredits, iScore, iLevel, dip_CoinsPerCredit = 0, 0, 1, 1
levelIntro, levelContinue, levelNormal, levelService, currentLevel = 0, 1, 2, 3, 0
local moves = {0, 1, 6}
local function go(level, frame) currentLevel, move = level, 1; discSkipToFrame(frame) end
function onInputPressed(code)
	if code == 9 then iCredits = iCredits + 1
	elseif code == 14 then error("the service menu is broken")
	elseif code == 4 and iCredits > 0 and currentLevel ~= levelNormal then iCredits, iLevel = iCredits - 1, 1; go(levelNormal, 0)
	elseif currentLevel ~= levelNormal or code == 4 or discGetFrame() < 20 * move then
	elseif code ~= moves[move] then go(levelContinue, 100)
	else iScore, move = iScore + 100, move + 1; if move == 4 then iLevel = 2 end end
end
function onOverlayUpdate()
	if currentLevel == levelNormal and discGetFrame() >= 20 * move + 10 then go(levelContinue, 100) end
	if discGetFrame() == 250 then go(levelIntro, 260) end
end`

func TestTheSweepLearnsATitleAndReportsItsErrors(t *testing.T) {
	c := newCabinet(t)
	out, err := c.command("games", "sweep", "--json", c.title("moves", threeMoves)).Output()
	var r sweep.Report
	if must(t, json.Unmarshal(out, &r)); err == nil || len(r.Errors) != 1 || !strings.Contains(r.Errors[0], "moves.singe:8: the service menu") {
		t.Fatalf("%v, with errors %q", err, r.Errors)
	}
	if r.GameOvers == 0 || r.Bought-r.Games-r.Continues > 1 || r.Bought < r.Games+r.Continues || strings.Join(r.Levels, " ") != "2.1 2.2" || r.Foreseen < r.Seeks/2 {
		t.Fatalf("%+v", r)
	}
	if strings.Contains(string(c.output("games", "list")), "moves") {
		t.Fatal("the sweep left the title installed")
	}
}

func TestASaveIsWholeHoweverTheGameIsCutOff(t *testing.T) {
	c, random := newCabinet(t), rand.New(rand.NewPCG(1, 1))
	dir := c.title("saver", `
		local file = io.open("scores.cfg")
		n = file and file:read("*n") or 0
		if file then print(file:read("*a") == (" " .. n):rep(500)) end
		function onOverlayUpdate()
			n = n + 1
			io.output("scores.cfg") io.write(n) for _ = 1, 500 do io.write(" ", n) end io.close()
		end`)
	for cut, saved := 0, 0.0; cut < 6; cut++ {
		run := c.headless("play", dir)
		run.Tick(1)
		if n := run.Query().Number("n"); n <= saved || cut > 0 && strings.Join(run.Texts(bus.PrintTopic), "") != "true" {
			t.Fatalf("after cut %d, save %v followed %v, and its check printed %q", cut, n, saved, run.Texts(bus.PrintTopic))
		} else {
			saved = n
		}
		run.Tick(100000)
		time.Sleep(time.Duration(random.IntN(40)) * time.Millisecond)
		must(t, syscall.Kill(-run.Process.Process.Pid, syscall.SIGKILL))
		_ = run.Finish()
	}
}
