// Package sweep plays Singe titles with no window and a seeded player, and
// reports what went wrong and how far each got.
package sweep

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"upright/appliance/bus"
	"upright/games/lua"
	"upright/games/manifest"
	"upright/games/singe"
	"upright/games/singe/coinop"
	"upright/input"
	"upright/runtime/audio"
	"upright/runtime/disc"
	"upright/runtime/disc/mpvplayer"
	"upright/runtime/stage"
	"upright/runtime/stage/stagetest"
)

// Options says how to play.
type Options struct {
	Seed uint64
	// Ticks is the least that a title is played for. Its first game is then seen to its end.
	Ticks int
}

// Report is what became of one title.
type Report struct {
	// Family is empty for a title that is sold by time. Its games and scores cannot be seen.
	Family string `json:"family"`
	Ticks  int    `json:"ticks"`
	// Bought is how many credits the cabinet charged.
	Bought    int `json:"bought"`
	Games     int `json:"games"`
	Continues int `json:"continues"`
	GameOvers int `json:"game_overs"`
	// Quits counts the times that the title ended itself while being played for money.
	Quits int     `json:"quits"`
	Score float64 `json:"score"`
	// Levels lists the values that the title's level variables had in play, as first seen.
	Levels []string `json:"levels"`
	// Saved says that the title wrote a file, such as after name entry or its service menu.
	Saved bool `json:"saved"`
	// Seeks and Foreseen are from a second play with another seed.
	Seeks    int      `json:"seeks"`
	Foreseen int      `json:"foreseen"`
	Errors   []string `json:"errors"`
}

type sweeper struct {
	Report
	game   *manifest.Game
	saves  string
	player disc.Player
}

// Play runs a title four times on the same saves: for money, again with another
// seed, as its owner in its own service menu, and on what that saved.
func Play(game *manifest.Game, o Options) (Report, error) {
	saves, err := os.MkdirTemp("", "upright-sweep-")
	if err != nil {
		return Report{}, err
	}
	player := mpvplayer.New(mpvplayer.Options{Patience: disc.SeekTime})
	defer player.Close()
	s := &sweeper{game: game, saves: saves, player: player}
	s.run(&customer{Report: &s.Report, player: newPlayer(o.Seed), least: o.Ticks}, o.Seed, false)
	tally := s.run(&customer{Report: &Report{}, player: newPlayer(o.Seed + 1), least: o.Ticks / 3, hurried: true}, o.Seed+1, false)
	s.Seeks, s.Foreseen = tally.Searches, tally.Foreseen
	s.run(&owner{player: newPlayer(o.Seed)}, o.Seed, true)
	s.run(&customer{Report: &Report{}, player: newPlayer(o.Seed), least: 1500, hurried: true}, o.Seed, false)
	written, err := os.ReadDir(saves)
	s.Saved = slices.ContainsFunc(written, os.DirEntry.IsDir)
	return s.Report, errors.Join(err, os.RemoveAll(saves))
}

// visitor stands at the cabinet, and gives each tick's input until done.
type visitor interface {
	visit(tick int, now singe.Status, cabinet *stagetest.Cabinet) (events []input.Event, done bool)
	// launched says that the title has started afresh.
	launched()
}

// run launches the title again whenever it ends, as a cabinet would, until the visitor is done.
func (s *sweeper) run(v visitor, seed uint64, free bool) (tally disc.Tally) {
	cabinet := &stagetest.Cabinet{Money: bus.Bank{FreePlay: free}}
	on, tick, readings := cabinet.Stage(), 0, time.Duration(0)
	on.Seed, on.Speaker, on.Drive.Player = seed, audio.Silent(), s.player
	on.Now = func() time.Time {
		readings += time.Microsecond
		return time.Unix(1e9, 0).Add(time.Duration(tick)*time.Second/stage.TickRate + readings)
	}
	const mostFaults = 5
	for done, faults := false, 0; !done && faults < mostFaults; {
		game, err := singe.Load(on, s.game, s.saves, true)
		if err != nil {
			s.note(err, 0, singe.Status{})
			return tally
		}
		v.launched()
		var now singe.Status
		for ; err == nil && !done; tick++ {
			now = game.Status()
			s.note(now.Forgiven, tick, now)
			var events []input.Event
			events, done = v.visit(tick, now, cabinet)
			err = game.Tick(events)
			cabinet.Printed, cabinet.Seeks, cabinet.Outputs = nil, nil, nil
		}
		game.Leave()
		tally.Searches, tally.Foreseen = tally.Searches+now.Seeks.Searches, tally.Foreseen+now.Seeks.Foreseen
		if errors.Is(err, stage.ErrQuit) {
			if !free {
				s.Quits++
			}
		} else if err != nil {
			s.note(fmt.Errorf("ended by %w", err), tick, now)
			faults++
		}
	}
	return tally
}

