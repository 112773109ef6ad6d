package ode

/*
#cgo LDFLAGS: -lode
#include <stdint.h>
#include <stdlib.h>
#include <ode/ode.h>

enum { mostContacts = 8 };
typedef struct { double friction, bounce; int group, number; } surface;
typedef struct { dWorldID world; dSpaceID moving, fixed; dJointGroupID contacts; int touched, room, (*touches)[2]; } sim;

static void meet(void *data, dGeomID a, dGeomID b) {
	sim *s = data;
	surface *p = dGeomGetData(a), *q = dGeomGetData(b);
	dBodyID first = dGeomGetBody(a), second = dGeomGetBody(b);
	if (p->group && p->group == q->group) return;
	if (first && second && dAreConnectedExcluding(first, second, dJointTypeContact)) return;
	dContact c[mostContacts] = {0};
	int count = dCollide(a, b, mostContacts, &c[0].geom, sizeof c[0]);
	for (int i = 0; i < count; i++) {
		if (!(dCalcVectorLengthSquare3(c[i].geom.normal) > 0.5)) continue; // ODE aborts on a contact with no direction
		c[i].surface = (dSurfaceParameters){
			.mode = dContactBounce | dContactApprox1, .mu = p->friction * q->friction,
			.bounce = p->bounce > q->bounce ? p->bounce : q->bounce, .bounce_vel = 0.5,
		};
		dJointAttach(dJointCreateContact(s->world, s->contacts, &c[i]), first, second);
	}
	if (count) {
		if (s->touched == s->room) s->touches = realloc(s->touches, (s->room = 2 * s->room + 64) * sizeof *s->touches);
		s->touches[s->touched][0] = p->number;
		s->touches[s->touched++][1] = q->number;
	}
}

static void step(sim *s, double seconds, double gravity) {
	dAllocateODEDataForThread(dAllocateMaskAll); // a goroutine may be on a new thread
	dRandSetSeed(0); // the solver shuffles, from one stream for the whole process
	s->touched = 0;
	dWorldSetGravity(s->world, 0, -gravity, 0);
	dSpaceCollide(s->moving, s, meet);
	dSpaceCollide2((dGeomID)s->moving, (dGeomID)s->fixed, s, meet);
	dWorldQuickStep(s->world, seconds);
	dJointGroupEmpty(s->contacts);
}

static void place(dGeomID g, double x, double y, double z, double r0, double r1, double r2, double r4, double r5, double r6, double r8, double r9, double r10) {
	dMatrix3 r = {r0, r1, r2, 0, r4, r5, r6, 0, r8, r9, r10, 0};
	dGeomSetPosition(g, x, y, z);
	dGeomSetRotation(g, r);
}

static void weigh(dBodyID b, double mass, int round, double x, double y, double z) {
	dMass m;
	if (round) dMassSetSphereTotal(&m, mass, x / 2); else dMassSetBoxTotal(&m, mass, x, y, z);
	dBodySetMass(b, &m);
}
*/
import "C"

import (
	"math"
	"sync"
	"unsafe"

	"upright/games/described/space/geom"
)

var (
	// shared guards what ODE keeps for the whole process: its random stream, threading and caches.
	shared sync.Mutex
	start  = sync.OnceFunc(func() { C.dInitODE2(0) })
)

// ODE aborts the process on a number that is not finite, so everything that goes in is bounded.
const (
	farthest, fastest, fastestSpin = 1e5, 300, 100
	smallest, largest              = 0.005, 1e4
	lightest, heaviest             = 1e-3, 1e6
	hardestPush                    = 1e4 // times a body's mass
)

// A body that has kept still for so long sleeps, and the solver passes over it.
const restSeconds = 0.25

func bounded(v geom.Vec, most float64) geom.Vec {
	if !(v.Len() < math.MaxFloat32) {
		return geom.Vec{}
	}
	return v.Within(most)
}

type world struct {
	sim *C.sim
	// bodies is by number, with nil for the numbers in spare.
	bodies   []*body
	spare    []int
	gravity  float64
	editions uint64
}

