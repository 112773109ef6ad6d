package main

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"

	"upright/games/described/chip"
)

const foxHead = "...............k...k.... ...............ko.ko.... ...............Ooooo.... "

// fox is two poses of standing, four of running, a leap and a fall.
func fox() *image.NRGBA {
	const (
		tailUp   = "ww............Ooookoo... wwoo..........Ooooooooo. .wooo.........Oowwwwwwwk .Ooooo.ooooooooowwww.... ..Ooooooooooooooww...... ...OOOooooooooooww...... "
		tailFlat = "..............Ooookoo... ..............Ooooooooo. ..ooo.........Oowwwwwwwk wwoooo.ooooooooowwww.... wwooooooooooooooww...... .wOOOOooooooooooww...... "
		belly    = "......OOooOOOOoow....... "
	)
	var cells []string
	for _, pose := range [][2]string{
		{tailUp, "......OO.o...O.o........ ......O..o...O.o........ ......k..k...k.k........ ......kk.kk..kkkk......."},
		{tailFlat, "......OO.o...O.o........ ......O..o...O.o........ ......k..k...k.k........ ......kk.kk..kkkk......."},
		{tailFlat, ".....OOo.......oO....... ....Oo..........oO...... ...kk............kk..... ..kk..............kk...."},
		{tailUp, "......Oo......oO........ .....O.o......o.O....... ....kk.k......k.k....... .......kk.....kk........"},
		{tailUp, ".......OOo...oO......... ........Oo..oO.......... .........kkkk........... ..........kk............"},
		{tailFlat, "......oO......Oo........ ......o.O....O..o....... ......k.kk...k..kk...... ......kk.....kk........."},
		{tailFlat, ".....OOo.......ooOk..... ....Oo...........kkk.... ..kkk................... ........................"},
		{tailUp, "....kOOo.......oO....... ...kk...........oO...... .................kk..... ..................k....."},
	} {
		cells = append(cells, foxHead+pose[0]+belly+pose[1])
	}
	return sketches(24, 18, cells...)
}

func things() *image.NRGBA {
	const (
		shell = ".....PPPPP...... ...PPpppppP...k. ..PppcpppppP.k.. ..PpppppppPkkk.. ..PppppppPPkwkk. ..PPPPPPPPPkkkk. "
		wasp  = "....kkykyk.kk... ...ykyykyykkwk.. .kkykyykyykkkk.. ....kkykyk.kk... ......k.k....... . . ."
		owl   = "....B......B.... ....BBbbbbBB.... ....byybbyyb.... ....bykbbkyb.... "
		arch  = ".....BBBBBB..... ...BBbbbbbbBB... ..BbbBBBBBBbbB.. "
	)
	door := func(row string) (rows string) {
		for range 11 {
			rows += ".Bb" + row + "bB. "
		}
		return arch + rows + "gGgBBBBBBBBBBgGg"
	}
	return sketches(16, 16,
		"......yyyy...... .....yY..Yy..... .....y....y..... .....yY..Yy..... ......yyyy...... .......yY....... .......yY....... .......yyyy..... .......yY....... .......yyyy..... .......YY....... . .",
		"......wwyy...... .....wY..Yy..... .....y....y..... .....yY..Yy..... ......yyyy...... .......wY....... .......wY....... .......yyyy..... .......yY....... .......yyyy..... .......YY....... . .",
		shell+"...k..k..k...... ..k..k..k.......", shell+"...k..k..k...... ....k..k..k.....",
		".....cc.cc...... .....cccccc..... ......cccc...... "+wasp, "...cccc.cccc.... "+wasp,
		"B..............B Bb............bB "+owl+".Bbbbbbyybbbbbb. ..BBbwwwwwwbBB.. ....bwbwwbwb.... .....bwwwwb..... ......y..y...... . .",
		owl+"..BbbbbyybbbbB.. .BbbbwwwwwwbbbB. BbB.bwbwwbwb.BbB BB...bwwwwb...BB B.....y..y.....B . .",
		".......w........ ..w....r....w... ..r...RrR...r... ..rR..RrR..Rr... .RrR.wRrRw.RrR.. .RrRRrRrRrRRrR.. GRRRGRRRRRGRRRG. GGGGGGGGGGGGGGG.",
		".....rrrrrr..... ...rrwwrrrrrr... ..rrrwwrrrwwrr.. .rwrrrrrrrwwrrr. .RRRRRRRRRRRRRR. ......wwwe...... ......wwwe...... ......wwwe...... .....wwwwee.....",
		door("BkekBkekBk"), door("YyywwwwyyY"),
		".bbbbbbbbbbbbbbb bwbbBBbbbbbbBbbb bYbbbbbbBBbbbbbb bwbBbbbbbbbbbBBb bbbbbbbBBbbbbbbb .BBBBBBBBBBBBBBB . . . . . . . . . .")
}

// earth is ground that lies so deep under its grass.
func earth(x, y, depth int) color.NRGBA {
	switch turf := 3 + int(3*grain(x, 7)); {
	case depth < 0:
		return color.NRGBA{}
	case depth < turf-1:
		return blend(0x9ce050, 0x4ca838, float64(depth)/3)
	case depth <= turf:
		return rgb(0x2c6c38)
	case grain(x/2, y/2) > 0.9:
		return rgb(0x8c6444)
	}
	return blend(0x64402c, 0x503024, math.Round(grain(x/3, y/2)))
}

