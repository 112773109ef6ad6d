package ode

// #include <ode/ode.h>
import "C"

import (
	"math"

	"upright/games/described/space/geom"
)

type joint struct {
	id C.dJointID
	// set gives a parameter to a hinge or slider, in its own unit.
	set          func(parameter C.int, value float64)
	unit         float64
	ends         []*body
	speed, force float64
}

func (w *world) Join(a, b Body, l Link) Joint {
	const degree = math.Pi / 180
	j, id := &joint{unit: degree}, w.sim.world
	attach := func(made C.dJointID) {
		var other C.dBodyID
		if j.ends = []*body{a.(*body)}; b != nil && b != a {
			other, j.ends = b.(*body).body, append(j.ends, b.(*body))
		}
		j.wake()
		j.id = made
		C.dJointAttach(made, a.(*body).body, other)
	}
	axis := geom.Facing(geom.Vec{}, l.Axis)
	x, y, z := parts(bounded(l.Anchor, farthest))
	ax, ay, az := parts(axis.Z)
	switch l.Hold {
	case Hinge:
		attach(C.dJointCreateHinge(id, nil))
		C.dJointSetHingeAnchor(j.id, x, y, z)
		C.dJointSetHingeAxis(j.id, ax, ay, az)
		j.set = func(p C.int, v float64) { C.dJointSetHingeParam(j.id, p, C.dReal(v)) }
	case Slider:
		attach(C.dJointCreateSlider(id, nil))
		C.dJointSetSliderAxis(j.id, ax, ay, az)
		j.unit, j.set = 1, func(p C.int, v float64) { C.dJointSetSliderParam(j.id, p, C.dReal(v)) }
	case Ball:
		attach(C.dJointCreateBall(id, nil))
		C.dJointSetBallAnchor(j.id, x, y, z)
	case Weld:
		attach(C.dJointCreateFixed(id, nil))
		C.dJointSetFixed(j.id)
	}
	if j.set != nil && l.Low < l.High {
		j.set(C.dParamLoStop, l.Low*j.unit)
		j.set(C.dParamHiStop, l.High*j.unit)
	}
	return j
}

func (j *joint) Drive(speed, force float64) {
	if speed != 0 || speed != j.speed || force != j.force {
		j.wake()
	}
	if j.speed, j.force = speed, force; j.set != nil {
		j.set(C.dParamVel, min(max(speed*j.unit, -fastestSpin), fastestSpin))
		j.set(C.dParamFMax, min(max(force, 0), heaviest))
	}
}

func (j *joint) Remove() {
	j.wake()
	C.dJointDestroy(j.id)
}

func (j *joint) wake() {
	for _, end := range j.ends {
		end.wake()
	}
}
