// Package moves is quick-time play: judges of what a player does within a
// window, and scenes of the disc whose moves decide where it goes next.
package moves

import (
	"upright/games/described/engine"
	"upright/games/described/words/shell"
)

// KindJudge is for words that judge a move.
const KindJudge engine.Kind = "judge"

var judgeNames = []string{"press", "chord", "hold", "letGo", "mash", "count", "sequence", "circle", "choose", "path", "yesNo", "timed", "skip", "jump"}

var (
	sceneField = engine.Field{Name: "scene", Help: "The scene's name.", Noun: "scene"}
	moveFields = []engine.Field{
		{Name: "move", Help: "The move's name, if it has one.", Noun: "move"}, sceneField, shell.LevelField,
		{Name: "judge", Help: "Its judge.", Choices: judgeNames},
		{Name: "input", Help: "The switch that is wanted, or that settled it.", Text: true},
	}
)

// The events.
var (
	SceneStart = &engine.EventKind{Name: "sceneStart", Help: "A scene began, or began again.", Fields: []engine.Field{
		sceneField, shell.LevelField, {Name: "mirrored", Help: "Whether left and right are swapped."},
	}}
	SceneDone  = &engine.EventKind{Name: "sceneDone", Help: "A scene played to its end.", Fields: []engine.Field{sceneField, shell.LevelField}}
	MoveOpen   = &engine.EventKind{Name: "moveOpen", Help: "A move's window opened.", Fields: moveFields}
	MoveRight  = &engine.EventKind{Name: "moveRight", Help: "A move was made.", Fields: moveFields}
	MoveWrong  = &engine.EventKind{Name: "moveWrong", Help: "A move got the wrong answer.", Fields: moveFields}
	MoveMissed = &engine.EventKind{Name: "moveMissed", Help: "A move's window closed with no answer.", Fields: moveFields}
)

func newJudge[T any, P interface {
	*T
	judge
}](name, help string) engine.Word {
	return engine.Declare[T](KindJudge, name, help)
}

// Family gives the words.
func Family() engine.Family {
	words := []engine.Word{
		engine.Declare[qte](engine.KindBehaviour, "qte", "Plays the level's scenes and judges their moves."),
		engine.Declare[sceneList](shell.KindLevelPart, "scenes", "Stretches of the disc with moves in them, which a qte plays in turn."),
		engine.Declare[moveTrack](engine.KindTrackPart, "moves", "Moves that only raise their events and do their actions, with no scenes around them."),
		engine.NewAction[judging]("judge", "Asks for one move, there and then."),
		engine.NewAction[goScene]("goScene", "Cuts to a scene."),
		engine.NewAction[skipMove]("skipMove", "Passes over the scene's open move, or else its next."),
		newJudge[press]("press", "One switch. Any other is wrong."),
		newJudge[chord]("chord", "Several switches together, and no other."),
		newJudge[hold]("hold", "A switch kept down for a time."),
		newJudge[letGo]("letGo", "A switch that is down as the window opens, and let go before it closes."),
		newJudge[mash]("mash", "Presses fast enough to fill a gauge that drains."),
		newJudge[count]("count", "A switch pressed so many times."),
		newJudge[sequence]("sequence", "Switches in order."),
		newJudge[circle]("circle", "The stick taken round, and then perhaps a button."),
		newJudge[choose]("choose", "Up to four labelled options, on the stick's directions."),
		newJudge[path]("path", "Each switch leads its own way. Any other is wrong."),
		newJudge[yesNo]("yesNo", "A question with two answers."),
		newJudge[timed]("timed", "A switch within one part of the window. Too early is wrong."),
		newJudge[skip]("skip", "Any switch jumps to the window's end. None is needed."),
		newJudge[jump]("jump", "Leads somewhere, with no input."),
	}
	for _, kind := range []*engine.EventKind{SceneStart, SceneDone, MoveOpen, MoveRight, MoveWrong, MoveMissed} {
		words = append(words, kind.Word())
	}
	return engine.Family{Name: "moves", Words: append(words, readings()...)}
}

func readings() []engine.Word {
	reading := func(name, help string, read func(*director) engine.Value) engine.Word {
		return engine.NewReading(name, help, func(c *engine.Compiler) engine.Expr {
			d := engine.Shared[director](c)
			return func(*engine.Context) engine.Value { return read(d) }
		})
	}
	text := func(name, help string, read func(*prompt) string) engine.Word {
		return reading(name, help, func(d *director) engine.Value { return engine.Str(read(&d.state.Shown)) })
	}
	return []engine.Word{
		reading("scene", "The scene's name.", func(d *director) engine.Value { return engine.Str(d.sceneName()) }),
		reading("mirrored", "Whether the scene is mirrored.", func(d *director) engine.Value { return engine.Bool(d.state.Mirrored) }),
		reading("hint", "The hint of the move that last went wrong, until it is made.", func(d *director) engine.Value { return engine.Str(d.state.Hint) }),
		text("move", "The open move's name.", func(p *prompt) string { return p.Move }),
		text("judge", "The open move's judge, or empty text.", func(p *prompt) string { return p.Judge }),
		text("promptInput", "The switches that it wants now, with spaces between them.", func(p *prompt) string { return p.Input }),
		text("promptLabels", "Their labels, with | between them.", func(p *prompt) string { return p.Labels }),
		text("promptCaption", "A word for what to do, such as HOLD.", func(p *prompt) string { return p.Caption }),
		reading("promptFill", "How much of it is done, from 0 to 1.", func(d *director) engine.Value { return engine.Num(d.state.Shown.Fill) }),
		reading("promptLeft", "How much of its window is left, from 0 to 1.", func(d *director) engine.Value { return engine.Num(d.state.Shown.Left) }),
		text("nextJudge", "The judge of the scene's next move that is not yet open.", func(p *prompt) string { return p.NextJudge }),
		text("nextInput", "The switches that it will want.", func(p *prompt) string { return p.NextInput }),
	}
}
