package words_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"

	"upright/games/described/playtest"
	"upright/runtime/draw"
)

var played []*playtest.Game

func play(t *testing.T, description string, setups ...playtest.Setup) *playtest.Game {
	t.Helper()
	g := playtest.Play(t, description, setups...)
	played = append(played, g)
	return g
}

// tested lists the families whose tests are here. The others have their own.
var tested = []string{"core", "shell", "widgets", "moves", "guns", "3d", "3d physics"}

// TestMain fails a whole run in which one of their words was never played.
func TestMain(m *testing.M) {
	status := m.Run()
	for _, w := range playtest.Registry.Words() {
		used := slices.ContainsFunc(played, func(g *playtest.Game) bool { return g.Used(w.Kind, w.Name) })
		if !used && slices.Contains(tested, w.Family) && status == 0 && flag.Lookup("test.run").Value.String() == "" {
			defer os.Exit(1)
			fmt.Println("no test plays the", w.Kind, w.Name)
		}
	}
}

func same[T comparable](t *testing.T, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func holds(t *testing.T, ok bool, what string, got ...any) {
	t.Helper()
	if !ok {
		t.Fatal(append([]any{"it is not so that", what}, got...)...)
	}
}

var (
	red  = draw.Color{R: 255, A: 255}
	blue = draw.Color{B: 255, A: 255}
)
