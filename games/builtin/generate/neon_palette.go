package main

var (
	white  = hex(0xffffff)
	ink    = hex(0x0b0620)
	cyan   = hex(0x2df0ff)
	pink   = hex(0xff2d9b)
	red    = hex(0xff2a3c)
	orange = hex(0xff8a2a)
	yellow = hex(0xffe65a)
	lime   = hex(0x7dff6a)
	violet = hex(0xa25bff)
)

// district is the look of one stretch of the road.
type district struct {
	sky, sun   gradient // from the top down
	haze       rgb      // what distant things fade to
	grid, kerb rgb
	roadside   func(v *view, block int)
}

var (
	downtown = &district{
		sky:  gradient{hex(0x0d0630), hex(0x2c0c58), hex(0x781a78), hex(0xd8407a)},
		sun:  gradient{hex(0xfff06a), hex(0xff9a3a), hex(0xff2d8b)},
		haze: hex(0x7c1f78), grid: pink, kerb: cyan, roadside: drawTowers,
	}
	canyon = &district{
		sky:  gradient{hex(0x030a24), hex(0x08224e), hex(0x0c5878), hex(0x25b0a8)},
		sun:  gradient{hex(0xeafff4), hex(0x8af5e0), hex(0x28a8d8)},
		haze: hex(0x0f5c7c), grid: cyan, kerb: pink, roadside: drawCliffs,
	}
	skyway = &district{
		sky:  gradient{hex(0x060420), hex(0x16104e), hex(0x3c2088), hex(0x9a48c0)},
		sun:  gradient{hex(0xffd8f4), hex(0xff6ac8), hex(0x8a3cf0)},
		haze: hex(0x42228a), grid: violet, kerb: orange, roadside: drawGates,
	}
	wasteland = &district{
		sky:  gradient{hex(0x0c0210), hex(0x2c0620), hex(0x6a0c2a), hex(0xc8302c)},
		sun:  gradient{hex(0xffa040), hex(0xf04030), hex(0xb01040)},
		haze: hex(0x64102c), grid: red, kerb: orange, roadside: drawSpires,
	}
	daybreak = &district{
		sky:  gradient{hex(0x1c2470), hex(0x5a3c9c), hex(0xc8589a), hex(0xffa070)},
		sun:  gradient{hex(0xfffbd0), hex(0xffdc60), hex(0xff8a4a)},
		haze: hex(0xa84c8c), grid: pink, kerb: cyan, roadside: drawSpires,
	}
)
