// Package mapping says which of a device's controls works which of the
// cabinet's, and holds the default layouts and the press-each-button mapper.
package mapping

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/holoplot/go-evdev"

	"upright/input"
)

// Mapping binds a device's controls. Its players count from the device's own
// seat: on a device in seat 3, p1 is player 3 and p2 is player 4.
type Mapping map[Source]Target

// With lays the owner's bindings over m. A target that the owner has bound
// loses its default sources, so moving a coin does not leave the old key live.
func (m Mapping) With(owner Mapping) Mapping {
	rebound := slices.Collect(maps.Values(owner))
	merged := Mapping{}
	for source, target := range m {
		if target == (Target{}) || !slices.Contains(rebound, target) {
			merged[source] = target
		}
	}
	maps.Copy(merged, owner)
	return merged
}

// Part is how much of an axis is meant. Its value is the suffix in a name.
type Part string

// The parts of an axis. Keys are always Whole.
const (
	Whole    Part = ""
	Negative Part = "-"
	Positive Part = "+"
	Inverted Part = "~"
)

func cutPart(name string) (string, Part) {
	for _, part := range []Part{Negative, Positive, Inverted} {
		if rest, ok := strings.CutSuffix(name, string(part)); ok {
			return rest, part
		}
	}
	return name, Whole
}

// Source is a control of a device, named as evtest names it: KEY_5,
// BTN_SOUTH, ABS_X, or ABS_X- for half of that axis.
type Source struct {
	Type evdev.EvType
	Code evdev.EvCode
	Part Part
}

// Key is the source for a key or button.
func Key(code evdev.EvCode) Source { return Source{Type: evdev.EV_KEY, Code: code} }

// Abs is the source for part of an absolute axis.
func Abs(code evdev.EvCode, part Part) Source { return Source{evdev.EV_ABS, code, part} }

func (s Source) String() string {
	names, prefix := evdev.KEYToString, "KEY#"
	if s.Type == evdev.EV_ABS {
		names, prefix = evdev.ABSToString, "ABS#"
	}
	name, ok := names[s.Code]
	if !ok {
		name = prefix + strconv.Itoa(int(s.Code))
	}
	return name + string(s.Part)
}

// MarshalText implements encoding.TextMarshaler.
func (s Source) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Source) UnmarshalText(text []byte) error {
	name, part := cutPart(strings.ToUpper(strings.TrimSpace(string(text))))
	if code, ok := lookUp(name, evdev.ABSFromString, "ABS#", evdev.ABS_MAX); ok {
		*s = Abs(code, part)
		return nil
	}
	if code, ok := lookUp(name, evdev.KEYFromString, "KEY#", evdev.KEY_MAX); ok && part == Whole {
		*s = Key(code)
		return nil
	}
	return fmt.Errorf("there is no control called %q; names look like KEY_5, BTN_LEFT or ABS_X-", text)
}

// lookUp finds a code by name, or by number for those that the kernel leaves unnamed.
func lookUp(name string, codes map[string]evdev.EvCode, prefix string, most evdev.EvCode) (evdev.EvCode, bool) {
	if digits, ok := strings.CutPrefix(name, prefix); ok {
		n, err := strconv.ParseUint(digits, 10, 16)
		return evdev.EvCode(n), err == nil && evdev.EvCode(n) <= most
	}
	code, ok := codes[name]
	return code, ok && code <= most
}

// Target is a switch or an analog axis of the cabinet, named coin1, p1.start
// or p1.x. The zero value, "none", leaves a source unbound.
type Target struct {
	Switch input.Switch

	Player input.Player
	Axis   input.Axis
	// Part is Negative or Positive when a source pushes the axis one way only.
	Part Part
}

// To is the target for one of the cabinet's controls, or one of the device's own seat.
func To(c input.Control) Target { return Target{Switch: c.Of(1)} }

// ToAxis is the target for an axis of the device's own seat.
func ToAxis(axis input.Axis, part Part) Target { return Target{Player: 1, Axis: axis, Part: part} }

// Seated moves the target along to a device's seat. It reports false if that
// leaves it past the last player.
func (t Target) Seated(seat input.Player) (Target, bool) {
	player := &t.Switch.Player
	if t.Axis != "" {
		player = &t.Player
	}
	if *player == 0 {
		return t, true
	}
	*player += seat - 1
	return t, seat.Valid() && player.Valid()
}

func (t Target) String() string {
	switch {
	case t.Axis != "":
		return fmt.Sprintf("p%d.%s%s", t.Player, t.Axis, t.Part)
	case t.Switch.Control != input.None:
		return t.Switch.String()
	}
	return "none"
}

var targetsByName = func() map[string]Target {
	all := []Target{{}}
	for _, s := range input.Switches() {
		all = append(all, Target{Switch: s})
	}
	for p := input.Player(1); p.Valid(); p++ {
		for _, axis := range input.Axes {
			for _, part := range []Part{Whole, Negative, Positive} {
				all = append(all, Target{Player: p, Axis: axis, Part: part})
			}
		}
	}
	byName := map[string]Target{}
	for _, t := range all {
		byName[t.String()] = t
		byName[strings.TrimPrefix(t.String(), "p1.")] = t
	}
	return byName
}()

// MarshalText implements encoding.TextMarshaler.
func (t Target) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler. The "p1." may be left out.
func (t *Target) UnmarshalText(text []byte) error {
	target, ok := targetsByName[strings.ToLower(strings.TrimSpace(string(text)))]
	if !ok {
		return fmt.Errorf("nothing can be bound to %q; names look like coin1, start, p2.button1, x or none", text)
	}
	*t = target
	return nil
}
