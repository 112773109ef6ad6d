// Package core holds the words that any game may need.
package core

import (
	"slices"

	"upright/games/described/engine"
)

// Family gives the words.
func Family() engine.Family {
	return engine.Family{Name: "core", Words: slices.Concat(layers(), looks(), behaviours(), events(), conditions(), actions(), parts(), functions(), readings())}
}

func layers() []engine.Word {
	return []engine.Word{
		engine.Declare[overlay](engine.KindLayer, "overlay", "Draws the room's entities."),
		engine.Declare[discLayer](engine.KindLayer, "disc", "Draws the disc's picture, behind everything."),
		engine.Declare[hud](engine.KindLayer, "hud", "Entities that are in every room, drawn on top, and only while a game is under way."),
		engine.Declare[musicLayer](engine.KindLayer, "music", "Music for play, where a level or room has none of its own."),
		engine.Declare[bezelLayer](engine.KindLayer, "bezel", "Sends scores, lives and credits to the cabinet's score bezel."),
	}
}

func looks() []engine.Word {
	return []engine.Word{
		engine.NewLook[none]("none", "Draws nothing, but may have a size."),
		engine.NewLook[box]("box", "A rectangle."),
		engine.NewLook[sprite]("sprite", "A picture, or one cell of a sheet."),
		engine.NewLook[text]("text", "Text, which may hold {expressions}."),
		engine.NewLook[shape]("shape", "A circle, ring, glow, crosshair, polygon or line."),
		engine.NewLook[video]("video", "The disc's picture, or part of it."),
		engine.NewLook[particles]("particles", "A stream of particles, or what emit throws."),
	}
}

func behaviours() []engine.Word {
	return []engine.Word{
		engine.Declare[keys](engine.KindBehaviour, "keys", "Sets vars from its player's switches and sticks. With nothing given, dx and dy follow the stick."),
		engine.Declare[mover](engine.KindBehaviour, "mover", "Moves by its dx and dy vars, or along the points of its track."),
		engine.Declare[drift](engine.KindBehaviour, "drift", "Moves steadily, by the vars vx, vy and vz."),
		engine.Declare[spin](engine.KindBehaviour, "spin", "Turns steadily."),
		engine.Declare[ownTimer](engine.KindBehaviour, "timer", "Raises timer after a while."),
		engine.Declare[sounding](engine.KindBehaviour, "sound", "Plays sounds when things happen to it."),
		engine.Declare[frames](engine.KindBehaviour, "frames", "Steps the var frame, which a sprite shows."),
		engine.Declare[Health](engine.KindBehaviour, "health", "Gives the var health, and raises death when that runs out."),
		engine.Declare[spawner](engine.KindBehaviour, "spawner", "Makes entities where it is."),
		engine.Declare[pointer](engine.KindBehaviour, "pointer", "Follows its player's aim, and hides when that leaves the picture."),
	}
}

// The events that these words raise.
var (
	Timer = &engine.EventKind{Name: "timer", Help: "A timer ran out.", Self: "the entity, for its own timer", Fields: []engine.Field{
		{Name: "name", Help: "The timer.", Noun: "timer"},
	}}
	AnimationDone = &engine.EventKind{Name: "animationDone", Help: "An animation showed its last frame.", Self: "the entity", Quiet: true, Fields: []engine.Field{
		{Name: "state", Help: "The entity's state.", Text: true},
	}}
)

func events() (words []engine.Word) {
	for _, kind := range []*engine.EventKind{
		engine.Frame, engine.Pressed, engine.Released, engine.RoomStart, engine.RoomEnd, engine.Spawned, engine.Death, Timer,
		engine.FrameReached, engine.ClipDone, engine.SoundDone, AnimationDone, engine.VarReached,
	} {
		words = append(words, kind.Word())
	}
	return words
}

func conditions() []engine.Word {
	return []engine.Word{
		engine.NewCondition[anyOf]("any", "At least one of a list holds. A list within it must hold whole."),
		engine.NewCondition[not]("not", "What follows does not hold."),
		engine.NewCondition[test]("test", "An expression is true. The expression may also stand alone."),
		engine.NewCondition[once]("once", "Holds only the first time that it is reached, for each entity of the rule's each."),
		engine.NewCondition[chance]("chance", "Holds at random."),
		engine.NewCondition[every]("every", "Holds at most once in a period."),
		engine.NewCondition[keyHeld]("keyHeld", "A player is holding a switch."),
		engine.NewCondition[keyPressed]("keyPressed", "A player closed a switch in this tick."),
		engine.NewCondition[inState]("inState", "An entity is in a state."),
		engine.NewCondition[timeBetween]("timeBetween", "The room was entered between so many seconds ago."),
		engine.NewCondition[discBetween]("discBetween", "The disc is within some frames."),
		engine.NewCondition[onScreen]("onScreen", "Some of an entity is on the picture."),
		engine.NewCondition[pointerIn]("pointerIn", "A player is aiming at an entity."),
		engine.NewCondition[pointerOffscreen]("pointerOffscreen", "A player is aiming away from the picture."),
		engine.NewCondition[pictureAt]("pictureAt", "The disc's picture has a colour or brightness at a point."),
	}
}