func foxTile(cell, x, y int) color.NRGBA {
	frame := cell % 4
	switch {
	case cell < 16:
		if cell&2 == 0 && x == 15 || cell&4 == 0 && y == 15 || cell&8 == 0 && x == 0 {
			return rgb(0x2c1c20)
		}
		return earth(x, y, y+16*(cell&1))
	case cell == 16 && y < 6:
		return blend([]uint32{0xe0b070, 0xb88048, 0xb88048, 0x986038, 0x784828, 0x3c2420}[y], 0x5c3824, math.Floor(grain(x/3, y)+0.2))
	case cell == 17 && (x == 3 || x == 12 || x == 4 || x == 11 || y%4 == 1 && x > 3 && x < 12):
		return blend(0x7cd848, 0x24682c, grain(x, y))
	case cell == 18:
		return earth(x, y, x+y-15)
	case cell == 19:
		return earth(x, y, y-x)
	case cell >= 20 && cell < 24 && y < 8-frame && grain(x/2, y/2+3) > float64(frame)/5+float64(y)/14:
		return blend(0xffc040, 0xd04820, grain(x/2, y/2))
	case cell >= 24 && cell < 28:
		if y < 3 || y > 12 {
			return blend(0xffd43c, 0x302838, float64((x+16-frame*2*(1-y/13*2))/4%2))
		} else if r := math.Hypot(float64(x)-7.5, float64(y)-7.5); r < 5 {
			return blend(0xc8d0e0, 0x586078, 0.5+0.5*math.Sin(2*math.Atan2(float64(y)-7.5, float64(x)-7.5)-float64(frame)*math.Pi/2))
		}
		return rgb(0x383048)
	case cell >= 28 && cell < 32 && float64(y) > 1.2+1.5*math.Sin(float64(x+4*frame)*math.Pi/8):
		return blend(0xffe060, 0xc02020, float64(y/2)/6+0.3*grain(x/2+frame, y/2))
	case cell >= 32 && (x+4*frame+y*5)%16 < 3 && y%6 == 2:
		return fade(0xb0e8ff, 0.7)
	case cell >= 32:
		return fade(0x2878d8, 0.72)
	}
	return color.NRGBA{}
}

// wood is hills and firs, paler the farther off they are.
func wood() *image.NRGBA {
	return shade(512, 256, func(x, y int) color.NRGBA {
		for layer, colour := range []uint32{0x1c3c48, 0x28505c, 0x386878} {
			pitch := 46 - 13*layer
			tree, ridge := x/pitch, 222-float64(38*layer)+12*math.Sin(float64(x)/70+float64(2*layer))
			tip := int(ridge) - 40 - int(grain(tree, layer)*float64(70-22*layer))
			tip += int(12*math.Sin(float64(tree*pitch)/70+float64(2*layer)) - 12*math.Sin(float64(x)/70+float64(2*layer)))
			if off := math.Abs(float64(x%pitch - pitch/2)); float64(y) > ridge || y > tip && off < min(float64(y-tip)/5+float64((y-tip)%9)/2, float64(pitch)/2-1) {
				return rgb(colour)
			}
		}
		if math.Hypot(float64(x-404), float64(y-58)) < 20 {
			return rgb(0x98c0c0)
		}
		return blend(0x28487c, 0x5c98a0, math.Floor(float64(y+(x+y)%2*5)/20)/7)
	})
}

func foxHollow() media {
	title := gg.NewContext(512, 288)
	paste(title, wood(), image.Rect(0, 0, 512, 256), 256, 128, 1)
	ground := shade(512, 96, func(x, y int) color.NRGBA { return earth(x, y, y) })
	title.DrawImage(ground, 0, 194)
	box := cover(title.Image())
	logo(title, "FOX HOLLOW", 62, 62, 0xffa030, 0x24182c)
	logo(title, "FIND EVERY KEY, THEN RUN FOR THE BURROW", 112, 13, 0xfff4e0, 0x24182c)
	logo(box, "FOX", 90, 130, 0xffa030, 0x24182c)
	logo(box, "HOLLOW", 190, 96, 0xfff4e0, 0x24182c)
	paste(box, fox(), image.Rect(48, 0, 72, 18), 220, 334, 11)
	paste(box, things(), image.Rect(0, 0, 16, 16), 410, 310, 6)
	return media{
		pictures: map[string]image.Image{
			"fox.png": fox(), "things.png": things(), "wood.png": wood(), "title.png": title.Image(), "cover.png": box.Image(),
			"tiles.png": shade(36*16, 16, func(x, y int) color.NRGBA { return foxTile(x/16, x%16, y) }),
			"life.png":  sketches(11, 10, "k.........k ko.......ok ooo.....ooo ooooooooooo oookoookooo wwoooooooww .wwwooowww. ..wwwowww.. ...wwkww... ....www...."),
		},
		sounds: map[string][]byte{
			"jump.wav": effect(chip.Pulse, 0.02, "c4 e4 g4 c5 e5"), "key.wav": effect(chip.Square, 0.045, "b5 e6 -"), "spring.wav": effect(chip.Triangle, 0.025, "c4 g4 c5 g5 c6 g6"),
			"hurt.wav": effect(chip.Square, 0.07, "g4 f4 d#4 c4 g3 c3 -"), "home.wav": effect(chip.Pulse, 0.08, "g4 b4 d5 g5 - d5 g5 - -"),
		},
		tune: tune(0.14, "g4 . b4 d5 g5 - d5 . e5 - c5 e5 d5 - . . c5 . a4 c5 b4 - g4 . a4 b4 c5 a4 d5 - . . g4 . b4 d5 g5 - a5 . b5 - g5 e5 d5 - . . e5 . c5 e5 d5 - b4 . a4 - f#4 a4 g4 - . .",
			"g2 . d3 . g2 . d3 . c3 . g3 . g2 . d3 . a2 . e3 . g2 . d3 . d3 . a2 . d3 . f#2 .", ". . c8 ."),
	}
}
