package ode

import (
	"testing"

	"upright/games/described/space/geom"
)

func at(x, y float64) geom.Affine {
	place := geom.Identity
	place.At = geom.V(x, y, 0)
	return place
}

// yard has a crate on a plinth, with another on top, and a lamp that hangs from a hook.
type yard struct {
	World
	plinth, lower, upper, hook, lamp Body
	chain, axle                      Joint
	gravity                          float64
}

func (y *yard) run(steps int) (touches int) {
	for range steps {
		touches = 0
		y.Step(1.0/120, y.gravity, func(_, _ Body) { touches++ })
	}
	return touches
}

func still(b Body) bool {
	linear, angular := b.Motion()
	return linear == geom.Vec{} && angular == geom.Vec{}
}

func sleepingYard(t *testing.T) *yard {
	y, crate := &yard{World: New(), gravity: 10}, Shape{Size: geom.Unit, Friction: 1}
	t.Cleanup(y.Close)
	y.plinth, y.lower, y.upper = y.Add(crate, at(0, 0), 0), y.Add(crate, at(0, 1), 1), y.Add(crate, at(0, 2), 1)
	y.hook, y.lamp = y.Add(crate, at(9, 5), 1), y.Add(crate, at(9, 3), 1)
	y.axle = y.Join(y.hook, nil, Link{Hold: Hinge, Anchor: geom.V(9, 5, 0), Axis: geom.Front})
	y.chain = y.Join(y.lamp, y.hook, Link{Hold: Weld})
	if touches := y.run(360); touches != 2 || !still(y.lower) || !still(y.upper) || !still(y.lamp) {
		t.Fatalf("at rest there are %d touches, and not all is asleep", touches)
	}
	return y
}

func TestWhateverDisturbsASleepingBodyMovesIt(t *testing.T) {
	for name, disturb := range map[string]func(y *yard) (moves Body){
		"its support is removed":  func(y *yard) Body { y.lower.Remove(); return y.upper },
		"its support is put away": func(y *yard) Body { y.lower.SetPlace(at(5, 1)); return y.upper },
		"the ground is removed":   func(y *yard) Body { y.plinth.Remove(); return y.upper },
		"the ground rises":        func(y *yard) Body { y.plinth.SetPlace(at(0, 0.3)); return y.upper },
		"the ground sinks":        func(y *yard) Body { y.plinth.SetPlace(at(0, -0.5)); return y.upper },
		"a solid appears in it":   func(y *yard) Body { y.Add(Shape{Size: geom.Unit}, at(0.7, 2.1), 0); return y.upper },
		"a body hits it": func(y *yard) Body {
			y.Add(Shape{Size: geom.Unit}, at(-1.2, 2.1), 5).SetMotion(geom.V(6, 0, 0), geom.Vec{})
			return y.upper
		},
		"it is pushed":              func(y *yard) Body { y.upper.Push(geom.V(600, 0, 0), geom.V(0, 2, 0)); return y.upper },
		"it is given a speed":       func(y *yard) Body { y.upper.SetMotion(geom.V(4, 0, 0), geom.Vec{}); return y.upper },
		"gravity changes":           func(y *yard) Body { y.gravity = -10; return y.upper },
		"its joint is removed":      func(y *yard) Body { y.chain.Remove(); return y.lamp },
		"what holds it is removed":  func(y *yard) Body { y.hook.Remove(); return y.lamp },
		"a motor starts to turn it": func(y *yard) Body { y.axle.Drive(90, 1000); return y.lamp },
	} {
		t.Run(name, func(t *testing.T) {
			y := sleepingYard(t)
			moves := disturb(y)
			before := moves.Place().At
			if y.run(60); moves.Place().At.To(before) < 0.1 {
				t.Errorf("it went from %v to %v", before, moves.Place().At)
			}
		})
	}
}

func TestEveryTouchIsToldHoweverManyThereAre(t *testing.T) {
	y := &yard{World: New(), gravity: 10}
	defer y.Close()
	y.Add(Shape{Size: geom.V(1e4, 1, 1)}, at(0, 0), 0)
	for i := range 4500 {
		y.Add(Shape{Form: Sphere, Size: geom.Unit}, at(float64(2*i-4500), 0.99), 1)
	}
	if touches := y.run(1); touches != 4500 {
		t.Errorf("got %d", touches)
	}
}
