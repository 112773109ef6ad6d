package main

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"

	"upright/games/described/chip"
)

// people is a sailor standing, four steps of her walk, and the keeper.
func people() *image.NRGBA {
	const (
		sailor = "....rrrr.... ...rrrrrr... ...RRRRRRR.. ..OOssks.... ..OOsssss... ..O.ssss.... ....www..... ...yyyyy.... ..yyyyyyy... ..yYyyyky... ..yYyyyyy... ..yYyyyky... ..yYyyyyy... ..yssyyyy... ..YYYYYYY... "
		apart  = "...nnnnn.... ...nn.nn.... ..nn...nn... ..nn...nn... .nn.....nn.. .kk.....kk.. .kkk....kkk."
		pass   = "...nnnnn.... ....nnnn.... ....nnnnn... ....nn.nn... ....nnkk.... ....kkkkk... ....kkk....."
	)
	return sketches(12, 22, sailor+"...nnnnn.... ...nn.nn.... ...nn.nn.... ...nn.nn.... ...nn.nn.... ...kk.kk.... ...kkkkkk...",
		sailor+apart, sailor+pass, sailor+apart, sailor+pass,
		"....nnnn.... ...nnnynn... ..kkkkkkk... ...skssse... ..ssssssw... BBBwwwwww... B..wwwwww... ...GwwwwGG.. ..GGGwwGGGG. ..GGGGGGGGG. .sGGGyGGGGG. .bGGGGGGGGG. .b.GGyGGGss. .b.GGGGGGG.. .b.BBBBBB... .b.BB..BB... .b.BB..BB... .b.BB..BB... .b.kk..kk... .bkkk.kkk...")
}

// bay is the tower against the sunset.
func bay(w, h int, towerX float64) *gg.Context {
	horizon := h * 7 / 10
	pen := gg.NewContextForImage(shade(w, h, func(x, y int) color.NRGBA {
		sun := math.Hypot(float64(x-w/3), float64(y-horizon))
		switch {
		case y < horizon && sun < 26:
			return rgb(0xffe9a8)
		case y < horizon:
			return blend(0x2c2f68, 0xf7946b, math.Floor(float64(y+(x+y)%2*5)/16)*16/float64(horizon))
		case y%3 == 0 && math.Abs(float64(x-w/3)) < 44*grain(y, x/9) && y < horizon+30:
			return rgb(0xf7a56b)
		}
		return blend(0x4f5a98, 0x1c1a38, float64((y-horizon)/6)/9)
	}))
	foot := float64(horizon)
	polygon(pen, 0x1c1a38, towerX-80, foot+6, towerX-30, foot-12, towerX-16, foot-14, towerX-14, foot-74, towerX-19, foot-74, towerX, foot-100,
		towerX+19, foot-74, towerX+14, foot-74, towerX+16, foot-16, float64(w), foot-24, float64(w), foot+14)
	disc(pen, rgb(0xffe9a8), towerX, foot-60, 10)
	polygon(pen, 0x1c1a38, towerX-1, foot-68, towerX+1, foot-68, towerX+1, foot-61, towerX+6, foot-56, towerX+4, foot-55, towerX-1, foot-60)
	return pen
}

func tideClock() media {
	title, box := bay(400, 260, 310), cover(bay(160, 213, 116).Image())
	logo(title, "THE TIDE CLOCK", 44, 42, 0xffe9a8, 0x1c1a38)
	logo(title, "TYPE, POINT A GUN, OR USE THE STICK", 76, 11, 0xffffff, 0x1c1a38)
	logo(box, "THE TIDE", 56, 80, 0xffe9a8, 0x1c1a38)
	logo(box, "CLOCK", 128, 80, 0xffe9a8, 0x1c1a38)
	paste(box, people(), image.Rect(0, 0, 12, 22), 90, 530, 9)
	return media{
		pictures: map[string]image.Image{"people.png": people(), "title.png": title.Image(), "cover.png": box.Image()},
		sounds: map[string][]byte{
			"blip.wav": effect(chip.Triangle, 0.04, "a5"), "no.wav": effect(chip.Triangle, 0.09, "e4 c4"), "good.wav": effect(chip.Pulse, 0.07, "d5 f#5 a5 d6 -"),
			"door.wav": effect(chip.Noise, 0.07, "c5 g4 -"), "bell.wav": effect(chip.Triangle, 0.45, "f#5 d5 e5 a4 - -"),
		},
		tune: tune(0.3, "d5 - f5 e5 - c5 d5 - a4 a4 - . f5 - a5 g5 - e5 f5 e5 d5 e5 - . d5 - f5 e5 - c5 a#4 - d5 a4 - . g4 - a#4 a4 - c#5 d5 - - - . .", "d3 - a3 c3 - g3 a#2 - f3 a2 - e3", "."),
	}
}
