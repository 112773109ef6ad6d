package scene

import (
	"upright/games/described/engine"
	"upright/games/described/space/geom"
)

// clearance is how far a camera keeps from walls, so that its near plane never cuts one.
const clearance = 0.3

type camera struct {
	Mode     string            `help:"It stays where it is put, follows behind its target, circles it, sees from its eyes, or rides its track's rail." default:"fixed" choices:"fixed follow orbit first rail"`
	Target   engine.Who        `help:"The entity that it follows, or that a fixed one watches."`
	Fov      engine.Number     `help:"The degrees from the top of the picture to the bottom." default:"55"`
	Height   engine.Number     `help:"How far above the target's feet it looks, or in first person looks from." default:"1.5"`
	Distance engine.Number     `help:"How far from that point it is, times its zoom var." default:"6"`
	Pitch    float64           `help:"The degrees that it starts off looking down at its target." default:"18" range:"-80 80"`
	Lag      engine.Number     `help:"The seconds that it takes to catch up with most of a move." default:"0.1"`
	DeadZone engine.Number     `help:"How far the target can move before it follows."`
	Recentre engine.Number     `help:"The degrees a second at which it swings behind the target. The default is 90 to follow, and 0 to orbit."`
	Speed    engine.Number     `help:"The degrees a second that its turn and tilt vars, or the second stick, give at 1." default:"150"`
	Pace     engine.Number     `help:"On a rail, multiplies time." default:"1"`
	Cover    engine.Conditions `help:"At a stop that has cover, it ducks while this holds."`
	Role

	fov, turn, tilt, zoom engine.Slot
	// placed is 0 until its first picture, and after a jump. Of all cameras, the one with the highest cut is used.
	placed, cut engine.Slot
	focus       Triple
	yaw, pitch  engine.Slot
	// gaze is where lookAt has sent it. gazing moves by gazeRate, from 0 to 1 or back.
	gaze             Triple
	gazing, gazeRate engine.Slot
	// from and fromWay are the view that a cameraCut is leaving, over the seconds that are left.
	from, fromWay      Triple
	blending, blendFor engine.Slot
	rider
}

// cameras is the scene's view.
type cameras struct {
	cameraKinds []*camera
	lens        lens
	// cuts counts them, and within is the entity that the view is inside of.
	cuts   engine.Cell
	within *engine.Entity
}

func (cam *camera) Setup(c *engine.Compiler) {
	cam.Join(c)
	cam.Scene.cameraKinds = append(cam.Scene.cameraKinds, cam)
	cam.fov, cam.zoom = c.Own("fov", cam.Fov.Initial()), c.Own("zoom", engine.Starting(engine.Constant(engine.Num(1))))
	cam.turn, cam.tilt = c.Own("turn", engine.Initial{}), c.Own("tilt", engine.Initial{})
	for _, slot := range []*engine.Slot{&cam.placed, &cam.cut, &cam.yaw, &cam.pitch, &cam.gazing, &cam.gazeRate, &cam.blending, &cam.blendFor} {
		*slot = c.Private()
	}
	cam.focus, cam.gaze, cam.from, cam.fromWay = Hidden(c), Hidden(c), Hidden(c), Hidden(c)
	if cam.Mode == "rail" {
		cam.setup(c)
		cam.Each(Steering, cam.ride)
	} else if cam.Mode != "fixed" && cam.Mode != "" && !cam.Target.Given() {
		c.Problem(c.Here("mode"), "this camera has no target", "add target: and an entity's id")
	}
}

func (cam *camera) Begin(c *engine.Context) {
	if cam.Mode == "rail" {
		cam.board(c.Self, c.Self.Track)
	}
}