func actions() []engine.Word {
	return []engine.Word{
		engine.NewAction[setVar]("setVar", "Sets a var."),
		engine.NewAction[addVar]("addVar", "Adds to a var."),
		engine.NewAction[spend]("spend", "Takes from a var, if it holds enough."),
		engine.NewAction[branch]("if", "Does one list of actions or another."),
		engine.NewAction[meanwhile]("meanwhile", "Starts a list of actions, and goes on without waiting for them."),
		engine.NewAction[setState]("setState", "Sets an entity's state."),
		engine.NewAction[setText]("setText", "Changes what an entity's text look shows."),
		engine.NewAction[show]("show", "Shows or hides an entity."),
		engine.NewAction[moveTo]("moveTo", "Puts an entity somewhere."),
		engine.NewAction[spawn]("spawn", "Makes an entity, where self is unless it says otherwise."),
		engine.NewAction[destroy]("destroy", "Removes an entity, with no death event."),
		engine.NewAction[damage]("damage", "Takes health from an entity."),
		engine.NewAction[heal]("heal", "Gives an entity health, up to its most."),
		engine.NewAction[goTo]("goTo", "Moves to another room."),
		engine.NewAction[wait]("wait", "Waits for a time, or until something holds."),
		engine.NewAction[say]("say", "Shows a line as a subtitle, and prints it on the bus."),
		engine.NewAction[fade]("fade", "Fades the picture out or back in."),
		engine.NewAction[flash]("flash", "Flashes the picture."),
		engine.NewAction[shake]("shake", "Shakes the picture."),
		engine.NewAction[tween]("tween", "Changes a var smoothly."),
		engine.NewAction[emit]("emit", "Throws a burst of particles."),
		engine.NewAction[playSound]("playSound", "Plays a sound."),
		engine.NewAction[playNotes]("playNotes", "Plays a few synthesised notes, with no file."),
		engine.NewAction[stopSound]("stopSound", "Stops a sound, or all of them."),
		engine.NewAction[playMusic]("playMusic", "Changes the music."),
		engine.NewAction[stopMusic]("stopMusic", "Stops the music."),
		engine.NewAction[playClip]("playClip", "Plays a clip of the disc."),
		engine.NewAction[expect]("expect", "Has the disc get a clip ready, so that cutting to it takes no time. It lasts until the next jump."),
		engine.NewAction[discTo]("discTo", "Jumps to a frame of the disc."),
		engine.NewAction[discPlay]("discPlay", "Plays the disc from where it is."),
		engine.NewAction[discPause]("discPause", "Holds the disc on its frame."),
		engine.NewAction[discSpeed]("discSpeed", "Sets how fast the disc plays."),
		engine.NewAction[setVolume]("setVolume", "Sets the volume of effects, music or the disc."),
		engine.NewAction[timerStart]("timerStart", "Starts one of the game's timers afresh."),
		engine.NewAction[rumble]("rumble", "Works a player's gun or pad."),
		engine.NewAction[tickets]("tickets", "Pays out tickets."),
		engine.NewAction[saveGame]("saveGame", "Saves to a slot, at the end of this tick."),
		engine.NewAction[loadGame]("loadGame", "Loads a slot, at the end of this tick. It works only in play."),
	}
}

func parts() []engine.Word {
	return []engine.Word{
		engine.Declare[roomClip](engine.KindRoomPart, "clip", "A clip that plays whenever the room is entered."),
		engine.Declare[roomMusic](engine.KindRoomPart, "music", "Music that starts whenever the room is entered."),
		engine.Declare[backdrop](engine.KindRoomPart, "background", "A colour or picture behind the room's entities."),
		engine.Declare[subtitles](engine.KindTrackPart, "subtitles", "Lines to say."),
		engine.Declare[waves](engine.KindTrackPart, "waves", "Entities to make."),
		engine.Declare[rail](engine.KindTrackPart, "points", "A rail for a mover, keyed by seconds from its start."),
	}
}
