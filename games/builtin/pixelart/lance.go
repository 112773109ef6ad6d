package main

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"

	"upright/games/described/chip"
)

// mirrored draws a shape above the axis, and its darker twin below.
func mirrored(pen *gg.Context, light, dark uint32, points ...float64) {
	polygon(pen, light, points...)
	pen.Scale(1, -1)
	polygon(pen, dark, points...)
	pen.Scale(1, -1)
}

// cells draws each about its own middle, with 50 units to its edge.
func cells(side int, each ...func(*gg.Context)) image.Image {
	pen := gg.NewContext(side*len(each), side)
	for i, draw := range each {
		pen.Push()
		pen.Translate(float64(side*i+side/2), float64(side/2))
		pen.Scale(float64(side)/100, float64(side)/100)
		draw(pen)
		pen.Pop()
	}
	return pen.Image()
}

func fighter(light, dark uint32) func(*gg.Context) {
	return func(pen *gg.Context) {
		mirrored(pen, light, dark, -40, -32, -24, -32, 8, -6, -30, -6)
		mirrored(pen, 0xe8f0ff, 0x98a4c4, -42, -34, -4, -33, -4, -30, -42, -28)
		mirrored(pen, 0x485070, 0x303650, -44, -9, -30, -11, -30, 0, -44, 0)
		mirrored(pen, 0xf4f8ff, 0xa0acd0, -34, -10, 0, -10, 48, 0, -36, 0)
		mirrored(pen, light, dark, -2, -5, 12, -4, 24, 0, -6, 0)
	}
}

func eye(pen *gg.Context, x, r float64) {
	disc(pen, rgb(0x200c20), x, 0, r)
	disc(pen, rgb(0xff7030), x, 0, r*0.75)
	disc(pen, rgb(0xfff0b0), x, 0, r*0.35)
}

func foes() image.Image {
	return cells(128, func(pen *gg.Context) {
		mirrored(pen, 0xff6a50, 0xb02c38, -46, 0, 44, -38, 22, -10, 34, 0)
		mirrored(pen, 0x584060, 0x382440, -30, 0, 20, -12, 40, -6, 40, 0)
		eye(pen, 4, 9)
	}, func(pen *gg.Context) {
		mirrored(pen, 0x90f060, 0x389848, -46, -18, -16, -44, 22, -40, 44, 0, 10, 0, 0, -24)
		disc(pen, rgb(0x305048), 6, 0, 22)
		eye(pen, 2, 13)
	}, func(pen *gg.Context) {
		polygon(pen, 0x584c60, -44, -10, -28, -38, 6, -46, 38, -28, 46, 8, 26, 40, -12, 45, -38, 26)
		polygon(pen, 0x94849c, -44, -10, -28, -38, 6, -46, 38, -28, 24, 6, -8, 22)
		disc(pen, rgb(0x6c5c78), -14, -16, 11)
		disc(pen, rgb(0x6c5c78), 14, -24, 6)
		disc(pen, rgb(0x40364c), 16, 24, 8)
	}, func(pen *gg.Context) {
		polygon(pen, 0xd8dcf0, -7, -48, 7, -48, 9, 0, -9, 0)
		disc(pen, rgb(0x383c58), 0, 0, 32)
		disc(pen, rgb(0xe0a030), 0, 0, 26)
		eye(pen, 0, 16)
	}, func(pen *gg.Context) {
		mirrored(pen, 0xc070ff, 0x7038b0, -48, -26, -4, -44, 40, -36, 26, -10, -6, -22)
		mirrored(pen, 0x787098, 0x484064, -36, 0, -14, -18, 34, -20, 46, -8, 46, 0)
		mirrored(pen, 0xffd43c, 0xc8901c, 10, -38, 30, -35, 26, -28, 10, -30)
		eye(pen, 0, 12)
	})
}

func warden(pen *gg.Context) {
	mirrored(pen, 0x50486c, 0x342e4c, -10, -44, 30, -48, 48, -24, 40, 0, 0, 0)
	mirrored(pen, 0xd84050, 0x8c2040, -49, -22, -22, -42, 22, -40, 8, -26, -18, -28)
	mirrored(pen, 0xd8dcf0, 0x9094b4, -44, -14, -10, -17, -10, -10, -44, -11)
	mirrored(pen, 0x8c84ac, 0x5c5480, -28, 0, -16, -22, 20, -26, 38, -12, 38, 0)
	for i := range 4 {
		x := 14 + 5*float64(i)
		mirrored(pen, 0xffb040, 0xd07020, x, -18, x+2, -18, x+4, -6, x+2, -6)
	}
	eye(pen, 0, 14)
}

