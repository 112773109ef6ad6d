package draw

import "image/color"

// Color is a colour with straight alpha.
type Color = color.NRGBA

// White leaves an image's colours as they are.
var White = Color{R: 255, G: 255, B: 255, A: 255}

// Fade scales a colour's alpha.
func Fade(c Color, opacity float64) Color {
	c.A = uint8(float64(c.A) * min(max(0, opacity), 1))
	return c
}

// Mix gives the colour that fraction of the way from a to b. The product is rounded alone, as in game logic, so that every processor agrees.
func Mix(a, b Color, fraction float64) Color {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + float64((float64(b)-float64(a))*fraction)) }
	return Color{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}
