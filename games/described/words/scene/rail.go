package scene

import (
	"cmp"

	"upright/games/described/engine"
	"upright/games/described/space/geom"
)

// Rail is a track's points in space.
type Rail struct {
	Points []RailPoint `whole:""`
}

// RailPoint is one place on a rail.
type RailPoint struct {
	Place   Point             `help:"Where it is." need:""`
	At      *float64          `help:"The seconds from the rail's start, stops aside, or the frame on a track of frames. The default is one after the point before. If the first is not 0, the camera travels there from wherever it is." range:"0 1e8"`
	Look    Point             `help:"What the camera looks at from here. The default is the way that it is going."`
	Ease    string            `help:"The way here is a curve that slows for stops, or a straight line that gathers and loses speed as this says." default:"curve" choices:"curve linear in out inOut"`
	Stop    engine.Raw        `help:"A name, which makes the camera wait here for pathNext, until or seconds."`
	Until   engine.Conditions `help:"It moves on when this holds."`
	Seconds engine.Number     `help:"The longest that it waits."`
	Cover   Point             `help:"How far the camera moves to duck at this stop."`
	Forks   []fork            `help:"On leaving, it takes the first of these that holds."`

	key float64
}

type fork struct {
	Track engine.Ref[engine.Track] `help:"The track to go on by." need:""`
	When  engine.Conditions        `help:"What must hold."`
}

func (f *fork) Setup(c *engine.Compiler) { needRail(c, c.Here("track"), f.Track.To) }

func needRail(c *engine.Compiler, at *engine.Node, t *engine.Track) {
	c.Later(func() {
		if t != nil && t.Name != "" && RailOf(t) == nil {
			c.Problem(at, "the track "+t.Name+" has no rail", "add rail: and its points")
		}
	})
}

type stopName struct{}

func (*stopName) Noun() string { return "stop" }

// Setup implements engine.Setter.
func (p *RailPoint) Setup(c *engine.Compiler) {
	if p.Stop.Node != nil {
		engine.Introduce[stopName](c, p.Stop.Node)
	} else if p.Until != nil || p.Seconds.Given() || p.Cover.Given {
		c.Problem(c.Here(""), "only a stop can have until, seconds or cover", "add stop: and a name")
	}
}

// Setup implements engine.Setter.
func (r *Rail) Setup(c *engine.Compiler) {
	c.Expect(c.Here(""), len(r.Points) > 0, "some points")
	for i := range r.Points {
		p, here := &r.Points[i], c.Here("").Each()[i]
		if p.At != nil {
			p.key = c.Scope.Track.Place(c, here, *p.At)
		} else if i > 0 {
			p.key = r.Points[i-1].key + 1
		}
		if i > 0 && p.key <= r.Points[i-1].key {
			c.Problem(here, "this point is not after the one before it", "give it a later at")
		}
		if way := r.Points[min(i+1, len(r.Points)-1)].Place.Sub(r.Points[max(i-1, 0)].Place.Vec); !p.Look.Given {
			const farAhead = 10
			p.Look.Vec = p.Place.Along(cmp.Or(way.Norm(), geom.Front.Scale(-1)), farAhead)
		}
	}
}

// RailOf gives a track's rail, or nil.
func RailOf(t *engine.Track) *Rail {
	return engine.TrackPart[Rail](t)
}

// rider is a camera's slots for its rail.
type rider struct {
	stop, timeLeft, cover engine.Slot
	// next is the point that it has not yet left, and waited is above 0 at a stop.
	time, next, waited, sent engine.Slot
	// start and startLook are where it boarded, and duck is the cover that it last had.
	start, startLook, duck Triple
}

func (r *rider) setup(c *engine.Compiler) {
	r.stop, r.timeLeft, r.cover = c.Own("stop", engine.Starting(engine.Constant(engine.Str("")))), c.Own("timeLeft", engine.Initial{}), c.Own("cover", engine.Initial{})
	r.time, r.next, r.waited, r.sent = c.Private(), c.Private(), c.Private(), c.Private()
	r.start, r.startLook, r.duck = Hidden(c), Hidden(c), Hidden(c)
}

func (cam *camera) board(e *engine.Entity, t *engine.Track) {
	const farAhead = 10
	e.Track = t
	cam.start.Set(e, At(e).Along(cam.duck.Get(e), -smooth(*e.N(cam.cover))))
	cam.startLook.Set(e, At(e).Along(ahead(e), farAhead))
	*e.N(cam.time), *e.N(cam.next), *e.N(cam.waited), e.Vars[cam.stop] = 0, 0, 0, engine.Str("")
	if rail := RailOf(t); rail != nil && (rail.Points[0].key == 0 || t.OnDisc()) {
		*e.N(cam.placed) = 0
	}
}

func (cam *camera) ride(c *engine.Context) {
	const duckSeconds = 0.2
	e, track := c.Self, c.Self.Track
	rail, time, next, ducks := RailOf(track), e.N(cam.time), e.N(cam.next), false
	if rail == nil {
		return
	}
	if *time += engine.Mul(c.Delta(), max(0, cam.Pace.Get(c))); track.OnDisc() {
		*time = track.Now(c)
	}
	for int(*next) < len(rail.Points) && e.Track == track && *time >= rail.Points[int(*next)].key-1e-9 {
		p := &rail.Points[int(*next)]
		if p.Stop.Node != nil && cam.waits(c, p) {
			if *time, ducks = p.key, p.Cover.Given && cam.Cover != nil && cam.Cover.Holds(c); ducks {
				cam.duck.Set(e, p.Cover.Vec)
			}
			if track.OnDisc() {
				c.Disc.Hold()
			}
			break
		}
		cam.leave(c, rail, p)
	}
	e.Vars[cam.cover] = engine.Num(engine.Toward(*e.N(cam.cover), engine.Bool(ducks).Number, c.Delta()/duckSeconds))
}

