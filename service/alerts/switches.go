package alerts

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"upright/appliance/storage"
	"upright/appliance/storage/stored"
	"upright/input"
)

const (
	// StuckAfter is longer than anybody holds a button.
	StuckAfter = 2 * time.Minute
	// silentGames is how many games in a row may go without a switch that they use.
	silentGames = 10
)

// habits is which switches each game's players have used, and how many such games each has since missed.
type habits struct {
	Uses   map[string][]input.Switch `json:"uses"`
	Missed map[input.Switch]int      `json:"missed"`
}

// Switches notices a switch that is stuck closed, or that has gone silent.
type Switches struct {
	file stored.File[habits]
	habits
	closed  map[input.Switch]time.Duration
	stuck   map[input.Switch]bool
	pressed map[input.Switch]bool
}

// WatchSwitches starts afresh if what it had learned cannot be read.
func WatchSwitches(data storage.Data) *Switches {
	w := &Switches{
		file:   stored.File[habits]{Path: filepath.Join(data.Books(), "switches.json"), Version: 1},
		closed: map[input.Switch]time.Duration{}, stuck: map[input.Switch]bool{}, pressed: map[input.Switch]bool{},
	}
	if w.habits, _ = w.file.Load(); w.Uses == nil || w.Missed == nil {
		w.habits = habits{map[string][]input.Switch{}, map[input.Switch]int{}}
	}
	return w
}

// Input takes an event. Coin switches have a jam alert of their own.
func (w *Switches) Input(e input.Event, now time.Duration) {
	switch s := e.Switch; {
	case s.Chute() != 0:
	case e.Kind == input.Press:
		w.closed[s], w.pressed[s] = now, true
		delete(w.Missed, s)
	case e.Kind == input.Release:
		delete(w.closed, s)
		delete(w.stuck, s)
	}
}

// NewlyStuck gives the switches that have just been closed too long. Play can go on if they are taken as open.
func (w *Switches) NewlyStuck(now time.Duration) (stuck []input.Switch) {
	for s, since := range w.closed {
		if now-since >= StuckAfter && !w.stuck[s] {
			w.stuck[s], stuck = true, append(stuck, s)
		}
	}
	slices.SortFunc(stuck, inOrder)
	return stuck
}

// GameBegan starts noting what is pressed.
func (w *Switches) GameBegan() { clear(w.pressed) }

// GameEnded counts a miss for each switch that this game uses, in a seat that
// took part. Only a stick and its first button, a start and a trigger count:
// others are often pressed once by chance.
func (w *Switches) GameEnded(game string) error {
	var seated [input.Players + 1]bool
	for s := range w.pressed {
		seated[s.Player] = true
		if s.Control >= input.Up && s.Control <= input.Button1 || s.Control == input.Trigger {
			if !slices.Contains(w.Uses[game], s) {
				w.Uses[game] = append(w.Uses[game], s)
			}
		}
	}
	for _, s := range w.Uses[game] {
		if seated[s.Player] && !w.pressed[s] {
			w.Missed[s]++
		}
	}
	return w.file.Save(w.habits)
}

// Alerts lists the stuck switches, then the silent ones.
func (w *Switches) Alerts() (all []Alert) {
	for _, s := range slices.SortedFunc(maps.Keys(w.stuck), inOrder) {
		all = append(all, Alert{Code: "stuck " + s.String(), Text: fmt.Sprintf("The %v switch is stuck closed.", s),
			Remedy: "Free the button, or check its wires for a short."})
	}
	for _, s := range slices.SortedFunc(maps.Keys(w.Missed), inOrder) {
		if w.Missed[s] >= silentGames {
			all = append(all, Alert{Code: "silent " + s.String(), Text: fmt.Sprintf("The %v switch has been silent for %d games.", s, silentGames),
				Remedy: "Press it in the switch test. If it works, this alert goes."})
		}
	}
	return all
}

func inOrder(a, b input.Switch) int {
	return cmp.Or(cmp.Compare(a.Player, b.Player), cmp.Compare(a.Control, b.Control))
}
