// Package ode is rigid bodies, on the Open Dynamics Engine. The same build
// always gives the same motion, but two kinds of processor may differ.
package ode

import "upright/games/described/space/geom"

// Form is the kind of a shape.
type Form int

// The forms. A capsule lies along its z, and only what is fixed can be triangles.
const (
	Box Form = iota
	Sphere
	Capsule
	Triangles
)

// Shape is what collides.
type Shape struct {
	Form Form
	// Size is the box around it.
	Size      geom.Vec
	Triangles []geom.Triangle
	Friction  float64
	Bounce    float64
	// Shapes of one Group, other than 0, pass through each other.
	Group int
}

// Hold is the kind of a joint.
type Hold int

// The joints.
const (
	Hinge Hold = iota
	Ball
	Slider
	Weld
)

// Link describes a joint, in the world's space.
type Link struct {
	Hold         Hold
	Anchor, Axis geom.Vec
	// Low and High are degrees, or distance for a slider. There is no limit if they are equal.
	Low, High float64
}

// World is bodies that collide with each other.
type World interface {
	// Add makes a body at a place with no scale. With no mass it is fixed.
	Add(s Shape, place geom.Affine, mass float64) Body
	// Join links two bodies. If b is nil or fixed, a is linked to the world.
	Join(a, b Body, l Link) Joint
	// Step moves on, and tells touch of each pair that met.
	Step(seconds, gravity float64, touch func(a, b Body))
	// Close frees every body and joint.
	Close()
}

// Body is one shape in a world.
type Body interface {
	Place() geom.Affine
	SetPlace(geom.Affine)
	// Motion is distance and radians a second.
	Motion() (linear, angular geom.Vec)
	SetMotion(linear, angular geom.Vec)
	// Push applies a force at a point, for the next step.
	Push(force, at geom.Vec)
	// Damp takes a fraction of each motion in every step.
	Damp(linear, angular float64)
	Remove()
}

// Joint holds two bodies. It goes limp once either is removed.
type Joint interface {
	// Drive turns a hinge at degrees a second, or moves a slider, with at most a force.
	Drive(speed, force float64)
	Remove()
}
