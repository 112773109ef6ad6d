package core

import (
	"math"

	"upright/games/described/engine"
)

type (
	compiler = *engine.Compiler
	context  = *engine.Context
)

func functions() []engine.Word {
	return []engine.Word{
		engine.NewFunction("count", "type", "How many entities of a type the room has.", func(c compiler, args []engine.Arg) engine.Expr {
			t := engine.Find[engine.Type](c, args[0].Name())
			return func(context) engine.Value { return engine.Num(countOf(t)) }
		}),
		engine.NewFunction("random", "[least] [most]", "A whole number from least to most, or from 1 to the one number given. With none, a fraction from 0 up to 1.", random),
		engine.NewFunction("distance", "entity entity", "How far apart two entities are, or 0 if either is missing.", distance),
		unary("abs", "A number without its sign.", math.Abs),
		unary("floor", "A number rounded down.", math.Floor),
		unary("sin", "The sine of an angle in degrees.", func(degrees float64) float64 {
			sin, _ := engine.SinCos(degrees)
			return sin
		}),
		folding("min", "The least of some numbers.", func(a, b float64) float64 { return min(a, b) }),
		folding("max", "The greatest of some numbers.", func(a, b float64) float64 { return max(a, b) }),
	}
}

func unary(name, help string, apply func(float64) float64) engine.Word {
	return engine.NewFunction(name, "number", help, func(c compiler, args []engine.Arg) engine.Expr {
		arg := args[0].Value(c)
		return func(c context) engine.Value { return engine.Num(apply(arg(c).Number)) }
	})
}

func values(c compiler, args []engine.Arg) (all []engine.Expr) {
	for _, arg := range args {
		all = append(all, arg.Value(c))
	}
	return all
}

func folding(name, help string, pick func(a, b float64) float64) engine.Word {
	return engine.NewFunction(name, "number number…", help, func(c compiler, args []engine.Arg) engine.Expr {
		all := values(c, args)
		return func(c context) engine.Value {
			result := all[0](c).Number
			for _, next := range all[1:] {
				result = pick(result, next(c).Number)
			}
			return engine.Num(result)
		}
	})
}

func random(c compiler, args []engine.Arg) engine.Expr {
	bounds := values(c, args)
	switch len(bounds) {
	case 0:
		return func(c context) engine.Value { return engine.Num(c.Random()) }
	case 1:
		bounds = []engine.Expr{engine.Constant(engine.Num(1)), bounds[0]}
	}
	return func(c context) engine.Value {
		a, b := math.Floor(bounds[0](c).Number), math.Floor(bounds[1](c).Number)
		return engine.Num(min(a, b) + math.Floor(c.Random()*(math.Abs(b-a)+1)))
	}
}

func distance(c compiler, args []engine.Arg) engine.Expr {
	var first, second engine.Who
	first.Bind(c, args[0].Name())
	second.Bind(c, args[1].Name())
	return func(c context) engine.Value {
		if a, b := first.Get(c), second.Get(c); a != nil && b != nil {
			return engine.Num(apart(&a.Body, &b.Body))
		}
		return engine.Value{}
	}
}

func readings() []engine.Word {
	reading := func(name, help string, read engine.Expr) engine.Word {
		return engine.NewReading(name, help, func(compiler) engine.Expr { return read })
	}
	return []engine.Word{
		reading("time", "The seconds since the room was entered.", func(c context) engine.Value { return engine.Num(c.RoomTime()) }),
		reading("frame", "The disc's frame.", func(c context) engine.Value { return engine.Num(c.Disc.Frame) }),
		reading("room", "The room's name.", func(c context) engine.Value { return engine.Str(c.Room().Name) }),
		reading("player", "The number of the player in question.", func(c context) engine.Value { return engine.Num(c.Seat()) }),
		reading("playing", "Whether that player is in the game.", func(c context) engine.Value { return engine.Bool(c.SeatOf(c.Seat()).Playing) }),
		reading("aimX", "Where that player is aiming.", func(c context) engine.Value { return engine.Num(c.SeatOf(c.Seat()).X) }),
		reading("aimY", "As aimX.", func(c context) engine.Value { return engine.Num(c.SeatOf(c.Seat()).Y) }),
		reading("credits", "The credits that that player could spend.", func(c context) engine.Value { return engine.Num(c.Stage.Bank().Of(c.Seat())) }),
	}
}