// New makes an empty world.
func New() World {
	shared.Lock()
	defer shared.Unlock()
	start()
	s := (*C.sim)(C.calloc(1, C.sizeof_sim))
	s.world, s.moving, s.fixed, s.contacts = C.dWorldCreate(), C.dHashSpaceCreate(nil), C.dSimpleSpaceCreate(nil), C.dJointGroupCreate(0)
	C.dWorldSetCFM(s.world, 1e-6)
	C.dWorldSetContactSurfaceLayer(s.world, 0.002)
	C.dWorldSetContactMaxCorrectingVel(s.world, 4)
	C.dWorldSetMaxAngularSpeed(s.world, fastestSpin)
	C.dWorldSetAutoDisableFlag(s.world, 1)
	C.dWorldSetAutoDisableTime(s.world, restSeconds)
	return &world{sim: s}
}

type body struct {
	world   *world
	geom    C.dGeomID
	body    C.dBodyID
	mass    float64
	surface *C.surface
	// ODE reads a mesh's corners and indices from our memory for as long as it lives.
	mesh             C.dTriMeshDataID
	corners, indices unsafe.Pointer
	// company sums up what it touches in this step, and kept is that for the step before.
	company, kept uint64
	// edition changes whenever it is put somewhere else.
	edition uint64
	place   geom.Affine
}

func (w *world) Add(s Shape, place geom.Affine, mass float64) Body {
	shared.Lock()
	defer shared.Unlock()
	b, space := &body{world: w, surface: (*C.surface)(C.malloc(C.sizeof_surface))}, w.sim.fixed
	if mass > 0 {
		space = w.sim.moving
	}
	side := func(length float64) C.double { return C.double(min(max(length, smallest), largest)) }
	x, y, z := side(s.Size.X), side(s.Size.Y), side(s.Size.Z)
	round := C.int(0)
	switch s.Form {
	case Box:
		b.geom = C.dCreateBox(space, x, y, z)
	case Sphere:
		b.geom, round = C.dCreateSphere(space, x/2), 1
	case Capsule:
		b.geom = C.dCreateCapsule(space, x/2, max(smallest, z-x))
	case Triangles:
		b.geom = C.dCreateTriMesh(space, b.build(s.Triangles), nil, nil, nil)
	}
	number := len(w.bodies)
	if last := len(w.spare) - 1; last >= 0 {
		number, w.spare = w.spare[last], w.spare[:last]
	} else {
		w.bodies = append(w.bodies, nil)
	}
	w.bodies[number], *b.surface = b, C.surface{C.double(s.Friction), C.double(s.Bounce), C.int(s.Group), C.int(number)}
	if C.dGeomSetData(b.geom, unsafe.Pointer(b.surface)); mass > 0 {
		b.body, b.mass = C.dBodyCreate(w.sim.world), min(max(mass, lightest), heaviest)
		C.weigh(b.body, C.double(b.mass), round, x, y, z)
		C.dBodySetGyroscopicMode(b.body, 0) // it gains energy, and long thin things blow up
		C.dGeomSetBody(b.geom, b.body)
	}
	b.SetPlace(place)
	return b
}

func (b *body) build(triangles []geom.Triangle) C.dTriMeshDataID {
	count := 3 * len(triangles)
	b.corners, b.indices, b.mesh = C.malloc(C.size_t(12*count)), C.malloc(C.size_t(4*count)), C.dGeomTriMeshDataCreate()
	corners, indices := unsafe.Slice((*[3]float32)(b.corners), count), unsafe.Slice((*uint32)(b.indices), count)
	for i := range count {
		corners[i], indices[i] = bounded(triangles[i/3][i%3], farthest).Narrow(), uint32(i)
	}
	C.dGeomTriMeshDataBuildSingle(b.mesh, b.corners, 12, C.int(count), b.indices, C.int(count), 12)
	return b.mesh
}

func (w *world) Step(seconds, gravity float64, touch func(a, b Body)) {
	shared.Lock()
	C.step(w.sim, C.double(seconds), C.double(gravity))
	shared.Unlock()
	for _, pair := range unsafe.Slice(w.sim.touches, w.sim.touched) {
		a, b := w.bodies[pair[0]], w.bodies[pair[1]]
		a.company, b.company = a.company+b.edition, b.company+a.edition
		if touch != nil {
			touch(a, b)
		}
	}
	for _, b := range w.bodies {
		if b == nil || b.body == nil {
			continue
		}
		// ODE wakes only what a moving body touches, not what has lost its support or is on a lift.
		if b.company != b.kept || gravity != w.gravity {
			b.wake()
		}
		b.company, b.kept = 0, b.company
		b.SetMotion(b.Motion())
	}
	w.gravity = gravity
}

