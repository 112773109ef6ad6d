// Package shell is what surrounds play in a coin-op game: title, attract,
// lives, levels, continues, name entry and rankings. It keeps lives and scores
// in the game's own vars, raises an event at each step, and obeys actions.
package shell

import (
	"slices"

	"upright/games/described/engine"
)

// KindLevelPart is for words that add keys to a level.
const KindLevelPart engine.Kind = "levelPart"

// LevelField is how an event names a level.
var LevelField = engine.Field{Name: "level", Help: "The level's number. A filter may give its name.", Filter: func(c *engine.Compiler, n *engine.Node) engine.Expr {
	name := engine.Find[levelName](c, n)
	return func(*engine.Context) engine.Value { return engine.Num(name.number) }
}}

func event(name, help string, fields ...engine.Field) *engine.EventKind {
	return &engine.EventKind{Name: name, Help: help, Always: true, Fields: fields}
}

// The shell's events.
var (
	GameStart   = event("gameStart", "A game began. The first screen waits for its rules.")
	LevelStart  = event("levelStart", "A level's room was entered, for the first time or to try again from its start.", LevelField)
	LevelDone   = event("levelDone", "A level ended. The level-end screen waits for its rules.", LevelField, engine.Field{Name: "beaten", Help: "Whether it was beaten."})
	LifeLost    = event("lifeLost", "A player lost a life.", engine.Field{Name: "cause", Help: "What die or loseLife was given.", Text: true})
	Continued   = event("continued", "A player paid to go on.")
	Joined      = event("joined", "A player joined a game that was under way.")
	GameOver    = event("gameOver", "The game ended. Its screen waits for its rules.", engine.Field{Name: "won", Help: "Whether it was won."})
	ScreenShown = event("screenShown", "The shell changed screens.", engine.Field{Name: "screen", Help: "Which it shows now.", Noun: "screen"})
	MapChosen   = event("mapChosen", "A level was picked on the map.", LevelField)
	Tie         = event("tie", "The game ended with the best players level on score. Boards are filled once its rules are done.")
)

// Family gives the words.
func Family() engine.Family {
	words := []engine.Word{
		section("shell", "Everything around play. Without it a game starts at once. `shell: {}` gives all the defaults.", func(s *Shell) *Shell { return s }),
		section("levels", "The levels, numbered from 1. With none, the first room is the only level.", func(s *Shell) *levelList { return &s.levels }),
		section("order", "How the next level is picked.", func(s *Shell) *order { return &s.order }),
		section("map", "A screen on which players pick the next level.", func(s *Shell) *levelMap { return &s.chart }),
		section("deaths", "What a death shows. The first entry that holds is used.", func(s *Shell) *deathList { return &s.deaths }),
		engine.NewAction[loseLife]("loseLife", "Takes a life, and play goes on while anyone has one."),
		engine.NewAction[giveLife]("giveLife", "Gives a life."),
		engine.NewAction[die]("die", "Takes a life, shows the death, and then tries again as the shell's retry says."),
		engine.NewAction[checkpoint]("checkpoint", "Remembers all of play but the game's vars, for a retry to come back to."),
		engine.NewAction[endGame]("endGame", "Ends the game. With no shell, that leaves it."),
		engine.NewAction[restart]("restart", "Starts the level or the game again."),
		engine.NewAction[nextLevel]("nextLevel", "Beats the level and goes straight on, with no level-end screen."),
		engine.NewAction[goLevel]("goLevel", "Leaves for a level at once."),
		engine.NewAction[setNextLevel]("setNextLevel", "Says which level follows this one."),
		engine.NewAction[endLevel]("endLevel", "Ends the level."),
		engine.NewAction[showScreen]("showScreen", "Shows one of the game's own screens, and then goes back. The screen play closes it."),
		engine.NewAction[tally]("tally", "Counts up bonuses line by line, and adds their total to a var."),
		engine.NewAction[submitScore]("submitScore", "Puts the player's present value on a board, with no name entry."),
	}
	for _, kind := range []*engine.EventKind{GameStart, LevelStart, LevelDone, LifeLost, Continued, Joined, GameOver, ScreenShown, MapChosen, Tie} {
		words = append(words, kind.Word())
	}
	return engine.Family{Name: "shell", Words: slices.Concat(words, functions(), readings())}
}

