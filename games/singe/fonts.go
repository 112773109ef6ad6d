package singe

import (
	"fmt"
	"image"
	"image/color"

	"upright/games/lua"
	"upright/games/singe/overlay"
	"upright/runtime/fonts"
	"upright/runtime/typeface"
)

// The qualities of text, as scripts number them. Any other is solid.
const (
	shadedText = 2
	smoothText = 3
)

const (
	// maxLetterings is how many lines are remembered. A line drawn again is
	// then the same sprite, which the overlay sees as no change.
	maxLetterings = 256
	// maxLine is more letters than fit across any overlay.
	maxLine = 4096
)

type font struct {
	*typeface.Face
	cost int
}

type fontState struct {
	handles[font]
	selected   lua.Value
	quality    int
	builtin    *typeface.Face
	letterings map[overlay.Lettering]*overlay.Sprite
}

func (f *fontState) sprite(l overlay.Lettering) *overlay.Sprite {
	l.Text = latin1(l.Text[:min(len(l.Text), maxLine)])
	sprite := f.letterings[l]
	if sprite == nil {
		if len(f.letterings) == maxLetterings {
			clear(f.letterings)
		}
		sprite = l.Sprite()
		f.letterings[l] = sprite
	}
	return sprite
}

// letter sets a line in the selected font. It gives nil when none is selected.
func (g *Game) letter(text string) (*overlay.Sprite, overlay.Mode, error) {
	f, p := &g.fonts, &g.picture
	mode := overlay.Mode{SkipBlack: !p.erasing}
	if f.selected.Type == lua.Nil {
		return nil, mode, nil
	}
	selected, err := f.get(f.selected)
	if err != nil {
		return nil, mode, err
	}
	l := overlay.Lettering{Face: selected.Face, Text: text, Ink: opaqueAtZero(p.ink)}
	switch f.quality {
	case shadedText:
		l.Paper, l.Bare, mode = opaqueAtZero(p.paper), !p.erasing, overlay.Mode{Blend: !p.erasing}
	case smoothText:
	default:
		// Solid text has a palette, in which black ink is not the colour that is skipped.
		l.Solid, mode = true, overlay.Mode{Blend: true}
	}
	return f.sprite(l), mode, nil
}

func opaqueAtZero(c color.NRGBA) color.NRGBA {
	if c.A == 0 {
		c.A = 255
	}
	return c
}

func (g *Game) defineFonts() {
	f := &g.fonts
	f.letterings = map[overlay.Lettering]*overlay.Sprite{}
	g.loader("fontLoad", "sn", func(c *lua.Call) (int, error) {
		file, err := g.files.Read(c.Arg(0).Text())
		var face *typeface.Face
		if err == nil {
			face, err = typeface.Open(file, c.Arg(1).Int())
		}
		if err != nil {
			return -1, fmt.Errorf("%s: %w", c.Arg(0).Text(), err)
		}
		f.selected = lua.Num(f.add(&font{face, len(file)}))
		return f.selected.Int(), g.charge(len(file))
	})
	g.define("fontSelect", "n", func(c *lua.Call) error {
		f.selected = lua.Num(c.Arg(0).Int())
		_, err := f.get(f.selected)
		return err
	})
	g.define("fontUnload", "n", func(c *lua.Call) error {
		if unloaded := f.remove(c.Arg(0)); unloaded != nil {
			return g.charge(-unloaded.cost)
		}
		return nil
	})
	g.setter("fontQuality", "n", func(c *lua.Call) { f.quality = c.Arg(0).Int() })
	g.define("fontPrint", "nns", func(c *lua.Call) error {
		line, mode, err := g.letter(c.Arg(2).Text())
		if line != nil {
			g.blit(line, line.Bounds(), line.Bounds().Add(g.shifted(c)), mode)
		}
		return err
	})
	g.loader("fontToSprite", "s", func(c *lua.Call) (int, error) {
		line, mode, err := g.letter(c.Arg(0).Text())
		if line == nil {
			return -1, err
		}
		return g.addSprite(line, sprite{mode: mode, isText: true})
	})
	g.lua.Register("overlayPrint", g.overlayPrint)
}

// overlayPrint takes x, y, text, whether to outline it, and its red, green and blue.
func (g *Game) overlayPrint(c *lua.Call) (err error) {
	f := &g.fonts
	if f.builtin == nil {
		if f.builtin, err = typeface.Open(fonts.Bold, 12); err != nil {
			return err
		}
	}
	put := func(offset image.Point, ink color.NRGBA) {
		line := f.sprite(overlay.Lettering{Face: f.builtin, Text: c.Arg(2).Text(), Solid: true, Ink: opaqueAtZero(ink)})
		g.blit(line, line.Bounds(), line.Bounds().Add(point(c, 0)).Add(offset), overlay.Mode{Blend: true})
	}
	if c.Arg(3).True() {
		for _, offset := range []image.Point{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}} {
			put(offset, color.NRGBA{})
		}
	}
	put(image.Point{}, colorOf(c, 4))
	return nil
}
