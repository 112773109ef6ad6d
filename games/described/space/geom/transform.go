package geom

import (
	"math"

	"upright/games/described/engine"
	"upright/runtime/draw"
)

// Quat is a rotation.
type Quat struct {
	Vec
	W float64
}

// Unturned is no rotation.
var Unturned = Quat{W: 1}

// About turns anticlockwise about a unit axis.
func About(axis Vec, degrees float64) Quat {
	if degrees == 0 {
		return Unturned
	}
	sin, cos := engine.SinCos(mul(degrees, 0.5))
	return Quat{axis.Scale(sin), cos}
}

// Angles turns about z, then about x, then about y.
func Angles(x, y, z float64) Quat { return About(Up, y).After(About(Right, x)).After(About(Front, z)) }

// After turns by b and then by q.
func (q Quat) After(b Quat) Quat {
	return Quat{b.Scale(q.W).Along(q.Vec, b.W).Add(q.Cross(b.Vec)), mul(q.W, b.W) - q.Dot(b.Vec)}
}

// Normal gives a quaternion of length 1.
func (q Quat) Normal() Quat {
	length := math.Sqrt(q.Dot(q.Vec) + mul(q.W, q.W))
	if !(length > 1e-12) {
		return Unturned
	}
	return Quat{q.Scale(1 / length), q.W / length}
}

// Slerp goes a fraction of the short way to b, at a steady speed.
func (q Quat) Slerp(b Quat, fraction float64) Quat {
	cos, side := q.Dot(b.Vec)+mul(q.W, b.W), 1.0
	if cos < 0 {
		cos, side = -cos, -1
	}
	from, to := 1-fraction, fraction
	// Over a small angle a straight line is within a tenth of a degree.
	if cos < 0.97 {
		angle := Atan2(math.Sqrt(1-mul(cos, cos)), cos)
		from, _ = engine.SinCos(mul(from, angle))
		to, _ = engine.SinCos(mul(to, angle))
	}
	to = mul(to, side)
	return Quat{q.Scale(from).Along(b.Vec, to), mul(q.W, from) + mul(b.W, to)}.Normal()
}

// Affine says where a space's axes and origin lie in another.
type Affine struct{ X, Y, Z, At Vec }

// Identity moves nothing.
var Identity = Affine{X: Right, Y: Up, Z: Front}

// Compose scales, turns and then moves.
func Compose(at Vec, q Quat, scale Vec) Affine {
	twice := q.Add(q.Vec)
	x, y, z, w := twice.Scale(q.X), twice.Scale(q.Y), twice.Scale(q.Z), twice.Scale(q.W)
	return Affine{
		Vec{1 - y.Y - z.Z, x.Y + w.Z, x.Z - w.Y}.Scale(scale.X),
		Vec{x.Y - w.Z, 1 - x.X - z.Z, y.Z + w.X}.Scale(scale.Y),
		Vec{x.Z + w.Y, y.Z - w.X, 1 - x.X - y.Y}.Scale(scale.Z),
		at,
	}
}

// Facing stands at a point with its z axis along a direction, and is as upright as it can be.
func Facing(at, direction Vec) Affine {
	z := direction.Norm()
	if z == (Vec{}) {
		z = Front
	}
	x, y := z.Across()
	return Affine{x, y, z, at}
}

// Direction transforms a direction.
func (m *Affine) Direction(v Vec) Vec { return m.X.Scale(v.X).Along(m.Y, v.Y).Along(m.Z, v.Z) }

// Point transforms a point.
func (m *Affine) Point(v Vec) Vec { return m.Direction(v).Add(m.At) }

// Normal transforms what is square to a surface.
func (m *Affine) Normal(n Vec) Vec {
	cofactors := Affine{X: m.Y.Cross(m.Z), Y: m.Z.Cross(m.X), Z: m.X.Cross(m.Y)}
	return cofactors.Direction(n).Norm().Scale(math.Copysign(1, m.Volume()))
}

// After transforms by b and then by m.
func (m *Affine) After(b Affine) Affine {
	return Affine{m.Direction(b.X), m.Direction(b.Y), m.Direction(b.Z), m.Point(b.At)}
}

