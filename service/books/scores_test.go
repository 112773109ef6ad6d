package books

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"upright/appliance/bus"
)

func (c *till) record(score bus.Score) bool {
	ranks, err := c.Record("game", score)
	must(c.t, err)
	return ranks
}

// board marks today's scores with a star.
func (c *till) board() string {
	scores, err := c.Scores("game")
	must(c.t, err)
	var lines []string
	for _, s := range scores {
		lines = append(lines, fmt.Sprint(s.Name, s.Value, map[bool]string{true: "*"}[s.Today]))
	}
	return strings.Join(lines, " ")
}

func TestABoardKeepsTodaysBestBesideAllTimes(t *testing.T) {
	c := newTill(t, quarters)
	for value := range int64(12) {
		c.record(bus.Score{Value: 100 + value})
	}
	same(t, "a tie with the last place ranks", c.record(bus.Score{Value: 102}), false)
	c.time = c.time.AddDate(0, 0, 1)
	c.record(bus.Score{Name: "low", Value: 5})
	c.record(bus.Score{Name: "rude", Value: 111})
	c.restart()
	same(t, "the next day", c.board(), "111 rude111* 110 109 108 107 106 105 104 103 low5*")
	entries, err := c.Entries("game")
	must(t, err, c.RemoveScore(entries[1].ID))
	c.time = c.time.AddDate(0, 0, 1)
	same(t, "without the rude one", c.board(), "111 110 109 108 107 106 105 104 103 low5")
	must(t, c.ResetScores("another"))
	games, err := c.ScoredGames()
	must(t, err, c.Reset(HighScores))
	same(t, "games", games, []string{"game"})
	same(t, "after a reset", c.board(), "")
}

func TestUnderAnUnsetClockTodayEndsAtTheWallSwitch(t *testing.T) {
	c := newTill(t, quarters)
	c.trusted = false
	c.record(bus.Score{Value: 9, Lowest: true})
	c.restart()
	c.record(bus.Score{Value: 7, Lowest: true})
	same(t, "times", c.board(), "7* 9")
}

func TestAHostileGameCannotFillTheBooks(t *testing.T) {
	c := newTill(t, quarters)
	c.record(bus.Score{Name: "a\nb\xff" + strings.Repeat("é", 1<<20), Value: 1})
	same(t, "the name", c.board(), "a b\ufffd"+strings.Repeat("é", LongestName-4)+"1*")
	for board := range BoardsInGame - 1 {
		c.record(bus.Score{Board: fmt.Sprint(board)})
	}
	_, err := c.db.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
		INSERT INTO scores (game, board, name, value, lowest, at, day) SELECT i, '', '', 0, 0, '', '' FROM n`, ScoresInAll)
	must(t, err)
	for board, limit := range map[string]string{strings.Repeat("x", LongestBoard+1): "bytes", "one more": "boards", "0": "keeps"} {
		if _, err := c.Record("game", bus.Score{Board: board}); !errors.Is(err, ErrScoreLimit) || !strings.Contains(err.Error(), limit) {
			t.Errorf("board %q: %v", board, err)
		}
	}
}
