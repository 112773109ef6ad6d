package build

import (
	"bytes"
	"errors"
	"image/color"
	"path"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/opentype"

	"upright/appliance/boot/layout"
	"upright/appliance/boot/splash"
	"upright/runtime/fonts"
	"upright/runtime/ui"
)

// splashes draws what the first process shows, by name in the root. Each fits the smallest screen, turned either way.
func splashes() (map[string][]byte, error) {
	files := map[string][]byte{}
	for name, text := range map[splash.Picture]struct {
		heading, detail string
		color           color.Color
	}{
		splash.Starting:   {"", "", ui.White},
		splash.Trial:      {"TRYING THE UPDATE", "Switching off brings the old version back.", ui.Cyan},
		splash.OutOfOrder: {"OUT OF ORDER", "This cabinet cannot save. Do not insert coins.", ui.Red},
	} {
		const width, height = 460, 280
		c := gg.NewContext(width, height)
		c.SetColor(color.Black)
		c.Clear()
		for i, bar := range []color.Color{ui.Pink, ui.Amber, ui.Cyan} {
			tall := float64(32 + 19*i)
			c.SetColor(bar)
			c.DrawRectangle(float64(56+23*i), 150-tall, 15, tall)
			c.Fill()
		}
		var picture bytes.Buffer
		err := errors.Join(
			letter(c, fonts.Headline, 100, ui.White, "UPRIGHT", 272, 150),
			letter(c, fonts.Headline, 48, text.color, text.heading, width/2, 226),
			letter(c, fonts.Regular, 20, ui.Mist, text.detail, width/2, 262),
			c.EncodePNG(&picture))
		if err != nil {
			return nil, err
		}
		files[path.Join(layout.Splashes, string(name))] = picture.Bytes()
	}
	return files, nil
}

// letter centres text on a point of its baseline.
func letter(c *gg.Context, file []byte, size float64, ink color.Color, text string, x, y float64) error {
	parsed, err := opentype.Parse(file)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		return err
	}
	c.SetFontFace(face)
	c.SetColor(ink)
	c.DrawStringAnchored(text, x, y, 0.5, 0)
	return nil
}
