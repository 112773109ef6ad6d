// Package flat holds the words of 2D action: the scrolling view, tiles, and all that runs, falls, chases and shoots.
package flat

import (
	"upright/games/described/engine"
	"upright/games/described/words/paths"
	"upright/games/described/words/stride"
)

// The events that these words raise.
var (
	PatrolEnd = &engine.EventKind{Name: "patrolEnd", Help: "A patrol came to one of its ends, or a ground walker turned.", Self: "the entity", Quiet: true}
	Landed    = &engine.EventKind{Name: "landed", Help: "Something came down on the ground.", Self: "the entity", Quiet: true, Fields: []engine.Field{
		{Name: "speed", Help: "How fast it was falling."},
	}}
	Bump = &engine.EventKind{Name: "bump", Help: "Something ran into a wall, floor or body.", Self: "the entity", Other: "the solid, body or map", Quiet: true, Fields: []engine.Field{
		{Name: "side", Help: "Which of self's sides struck.", Choices: []string{"left", "right", "top", "bottom"}},
		{Name: "x", Help: "The middle of the tile or entity that it struck."}, {Name: "y", Help: "As x."},
	}}
	OnTile = &engine.EventKind{Name: "tile", Help: "A platformer, ground walker, topDown or thrust overlaps a tile that does not stop it. It is raised in every tick.", Self: "the entity", Quiet: true, Fields: []engine.Field{
		{Name: "kind", Help: "The tile's type.", Noun: tileNoun},
		{Name: "x", Help: "The tile's middle."}, {Name: "y", Help: "As x."},
	}}
)

// Family gives the words.
func Family() engine.Family {
	return engine.Family{Name: "2d", Words: []engine.Word{
		engine.Declare[world2d](engine.KindLayer, "world2d", "A view that scrolls over rooms larger than the picture."),
		engine.NewLook[tiles]("tiles", "A map of tiles, with its top left corner at the entity."),
		engine.Declare[solid](engine.KindBehaviour, "solid", "Stops what walks, drives or falls, and carries what stands on it."),
		engine.Declare[body](engine.KindBehaviour, "body", "A rigid body, which tumbles and rebounds from others, solids and tiles. Its vars are vx, vy and spin."),
		engine.Declare[platformer](engine.KindBehaviour, "platformer", "Runs and jumps for its player. Its vars are vx, vy, grounded and facing, and its state is idle, run, jump, fall, dash, slide, climb or swim."),
		engine.Declare[groundWalker](engine.KindBehaviour, "groundWalker", "Walks the way of its var facing, falls, and turns at walls and edges."),
		engine.Declare[topDown](engine.KindBehaviour, "topDown", "Moves by its vars dx and dy, and vx and vy, and is stopped by solids and tiles."),
		engine.Declare[thrust](engine.KindBehaviour, "thrust", "A ship or car that its player turns and drives. Its vars are vx, vy and speed."),
		engine.Declare[patrol](engine.KindBehaviour, "patrol", "Goes back and forth from where it was placed, by its vars reachX and reachY or through some points."),
		engine.Declare[seek](engine.KindBehaviour, "seek", "Goes after an entity or a point, around solid tiles if asked."),
		engine.Declare[shooter](engine.KindBehaviour, "shooter", "Makes shots, which set off the way that it points."),
		engine.Declare[turret](engine.KindBehaviour, "turret", "A shooter that aims at the nearest entity of some types."),
		engine.Declare[projectile](engine.KindBehaviour, "projectile", "Flies the way that it is turned, and hurts what it strikes."),
		engine.Declare[collectible](engine.KindBehaviour, "collectible", "Is picked up by touch."),
		PatrolEnd.Word(), paths.Arrived.Word(), stride.Jumped.Word(), Landed.Word(), Bump.Word(), OnTile.Word(),
		engine.NewCondition[onGround]("onGround", "An entity is standing on something."),
		engine.NewAction[jump]("jump", "Makes a platformer or ground walker jump, wherever it is."),
		engine.NewAction[launch]("launch", "Sets an entity's speed, as a spring or a knock does."),
		engine.NewAction[push]("push", "Adds to an entity's speed."),
		engine.NewAction[spawnAtPointer]("spawnAtPointer", "Makes an entity where the player is aiming, if that is on the picture."),
		engine.NewAction[setTile]("setTile", "Changes the tile at a point."),
		engine.NewAction[shiftTiles]("shiftTiles", "Moves a rectangle of tiles, and leaves nothing where they were."),
		engine.NewFunction("tileAt", "x y", "The type of the tile at a point, or ''.", tileAt),
		engine.NewFunction("countTiles", "type [x] [y] [w] [h]", "How many tiles of a type there are, or have their middles in the rectangle from x and y.", countTiles),
		engine.NewReading("viewX", "The point of the room that is at the picture's left edge.", func(*engine.Compiler) engine.Expr {
			return func(c *engine.Context) engine.Value { return engine.Num(c.View.X) }
		}),
		engine.NewReading("viewY", "As viewX, for the top edge.", func(*engine.Compiler) engine.Expr {
			return func(c *engine.Context) engine.Value { return engine.Num(c.View.Y) }
		}),
	}}
}
