package singe

import (
	"image"
	"math"
	"slices"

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

// panel is the device number of the keyboard and the first seat's switches. Guns count from 0.
const panel = -1

// pointer is where one seat aims, in fractions of the picture.
type pointer struct {
	x, y  float64
	aimed bool
}

type controlState struct {
	// waiting holds events that were put off until the next tick.
	waiting []input.Event
	held    map[input.Switch]bool
	// guns holds each seat's pointer, which its stick moves too unless stickOff.
	guns     [input.Players + 1]pointer
	stickOff bool
	// seated says that the script tells players apart by device, so that all
	// of a seat's controls must have the same number.
	seated bool
	// told is the last position that the script was given, and whose it was.
	told       image.Point
	toldDevice int
	paused     bool
	keyboard   keyboardState
	pads       padState
}

// deliver calls the script's input callbacks. Scripts set a flag on press and
// clear it on release, so an update always comes between the two.
func (g *Game) deliver(events []input.Event) error {
	c := &g.controls
	for _, e := range events {
		c.waiting = c.keyboard.queue(c.waiting, e)
	}
	if g.ticks == 1 {
		return nil // titles set themselves up in their first update
	}
	taken := 0
	for ; taken < len(c.waiting); taken++ {
		e := c.waiting[taken]
		justPressed := func(before input.Event) bool {
			return (before.Kind == input.Press || before.Down) && before.Switch == e.Switch && before.Code == e.Code
		}
		if (e.Kind == input.Release || e.Kind == input.Key && !e.Down) && slices.ContainsFunc(c.waiting[:taken], justPressed) {
			break
		}
		if err := g.deliverOne(e); err != nil {
			return err
		}
	}
	c.waiting = slices.Delete(c.waiting, 0, taken)
	for seat := input.Player(1); seat.Valid(); seat++ {
		if err := g.steer(seat); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) deliverOne(e input.Event) error {
	c := &g.controls
	switch e.Kind {
	case input.Aim:
		c.guns[e.Player] = pointer{e.X, e.Y, true}
		return g.point(c.guns[e.Player], int(e.Player)-1, image.Point{})
	case input.Key:
		return g.keystroke(e)
	case input.Move:
		c.pads.move(e)
	case input.Press, input.Release:
		if down := e.Kind == input.Press; down != c.held[e.Switch] {
			c.held[e.Switch] = down
			return g.switched(e.Switch, down)
		}
	}
	return nil
}

// device gives the number of a seat's stick and buttons.
func (c *controlState) device(seat input.Player) int {
	if seat == 1 && !c.seated {
		return panel
	}
	return int(seat) - 1
}

func (g *Game) switched(s input.Switch, down bool) error {
	if s.Control == input.Pause && down {
		return g.togglePause()
	}
	code, ok := switchCodes[s.Control]
	if !ok || s.Control == input.Start && s.Player > 2 {
		return nil
	}
	device := g.controls.device(s.Player)
	switch {
	case s == input.Start.Of(2):
		code = start2Code
	case s.Control == input.Trigger, s.Control == input.Reload:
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

// steer lets a stick play a gun game. Its speed is in pointerSpace a tick.
func (g *Game) steer(seat input.Player) error {
	c := &g.controls
	push := func(less, more input.Control, axis, side int) float64 {
		step := c.pads.axes[seat][axis]
		switch {
		case step != 0:
			step *= 2 * math.Abs(step) // fine near the centre, and quick at the rim
		case c.held[less.Of(seat)]:
			step = -1
		case c.held[more.Of(seat)]:
			step = 1
		}
		return step * g.options.stickSpeed / float64(side)
	}
	dx, dy := push(input.Left, input.Right, 0, pointerSpace.X), push(input.Up, input.Down, 1, pointerSpace.Y)
	// A title for one player has one pointer, which another seat's stick must not take.
	if c.stickOff || dx == 0 && dy == 0 || seat > 1 && !c.seated {
		return nil
	}
	gun := &c.guns[seat]
	if !gun.aimed {
		*gun = pointer{0.5, 0.5, true}
	}
	before := g.pixel(*gun)
	gun.x, gun.y = min(max(0, gun.x+dx), 1), min(max(0, gun.y+dy), 1)
	return g.point(*gun, c.device(seat), g.pixel(*gun).Sub(before))
}

func (g *Game) defineControls() {
	c := &g.controls
	c.held, c.told, c.stickOff = map[input.Switch]bool{}, image.Pt(-1, -1), g.options.noStickPointer
	g.setter("joyMouseEnable", "b", func(call *lua.Call) { c.stickOff = !call.Arg(0).True() })
	// Titles ask once, at launch. Either seat may take up a gun or a pad later.
	g.getter("mouseHowMany", func() lua.Value {
		c.seated = true
		return lua.Num(max(2, g.stage.Guns()))
	})
	g.getter("mouseHowManyReal", func() lua.Value { return lua.Num(g.stage.Guns()) })
	g.strict("mouseGetPosition", "n", func(call *lua.Call) error {
		var at image.Point
		if seat := call.Arg(0).Int() + 1; seat >= 1 && seat <= input.Players {
			at = g.pixel(c.guns[seat])
		}
		call.Return(lua.Num(at.X), lua.Num(at.Y))
		return nil
	})
	g.getter("singeWantsCrosshairs", func() lua.Value { return lua.Bool(!g.options.noCrosshair) })
	// The cabinet's transform has corrected the aim already. Zero means no ratio.
	for _, name := range []string{"ratioGetX", "ratioGetY"} {
		g.getter(name, func() lua.Value { return lua.Num(0) })
	}
}