func (s *sweeper) note(err error, tick int, now singe.Status) {
	const most = 10
	if err != nil && len(s.Errors) < most && !slices.ContainsFunc(s.Errors, func(old string) bool { return strings.HasPrefix(old, err.Error()) }) {
		s.Errors = append(s.Errors, fmt.Sprintf("%v (tick %d, frame %d, level %s)", err, tick, now.Frame, describe(now.Level)))
	}
}

// tap closes a switch for two ticks of every period.
func tap(events []input.Event, s input.Switch, tick, period int) []input.Event {
	if at := tick % period; at == 0 || at == 2 {
		return append(events, input.Edge(s, at == 0))
	}
	return events
}

// customer pays for games, and continues the first once and the others freely.
type customer struct {
	*Report
	player *player
	least  int
	// hurried leaves on time, even in the middle of the first game.
	hurried   bool
	phase     coinop.Phase
	inGame    bool
	continued int
}

func (c *customer) visit(tick int, now singe.Status, cabinet *stagetest.Cabinet) ([]input.Event, bool) {
	c.watch(now)
	c.Ticks, c.Bought = tick, cabinet.Bought
	const longestGame, timedCoinTicks = 60 * 60 * stage.TickRate, 120 * stage.TickRate
	done := tick >= c.least && (c.hurried || c.Family == "" || c.GameOvers > 0 || tick >= c.least+longestGame)

	cabinet.Money.Credits = 1
	if c.phase == coinop.Continue && c.GameOvers == 0 && c.continued > 0 || c.Family == "" && tick%timedCoinTicks > 200 {
		cabinet.Money.Credits = 0
	}
	var events []input.Event
	if c.phase != coinop.Continue || len(c.player.down) > 0 { // a button may turn the offer down
		events = c.player.act(tick, now)
	}
	if c.phase != coinop.Playing || tick%1200 <= 2 { // some titles want Start again at a menu
		events = tap(events, input.Start.Of(1), tick, 120)
	}
	return events, done
}

func (c *customer) launched() { c.inGame = false }

func (c *customer) watch(now singe.Status) {
	switch c.Family = now.Family; {
	case now.Phase == coinop.Playing && !c.inGame && c.Bought > 0:
		c.inGame, c.continued = true, 0
		c.Games++
	case now.Phase == coinop.Playing && c.phase == coinop.Continue:
		c.continued++
		c.Continues++
	case now.Phase == coinop.Attract && c.inGame:
		c.inGame = false
		c.GameOvers++
	}
	if c.phase = now.Phase; c.inGame && c.phase == coinop.Playing {
		c.Score = max(c.Score, now.Score)
		if level := describe(now.Level); !slices.Contains(c.Levels, level) {
			c.Levels = append(c.Levels, level)
		}
	}
}

func describe(level []lua.Value) string {
	var parts []string
	for _, value := range level {
		if value.Type == lua.Number {
			parts = append(parts, fmt.Sprint(value.Int()))
		}
	}
	return strings.Join(parts, ".")
}

// owner opens the title's service menu, and works it at random.
type owner struct{ player *player }

func (*owner) launched() {}

func (o *owner) visit(tick int, now singe.Status, _ *stagetest.Cabinet) ([]input.Event, bool) {
	const visit = 1000
	if p := o.player; tick%2 == 0 {
		p.move, p.since = p.invent(tick/visit%2 == 0), tick
	}
	events := o.player.act(tick, now)
	if tick >= visit && now.Phase != coinop.Between {
		events = tap(events, input.Service.Of(0), tick, visit/4)
	}
	return events, tick >= 5*visit
}
