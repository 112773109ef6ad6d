package singe

import (
	"image"
	"slices"
	"strings"

	"upright/bezel/output"
	"upright/games/lua"
	"upright/input"
	"upright/runtime/disc"
)

// The switch codes that are not in switchCodes.
const (
	start2Code = 5
	pauseCode  = 19
)

var switchCodes = map[input.Control]int{
	input.Up: 0, input.Left: 1, input.Down: 2, input.Right: 3, input.Start: 4,
	input.Button1: 6, input.Button2: 7, input.Button3: 8, input.Reload: 6, input.Trigger: 8,
	input.Coin1: 9, input.Coin2: 10, input.Button4: 11, input.Button5: 12, input.Button6: 13,
	input.Service: 14, input.Test: 15, input.Tilt: 21,
}

// panel is the device number of switches and of a stick's pointer. Guns count from 0.
const panel = -1

// stickSpeed is how far a held direction moves the pointer in a tick, in pointerSpace.
const stickSpeed = 5

// pointer is where one seat aims, in fractions of the picture.
type pointer struct {
	x, y  float64
	aimed bool
}

type controlState struct {
	// waiting holds events that were put off until the next tick.
	waiting []input.Event
	held    map[input.Switch]bool
	guns    [input.Players + 1]pointer
	// stick is the pointer that directions move, unless the script has turned that off.
	stick    pointer
	stickOff bool
	// told is the last position that the script was given, and whose it was.
	told       image.Point
	toldDevice int
	paused     bool
	typing     bool
}

// deliver calls the script's input callbacks. Scripts set a flag on press and
// clear it on release, so an update always comes between the two.
func (g *Game) deliver(events []input.Event) error {
	c := &g.controls
	c.waiting = append(c.waiting, events...)
	if g.ticks == 1 {
		return nil // titles set themselves up in their first update
	}
	taken := 0
	for ; taken < len(c.waiting); taken++ {
		e := c.waiting[taken]
		justPressed := func(before input.Event) bool { return before.Kind == input.Press && before.Switch == e.Switch }
		if e.Kind == input.Release && slices.ContainsFunc(c.waiting[:taken], justPressed) {
			break
		}
		if err := g.deliverOne(e); err != nil {
			return err
		}
	}
	c.waiting = slices.Delete(c.waiting, 0, taken)
	return g.steer()
}

func (g *Game) deliverOne(e input.Event) error {
	c := &g.controls
	switch e.Kind {
	case input.Aim:
		c.guns[e.Player] = pointer{e.X, e.Y, true}
		return g.point(c.guns[e.Player], int(e.Player)-1, image.Point{})
	case input.Type:
		return g.typeText(e.Text)
	case input.Press, input.Release:
		if down := e.Kind == input.Press; down != c.held[e.Switch] {
			c.held[e.Switch] = down
			return g.switched(e.Switch, down)
		}
	}
	return nil
}

func (g *Game) switched(s input.Switch, down bool) error {
	if s.Control == input.Pause && down {
		return g.togglePause()
	}
	code, ok := switchCodes[s.Control]
	if !ok || s.Control == input.Start && s.Player > 2 {
		return nil
	}
	device := panel
	switch {
	case s == input.Start.Of(2):
		code = start2Code
	case s.Control == input.Trigger, s.Control == input.Reload, s.Player > 1:
		device = int(s.Player) - 1
	}
	if s.Control == input.Trigger && down {
		g.stage.Output(output.Request{Kind: output.Recoil, Player: s.Player})
		// Another gun may have moved the script's one pointer, or the overlay changed size.
		if gun := g.controls.guns[s.Player]; gun.aimed {
			if err := g.point(gun, device, image.Point{}); err != nil {
				return err
			}
		}
	}
	return g.key(code, device, down)
}

func (g *Game) key(code, device int, down bool) error {
	name := "onInputReleased"
	if down {
		name = "onInputPressed"
	}
	_, err := g.callback(name, lua.Num(code), lua.Num(device))
	return err
}