// section declares a section that is compiled into its place in the one Shell.
func section[T any](name, help string, place func(*Shell) *T) engine.Word {
	w := engine.Declare[T](engine.KindSection, name, help)
	w.Build = func(c *engine.Compiler, value *engine.Node) engine.Part {
		part := place(neededBy(c, value))
		c.Bind(value, part)
		return part
	}
	return w
}

// holder lets words find the shell before its section is compiled.
type holder struct{ shell Shell }

// Of gives the game's shell, and reports a problem if it turns out to have none.
func Of(c *engine.Compiler) *Shell { return neededBy(c, c.Here("")) }

func neededBy(c *engine.Compiler, at *engine.Node) *Shell {
	c.Later(func() {
		if !c.World.Hosted() {
			c.Problem(at, "this needs the shell", "add shell: {} at the top level")
		}
	})
	return &engine.Shared[holder](c).shell
}

func functions() []engine.Word {
	counting := func(name, args, help string, answer func(beaten, of int) engine.Value) engine.Word {
		return engine.NewFunction(name, args, help, func(c *engine.Compiler, args []engine.Arg) engine.Expr {
			s, names := Of(c), make([]*levelName, len(args))
			for i, arg := range args {
				names[i] = engine.Find[levelName](c, arg.Name())
			}
			return func(*engine.Context) engine.Value { return answer(s.countBeaten(names)) }
		})
	}
	all := func(beaten, of int) engine.Value { return engine.Bool(beaten == of) }
	return []engine.Word{
		counting("beaten", "level", "Whether a level, by name or number, has been beaten in this game.", all),
		counting("beatenAll", "[level]…", "Whether all these levels have been beaten. With none, all that are not secret.", all),
		counting("beatenCount", "[level]…", "How many of these levels have been beaten. With none, of all that are not secret.", func(beaten, _ int) engine.Value { return engine.Num(beaten) }),
		engine.NewFunction("unlocked", "unlock", "Whether one of the order's unlocks holds.", func(c *engine.Compiler, args []engine.Arg) engine.Expr {
			u := engine.Find[unlock](c, args[0].Name())
			return func(c *engine.Context) engine.Value { return engine.Bool(u.holds(c)) }
		}),
	}
}

func readings() []engine.Word {
	reading := func(name, help string, read func(*Shell, *engine.Context) engine.Value) engine.Word {
		return engine.NewReading(name, help, func(c *engine.Compiler) engine.Expr {
			s := Of(c)
			return func(c *engine.Context) engine.Value { return read(s, c) }
		})
	}
	return []engine.Word{
		reading("level", "The level's number.", func(_ *Shell, c *engine.Context) engine.Value { return engine.Num(c.Level()) }),
		reading("levelName", "The level's name.", func(s *Shell, c *engine.Context) engine.Value { return engine.Str(s.Level(c).Name) }),
		reading("screen", "What the shell shows: play, or the name of a screen.", func(s *Shell, _ *engine.Context) engine.Value { return engine.Str(s.screenName()) }),
		reading("countdown", "The whole seconds left of the level's time, or of the screen's.", func(s *Shell, _ *engine.Context) engine.Value { return engine.Num(s.countdown()) }),
		reading("deaths", "How many lives have been lost in this level.", func(s *Shell, _ *engine.Context) engine.Value { return engine.Num(s.levelDeaths) }),
		reading("movie", "Whether the game is playing itself as a film.", func(s *Shell, _ *engine.Context) engine.Value { return engine.Bool(s.IsMovie()) }),
		reading("demo", "Whether this is attract mode playing a route.", func(_ *Shell, c *engine.Context) engine.Value { return engine.Bool(c.Demo) }),
		reading("best", "The top value of the first board.", func(s *Shell, _ *engine.Context) engine.Value { return engine.Num(s.best()) }),
	}
}
