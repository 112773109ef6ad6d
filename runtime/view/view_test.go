package view

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"upright/appliance/settings"
)

func TestAShotAtADrawnPixelLandsOnIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		margin, fraction := rapid.Float64Range(0, 25), rapid.Float64Range(0, 1)
		width, height := rapid.IntRange(320, 3840).Draw(t, "width"), rapid.IntRange(240, 2160).Draw(t, "height")
		screen := Screen(width, height, settings.Display{
			Rotation:   90 * rapid.IntRange(0, 3).Draw(t, "turns"),
			MarginLeft: margin.Draw(t, "left"), MarginTop: margin.Draw(t, "top"),
			MarginRight: margin.Draw(t, "right"), MarginBottom: margin.Draw(t, "bottom"),
		})
		picture := screen.Within(screen.Bounds().Fit(rapid.Float64Range(0.5, 2.4).Draw(t, "aspect")))
		u, v := fraction.Draw(t, "u"), fraction.Draw(t, "v")

		x, y := picture.ToScreen(u*picture.W, v*picture.H)
		if x < 0 || y < 0 || x > float64(width) || y > float64(height) {
			t.Fatalf("drawn at %v, %v, off the screen", x, y)
		}
		if gotU, gotV := picture.Locate(x/float64(width), y/float64(height)); math.Hypot(gotU-u, gotV-v) > 1e-9 {
			t.Fatalf("drawn at %v, %v and shot at %v, %v", u, v, gotU, gotV)
		}
	})
}

func TestRotationIsClockwiseAndMarginsAreThePlayers(t *testing.T) {
	for rotation, want := range map[int]Rect{
		0: {100, 0, 900, 500}, 90: {0, 50, 1000, 450}, 180: {0, 0, 900, 500}, 270: {0, 0, 1000, 450},
	} {
		if got := Screen(1000, 500, settings.Display{Rotation: rotation, MarginLeft: 10}).OnScreen(); got != want {
			t.Errorf("at %d degrees the picture covers %v, want %v", rotation, got, want)
		}
	}
	if x, y := Screen(1000, 500, settings.Display{Rotation: 90}).ToScreen(0, 0); x != 1000 || y != 0 {
		t.Errorf("a quarter turn puts the top left corner at %v, %v", x, y)
	}
}