// aimCameras moves every camera, and looks through the one that was last cut to, or else the first.
func (s *Scene) aimCameras(c *engine.Context, elapsed float64) {
	var cam *camera
	var chosen *engine.Entity
	for _, kind := range s.cameraKinds {
		Visit(c, kind.Kind.Type, func(c *engine.Context) {
			e := c.Self
			if kind.aim(c, elapsed); chosen == nil || *e.N(kind.cut) > *chosen.N(cam.cut) {
				cam, chosen = kind, e
			}
		})
	}
	switch {
	case chosen != nil:
		As(c, chosen, func(c *engine.Context) {
			if s.lens, s.within = cam.lens(c, elapsed), nil; cam.Mode == "first" {
				s.within = cam.Target.Get(c)
			}
		})
	case c.InView == nil:
		const height, back, fov = 1.6, 6, 55
		s.lens, s.within = newLens(c.World, geom.Compose(geom.V(0, height, back), geom.Unturned, geom.Unit), fov, s.layer.Far), nil
	}
}

func (cam *camera) lens(c *engine.Context, elapsed float64) lens {
	e := c.Self
	place := geom.Compose(At(e), geom.Angles(e.RX, e.RY, -e.Rotation), geom.Unit)
	if left := e.N(cam.blending); *left > 0 {
		*left = max(0, *left-elapsed)
		behind := smooth(*left / *e.N(cam.blendFor))
		place = geom.Facing(place.At.Mix(cam.from.Get(e), behind), place.Z.Mix(cam.fromWay.Get(e), behind))
		place.At = cam.Scene.clear(place.At, column{radius: clearance}, Filter{}, nil)
	}
	return newLens(c.World, place, *e.N(cam.fov), cam.Scene.layer.Far)
}

func (cam *camera) aim(c *engine.Context, elapsed float64) {
	e, s, target := c.Self, cam.Scene, cam.Target.Get(c)
	way, fresh := ahead(e), *e.N(cam.placed) == 0
	switch {
	case cam.Mode == "rail":
		at, look := cam.onRail(e)
		if !fresh {
			at = s.slide(At(e), at.Sub(At(e)), clearance, Filter{Skip: e, Fixed: true})
		}
		Put(e, at)
		way = look.Sub(at)
	case cam.Mode == "fixed":
		if Put(e, s.clear(At(e), column{radius: clearance}, Filter{Skip: e}, nil)); target != nil {
			way = At(target).Along(geom.Up, cam.Height.Get(c)).Sub(At(e))
		} else if *e.N(cam.gazeRate) == 0 {
			return
		}
	case target == nil:
		return
	case cam.Mode == "first":
		_, pitch := cam.steer(c, elapsed)
		Put(e, s.clear(At(target).Along(geom.Up, cam.Height.Get(c)), column{radius: clearance}, Filter{Skip: target}, nil))
		way = bearing(target.RY+*e.N(cam.yaw), -pitch)
	default:
		way = cam.trail(c, target, elapsed, fresh)
	}
	gazing := e.N(cam.gazing)
	*gazing, *e.N(cam.placed) = min(max(*gazing+engine.Mul(*e.N(cam.gazeRate), elapsed), 0), 1), 1
	way = way.Norm().Mix(cam.gaze.Get(e).Sub(At(e)).Norm(), smooth(*gazing))
	e.RX, e.RY = way.Pitch(), way.Scale(-1).Yaw()
}

func bearing(yaw, pitch float64) geom.Vec {
	sin, cos := engine.SinCos(pitch)
	return geom.Heading(yaw).Scale(cos).Along(geom.Up, sin)
}

// steer turns the camera's own angles. Its pitch is how far it looks down.
func (cam *camera) steer(c *engine.Context, elapsed float64) (yaw, pitch float64) {
	const secondStickX, secondStickY, steepest = 2, 3, 80
	e, step := c.Self, engine.Mul(cam.Speed.Get(c), elapsed)
	*e.N(cam.yaw) -= engine.Mul(*e.N(cam.turn)+c.Axis(c.Seat(), secondStickX), step)
	*e.N(cam.pitch) = min(max(*e.N(cam.pitch)+engine.Mul(*e.N(cam.tilt)+c.Axis(c.Seat(), secondStickY), step), -steepest), steepest)
	return *e.N(cam.yaw), *e.N(cam.pitch)
}

