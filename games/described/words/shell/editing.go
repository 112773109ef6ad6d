package shell

import (
	"slices"

	"upright/games/described/engine"
)

// PlayFrom leaves the title for play at once, with one player, as an editor asks.
// Level 0 is the first that begins in the room. A nil room is the level's own.
func (s *Shell) PlayFrom(c *engine.Context, level int, room *engine.Room) {
	if level == 0 {
		level = 1 + max(0, slices.IndexFunc(s.levels.All, func(l Level) bool { return l.room(c) == room }))
	}
	s.resetGame(c)
	s.admit(c, 1)
	s.beginLevel(c, level, true)
	c.Raise(GameStart, engine.Cause{Player: c.Turn})
	c.Dispatch()
	if s.playLevel(c); room != nil && room != s.Level(c).room(c) {
		c.GoTo(room)
	}
}
