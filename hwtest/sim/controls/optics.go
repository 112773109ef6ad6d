package controls

import (
	"math"
	"math/rand/v2"
)

// Optics is what is wrong with a gun's aim. The zero value is a perfect gun.
type Optics struct {
	// OffsetX and OffsetY are fractions of the gun's range.
	OffsetX, OffsetY float64
	// StretchX and StretchY are added to a scale of 1.
	StretchX, StretchY float64
	// Roll is in degrees.
	Roll float64
	// KeystoneX and KeystoneY are how much smaller one edge looks than its opposite, as a fraction.
	KeystoneX, KeystoneY float64
	// JitterX and JitterY are standard deviations, as fractions of the screen's width and height.
	JitterX, JitterY float64
}

// See gives what the gun reports when its sights are on a point of the screen.
func (o Optics) See(x, y float64, random *rand.Rand) (float64, float64) {
	x += random.NormFloat64()*o.JitterX - 0.5
	y += random.NormFloat64()*o.JitterY - 0.5
	depth := 1 + o.KeystoneX*x + o.KeystoneY*y
	sin, cos := math.Sincos(o.Roll * math.Pi / 180)
	return 0.5 + o.OffsetX + (1+o.StretchX)*(x*cos-y*sin)/depth,
		0.5 + o.OffsetY + (1+o.StretchY)*(x*sin+y*cos)/depth
}
