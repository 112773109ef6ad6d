package main

import (
	"image/color"
	"math"
)

const turn = 2 * math.Pi

// point is a place in the picture, in pixels.
type point struct{ x, y float64 }

// circle is a round area of the picture.
type circle struct{ x, y, r float64 }

// vec is a place in space: x runs right, y up and z away from the viewer.
type vec struct{ x, y, z float64 }

func (a vec) plus(b vec) vec      { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) minus(b vec) vec     { return a.plus(b.times(-1)) }
func (a vec) times(k float64) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) unit() vec           { return a.times(1 / math.Sqrt(a.dot(a)+1e-12)) }

// normal is the unit vector at right angles to a triangle.
func normal(a, b, c vec) vec {
	u, v := b.minus(a), c.minus(a)
	return vec{u.y*v.z - u.z*v.y, u.z*v.x - u.x*v.z, u.x*v.y - u.y*v.x}.unit()
}

// attitude is a rotation in radians, applied as roll, pitch and then yaw.
type attitude struct{ roll, pitch, yaw float64 }

func (t attitude) apply(v vec) vec {
	v.x, v.y = rotate(v.x, v.y, t.roll)
	v.y, v.z = rotate(v.y, v.z, t.pitch)
	v.z, v.x = rotate(v.z, v.x, t.yaw)
	return v
}

func rotate(a, b, angle float64) (float64, float64) {
	sin, cos := math.Sincos(angle)
	return a*cos - b*sin, a*sin + b*cos
}

func clamp(v float64) float64      { return min(max(v, 0), 1) }
func lerp(a, b, t float64) float64 { return a + (b-a)*t }
func fraction(v float64) float64   { return v - math.Floor(v) }

// ramp eases from 0 at from to 1 at to.
func ramp(from, to, v float64) float64 {
	t := clamp((v - from) / (to - from))
	return t * t * (3 - 2*t)
}

// noise maps its keys to a fixed value from 0 to 1, so any frame can be drawn alone.
func noise(keys ...int) float64 {
	h := uint64(0x9e3779b97f4a7c15)
	for _, key := range keys {
		h = (h ^ uint64(key)) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>29) * 0x94d049bb133111eb
		h ^= h >> 32
	}
	return float64(h>>11) / (1 << 53)
}

// rgb is a colour with channels from 0 to 1.
type rgb struct{ r, g, b float64 }

func hex(v int) rgb {
	return rgb{float64(v>>16) / 255, float64(v>>8&255) / 255, float64(v&255) / 255}
}

func (c rgb) mix(d rgb, t float64) rgb {
	return rgb{lerp(c.r, d.r, t), lerp(c.g, d.g, t), lerp(c.b, d.b, t)}
}

func (c rgb) alpha(a float64) color.NRGBA {
	return color.NRGBA{level(c.r), level(c.g), level(c.b), level(a)}
}

func level(v float64) uint8 {
	switch {
	case v <= 0:
		return 0
	case v >= 1:
		return 255
	}
	return uint8(v*255 + 0.5)
}

// gradient is a run of evenly spaced colours.
type gradient []rgb

func (g gradient) at(t float64) rgb {
	t = clamp(t) * float64(len(g)-1)
	i := min(int(t), len(g)-2)
	return g[i].mix(g[i+1], t-float64(i))
}
