// Package ui is what the cabinet's own screens are drawn with: its colours,
// lettering, panels and crosshairs.
//
// Screens are laid out in units. Any screen has the area of 1280 by 720 of
// them, so one layout serves every size, shape and rotation.
package ui

import "upright/runtime/draw"

func rgb(hex uint32) draw.Color {
	return draw.Color{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// The cabinet's colours.
var (
	Night  = rgb(0x07061a)
	Dusk   = rgb(0x1b1446)
	Slate  = rgb(0x3b3670)
	Mist   = rgb(0xa9a6d6)
	White  = draw.White
	Pink   = rgb(0xff2e88)
	Cyan   = rgb(0x2de2e6)
	Amber  = rgb(0xffc53d)
	Orange = rgb(0xff7a2e)
	Red    = rgb(0xff3b30)
	Green  = rgb(0x4dff88)
)

// PlayerColors tells the seats apart. Index 0 is player 1.
var PlayerColors = [...]draw.Color{Cyan, Pink, Amber, Green}

// Blink is true for two thirds of each second.
func Blink(tick int) bool { return tick%60 < 40 }
