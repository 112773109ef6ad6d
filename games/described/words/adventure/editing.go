package adventure

import (
	"upright/games/described/engine"
	"upright/games/described/strokes"
)

// Painted gives what a room's strokes have made, or nil, as an editor asks.
func Painted(room *engine.Room) *strokes.Sheet {
	for _, part := range room.Parts {
		if p, ok := part.Value.(*roomPaint); ok {
			return p.sheet
		}
	}
	return nil
}