func (b *body) wake() {
	if b.body != nil {
		C.dBodyEnable(b.body)
	}
}

func (w *world) Close() {
	for _, b := range w.bodies {
		if b != nil {
			b.Remove()
		}
	}
	shared.Lock()
	defer shared.Unlock()
	C.dJointGroupDestroy(w.sim.contacts)
	C.dSpaceDestroy(w.sim.moving)
	C.dSpaceDestroy(w.sim.fixed)
	C.dWorldDestroy(w.sim.world)
	C.free(unsafe.Pointer(w.sim.touches))
	C.free(unsafe.Pointer(w.sim))
}

func (b *body) Remove() {
	shared.Lock()
	defer shared.Unlock()
	w, number := b.world, int(b.surface.number)
	w.bodies[number], w.spare = nil, append(w.spare, number)
	if C.dGeomDestroy(b.geom); b.body != nil {
		for i := range C.dBodyGetNumJoints(b.body) {
			for end := range C.int(2) {
				if held := C.dJointGetBody(C.dBodyGetJoint(b.body, i), end); held != nil {
					C.dBodyEnable(held)
				}
			}
		}
		C.dBodyDestroy(b.body)
		b.body = nil
	}
	if b.mesh != nil {
		C.dGeomTriMeshDataDestroy(b.mesh)
	}
	C.free(b.corners)
	C.free(b.indices)
	C.free(unsafe.Pointer(b.surface))
}

func vec(p *C.dReal) geom.Vec { return *(*geom.Vec)(unsafe.Pointer(p)) }

func parts(v geom.Vec) (x, y, z C.dReal) { return C.dReal(v.X), C.dReal(v.Y), C.dReal(v.Z) }

func (b *body) Place() geom.Affine {
	r := (*[12]float64)(unsafe.Pointer(C.dGeomGetRotation(b.geom)))
	return geom.Affine{X: geom.V(r[0], r[4], r[8]), Y: geom.V(r[1], r[5], r[9]), Z: geom.V(r[2], r[6], r[10]), At: vec(C.dGeomGetPosition(b.geom))}
}

func (b *body) SetPlace(p geom.Affine) {
	if b.body == nil && p == b.place && b.edition != 0 {
		return
	}
	b.world.editions++
	b.place, b.edition = p, b.world.editions*b.world.editions // squares, so that two sums seldom agree
	b.wake()
	p = p.Rigid()
	x, y, z := parts(bounded(p.At, farthest))
	r0, r4, r8 := parts(p.X)
	r1, r5, r9 := parts(p.Y)
	r2, r6, r10 := parts(p.Z)
	C.place(b.geom, x, y, z, r0, r1, r2, r4, r5, r6, r8, r9, r10)
}

func (b *body) Motion() (linear, angular geom.Vec) {
	return vec(C.dBodyGetLinearVel(b.body)), vec(C.dBodyGetAngularVel(b.body))
}

func (b *body) SetMotion(linear, angular geom.Vec) {
	linear, angular = bounded(linear, fastest), bounded(angular, fastestSpin)
	if was, wasSpin := b.Motion(); linear == was && angular == wasSpin {
		return
	}
	b.wake()
	x, y, z := parts(linear)
	C.dBodySetLinearVel(b.body, x, y, z)
	x, y, z = parts(angular)
	C.dBodySetAngularVel(b.body, x, y, z)
}

func (b *body) Push(force, at geom.Vec) {
	fx, fy, fz := parts(bounded(force, hardestPush*b.mass))
	x, y, z := parts(bounded(at, farthest))
	b.wake()
	C.dBodyAddForceAtPos(b.body, fx, fy, fz, x, y, z)
}

func (b *body) Damp(linear, angular float64) {
	C.dBodySetDamping(b.body, C.dReal(linear), C.dReal(angular))
}
