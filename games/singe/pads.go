package singe

import (
	"fmt"
	"math"
	"slices"

	"upright/bezel/output"
	"upright/games/lua"
	"upright/input"
)

// padButtons gives a seat's switch for each of SDL's button numbers.
var padButtons = [26]input.Control{
	0: input.Button1, input.Button2, input.Button3, input.Button4,
	6: input.Start, 9: input.Button5, input.Button6, input.Up, input.Down, input.Left, input.Right,
}

// singe2Buttons is where the Singe 2 framework starts numbering a pad's buttons.
const singe2Buttons = 518

// padState shows each seat to scripts as a game controller.
type padState struct {
	// axes are in the order of input.Axes, which is SDL's.
	axes [input.Players + 1][6]float64
	// count is the highest seat whose stick or pedal has moved.
	count   int
	padding int
}

func (p *padState) move(e input.Event) {
	if axis := slices.Index(input.Axes, e.Axis); axis >= 0 {
		p.axes[e.Player][axis], p.count = e.Value, max(p.count, int(e.Player))
	}
}

// onPad makes a function that takes so many numbers, after the pad's own if that is given.
func (g *Game) onPad(name, letters string, numbers int, f func(c *lua.Call, seat input.Player, args []lua.Value) error) {
	g.strict(name, letters, func(c *lua.Call) error {
		pad, args := 0, c.Args
		if len(args) > numbers {
			pad, args = args[0].Int(), args[1:]
		}
		if pad < 0 || pad >= input.Players {
			return fmt.Errorf("there is no controller %d", pad)
		}
		return f(c, input.Player(pad+1), args)
	})
}

func (g *Game) definePads() {
	p := &g.controls.pads
	g.getter("controllerHowMany", func() lua.Value { return lua.Num(p.count) })
	g.publish("controllerIsValid", func(c *lua.Call) error {
		pad := c.Arg(0).Int()
		c.Return(lua.Bool(len(c.Args) == 1 && pad >= 0 && pad < p.count))
		return nil
	})
	g.getter("controllerGetPadding", func() lua.Value { return lua.Num(p.padding) })
	g.setter("controllerSetPadding", "b", func(c *lua.Call) {
		if p.padding = 0; c.Arg(0).True() {
			p.padding = 100
		}
	})
	g.onPad("controllerGetAxis", "n|nn", 1, func(c *lua.Call, seat input.Player, args []lua.Value) error {
		axis := args[0].Int()
		if axis < 0 || axis >= len(input.Axes) {
			return fmt.Errorf("there is no axis %d", axis)
		}
		c.Return(lua.Num(math.Round(p.axes[seat][axis] * math.MaxInt16)))
		return nil
	})
	g.onPad("controllerGetButton", "n|nn|nnb", 1, func(c *lua.Call, seat input.Player, args []lua.Value) error {
		button := args[0].Int()
		if c.Arg(2).True() {
			button -= singe2Buttons
		}
		if button < 0 || button >= len(padButtons) {
			return fmt.Errorf("there is no button %d", button)
		}
		c.Return(lua.Bool(g.controls.held[padButtons[button].Of(seat)]))
		return nil
	})
	g.onPad("controllerDoRumble", "nn|nnn", 2, func(_ *lua.Call, seat input.Player, args []lua.Value) error {
		if slices.ContainsFunc(args, func(v lua.Value) bool { return v.Int() < 1 || v.Int() > 4 }) {
			return fmt.Errorf("strength and length are from 1 to 4, not %d and %d", args[0].Int(), args[1].Int())
		}
		g.stage.Output(output.Request{Kind: output.Rumble, Player: seat})
		return nil
	})
}
