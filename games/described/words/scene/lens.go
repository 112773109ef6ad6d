package scene

import (
	"upright/games/described/engine"
	"upright/games/described/space/geom"
)

// near is the nearest that is drawn. Any less wastes a cabinet's 16-bit depth buffer.
const near = 0.15

// lens is the one projection, for the picture and for the shot. It looks along its -z.
type lens struct {
	geom.Affine
	// across and up are half the view's width and height, at a distance of 1.
	across, up, far float64
	// width and height are the game's, and the sway is in its measure.
	width, height, swayX, swayY float64
}

func newLens(w *engine.World, place geom.Affine, fov, far float64) lens {
	sin, cos := engine.SinCos(engine.Mul(min(max(fov, 1), 150), 0.5))
	return lens{place, sin / cos * w.Width / w.Height, sin / cos, far, w.Width, w.Height, w.SwayX, w.SwayY}
}

// ray gives all that is drawn at a point of the picture, measured in distance.
func (l *lens) ray(x, y float64) geom.Ray {
	x, y = x-l.swayX, y-l.swayY
	way := l.Direction(geom.V(((x+x)/l.width-1)*l.across, (1-(y+y)/l.height)*l.up, -1))
	return geom.Between(l.At.Along(way, near), l.At.Along(way, l.far))
}

// local gives a point as the lens sees it, with its depth for z.
func (l *lens) local(p geom.Vec) geom.Vec {
	p = p.Sub(l.At)
	return geom.V(p.Dot(l.X), p.Dot(l.Y), -p.Dot(l.Z))
}

// project gives where a point is on the picture, and its depth. Nearer than near, it is not drawn.
func (l *lens) project(p geom.Vec) (x, y, depth float64) {
	p = l.local(p)
	z := max(p.Z, near)
	return l.swayX + engine.Mul(p.X/z/l.across+1, l.width/2), l.swayY + engine.Mul(1-p.Y/z/l.up, l.height/2), p.Z
}

// sees reports whether any of a ball may be in view.
func (l *lens) sees(middle geom.Vec, radius float64) bool {
	const swayRoom = 1.3
	p := l.local(middle)
	within := func(side, half float64) bool {
		return max(side, -side) <= p.Z*half+radius*engine.Length(1, half, 0)
	}
	return p.Z+radius > near && p.Z-radius < l.far && within(p.X, l.across*swayRoom) && within(p.Y, l.up*swayRoom)
}

// matrix is project, as the renderer takes it.
func (l *lens) matrix() (m [16]float32) {
	ahead := l.Z.Scale(-1)
	stretch := (l.far + near) / (l.far - near)
	for i, row := range [4]geom.Vec{
		l.X.Scale(1/l.across).Along(ahead, 2*l.swayX/l.width), l.Y.Scale(1/l.up).Along(ahead, -2*l.swayY/l.height), ahead.Scale(stretch), ahead,
	} {
		m[4*i], m[4*i+1], m[4*i+2], m[4*i+3] = float32(row.X), float32(row.Y), float32(row.Z), float32(-row.Dot(l.At))
	}
	m[11] -= float32(near * (stretch + 1))
	return m
}