// togglePause is the engine's job. The script hears only a release.
func (g *Game) togglePause() error {
	c := &g.controls
	if c.paused && g.disc.State() == disc.Paused {
		if err := g.disc.Play(); err != nil {
			return err
		}
		c.paused = false
	} else {
		c.paused = g.disc.State() == disc.Playing
		g.disc.Pause()
	}
	return g.key(pauseCode, panel, false)
}

func (g *Game) typeText(text string) error {
	if !g.controls.typing {
		return nil
	}
	for _, code := range []byte(strings.ReplaceAll(strings.ToLower(text), "\n", "\r")) {
		for _, down := range []bool{true, false} {
			if err := g.key(int(code), panel, down); err != nil {
				return err
			}
		}
	}
	return nil
}

// pixel clamps a pointer to the overlay. Titles take its edge to mean off screen.
func (g *Game) pixel(p pointer) image.Point {
	size := g.picture.overlay.Size()
	clamp := func(fraction float64, side int) int {
		return int(min(max(0, fraction*float64(side)+1e-6), float64(side-1)))
	}
	return image.Pt(clamp(p.x, size.X), clamp(p.y, size.Y))
}

func (g *Game) point(p pointer, device int, moved image.Point) error {
	c, at := &g.controls, g.pixel(p)
	if at == c.told && device == c.toldDevice {
		return nil
	}
	c.told, c.toldDevice = at, device
	_, err := g.callback("onMouseMoved", lua.Num(at.X), lua.Num(at.Y), lua.Num(moved.X), lua.Num(moved.Y), lua.Num(device))
	return err
}

// steer lets a stick play a gun game.
func (g *Game) steer() error {
	c := &g.controls
	push := func(less, more input.Control, side int) (step float64) {
		if c.held[less.Of(1)] {
			step--
		}
		if c.held[more.Of(1)] {
			step++
		}
		return step * stickSpeed / float64(side)
	}
	dx, dy := push(input.Left, input.Right, pointerSpace.X), push(input.Up, input.Down, pointerSpace.Y)
	if c.stickOff || dx == 0 && dy == 0 {
		return nil
	}
	before := g.pixel(c.stick)
	c.stick.x, c.stick.y = min(max(0, c.stick.x+dx), 1), min(max(0, c.stick.y+dy), 1)
	return g.point(c.stick, panel, g.pixel(c.stick).Sub(before))
}

func (g *Game) defineControls() {
	c := &g.controls
	c.held, c.stick, c.told = map[input.Switch]bool{}, pointer{x: 0.5, y: 0.5}, image.Pt(-1, -1)
	g.setter("keyboardSetMode", "n", func(call *lua.Call) { c.typing = call.Arg(0).Int() == 1 })
	g.getter("keyboardGetMode", func() lua.Value {
		if c.typing {
			return lua.Num(1)
		}
		return lua.Num(0)
	})
	g.action("keyboardCatchQuit", func() {}) // the exit switch is the cabinet's, whatever a title asks
	g.setter("joyMouseEnable", "b", func(call *lua.Call) { c.stickOff = !call.Arg(0).True() })
	for _, name := range []string{"mouseHowMany", "mouseHowManyReal"} {
		g.getter(name, func() lua.Value { return lua.Num(max(1, g.stage.Guns())) })
	}
	g.strict("mouseGetPosition", "n", func(call *lua.Call) error {
		var at image.Point
		if seat := call.Arg(0).Int() + 1; seat >= 1 && seat <= input.Players {
			at = g.pixel(c.guns[seat])
		}
		call.Return(lua.Num(at.X), lua.Num(at.Y))
		return nil
	})
	g.getter("singeWantsCrosshairs", func() lua.Value { return lua.Bool(true) })
	// The cabinet's transform has corrected the aim already. Zero means no ratio.
	for _, name := range []string{"ratioGetX", "ratioGetY", "getFValue"} {
		g.getter(name, func() lua.Value { return lua.Num(0) })
	}
}
