package rigid

import (
	"upright/games/described/engine"
	"upright/games/described/space/geom"
	"upright/games/described/space/model"
	"upright/games/described/space/ode"
	"upright/games/described/words/scene"
)

// substeps is how many steps a tick takes, so that a fast ball does not pass through a pin.
const substeps = 2

// space is a physics world with a copy of the room's solids. It is opened when first needed, and closed with the room.
type space struct {
	ode.World
	epoch    float64
	fixtures []fixture
}

type fixture struct {
	ode.Body
	entity *engine.Entity
	model  *model.Model
	place  geom.Affine
}

func (s *space) close() {
	if s.World != nil {
		s.Close()
	}
	s.World, s.fixtures = nil, s.fixtures[:0]
}

// left reports whether the room has changed since the world was opened.
func (s *space) left(c *engine.Context) bool {
	return s.World != nil && s.epoch != c.Epoch(engine.PerRoom)
}

// open reports whether this build has physics.
func (s *space) open(c *engine.Context) bool {
	if s.World == nil {
		s.World, s.epoch = ode.New(), c.Epoch(engine.PerRoom)
	}
	return s.World != nil
}

// mirror brings the copy of the solids up to date. One that has only moved is kept.
func (s *space) mirror(in *scene.Scene) {
	count, colliders := 0, in.Colliders()
	for i := range colliders {
		o := &colliders[i]
		if !o.Blocks() || o.Loose {
			continue
		}
		if count == len(s.fixtures) {
			s.fixtures = append(s.fixtures, fixture{})
		}
		switch f := &s.fixtures[count]; {
		case f.model != o.Model || f.place.Size().To(o.Place.Size()) > 1e-6:
			if f.Body != nil {
				f.Remove()
			}
			f.Body = s.Add(shapeOf(o), o.Place, 0)
		case f.place != o.Place:
			f.SetPlace(o.Place)
		}
		s.fixtures[count] = fixture{s.fixtures[count].Body, o.Entity, o.Model, o.Place}
		count++
	}
	for _, f := range s.fixtures[count:] {
		f.Remove()
	}
	s.fixtures = s.fixtures[:count]
}

func shapeOf(o *scene.Collider) ode.Shape {
	if o.Model == model.Shapes["box"]() {
		return ode.Shape{Size: o.Place.Size(), Friction: 1}
	}
	shape, rigid := ode.Shape{Form: ode.Triangles, Friction: 1}, o.Place.Rigid()
	scale := new(rigid.Inverse()).After(o.Place)
	for i := range o.Model.Tree().Triangles {
		if t := o.Model.Tree().Triangles[i].Moved(&scale); t.Normal() != (geom.Vec{}) {
			shape.Triangles = append(shape.Triangles, t)
		}
	}
	if shape.Triangles == nil {
		shape.Form = ode.Box
	}
	return shape
}
