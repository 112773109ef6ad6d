package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"golang.org/x/image/font/opentype"

	"upright/games/builtin/generate/lowpoly"
	"upright/games/described/space/geom"
	gltf "upright/games/described/space/model"
	"upright/runtime/fonts"
)

// tinTide writes the rail shooter's models, sounds and pictures. It has no disc.
func tinTide(out string) error {
	err := writeModels(out, "trooper.glb", "lancer.glb", "brute.glb", "boss.glb", "docker.glb", "gull.glb", "barrel.glb", "crate.glb", "barrier.glb",
		"quay.glb", "market.glb", "foundry.glb", "beacon.glb", "hills.png")
	for name, effect := range tinEffects() {
		err = errors.Join(err, os.WriteFile(filepath.Join(out, name), effect.wav(), 0o644))
	}
	for name, a := range tinMusic {
		err = errors.Join(err, writeVorbis(filepath.Join(out, name), a.loop()))
	}
	cover, coverErr := tinCover(out)
	if err = errors.Join(err, coverErr); err != nil {
		return err
	}
	return errors.Join(cover.pen.SavePNG(filepath.Join(out, "cover.png")), cog().pen.SavePNG(filepath.Join(out, "cog.png")), round(hex(0xe8e8e8)).pen.SavePNG(filepath.Join(out, "round.png")))
}

