package moves

import "upright/games/described/engine"

// PlayFrom cuts to a scene of the level under way, by its place there, and to a frame of the disc, as an editor asks.
func PlayFrom(c *engine.Context, place, frame int) {
	d := engine.SystemOf[director](c.World)
	if d == nil {
		return
	}
	list := scenesOf(d.shell.Level(c))
	if list == nil || place >= len(list.scenes) {
		return
	}
	s := list.scenes[place]
	d.cut(c, s)
	if frame -= d.state.Clip.From; frame > 0 && !d.state.Mirrored {
		move := 0
		for move < len(s.Moves) && s.Moves[move].From < frame {
			move++
		}
		d.startAt(c, frame, move)
	}
}
