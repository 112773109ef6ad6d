// Package calibration corrects a gun's aim: the perspective fit, the steps
// that a player is led through, and the stored results. It has no clock,
// device or screen of its own.
package calibration

import (
	"errors"
	"math"

	"upright/guns"
)

// Fit is a perspective map from a gun's own range to the screen: the rows of
// a 3x3 matrix whose last entry is 1.
type Fit [8]float64

// Identity takes a gun at its word.
var Identity = Fit{1, 0, 0, 0, 1, 0, 0, 0}

// Apply corrects a point.
func (f Fit) Apply(p guns.Point) guns.Point {
	// Past the horizon the map would fold back on to the screen.
	w := max(f[6]*p.X+f[7]*p.Y+1, 1e-6)
	return guns.Point{X: (f[0]*p.X + f[1]*p.Y + f[2]) / w, Y: (f[3]*p.X + f[4]*p.Y + f[5]) / w}
}

// Check refuses a fit that would leave a gun unable to work the menus: the
// middle of the screen must be in reach, and take a fair part of the gun's range.
func (f Fit) Check() error {
	const leastTravel = 0.04
	corners := []guns.Point{{X: 0.3, Y: 0.3}, {X: 0.7, Y: 0.3}, {X: 0.7, Y: 0.7}, {X: 0.3, Y: 0.7}}
	for i, corner := range corners {
		raw := f.invert(corner)
		// Written so that NaN fails.
		if reached := raw.X > 0 && raw.X < 1 && raw.Y > 0 && raw.Y < 1 && distance(f.Apply(raw), corner) < 1e-6; !reached {
			return errors.New("the gun could not reach the middle of the screen")
		}
		if distance(raw, f.invert(corners[(i+1)%len(corners)])) < leastTravel {
			return errors.New("the smallest movement would cross the screen")
		}
	}
	return nil
}

// invert finds where a gun must point to hit p.
func (f Fit) invert(p guns.Point) guns.Point {
	a, b, u := f[0]-p.X*f[6], f[1]-p.X*f[7], p.X-f[2]
	c, d, v := f[3]-p.Y*f[6], f[4]-p.Y*f[7], p.Y-f[5]
	det := a*d - b*c
	return guns.Point{X: (u*d - b*v) / det, Y: (a*v - u*c) / det}
}

// pair is a target and where the gun said that it pointed.
type pair struct{ raw, target guns.Point }

// The number of a Fit's entries to solve for.
const affine, perspective = 6, 8

// solve is the least-squares fit, by the normal equations. Pairs that do not
// determine one give NaN, which Check refuses.
func solve(pairs []pair, unknowns int) Fit {
	var m [perspective][perspective + 1]float64
	for _, p := range pairs {
		x, y, u, v := p.raw.X, p.raw.Y, p.target.X, p.target.Y
		for _, row := range [2][perspective + 1]float64{
			{x, y, 1, 0, 0, 0, -u * x, -u * y, u},
			{0, 0, 0, x, y, 1, -v * x, -v * y, v},
		} {
			for i := range unknowns {
				for j := range row {
					m[i][j] += row[i] * row[j]
				}
			}
		}
	}
	// The matrix is symmetric and positive definite, so elimination needs no pivoting.
	for i := range unknowns {
		for r := range unknowns {
			if r == i {
				continue
			}
			factor := m[r][i] / m[i][i]
			for j := range m[r] {
				m[r][j] -= factor * m[i][j]
			}
		}
	}
	var f Fit
	for i := range unknowns {
		f[i] = m[i][perspective] / m[i][i]
	}
	return f
}

// worstMiss is the furthest that the fit leaves any shot from its target.
func (f Fit) worstMiss(pairs []pair, measure func(a, b guns.Point) float64) float64 {
	worst := 0.0
	for _, p := range pairs {
		worst = max(worst, measure(f.Apply(p.raw), p.target))
	}
	if math.IsNaN(worst) {
		return math.Inf(1)
	}
	return worst
}

func distance(a, b guns.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }
