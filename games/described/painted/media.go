package painted

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strconv"
	"strings"

	"upright/games/described/chip"
	"upright/runtime/draw"
)

// palette is the sixteen colours of an EGA card.
var palette = func() (colours color.Palette) {
	for i := range 16 {
		level := func(bit int) uint8 { return uint8(0xaa*(i>>bit&1) + 0x55*(i>>3)) }
		colours = append(colours, color.NRGBA{R: level(2), G: level(1), B: level(0), A: 255})
	}
	colours[6] = color.NRGBA{R: 0xaa, G: 0x55, A: 255}
	return colours
}()

func ink(index int) color.NRGBA { return palette[index&15].(color.NRGBA) }

// sketch draws rows of hexadecimal colours, with a dot for none.
func sketch(rows ...string) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, len(rows[0]), len(rows)))
	for y, row := range rows {
		for x := range row {
			if index, err := strconv.ParseInt(row[x:x+1], 16, 0); err == nil {
				img.SetNRGBA(x, y, ink(int(index)))
			}
		}
	}
	return img
}

// hero is a robot: standing, and then two steps.
var hero = func() *image.NRGBA {
	var rows []string
	for _, row := range []string{
		"...c....", "...8....", ".888888.", ".8ffff8.", ".8fbfb8.", ".8f1f18.", ".8ffff8.", ".877778.", "...88...",
		".333333.", "73bbbb37", "73bebb37", "73bbbb37", "f3bbbb3f", ".333333.",
	} {
		rows = append(rows, strings.Repeat(row, 3))
	}
	return sketch(append(rows, "..7..7....7..7....7..7..", "..7..7....7..7....7..7..", "..7..7...7...ff...ff..7.", "..ff.ff..ff...........ff")...)
}()

var placeholder = sketch(slices.Repeat([]string{"dddddddddd"}, 12)...)

func encode(img *image.NRGBA) ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, img)
	return file.Bytes(), err
}

// quantised reads a sprite, and snaps it to the palette.
func (g *game) quantised(file string) (*image.NRGBA, error) {
	if file == "" {
		return placeholder, nil
	}
	data, err := g.read(file)
	if err != nil {
		return nil, err
	}
	img, err := draw.Decode(data)
	if err != nil {
		return nil, err
	}
	for pixel := range slices.Chunk(img.Pix, 4) {
		var snapped color.NRGBA
		if pixel[3] >= 128 {
			snapped = ink(palette.Index(color.NRGBA{R: pixel[0], G: pixel[1], B: pixel[2], A: 255}))
		}
		pixel[0], pixel[1], pixel[2], pixel[3] = snapped.R, snapped.G, snapped.B, snapped.A
	}
	return img, nil
}

// sprite gives the file that a description should name for a sprite, and its size.
func (g *game) sprite(name string) (file string, size image.Point) {
	own := g.files["sprites/"+strings.TrimSuffix(strings.ToLower(name), ".png")+".png"]
	file = "(sprite) " + own
	if _, known := g.sprites[file]; !known {
		img, err := g.quantised(own)
		if err != nil {
			g.problem((&document{file: own}).position(0), "save it again as a PNG", "the sprite cannot be read (%v)", err)
			img = placeholder
		}
		if g.sprites[file] = img; own != "" {
			g.Files = append(g.Files, own)
		}
		g.Made[file] = func() ([]byte, error) { return encode(img) }
	}
	return file, g.sprites[file].Rect.Size()
}

type tune struct {
	seconds    float64
	lead, bass string
}

var moods = []string{"", "calm", "eerie", "tense", "jolly", "spooky"}

var tunes = map[string]tune{
	"blip": {0.03, "a5", ""}, "pickup": {0.05, "e5 g5 c6", ""}, "confirm": {0.07, "c5 g5 -", ""}, "error": {0.09, "e3 c3", ""},
	"door": {0.05, "g3 d4 g4", ""}, "win": {0.12, "c5 e5 g5 c6 - g5 c6 - - -", "c3 - - e3 - - c3 - - -"},
	"calm":   {0.42, "e4 - g4 - c5 - g4 - a4 - f4 - g4 - - . e4 - g4 - d5 - c5 - a4 - b4 - c5 - - .", "c3 - - - e3 - - - f3 - - - g3 - - -"},
	"eerie":  {0.5, "e5 - - . a#4 - - . b4 - f5 - e5 - - . g4 - - . c#5 - - . c5 - b4 - - - . .", "e2 - - - - - - - f2 - - - - - - -"},
	"tense":  {0.16, "a4 . a4 . a#4 . . . a4 . a4 . d#5 - . . a4 . a4 . c5 . . . b4 . a#4 . g#4 - . .", "a2 . a2 a2 . a2 a#2 ."},
	"jolly":  {0.17, "c5 e5 g5 e5 f5 a5 g5 - e5 c5 d5 e5 d5 - g4 . c5 e5 g5 e5 a5 c6 g5 - f5 e5 d5 b4 c5 - . .", "c3 . g3 . f3 . g3 ."},
	"spooky": {0.3, "d4 f4 g#4 a4 - . g#4 f4 d4 - c#4 - d4 - . . d5 c#5 a#4 a4 - . g4 f4 e4 - c#4 - d4 - . .", "d2 - . d2 a2 - g#2 -"},
}

// sound gives the folder's own file under one of some names, or else the synthesised tune of the first.
func (g *game) sound(dir string, names ...string) string {
	for _, name := range names {
		for _, extension := range []string{"ogg", "wav", "mp3"} {
			if own := g.files[fmt.Sprintf("%s/%s.%s", dir, name, extension)]; own != "" {
				return own
			}
		}
	}
	t, file, volume := tunes[names[0]], "(sound) "+names[0], 0.16
	if dir == "music" {
		volume = 0.05
	}
	g.Made[file] = func() ([]byte, error) {
		return chip.WAV(t.seconds, chip.Voice{Volume: volume, Notes: t.lead}, chip.Voice{Volume: volume * 0.8, Notes: t.bass + strings.Repeat(".", max(0, 1-len(t.bass)))}), nil
	}
	return file
}
