package acceptance

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upright/appliance/bus"
	"upright/games/builtin"
)

// gallery has a skinned figure in mid stride, off the middle, with a wall across its legs. Only the figure is red.
const gallery = `format: 1
title: Gallery
size: [%d, %d]
vars: {hits: 0}
layers: {scene3d: {}}
types:
  eye: {behaviours: [camera, gun]}
  wall: {look: {mesh: {w: 3, h: 0.2, color: blue, unlit: true}}, behaviours: solid3d}
  figure:
    look: {model: {file: trooper.glb, tint: black, glow: red}}
    behaviours: [{target: {after: again}}, {animator: {states: {a: {clip: aim, speed: 0}}}}]
rooms: [{name: a, entities: [{type: eye, y: 1, z: 3, ry: 6, rotation: 10}, {type: figure, x: 0.1, ry: 50}, {type: wall, y: 0.6, z: 1, rx: 90, scale: 0.3}]}]
rules: [{on: hit, do: {addVar: hits}}]
`

// sample gives points that are well inside what is red, and points that are just outside it.
func sample(shot *image.NRGBA) (inside, outside []image.Point) {
	reds := func(x, y, reach int) (count int) {
		for i := range 9 {
			if c := shot.NRGBAAt(x+(i%3-1)*reach, y+(i/3-1)*reach); c.R > 200 && c.G < 50 {
				count++
			}
		}
		return count
	}
	for y := 0; y < shot.Rect.Dy(); y += 7 {
		for x := 0; x < shot.Rect.Dx(); x += 7 {
			if near := reds(x, y, 1); near == 9 && reds(x, y, 4) < 9 {
				inside = append(inside, image.Pt(x, y))
			} else if near == 0 && reds(x, y, 4) > 0 {
				outside = append(outside, image.Pt(x, y))
			}
		}
	}
	return inside, outside
}

func TestAShotAtADrawnPixelHitsInEveryRotationAndAspect(t *testing.T) {
	figure, err := builtin.File("tin-tide/trooper.glb")
	must(t, err)
	for i := range 8 {
		rotation, screen, game := 90*(i%4), []image.Point{{800, 450}, {640, 480}}[i/4], []image.Point{{960, 540}, {480, 640}, {640, 480}}[i%3]
		t.Run(fmt.Sprint(rotation, screen, game), func(t *testing.T) {
			dir := t.TempDir()
			must(t, os.WriteFile(filepath.Join(dir, "trooper.glb"), figure, 0o644))
			must(t, os.WriteFile(filepath.Join(dir, "game.yaml"), fmt.Appendf(nil, gallery, game.X, game.Y), 0o644))
			c := newCabinet(t, fmt.Sprint("UPRIGHT_DISPLAY_ROTATION=", rotation), fmt.Sprint("UPRIGHT_DISPLAY_WIDTH=", screen.X),
				fmt.Sprint("UPRIGHT_DISPLAY_HEIGHT=", screen.Y), fmt.Sprint("UPRIGHT_DISPLAY_MARGIN_LEFT=", i))
			run := c.headless("play", dir)
			run.Tick(2)
			shot := c.screenshot(run)
			inside, outside := sample(shot)
			if shot.Rect.Size() != screen || len(inside) < 10 || len(outside) < 10 {
				t.Fatal("the figure is not in the picture:", shot.Rect, len(inside), len(outside))
			}
			for _, points := range [][]image.Point{inside, outside} {
				for _, p := range points {
					run.Shoot(1, (float64(p.X)+0.5)/float64(screen.X), (float64(p.Y)+0.5)/float64(screen.Y))
				}
				if hits := int(run.Query().Number("hits")); hits != len(inside) {
					t.Fatalf("%d hits, with %d shots just inside its outline and then %d just outside", hits, len(inside), len(outside))
				}
			}
			must(t, run.Finish())
		})
	}
}

func TestADamagedModelNeverTakesTheCabinetDown(t *testing.T) {
	figure, err := builtin.File("tin-tide/trooper.glb")
	must(t, err)
	c, dir := newCabinet(t, priced), t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "trooper.glb"), figure[:len(figure)/2], 0o644))
	must(t, os.WriteFile(filepath.Join(dir, "game.yaml"), fmt.Appendf(nil, gallery, 960, 540), 0o644))
	if out, err := c.command("games", "install", dir).CombinedOutput(); err == nil || !bytes.Contains(out, []byte("cut short")) {
		t.Fatalf("%v: %s", err, out)
	}

	// The rest go bad once they are installed. Some still load, and must then be drawn and shot at.
	must(t, os.WriteFile(filepath.Join(dir, "trooper.glb"), figure, 0o644))
	c.output("games", "install", dir)
	run, random, played, refused := c.headless("run"), rand.New(rand.NewPCG(1, 1)), 0, 0
	for round := range 16 {
		damaged := slices.Clone(figure)
		for range 1 << (round / 2) {
			damaged[random.IntN(len(damaged))] = byte(random.Uint32())
		}
		must(t, os.WriteFile(filepath.Join(c.data, "games/gallery/game/trooper.glb"), damaged, 0o644))
		if run.Query().Credits == 0 {
			run.Tap("coin1")
		}
		run.Launch("gallery")
		run.Shoot(1, 0.55, 0.5)
		switch state := run.Query(); {
		case state.Screen == bus.GameScreen:
			played++
			c.screenshot(run)
			run.Tap("exit")
		case state.Credits == 1 && strings.Contains(state.Text("notice"), "trooper.glb"):
			refused++
			run.Tap("p1.button2")
		default:
			t.Fatalf("round %d: %+v", round, state)
		}
	}
	must(t, run.Finish())
	if faults := len(c.audit().Faults); played == 0 || refused == 0 || faults != refused {
		t.Fatal(played, "played and", refused, "were refused, with faults:", faults)
	}
}