// Volume is what becomes of a unit cube. It is negative for a mirror.
func (m *Affine) Volume() float64 { return m.X.Dot(m.Y.Cross(m.Z)) }

// Size gives the length of each axis.
func (m *Affine) Size() Vec { return Vec{m.X.Len(), m.Y.Len(), m.Z.Len()} }

// Rigid drops any scale.
func (m *Affine) Rigid() Affine {
	r := Facing(m.At, m.Z)
	if x := m.Y.Cross(r.Z).Norm(); x != (Vec{}) {
		r.X, r.Y = x, r.Z.Cross(x)
	}
	return r
}

// Inverse undoes m, and is zero if nothing can.
func (m *Affine) Inverse() Affine {
	volume := m.Volume()
	if math.Abs(volume) < 1e-30 {
		return Affine{}
	}
	a, b, c := m.Y.Cross(m.Z).Scale(1/volume), m.Z.Cross(m.X).Scale(1/volume), m.X.Cross(m.Y).Scale(1/volume)
	return Affine{Vec{a.X, b.X, c.X}, Vec{a.Y, b.Y, c.Y}, Vec{a.Z, b.Z, c.Z}, Vec{-a.Dot(m.At), -b.Dot(m.At), -c.Dot(m.At)}}
}

// Angles gives what Angles would take to turn as m does. It must have no scale.
func (m *Affine) Angles() (x, y, z float64) {
	if m.Z.Flat().Len() < 1e-6 {
		return -m.Z.Pitch(), Atan2(-m.X.Z, m.X.X), 0
	}
	return -m.Z.Pitch(), m.Z.Yaw(), Atan2(m.X.Y, m.Y.Y)
}

// Narrow gives the draw list's transform.
func (m *Affine) Narrow() draw.Transform {
	x, y, z, at := m.X.Narrow(), m.Y.Narrow(), m.Z.Narrow(), m.At.Narrow()
	return draw.Transform{x[0], y[0], z[0], at[0], x[1], y[1], z[1], at[1], x[2], y[2], z[2], at[2]}
}

// Box is an upright box.
type Box struct{ Min, Max Vec }

// Nowhere is the box that holds nothing, and that any other grows from.
var Nowhere = Box{Unit.Scale(engine.Largest), Unit.Scale(-engine.Largest)}

// Around gives the box that reaches so far from a point.
func Around(at, reach Vec) Box { return Box{at.Sub(reach), at.Add(reach)} }

// With grows a box to hold a point.
func (b Box) With(p Vec) Box { return b.Join(Box{p, p}) }

// Join gives the box around two.
func (b Box) Join(o Box) Box {
	return Box{
		Vec{min(b.Min.X, o.Min.X), min(b.Min.Y, o.Min.Y), min(b.Min.Z, o.Min.Z)},
		Vec{max(b.Max.X, o.Max.X), max(b.Max.Y, o.Max.Y), max(b.Max.Z, o.Max.Z)},
	}
}

// Empty reports whether the box holds nothing.
func (b Box) Empty() bool { return b.Min.X > b.Max.X }

// Middle is the centre.
func (b Box) Middle() Vec { return b.Min.Mix(b.Max, 0.5) }

// Size is the width, height and depth.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Meets reports whether two boxes touch.
func (b *Box) Meets(o *Box) bool {
	return b.Min.X <= o.Max.X && o.Min.X <= b.Max.X && b.Min.Z <= o.Max.Z && o.Min.Z <= b.Max.Z && b.Min.Y <= o.Max.Y && o.Min.Y <= b.Max.Y
}

// Moved gives the box around a transformed one.
func (b Box) Moved(m *Affine) Box {
	if b.Empty() {
		return b
	}
	abs := func(v Vec) Vec { return Vec{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }
	spread := Affine{X: abs(m.X), Y: abs(m.Y), Z: abs(m.Z)}
	return Around(m.Point(b.Middle()), spread.Direction(b.Size().Scale(0.5)))
}
