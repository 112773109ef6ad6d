// Package guns is shooting at things, over video or not.
package guns

import "upright/games/described/engine"

var (
	classField = engine.Field{Name: "class", Help: "The target's class.", Noun: "class"}
	xField     = engine.Field{Name: "x", Help: "Where the shot landed."}
	yField     = engine.Field{Name: "y", Help: "As x."}
	gunField   = engine.Field{Name: "weapon", Help: "The type whose gun fired.", Noun: "type"}
)

// The events.
var (
	Hit = &engine.EventKind{Name: "hit", Help: "A shot struck a target, or its word was typed.", Self: "the target", Other: "the gun", Fields: []engine.Field{
		classField, {Name: "part", Help: "The part that was struck.", Noun: "part"}, xField, yField,
		{Name: "damage", Help: "The health that it took."}, gunField,
	}}
	Miss = &engine.EventKind{
		Name: "miss", Help: "A shot on the picture struck nothing, or a wrong key was typed.", Self: "the gun, or the target being typed",
		Fields: []engine.Field{xField, yField, gunField},
	}
	Fired = &engine.EventKind{
		Name: "fired", Help: "A gun went off.", Self: "the gun", Quiet: true, Fields: []engine.Field{xField, yField, gunField},
	}
	WindowMissed = &engine.EventKind{
		Name: "windowMissed", Help: "A target's window closed with the target still standing.", Self: "the target", Fields: []engine.Field{classField},
	}
)

// Family gives the words.
func Family() engine.Family {
	return engine.Family{Name: "guns", Words: []engine.Word{
		engine.Declare[gun](engine.KindBehaviour, "gun", "Fires where its player aims, and works the cabinet's recoil and ammo display. It has the vars ammo, magazine, jammed, reloading, canReload, weapon, shots and hits."),
		engine.Declare[target](engine.KindBehaviour, "target", "Can be shot. It has the vars open, and threat, which is how much of its window has gone."),
		engine.Declare[hitbox](engine.KindBehaviour, "hitbox", "Takes its shape and place from a track, and hides while that has none. It has the vars w and h."),
		engine.Declare[lightSensor](engine.KindBehaviour, "lightSensor", "Reads the disc's brightness into the var light. With a gun, a shot at a bright spot is a hit of the class light."),
		engine.Declare[typing](engine.KindBehaviour, "typing", "Makes a target fall to a typed word. It has the vars word, typed, rest and errors."),
		Hit.Word(), Miss.Word(), Fired.Word(), WindowMissed.Word(),
		engine.NewCondition[hitPart]("hitPart", "In a rule on hit, the shot struck one of these parts."),
		engine.NewCondition[holstered]("holstered", "A player's gun is in its holster."),
		engine.NewAction[reload]("reload", "Reloads a player's gun at once, and clears any jam."),
		engine.NewAction[equip]("equip", "Gives a player's gun the fields of another type's, fully loaded."),
	}}
}