// trail keeps the camera behind or about its target, and on the target's side of any wall.
func (cam *camera) trail(c *engine.Context, target *engine.Entity, elapsed float64, fresh bool) (way geom.Vec) {
	const usualRecentre, lost = 90, 4
	e, head := c.Self, At(target).Along(geom.Up, cam.Height.Get(c))
	distance, focus := engine.Mul(cam.Distance.Get(c), *e.N(cam.zoom)), cam.focus.Get(e)
	if fresh || focus.To(head) > engine.Mul(lost, distance)+cam.DeadZone.Get(c) {
		focus, *e.N(cam.yaw), *e.N(cam.pitch) = head, target.RY, cam.Pitch
	}
	if elapsed > 0 {
		focus = focus.Mix(head.Toward(focus, max(0, cam.DeadZone.Get(c))), share(elapsed, cam.Lag.Get(c)))
	}
	cam.focus.Set(e, focus)
	// By the sine, so that it does not whirl about a target that runs at it.
	aside, _ := engine.SinCos(target.RY - *e.N(cam.yaw))
	*e.N(cam.yaw) += engine.Mul(aside*elapsed, cam.Recentre.Or(c, engine.Mul(usualRecentre, engine.Bool(cam.Mode == "follow").Number)))
	yaw, pitch := cam.steer(c, elapsed)
	r, filter := geom.Between(head, focus.Along(bearing(yaw, -pitch), -distance)), Filter{Skip: target, Also: e}
	if hit := cam.Scene.Cast(r, filter); hit.Found() {
		r.Far = max(0, hit.Far-clearance)
	}
	Put(e, cam.Scene.clear(r.At(r.Far), column{radius: clearance}, filter, nil))
	return bearing(yaw, -pitch)
}

type cameraCut struct {
	Camera  engine.Who    `help:"The camera." need:""`
	Seconds engine.Number `help:"How long the view takes to get there."`

	scene *Scene
}

func (cc *cameraCut) Setup(c *engine.Compiler) { cc.scene = Of(c) }

func cameraOf(e *engine.Entity) *camera {
	if !e.Alive() {
		return nil
	}
	return engine.PartOf[camera](e.Type)
}

func (cc *cameraCut) Do(c *engine.Context) {
	e, s := cc.Camera.Get(c), cc.scene
	if cam := cameraOf(e); cam != nil {
		*c.Cell(s.cuts)++
		*e.N(cam.cut), *e.N(cam.blending), *e.N(cam.blendFor) = *c.Cell(s.cuts), cc.Seconds.Get(c), cc.Seconds.Get(c)
		cam.from.Set(e, s.lens.At)
		cam.fromWay.Set(e, s.lens.Z)
	}
}

type lookAt struct {
	Target  engine.Who    `help:"The entity to face."`
	At      Point         `help:"Or the point."`
	Entity  engine.Who    `help:"Which entity turns." default:"self"`
	Seconds engine.Number `help:"How long the turn takes."`

	scene *Scene
}

func (l *lookAt) Setup(c *engine.Compiler) { l.scene = Of(c) }

func (l *lookAt) goal(c *engine.Context) (geom.Vec, bool) {
	if target := l.Target.Get(c); target != nil {
		return l.scene.BoxOf(c, target).Middle(), true
	}
	return l.At.Vec, l.At.Given
}

func (l *lookAt) Do(c *engine.Context) {
	const atOnce = 1e-6
	e := l.Entity.Get(c)
	c.Scratch[0] = float64(l.Seconds.Ticks(c))
	if cam := cameraOf(e); cam != nil {
		goal, given := l.goal(c)
		if *e.N(cam.gazeRate) = -1 / max(atOnce, l.Seconds.Get(c)); given {
			*e.N(cam.gazeRate) *= -1
			cam.gaze.Set(e, goal)
		}
	}
}

func (l *lookAt) Done(c *engine.Context) bool {
	e := l.Entity.Get(c)
	if goal, given := l.goal(c); given && e.Alive() && cameraOf(e) == nil {
		e.RY += geom.Swing(e.RY, goal.Sub(At(e)).Yaw()) / (max(0, c.Scratch[0]) + 1)
	}
	return c.Countdown()
}
