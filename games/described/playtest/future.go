package playtest

import (
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"upright/games/described/engine"
	"upright/games/described/replay"
	"upright/input"
)

// fiddler plays at random, and gives every game the same input.
type fiddler struct {
	dice    *rand.Rand
	players int
	lines   []string
}

func (f fiddler) tick(games ...*Game) {
	roll, p, x, y := f.dice.IntN(100), input.Player(1+f.dice.IntN(f.players)), f.dice.Float64(), f.dice.Float64()
	for _, g := range games {
		switch control := []input.Control{input.Left, input.Right, input.Up, input.Down, input.Button1, input.Button2, input.Trigger}[roll%7]; {
		case roll < 21:
			g.Aim(p, x*g.Width, y*g.Height)
			g.Send(input.Edge(control.Of(p), y < 0.4))
		case roll < 24 && f.lines != nil:
			g.Type(f.lines[int(x*float64(len(f.lines)))])
		}
		g.Run(1)
	}
}

// live plays for at least so many ticks, and ends in play with every player in the game.
func (f fiddler) live(g *Game, ticks int) {
	for tick := 0; tick < ticks || !g.Live; tick++ {
		if f.tick(g); !g.Hosted() {
			continue
		}
		for p := range input.Player(f.players) {
			g.Send(input.Edge(input.Start.Of(p+1), true), input.Edge(input.Start.Of(p+1), false))
			if !g.Live {
				g.Steer(p+1, 0, 0, 1)
			}
		}
		g.Run(1)
	}
}

// compareFutures plays a game at random, saves it after so many ticks, and loads that into another with a past
// of its own. It gives the first difference between their traces and states after that.
func compareFutures(t testing.TB, files fs.FS, seed uint64, ticks int, lines []string) error {
	const slot = 99
	first, second := PlayFiles(t, files, Seed(seed)), PlayFiles(t, files, Seed(seed+1))
	f := fiddler{rand.New(rand.NewPCG(seed, 1)), 1 + int(seed%uint64(first.Players)), lines}
	// Both happen within a tick, as the actions do. A tick that leaves play makes no exact save.
	for saved := false; !saved; saved = first.Live {
		f.live(first, ticks)
		first.AfterRules(func() { first.Fail(first.Save(slot, true)) })
		first.Run(1)
		ticks = 0
	}
	f.live(second, 100)
	for p := range input.Player(f.players) {
		seat := *first.SeatOf(p + 1)
		seat.Playing = second.SeatOf(p + 1).Playing
		*second.SeatOf(p + 1) = seat
	}
	second.Saves[slot] = first.Saves[slot]
	second.AfterRules(func() { second.Fail(second.Load(slot)) })
	second.Run(1)
	first.trace.Reset()
	second.trace.Reset()
	// What follows a game's end depends on the cabinet's boards.
	for tick := 0; tick < 300 && !strings.Contains(first.trace.String(), " gameOver "); tick++ {
		f.tick(first, second)
	}
	return replay.Compare("the future", first.future(), second.future())
}

// serials count on from a game's own past: its ticks, and the clips that it has played.
var serials = regexp.MustCompile(`(?m)^\d+ |"Ticket": [1-9]\d*`)

func (g *Game) future() []byte {
	kept := g.Capture()
	frame, vars := g.Inspect()
	state, _ := json.MarshalIndent([]engine.Part{frame, vars, kept.Entities, kept.Systems}, "", "") // Capture has encoded as much
	return serials.ReplaceAll(append(g.trace.Bytes(), state...), nil)
}

// SameFuture checks that a game saved at any tick goes on the same when it is loaded, in so many cases
// unless -rapid.checks was given. Lines are what may be typed.
func SameFuture(t *testing.T, files fs.FS, cases int, lines ...string) {
	t.Helper()
	Fewer(t, cases)
	rapid.Check(t, func(r *rapid.T) {
		if err := compareFutures(t, files, rapid.Uint64().Draw(r, "seed"), rapid.IntRange(0, 400).Draw(r, "tick"), lines); err != nil {
			r.Fatal(err)
		}
	})
}
