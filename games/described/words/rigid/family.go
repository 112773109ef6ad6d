// Package rigid is the 3D words that need a physics engine: bodies, joints, vehicles and ragdolls.
package rigid

import "upright/games/described/engine"

// Lapped is raised by a racer.
var Lapped = &engine.EventKind{Name: "lapped", Help: "A racer came round to the first point of its rail.", Self: "the racer", Fields: []engine.Field{
	{Name: "lap", Help: "How many laps it has done."},
}}

// Family gives the words.
func Family() engine.Family {
	const behaviour = engine.KindBehaviour
	return engine.Family{Name: "3d physics", Words: []engine.Word{
		engine.Declare[body](behaviour, "body3d", "Falls, rolls and collides, is solid, and raises collision. Rules can set its place and its vars vx, vy and vz. It also has speed."),
		engine.Declare[joint](behaviour, "joint", "Holds its body to another, or to the world, as they stand when both are first there."),
		engine.Declare[vehicle](behaviour, "vehicle", "Carries its body on four sprung wheels, towards +z. It has the vars throttle and steering, from -1 to 1."),
		engine.Declare[racer](behaviour, "racer", "Counts laps of its track's rail, and can drive its vehicle round. It has the vars lap, gate, progress and place."),
		engine.Declare[ragdoll](behaviour, "ragdoll", "Goes limp in the state dead, and is later removed. It is only seen: nothing else feels it."),
		Lapped.Word(),
	}}
}
