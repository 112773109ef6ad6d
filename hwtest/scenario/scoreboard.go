package scenario

import (
	"fmt"
	"slices"

	"upright/bezel"
)

// readScoreboard shows what a board displays after a stream of three-byte
// updates: unit, position, symbol. It shares no code with the cabinet's
// encoder, and unlike a real board it objects to anything malformed.
func readScoreboard(wire []byte) (bezel.Digits, error) {
	const digitsUnit, annunciatorUnit = 0, 1
	shown := bezel.Dark()
	for update := range slices.Chunk(wire[:len(wire)-len(wire)%3], 3) {
		unit, position, symbol := update[0], int(update[1]), update[2]
		if unit == annunciatorUnit {
			continue
		}
		if unit != digitsUnit || position >= len(shown) {
			return shown, fmt.Errorf("the scoreboard was sent % x, which is no update", update)
		}
		next := shown
		next[position] = symbol
		if err := shown.UnmarshalText(next[:]); err != nil {
			return shown, err
		}
	}
	return shown, nil
}

var scoreboardFields = map[string]bezel.Field{
	"score1": bezel.Score(1), "score2": bezel.Score(2),
	"lives1": bezel.Lives(1), "lives2": bezel.Lives(2),
	"credits": bezel.Credits,
}
