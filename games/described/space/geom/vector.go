// Package geom is the geometry of 3D games. Y is up. No product here is fused
// with a sum, so that every processor gives the same bits.
package geom

import (
	"math"

	"upright/games/described/engine"
	"upright/runtime/draw"
)

func mul(a, b float64) float64 { return engine.Mul(a, b) }

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float64 }

// The axes, and the scale that changes nothing.
var (
	Right = Vec{X: 1}
	Up    = Vec{Y: 1}
	Front = Vec{Z: 1}
	Unit  = Vec{1, 1, 1}
)

// V makes a Vec.
func V(x, y, z float64) Vec { return Vec{x, y, z} }

// Widen makes a Vec of the draw list's vector.
func Widen(v draw.Vector) Vec { return Vec{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow gives the draw list's vector.
func (a Vec) Narrow() draw.Vector { return draw.Vector{float32(a.X), float32(a.Y), float32(a.Z)} }

// Add gives a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub gives a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale multiplies every part by k.
func (a Vec) Scale(k float64) Vec { return Vec{float64(a.X * k), float64(a.Y * k), float64(a.Z * k)} }

// Times multiplies part by part.
func (a Vec) Times(b Vec) Vec { return Vec{float64(a.X * b.X), float64(a.Y * b.Y), float64(a.Z * b.Z)} }

// Along gives the point so far from a in a direction.
func (a Vec) Along(direction Vec, far float64) Vec { return a.Add(direction.Scale(far)) }

// Mix gives the point that fraction of the way to b.
func (a Vec) Mix(b Vec, fraction float64) Vec { return a.Along(b.Sub(a), fraction) }

// Dot is the scalar product.
func (a Vec) Dot(b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross is the vector product.
func (a Vec) Cross(b Vec) Vec {
	return Vec{float64(a.Y*b.Z) - float64(a.Z*b.Y), float64(a.Z*b.X) - float64(a.X*b.Z), float64(a.X*b.Y) - float64(a.Y*b.X)}
}

// Len is the length.
func (a Vec) Len() float64 { return math.Sqrt(a.Dot(a)) }

// To is the distance to b.
func (a Vec) To(b Vec) float64 { return a.Sub(b).Len() }

// Flat drops the height.
func (a Vec) Flat() Vec { return Vec{a.X, 0, a.Z} }

// Norm gives the direction, or zero if there is none.
func (a Vec) Norm() Vec {
	if length := a.Len(); length > 1e-12 {
		return a.Scale(1 / length)
	}
	return Vec{}
}

// Within shortens a to a length, if it is longer.
func (a Vec) Within(length float64) Vec {
	if now := a.Len(); now > length {
		return a.Scale(length / now)
	}
	return a
}

// Toward moves at most a step nearer to b.
func (a Vec) Toward(b Vec, step float64) Vec { return a.Add(b.Sub(a).Within(step)) }

// Across gives two directions square to a direction and to each other.
func (a Vec) Across() (u, v Vec) {
	if u = Up.Cross(a).Norm(); u == (Vec{}) {
		u = Right
	}
	return u, a.Cross(u)
}

// Yaw is the degrees about y that turn Front to face along a.
func (a Vec) Yaw() float64 { return Atan2(a.X, a.Z) }

// Pitch is the degrees that a rises above the level.
func (a Vec) Pitch() float64 { return Atan2(a.Y, a.Flat().Len()) }

// Heading is the level direction that a yaw faces.
func Heading(yaw float64) Vec {
	sin, cos := engine.SinCos(yaw)
	return Vec{sin, 0, cos}
}

// Atan2 gives degrees, and the same bits on every processor.
func Atan2(y, x float64) float64 {
	if y == 0 && x >= 0 {
		return 0
	}
	if x < 0 {
		return math.Copysign(180, y) - Atan2(y, -x)
	}
	// Halving the angle three times leaves a series that converges fast.
	for range 3 {
		x += engine.Length(x, y, 0)
	}
	t, sum := y/x, 0.0
	for n := 21.0; n > 0; n -= 2 {
		sum = 1/n - mul(mul(t, t), sum)
	}
	return mul(mul(t, sum), 8*180/math.Pi)
}

// Swing gives the shortest turn from one angle to another, from -180 to 180.
func Swing(from, to float64) float64 { return math.Remainder(to-from, 360) }

// Turn moves an angle at most a step nearer to another.
func Turn(from, to, step float64) float64 { return from + min(max(Swing(from, to), -step), step) }

// Curve is a smooth path from b to c, given the speeds at each.
func Curve(b, leaving, c, arriving Vec, t float64) Vec {
	ease := mul(mul(t, t), 3-t-t)
	return b.Mix(c, ease).Along(leaving, mul(t, mul(1-t, 1-t))).Along(arriving, mul(mul(t, t), t-1))
}
