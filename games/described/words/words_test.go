package words_test

import (
	"slices"
	"testing"

	"upright/games/described/playtest"
	"upright/runtime/draw"
)

func TestMain(m *testing.M) { playtest.Main(m) }

var play = playtest.Play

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