func writeModels(out string, names ...string) error {
	for _, name := range names {
		data, err := lowpoly.Make(name)
		if err == nil {
			err = os.WriteFile(filepath.Join(out, name), data, 0o644)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

var (
	shantyChords = []chord{{38, 3}, {38, 3}, {36, 4}, {36, 4}, {34, 4}, {36, 4}, {38, 3}, {33, 4}}

	tinMusic = map[string]arrangement{
		"theme.ogg":  {shantyChords, "x.......x.......", "", "..x...x...x...x.", "x...x...x...x...", "0.2.1.2.0.2.1.2.", "3.....2.1...2..."},
		"battle.ogg": {shantyChords, "x..x..x.x..x..x.", "....x..x....x.xx", "x.x.x.x.x.x.x.x.", "x.xx.xx.x.xx.xx.", "0.2.3.2.0.2.3.4.", "3..3..2.1..2..0."},
		"boss.ogg":   {[]chord{{33, 3}, {34, 4}, {33, 3}, {31, 3}}, "x.x.x.x.x.x.x.xx", "....x.......x.x.", "xxxxxxxxxxxxxxxx", "xx.xx.xxxx.xx.x.", "0120120123012345", "3.......4...2..."},
	}
)

// loop plays each chord once, with the end's echoes folded into the start.
func (a arrangement) loop() sound {
	seconds := float64(len(a.chords)) * barSeconds
	s, length := silence(seconds+barSeconds), len(silence(seconds))
	for bar := range a.chords {
		a.play(s, float64(bar)*barSeconds, bar)
	}
	for i, tail := range s[length:] {
		s[i] += tail
	}
	return s[:length]
}

func writeVorbis(path string, s sound) error {
	ffmpeg := exec.Command("ffmpeg", "-v", "error", "-y", "-i", "-", "-af", "volume=0.6", "-c:a", "libvorbis", "-q:a", "1", "-fflags", "+bitexact", "-flags", "+bitexact", path)
	ffmpeg.Stdin, ffmpeg.Stderr = bytes.NewReader(s.wav()), os.Stderr
	if err := ffmpeg.Run(); err != nil {
		return fmt.Errorf("ffmpeg: %w", err)
	}
	return nil
}

func tinEffects() map[string]sound {
	metal := func(seconds, gain float64, hertz ...float64) sound {
		s := silence(seconds)
		for _, h := range hertz {
			s.add(0, seconds, gain, decaying(sweep(falling(h, h, 0), 1), 5/seconds))
		}
		return s
	}
	effects := map[string]sound{
		"shot.wav":  silence(0.25).add(0, 0.25, 1.5, decaying(lowPass(hiss, falling(9000, 500, 22)), 18)).add(0, 0.15, 0.8, decaying(sweep(falling(260, 60, 30), 2), 20)),
		"clank.wav": metal(0.3, 0.22, 317, 523, 859, 1381).add(0, 0.06, 0.6, decaying(hiss, 60)),
		"bell.wav":  metal(0.3, 0.25, 1760, 2637),
		"zap.wav":   silence(0.22).add(0, 0.22, 0.5, decaying(sweep(falling(900, 110, 14), 5), 11)),
	}
	for _, name := range []string{"empty.wav", "reload.wav", "blast.wav", "hurt.wav", "bonus.wav"} {
		effects[name] = neonEffects()[name]
	}
	return effects
}

// cog is the icon of a life.
func cog() *canvas {
	const side, corners = 48, 32
	c := newCanvas(side, side)
	for i := range corners {
		sin, cos := math.Sincos(turn * float64(i) / corners)
		radius := []float64{22, 22, 16, 16}[i%4]
		c.pen.LineTo(side/2+radius*cos, side/2+radius*sin)
	}
	c.pen.ClosePath()
	c.pen.DrawCircle(side/2, side/2, 7)
	c.pen.SetFillRuleEvenOdd()
	c.pen.SetRGB(1, 1, 1)
	c.pen.Fill()
	return c
}

// facet is a triangle of the cover, as the eye sees it.
type facet struct {
	geom.Triangle
	colour rgb
}

// facets poses a model, and lights it from the sunset.
func facets(file string, clip string, place geom.Affine) (all []facet, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	m, err := gltf.Load(data, nil)
	if err != nil {
		return nil, err
	}
	pose, sun := m.Resting(), geom.V(-0.7, 0.5, 0.5).Norm()
	pose.Blend(m.FindClip(clip), 0, 1, -1)
	pose.Settle(nil)
	for i, piece := range m.Pieces {
		points := pose.Points(&m.Pieces[i])
		for corners := range slices.Chunk(piece.Mesh.Indices, 3) {
			t, c := new(geom.Triangle{points[corners[0]], points[corners[1]], points[corners[2]]}).Moved(&place), piece.Mesh.Vertices[corners[0]].Color
			colour := hex(int(c.R)<<16 | int(c.G)<<8 | int(c.B))
			if !piece.Unlit {
				colour = colour.mix(hex(0x201838), 0.6-0.6*max(0, t.Normal().Dot(sun)))
			}
			if t.Normal().Dot(t[0]) < 0 && t.Box().Max.Z < -0.5 {
				all = append(all, facet{t, colour})
			}
		}
	}
	return all, nil
}

// tinCover paints the game's own models from far to near, for its box art.
func tinCover(models string) (*canvas, error) {
	const width, height, horizon, focus = 600, 800, 640, 700
	c, sky := newCanvas(width, height), gradient{hex(0x2a2c70), hex(0x9a5a98), hex(0xffb07a)}
	for y := 0.0; y < height; y++ {
		c.fill(sky.at(y/horizon), 1, point{0, y}, point{width, y}, point{width, y + 2}, point{0, y + 2})
	}
	for _, actor := range []struct {
		file, clip string
		at         geom.Vec
		yaw, size  float64
	}{
		{"quay.glb", "", geom.V(0, -1, 16), 0, 1}, {"boss.glb", "aim", geom.V(0.3, -1, -13), -12, 4.4},
		{"lancer.glb", "run", geom.V(1.1, -1, -4.6), -20, 1}, {"trooper.glb", "aim", geom.V(-0.85, -1, -3.7), 22, 1},
	} {
		all, err := facets(filepath.Join(models, actor.file), actor.clip, geom.Compose(actor.at, geom.About(geom.Up, actor.yaw), geom.Unit.Scale(actor.size)))
		if err != nil {
			return nil, err
		}
		// Whatever lies low is painted first, since a large floor has no one distance.
		rank := func(f facet) float64 {
			return f.Box().Middle().Z - 1000*clamp(100*(-0.98-f.Box().Max.Y)) - 1000*clamp(100*(-1.05-f.Box().Max.Y))
		}
		slices.SortStableFunc(all, func(a, b facet) int { return cmp.Compare(rank(a), rank(b)) })
		for _, f := range all {
			for _, p := range f.Triangle {
				c.pen.LineTo(width/2-focus*p.X/p.Z, horizon+focus*p.Y/p.Z)
			}
			c.pen.ClosePath()
			c.pen.SetColor(f.colour.mix(sky[2], clamp(-f.Triangle[0].Z/120)).alpha(1))
			c.pen.FillPreserve()
			c.pen.Stroke()
		}
	}
	typeface, err := opentype.Parse(fonts.Headline)
	if err != nil {
		return nil, err
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 170, DPI: 72})
	if err != nil {
		return nil, err
	}
	c.pen.SetFontFace(face)
	for i, colour := range []int{0x201838, 0xffd070} {
		c.pen.SetColor(hex(colour).alpha(1))
		c.pen.DrawStringAnchored("TIN TIDE", width/2, 175-7*float64(i), 0.5, 0)
	}
	return c, nil
}
