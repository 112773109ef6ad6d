// Package scene is the 3D words: looks, cameras, solids, characters and walkers.
// All of it is plain Go that never asks the renderer, so that a replay needs no screen.
package scene

import "upright/games/described/engine"

var stopField = engine.Field{Name: "stop", Help: "The stop.", Noun: "stop"}

// The events.
var (
	Stopped      = &engine.EventKind{Name: "stopped", Help: "A camera came to a stop on its rail.", Self: "the camera", Fields: []engine.Field{stopField}}
	StopTimedOut = &engine.EventKind{Name: "stopTimedOut", Help: "A stop's seconds ran out, and the camera moves on.", Self: "the camera", Fields: []engine.Field{stopField}}
	RailEnd      = &engine.EventKind{Name: "railEnd", Help: "A camera passed the last point of its rail.", Self: "the camera", Fields: []engine.Field{
		{Name: "track", Help: "The rail's track.", Noun: "track"},
	}}
)

// Family gives the words.
func Family() engine.Family {
	const behaviour = engine.KindBehaviour
	return engine.Family{Name: "3d", Words: []engine.Word{
		engine.Declare[layer](engine.KindLayer, "scene3d", "Draws 3D looks, behind the flat ones. With no sky, the disc shows behind them."),
		engine.Declare[Atmosphere](engine.KindRoomPart, "atmosphere", "A sky, fog and light that replace the layer's in this room."),
		engine.Declare[Rail](engine.KindTrackPart, "rail", "The points that a camera rides along, or that a racer drives through."),

		engine.NewLook[modelLook]("model", "A glTF model. Its front faces +z."),
		engine.NewLook[meshLook]("mesh", "A simple shape, about its middle."),
		engine.NewLook[terrain]("terrain", "Ground that is as high as a picture is bright."),
		engine.NewLook[light]("light", "A lamp. The four that matter most to the view are lit."),
		engine.NewLook[billboard]("billboard", "A picture or a glow in the scene that turns to the camera."),
		engine.NewLook[text3d]("text3d", "Lettering that stands in the scene and faces +z."),
		engine.NewLook[label]("label3d", "Flat looks, such as a bar or text, drawn over a point of the scene."),
		engine.NewLook[particles]("particles3d", "A stream of particles in the scene, or what emit3d throws."),

		engine.Declare[camera](behaviour, "camera", "Sees the scene, along -z until it is turned. It has the vars fov, turn, tilt and zoom, and on a rail stop, timeLeft and cover."),
		engine.Declare[character](behaviour, "character", "Runs and jumps among solids by its player's controls, from its feet. It has the vars vx, vy, vz, speed, grounded and strafe, and sets state to what it is doing."),
		engine.Declare[animator](behaviour, "animator", "Plays its model's clips by its state, and blends from one to the next. It raises animationDone."),
		engine.Declare[zones](behaviour, "zones", "Names the parts of a 3D target, as balls that may ride on its bones. A shot takes the one whose middle it passes nearest, for its size."),
		engine.Declare[Solid](behaviour, "solid3d", "Its looks stop characters, bodies, cameras, shots and sight."),
		engine.Declare[trigger](behaviour, "trigger3d", "Raises enter, collision and leave for entities of some types in its box."),
		engine.Declare[walker](behaviour, "walker3d", "Finds its way to an entity, or to its vars goalX, goalY and goalZ, and raises arrived. It has the vars speed and walking."),

		Stopped.Word(), StopTimedOut.Word(), RailEnd.Word(),
		engine.NewCondition[canSee]("canSee", "One entity has a clear line to another."),
		engine.NewAction[pathNext]("pathNext", "Sends a camera on from its stop."),
		engine.NewAction[setTrack]("setTrack", "Gives an entity another track. A camera rides it from the start."),
		engine.NewAction[cameraCut]("cameraCut", "Changes to another camera."),
		engine.NewAction[lookAt]("lookAt", "Turns an entity to face something. A camera keeps looking there until it is told to look at nothing."),
		engine.NewAction[playAnimation]("playAnimation", "Plays a clip once, over whatever an animator is playing."),
		engine.NewAction[emit]("emit3d", "Throws a burst of particles in the scene."),
		engine.NewAction[timeScale]("timeScale", "Slows the whole game but for the controls, guns, sound and disc."),
	}}
}

type timeScale struct {
	To      engine.Number `help:"The fraction of full speed, from 0.01 to 1." need:""`
	Seconds engine.Number `help:"For how many real seconds. The default is until it is changed."`
}

func (t *timeScale) Do(c *engine.Context) { c.SetTimeScale(t.To.Get(c), t.Seconds.Ticks(c)) }
