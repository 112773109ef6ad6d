package books

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"upright/appliance/bus"
)

// The limits on high scores, which come from a kiosk that may be hostile.
const (
	// KeptScores is how many of all time a board keeps, and how many of today.
	KeptScores = 10
	// LongestName is in characters. A longer one is cut.
	LongestName = 24
	// LongestBoard is in bytes.
	LongestBoard = 64
	BoardsInGame = 64
	// ScoresInAll keeps every game's together to a quarter of the books' partition.
	ScoresInAll = 30_000
)

// ErrScoreLimit is the answer to a score that is past a limit. The books are sound.
var ErrScoreLimit = errors.New("the score is past a limit")

// Entry is a score as the operator sees it.
type Entry struct {
	bus.Score
	// ID is what RemoveScore takes.
	ID  int64
	At  Stamp
	day string
}

// today lasts from one opening to the next while the clock is unset. Its mark sorts before any date.
func (b *Books) today() string { return cmp.Or(b.now().day, "#"+b.opening) }

// Entries gives a game's scores, board by board and best first: the best of all time, and the best of today.
func (b *Books) Entries(game string) ([]Entry, error) {
	return read(b, func(tx *transaction) (all []Entry) {
		var e Entry
		today := b.today()
		tx.each("SELECT id, board, name, value, lowest, at, day FROM scores WHERE game = ?", values{game},
			values{&e.ID, &e.Board, &e.Name, &e.Value, &e.Lowest, &e.At, &e.day}, func() {
				e.Today = e.day == today
				all = append(all, e)
			})
		slices.SortFunc(all, byRank)
		return all
	})
}

// byRank leaves a tie to whoever set it first.
func byRank(x, y Entry) int {
	better := cmp.Compare(y.Value, x.Value)
	if x.Lowest {
		better = -better
	}
	return cmp.Or(cmp.Compare(x.Board, y.Board), better, cmp.Compare(x.ID, y.ID))
}

// Scores is Entries as a game sees them. It is never nil.
func (b *Books) Scores(game string) ([]bus.Score, error) {
	entries, err := b.Entries(game)
	scores := []bus.Score{}
	for _, e := range slices.DeleteFunc(entries, outranked()) {
		scores = append(scores, e.Score)
	}
	return scores, err
}

// outranked takes entries in order of rank, and reports which are among neither all time's best nor today's.
func outranked() func(Entry) bool {
	type places struct{ ever, today int }
	taken := map[string]places{}
	return func(e Entry) bool {
		p := taken[e.Board]
		if p.ever++; e.Today {
			p.today++
		}
		taken[e.Board] = p
		return p.ever > KeptScores && (!e.Today || p.today > KeptScores)
	}
}

// Record puts a score on its board, and reports whether it ranks. One that
// does not is never written. A board ranks the way its newest score says.
func (b *Books) Record(game string, score bus.Score) (ranks bool, err error) {
	if len(score.Board) > LongestBoard {
		return false, fmt.Errorf("%w: a board's name may have %d bytes", ErrScoreLimit, LongestBoard)
	}
	entries, err := b.Entries(game)
	if err != nil {
		return false, err
	}
	score.Name, score.Today = tidyName(score.Name), true
	const newest = 1<<63 - 1
	board, others := []Entry{{Score: score, ID: newest}}, map[string]bool{}
	for _, e := range entries {
		if e.Board == score.Board {
			e.Lowest = score.Lowest
			board = append(board, e)
		} else {
			others[e.Board] = true
		}
	}
	if len(others) >= BoardsInGame {
		return false, fmt.Errorf("%w: a game may have %d boards", ErrScoreLimit, BoardsInGame)
	}
	slices.SortFunc(board, byRank)
	var dropped []int64
	isOut := outranked()
	for _, e := range board {
		if isOut(e) {
			dropped = append(dropped, e.ID)
		}
	}
	if slices.Contains(dropped, newest) {
		return false, nil
	}
	err = b.change(func(c *change) {
		for _, id := range dropped {
			c.exec("DELETE FROM scores WHERE id = ?", id)
		}
		var kept int
		if c.row("SELECT count(*) FROM scores", nil, &kept); kept >= ScoresInAll {
			c.fail(fmt.Errorf("%w: the cabinet keeps %d", ErrScoreLimit, ScoresInAll))
		}
		c.exec("UPDATE scores SET lowest = ?1 WHERE game = ?2 AND board = ?3 AND lowest != ?1", score.Lowest, game, score.Board)
		c.exec("INSERT INTO scores (game, board, name, value, lowest, at, day) VALUES (?, ?, ?, ?, ?, ?, ?)",
			game, score.Board, score.Name, score.Value, score.Lowest, c.stamp, b.today())
	})
	return err == nil, err
}

func tidyName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, fmt.Sprintf("%.*s", LongestName, name))
}

// ScoredGames gives the id of each game that has scores, in order.
func (b *Books) ScoredGames() ([]string, error) {
	return read(b, func(tx *transaction) (ids []string) {
		var id string
		tx.each("SELECT DISTINCT game FROM scores ORDER BY game", nil, values{&id}, func() { ids = append(ids, id) })
		return ids
	})
}

// RemoveScore takes one entry off its board.
func (b *Books) RemoveScore(id int64) error {
	return b.change(func(c *change) { c.exec("DELETE FROM scores WHERE id = ?", id) })
}

// ResetScores empties one game's boards. Reset(HighScores) empties every game's.
func (b *Books) ResetScores(game string) error {
	return b.change(func(c *change) { c.exec("DELETE FROM scores WHERE game = ?", game) })
}
