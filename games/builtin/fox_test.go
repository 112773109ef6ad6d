package builtin

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"upright/games/described/engine"
	"upright/games/described/playtest"
)

var solve = flag.Bool("solve", false, "search for a way through each of Fox Hollow's screens that has none, and write "+foxFile)

// foxFile has a line for each screen. Each move is some of the letters lrudj, or a dash, and its ticks.
const foxFile = "testdata/fox-moves.txt"

// foxMoves gives what is held in each tick of each screen.
var foxMoves = sync.OnceValue(func() (screens [][]string) {
	for line := range strings.Lines(string(must(os.ReadFile(foxFile)))) {
		var ticks []string
		for move := range strings.FieldsSeq(line) {
			held, count := strings.TrimRight(move, "0123456789"), 0
			_ = must(fmt.Sscan(move[len(held):], &count))
			ticks = append(ticks, slices.Repeat([]string{held}, count)...)
		}
		screens = append(screens, ticks)
	}
	return screens
})

func holdLetters(g *playtest.Game, held string) {
	has := func(letter string) float64 { return float64(strings.Count(held, letter)) }
	g.Steer(1, has("r")-has("l"), has("d")-has("u"), 0.5, slices.Repeat([]string{"button1"}, int(has("j")))...)
	g.Run(1)
}

func runFox(g *playtest.Game, _ int) {
	for range 4 {
		held := ""
		if g.Live && g.RoomTicks() < len(foxMoves()[g.Level()-1]) {
			held = foxMoves()[g.Level()-1][g.RoomTicks()]
		}
		holdLetters(g, held)
	}
}

// trail is a way to some point of a screen.
type trail struct {
	moves string
	at    *engine.Snapshot
	cost  float64
}

// foxStep makes one move, until the fox has a footing again, and gives it in writing.
func foxStep(g *playtest.Game, move string) (written string) {
	fox := g.All("fox")[0]
	least := max(6, map[string]int{"-": 30, "u": 10, "d": 10}[move])
	if strings.Contains(move, "j") {
		holdLetters(g, move[:2])
		written, move = move[:2]+"1 ", strings.Replace(move, "j", "", 1)
	}
	// A second letter is what is held from the middle of a leap.
	for part, held := range strings.Split(move, ",") {
		flying := func() bool { return fox.State().Text == "jump" || fox.State().Text == "fall" }
		last := part == strings.Count(move, ",")
		ticks := 0
		for ; fox.Alive() && !fox.Hidden && (ticks < least || flying() && (last && ticks < 150 || ticks < 22)); ticks++ {
			holdLetters(g, held)
		}
		written += fmt.Sprint(held, ticks, " ")
	}
	return written
}

func solveScreen(t *testing.T, number int) string {
	g := playtest.PlayFiles(t, folder(t, "fox-hollow", "shake: 5, die]", "destroy]", "endLevel]", "show: false]", "shell:", fmt.Sprintf("order: {sequence: [%d]}\nshell:", number)), playtest.Untraced)
	g.Start()
	open, seen := []trail{{at: g.Capture()}}, map[[4]int]bool{}
	least, furthest := math.Inf(1), ""
	for tried := 0; len(open) > 0 && tried < 4000; tried++ {
		from := open[0]
		open = open[1:]
		for _, move := range []string{"l", "r", "-", "lj", "rj", "-j", "u", "d", "lj,-", "rj,-", "-j,l", "-j,r"} {
			g.Restore(from.at)
			g.ReleaseAll()
			fox := g.All("fox")[0]
			moves, goals := from.moves+foxStep(g, move), g.All("key")
			if fox.Hidden && fox.Alive() {
				return moves
			}
			left := 0
			for _, key := range goals {
				left += int(key.X*7 + key.Y*131)
			}
			place := [4]int{int(fox.X) / 5, int(fox.Y) / 5, left, g.RoomTicks() / 60 % 2}
			if move == "-" { // waiting is worth it for as long as the slowest thing takes to come round
				place = [4]int{int(fox.X) / 16, int(fox.Y) / 5, left, 2 + g.RoomTicks()/30%14}
			}
			if !fox.Alive() || seen[place] {
				continue
			}
			next := trail{moves, g.Capture(), math.Inf(1)}
			for _, goal := range append(goals, g.All("burrow")...)[:max(1, len(goals))] {
				next.cost = min(next.cost, float64(700*len(goals)+g.RoomTicks()/6)+math.Abs(goal.X-fox.X)+2*math.Abs(goal.Y-fox.Y))
			}
			if next.cost < least {
				least, furthest = next.cost, fmt.Sprintf("%d keys, at %.0f, %.0f", len(goals), fox.X, fox.Y)
			}
			at, _ := slices.BinarySearchFunc(open, next.cost, func(t trail, cost float64) int { return int(t.cost - cost) })
			open, seen[place] = slices.Insert(open, at, next), true
		}
	}
	t.Errorf("screen %d has no way through; the best left %s", number, furthest)
	return ""
}

// TestSolveFoxHollow is a tool. Empty a screen's line to have it solved again.
func TestSolveFoxHollow(t *testing.T) {
	if !*solve {
		t.Skip("give -solve to search")
	}
	lines := append(strings.Split(string(must(os.ReadFile(foxFile))), "\n"), make([]string, 20)...)[:20]
	for i := range lines {
		if lines[i] == "" {
			lines[i] = strings.TrimSpace(solveScreen(t, i+1))
			if err := os.WriteFile(foxFile, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}
