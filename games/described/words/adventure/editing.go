package adventure

import (
	"upright/games/described/engine"
	"upright/games/described/strokes"
)

// Painted gives what a room's strokes have made, or nil, as an editor asks.
func Painted(room *engine.Room) *strokes.Sheet {
	if p := engine.PartAmong[roomPaint](room.Parts); p != nil {
		return p.sheet
	}
	return nil
}
