package main

import (
	"image"
	"math"

	"github.com/fogleman/gg"
)

// canvas is a picture with the few shapes that all of the art is made from.
type canvas struct {
	pixels *image.RGBA
	pen    *gg.Context
	w, h   float64
}

func newCanvas(w, h int) *canvas {
	pixels := image.NewRGBA(image.Rect(0, 0, w, h))
	return &canvas{pixels, gg.NewContextForRGBA(pixels), float64(w), float64(h)}
}

func (c *canvas) set(x, y int, colour rgb) {
	p := c.pixels.Pix[c.pixels.PixOffset(x, y):]
	p[0], p[1], p[2], p[3] = level(colour.r), level(colour.g), level(colour.b), 255
}

func (c *canvas) trace(points ...point) {
	c.pen.NewSubPath()
	for _, p := range points {
		c.pen.LineTo(p.x, p.y)
	}
	c.pen.ClosePath()
}

func (c *canvas) paint(colour rgb, alpha float64) {
	c.pen.SetColor(colour.alpha(alpha))
	c.pen.Fill()
}

func (c *canvas) fill(colour rgb, alpha float64, points ...point) {
	c.trace(points...)
	c.paint(colour, alpha)
}

// line joins the points with quadrilaterals, which is much cheaper than a stroke.
func (c *canvas) line(colour rgb, alpha, width float64, points ...point) {
	for i, b := range points[1:] {
		a := points[i]
		k := width / 2 / (math.Hypot(b.x-a.x, b.y-a.y) + 1e-9)
		dx, dy := (a.y-b.y)*k, (b.x-a.x)*k
		c.trace(point{a.x + dx, a.y + dy}, point{b.x + dx, b.y + dy}, point{b.x - dx, b.y - dy}, point{a.x - dx, a.y - dy})
	}
	c.paint(colour, alpha)
}

// arc draws the part of a circle's edge between two angles, given in turns.
func (c *canvas) arc(colour rgb, alpha, width float64, at circle, from, to float64) {
	c.pen.NewSubPath()
	c.pen.DrawArc(at.x, at.y, at.r+width/2, from*turn, to*turn)
	c.pen.DrawArc(at.x, at.y, at.r-width/2, to*turn, from*turn)
	c.paint(colour, alpha)
}

// rim is the point on a circle at an angle given in turns.
func (at circle) rim(angle float64) point {
	sin, cos := math.Sincos(angle * turn)
	return point{at.x + at.r*cos, at.y + at.r*sin}
}

func (at circle) scaled(k float64) circle { return circle{at.x, at.y, at.r * k} }

// polygon is the regular polygon inside a circle.
func (at circle) polygon(sides int, angle float64) []point {
	points := make([]point, sides)
	for i := range points {
		points[i] = at.rim(angle + float64(i)/float64(sides))
	}
	return points
}

// wash tints the whole picture.
func (c *canvas) wash(colour rgb, alpha float64) {
	if alpha > 0 {
		c.fill(colour, alpha, point{0, 0}, point{c.w, 0}, point{c.w, c.h}, point{0, c.h})
	}
}

// glow adds a soft light that fades out at the circle's edge.
func (c *canvas) glow(colour rgb, strength float64, at circle) {
	area := image.Rect(int(at.x-at.r), int(at.y-at.r), int(at.x+at.r)+1, int(at.y+at.r)+1).Intersect(c.pixels.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			dx, dy := float64(x)-at.x, float64(y)-at.y
			if k := 1 - (dx*dx+dy*dy)/(at.r*at.r); k > 0 {
				k *= k * k * strength
				p := c.pixels.Pix[c.pixels.PixOffset(x, y):]
				c.set(x, y, rgb{float64(p[0])/255 + colour.r*k, float64(p[1])/255 + colour.g*k, float64(p[2])/255 + colour.b*k})
			}
		}
	}
}