// nebula joins itself at the sides.
func nebula() *image.NRGBA {
	return shade(1080, 540, func(x, y int) color.NRGBA {
		a, b := float64(x)*math.Pi/540, float64(y)/90
		cloud := math.Sin(a+1.3*math.Sin(b+math.Sin(2*a)))*0.4 + math.Sin(3*a-b*1.4+math.Sin(5*a+2*b)*0.6)*0.2 + 0.4 - math.Abs(b-3)/9
		if cloud < 0.3 {
			return blend(0x060818, 0x141c48, (cloud+0.4)/0.7)
		}
		return blend(0x141c48, 0x542868, (cloud-0.3)/0.7)
	})
}

func stars() image.Image {
	pen := gg.NewContext(540, 540)
	for i := range 70 {
		disc(pen, fade(0xd0e4ff, 0.3+0.7*grain(i, 3)), 4+532*grain(i, 1), 4+532*grain(i, 2), 0.6+grain(i, 4))
	}
	return pen.Image()
}

func hullTile(cell, x, y int) color.NRGBA {
	edge := 99
	for bit, apart := range []int{y, 35 - x, 35 - y, x} {
		if cell>>bit&1 == 0 {
			edge = min(edge, apart)
		}
	}
	switch {
	case edge < 2:
		return rgb(0x7be8ff)
	case edge < 7:
		return rgb(0x56648c)
	case x == 0 || y == 0:
		return rgb(0x181c34)
	case x%24/2 == 3 && y%24/2 == 3:
		return rgb(0x6c78a0)
	}
	return blend(0x343c60, 0x262c4a, float64(y)/36)
}

func starLance() media {
	blue, pink := fighter(0x2de2e6, 0x1888b0), fighter(0xff5ca0, 0xb02068)
	title, box := gg.NewContext(960, 400), cover(nebula())
	logo(title, "STAR LANCE", 110, 136, 0xf4f8ff, 0x1868c0)
	logo(title, "TWO PILOTS.  THREE SECTORS.  ONE WARDEN.", 206, 24, 0x7be8ff, 0x060818)
	title.DrawImageAnchored(cells(150, pink), 400, 310, 0.5, 0.5)
	title.DrawImageAnchored(cells(150, blue), 560, 290, 0.5, 0.5)
	box.DrawImage(stars(), 0, 60)
	box.DrawImageAnchored(cells(330, warden), 390, 400, 0.5, 0.5)
	box.DrawImageAnchored(cells(190, blue), 120, 350, 0.5, 0.5)
	box.DrawImageAnchored(cells(150, pink), 110, 520, 0.5, 0.5)
	logo(box, "STAR", 80, 124, 0xf4f8ff, 0x1868c0)
	logo(box, "LANCE", 186, 116, 0x7be8ff, 0x103070)
	return media{
		pictures: map[string]image.Image{
			"ships.png": cells(160, blue, pink), "life.png": cells(64, fighter(0xffffff, 0xc0c0c0)), "foes.png": foes(), "warden.png": cells(440, warden),
			"nebula.png": nebula(), "stars.png": stars(), "title.png": title.Image(), "cover.png": box.Image(),
			"hull.png": shade(16*36, 36, func(x, y int) color.NRGBA { return hullTile(x/36, x%36, y) }),
		},
		sounds: map[string][]byte{
			"shot.wav": chip.WAV(0.012, chip.Voice{Wave: chip.Pulse, Volume: 0.05, Notes: "c7 g6 d6 a5 e5"}), "blast.wav": effect(chip.Noise, 0.08, "c7 c6 c5 -"),
			"hurt.wav": effect(chip.Noise, 0.12, "c6 g5 c5 g4 - -"), "power.wav": effect(chip.Square, 0.04, "a4 c#5 e5 a5 c#6 e6"), "clear.wav": effect(chip.Pulse, 0.1, "a4 e5 a5 - g5 a5 - -"),
		},
		tune: tune(0.11, "a4 - - e5 - - a5 - g5 - e5 - d5 - e5 - f5 - - c5 - - f5 - e5 - c5 - a4 - c5 - d5 - - g5 - - b5 - a5 - g5 - d5 - g5 - e5 - - - g#5 - - - b5 - - - e5 . e5 .",
			"a2 a2 a3 a2 a2 a3 a2 a3 a2 a2 a3 a2 a2 a3 a2 a3 f2 f2 f3 f2 f2 f3 f2 f3 f2 f2 f3 f2 f2 f3 f2 f3 g2 g2 g3 g2 g2 g3 g2 g3 g2 g2 g3 g2 g2 g3 g2 g3 e2 e2 e3 e2 e2 e3 e2 e3 e2 e2 e3 e2 e2 e3 g#2 b2", "c5 . c9 . c7 . c9 c9"),
	}
}