// waits never moves on in the tick of arrival, so that the stop's rules can first bring in what until counts.
func (cam *camera) waits(c *engine.Context, p *RailPoint) bool {
	e, name := c.Self, engine.Str(p.Stop.Text)
	waited := e.N(cam.waited)
	if *waited++; *waited == 1 {
		*e.N(cam.sent), e.Vars[cam.stop], e.Vars[cam.timeLeft] = 0, name, engine.Num(p.Seconds.Get(c))
		c.Raise(Stopped, c.Cause, name)
		return true
	}
	if *e.N(cam.sent) != 0 || p.Until != nil && p.Until.Holds(c) {
		return false
	}
	if e.Vars[cam.timeLeft] = engine.Num(max(0, *e.N(cam.timeLeft)-c.Delta())); p.Seconds.Given() && *e.N(cam.timeLeft) < 1e-9 {
		c.Raise(StopTimedOut, c.Cause, name)
		return false
	}
	return true
}

func (cam *camera) leave(c *engine.Context, rail *Rail, p *RailPoint) {
	e := c.Self
	*e.N(cam.next), *e.N(cam.waited), e.Vars[cam.stop] = *e.N(cam.next)+1, 0, engine.Str("")
	for i := range p.Forks {
		if f := &p.Forks[i]; f.When.Holds(c) {
			// A rail that leads to itself must wait for the next tick.
			cam.board(e, f.Track.To)
			*e.N(cam.time) = -1e-6
			return
		}
	}
	if int(*e.N(cam.next)) == len(rail.Points) {
		c.Raise(RailEnd, c.Cause, engine.Str(e.Track.Name))
	}
}

// knot is a point as the curve needs it.
type knot struct {
	key        float64
	at, look   geom.Vec
	stationary bool
}

// knot takes -1 for where the camera boarded, and anything past the end for the end.
func (cam *camera) knot(e *engine.Entity, points []RailPoint, i int) knot {
	if i < 0 && points[0].key > 0 && !e.Track.OnDisc() {
		return knot{0, cam.start.Get(e), cam.startLook.Get(e), true}
	}
	p := &points[min(max(i, 0), len(points)-1)]
	return knot{p.key, p.Place.Vec, p.Look.Vec, p.Stop.Node != nil}
}

// onRail gives where the camera should be, and what it looks at.
func (cam *camera) onRail(e *engine.Entity) (at, look geom.Vec) {
	rail, next := RailOf(e.Track), int(*e.N(cam.next))
	if rail == nil {
		return cam.start.Get(e), cam.startLook.Get(e)
	}
	var k [4]knot
	for i := range k {
		k[i] = cam.knot(e, rail.Points, next-2+i)
	}
	span := k[2].key - k[1].key
	t := share(max(0, *e.N(cam.time)-k[1].key), span)
	if ease := rail.Points[min(next, len(rail.Points)-1)].Ease; ease != "curve" || span == 0 {
		t = eased(ease, t)
		at, look = k[1].at.Mix(k[2].at, t), k[1].look.Mix(k[2].look, t)
	} else {
		// Each end's speed is that between its neighbours, or none at a stop.
		out := engine.Bool(!k[1].stationary).Number * span / (k[2].key - k[0].key)
		in := engine.Bool(!k[2].stationary).Number * span / (k[3].key - k[1].key)
		at = geom.Curve(k[1].at, k[2].at.Sub(k[0].at).Scale(out), k[2].at, k[3].at.Sub(k[1].at).Scale(in), t)
		look = geom.Curve(k[1].look, k[2].look.Sub(k[0].look).Scale(out), k[2].look, k[3].look.Sub(k[1].look).Scale(in), t)
	}
	duck := cam.duck.Get(e).Scale(smooth(*e.N(cam.cover)))
	return at.Add(duck), look.Add(duck)
}

func eased(ease string, t float64) float64 {
	switch ease {
	case "in":
		return engine.Mul(t, t)
	case "out":
		return engine.Mul(t, 2-t)
	case "inOut":
		return smooth(t)
	}
	return t
}

type pathNext struct {
	Entity engine.Who `help:"The camera. The default is every one on a rail."`

	scene *Scene
}

func (p *pathNext) Setup(c *engine.Compiler) { p.scene = Of(c) }

func (p *pathNext) Do(c *engine.Context) {
	for _, cam := range p.scene.cameraKinds {
		for _, e := range cam.Kind.Entities() {
			if cam.Mode == "rail" && (!p.Entity.Given() || e == p.Entity.Get(c)) {
				*e.N(cam.sent) = 1
			}
		}
	}
}

type setTrack struct {
	Track  engine.Vary[engine.Ref[engine.Track]] `help:"The track." need:""`
	Entity engine.Who                            `help:"Whose." default:"self"`
}

func (s *setTrack) Do(c *engine.Context) {
	e, track := s.Entity.Get(c), s.Track.Get(c).To
	if cam := cameraOf(e); cam != nil && cam.Mode == "rail" {
		cam.board(e, track)
	} else if e != nil {
		e.Track = track
	}
}
