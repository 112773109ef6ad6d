// Package route is a recording of play: every input, and the tick that it came in.
package route

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"upright/appliance/bus"
	"upright/games/described/source"
	"upright/input"
)

// Folder is where a game keeps its routes. Each NAME.route has a NAME.trace beside it.
const Folder = "routes"

// The extensions of a route and its trace.
const (
	Extension      = ".route"
	TraceExtension = ".trace"
)

const header = "upright route 1"

// Route is play from a game's first tick, in free play, with empty boards and no saves.
type Route struct {
	Seed     uint64
	Settings map[string]string
	Steps    []Step
	Ticks    int
}

// Step is an input. Ticks count from 1, and aim is in fractions of the game's picture.
type Step struct {
	Tick int
	input.Event
}

// Add records one more tick.
func (r *Route) Add(events []input.Event) {
	r.Ticks++
	for _, e := range events {
		if line := describe(e); line != "" {
			e.At = 0
			r.Steps = append(r.Steps, Step{r.Ticks, e})
		}
	}
}

// Reader gives a route's input tick by tick.
type Reader struct {
	steps  []Step
	tick   int
	events []input.Event
}

// From reads on from a tick. Its first tick also has every earlier aim and stick.
func (r *Route) From(tick int) *Reader {
	steps := slices.DeleteFunc(slices.Clone(r.Steps), func(s Step) bool { return s.Tick < tick && s.Kind != input.Aim && s.Kind != input.Move })
	return &Reader{steps: steps, tick: tick - 1}
}

// Next gives the next tick's input, which lasts until the call after.
func (r *Reader) Next() []input.Event {
	for r.tick, r.events = r.tick+1, r.events[:0]; len(r.steps) > 0 && r.steps[0].Tick <= r.tick; r.steps = r.steps[1:] {
		r.events = append(r.events, r.steps[0].Event)
	}
	return r.events
}

// Tick is the last that Next gave.
func (r *Reader) Tick() int { return r.tick }

func describe(e input.Event) string {
	exact := func(n float64) string { return strconv.FormatFloat(n, 'g', -1, 64) }
	switch e.Kind {
	case input.Press, input.Release:
		return fmt.Sprint(e.Kind, " ", e.Switch)
	case input.Aim:
		return fmt.Sprintf("%s %d %s %s", e.Kind, e.Player, exact(e.X), exact(e.Y))
	case input.Move:
		return fmt.Sprintf("%s %d %s %s", e.Kind, e.Player, e.Axis, exact(e.Value))
	case input.Walk:
		return fmt.Sprintf("%s %s %s", e.Kind, exact(e.X), exact(e.Y))
	case input.Type:
		return fmt.Sprintf("%s %q", e.Kind, e.Text)
	}
	return ""
}

// Marshal gives the contents of a route file.
func (r *Route) Marshal() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "%s\nseed %d\n", header, r.Seed)
	for _, name := range slices.Sorted(maps.Keys(r.Settings)) {
		fmt.Fprintf(&out, "setting %s %s\n", name, r.Settings[name])
	}
	for _, s := range r.Steps {
		fmt.Fprintln(&out, s.Tick, describe(s.Event))
	}
	fmt.Fprintln(&out, r.Ticks, "end")
	return out.Bytes()
}

// Parse reads a route file. Its error is a source.Problem.
func Parse(file string, data []byte) (*Route, error) {
	r, number := &Route{Settings: map[string]string{}}, 0
	fail := func(message string) error {
		return source.Problem{Pos: source.Pos{File: file, Line: max(1, number), Column: 1}, Message: message, Remedy: "record it again with `upright play --record`"}
	}
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		number++
		first, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		var err error
		switch {
		case number == 1 && first+" "+rest != header:
			return nil, fail("this is not a route that this version can read")
		case number == 1 || first == "" || first[0] == '#':
		case first == "seed":
			r.Seed, err = strconv.ParseUint(rest, 10, 64)
		case first == "setting":
			name, value, _ := strings.Cut(rest, " ")
			r.Settings[name] = value
		default:
			if err = r.read(first, rest); err == nil && rest == "end" {
				return r, nil
			}
		}
		if err != nil {
			return nil, fail(err.Error())
		}
	}
	return nil, fail("the route has no end")
}

func (r *Route) read(tickText, rest string) error {
	tick, err := strconv.Atoi(tickText)
	if err != nil || tick < r.Ticks || tick > bus.MaxTicks {
		return fmt.Errorf("%s is not a tick from %d to %d", source.Quote(tickText), r.Ticks, bus.MaxTicks)
	}
	r.Ticks = tick
	kind, rest, _ := strings.Cut(rest, " ")
	e := input.Event{Kind: input.Kind(kind)}
	switch e.Kind {
	case "end":
		return nil
	case input.Press, input.Release:
		e.Switch, err = input.ParseSwitch(rest)
	case input.Aim:
		_, err = fmt.Sscan(rest, &e.Player, &e.X, &e.Y)
	case input.Move:
		_, err = fmt.Sscan(rest, &e.Player, &e.Axis, &e.Value)
	case input.Walk:
		_, err = fmt.Sscan(rest, &e.X, &e.Y)
	case input.Type:
		e.Text, err = strconv.Unquote(rest)
	default:
		err = errors.New("there is no input called " + source.Quote(kind))
	}
	seated := e.Kind == input.Aim || e.Kind == input.Move
	if err == nil && (seated && !e.Player.Valid() || math.IsNaN(e.X+e.Y) || !(math.Abs(e.Value) <= 1) || e.Kind == input.Move && !slices.Contains(input.Axes, e.Axis)) {
		err = errors.New("the player, axis or position is out of range")
	}
	r.Steps = append(r.Steps, Step{tick, e})
	return err
}
