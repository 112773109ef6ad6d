package translate

import (
	"github.com/holoplot/go-evdev"

	"upright/input/mapping"
)

// sensor turns a captured device's axes into edges, for the mapper.
type sensor struct {
	// rest is where each axis was before it first moved.
	rest   map[contact]float64
	closed map[contact]bool
}

func (s *sensor) noteRest(n *Node, code evdev.EvCode, capturing bool) {
	if !capturing {
		return
	}
	if s.rest == nil {
		s.rest, s.closed = map[contact]float64{}, map[contact]bool{}
	}
	c := contact{n, mapping.Abs(code, mapping.Whole)}
	if _, noted := s.rest[c]; !noted {
		s.rest[c] = n.swing(code)
	}
}

// sense reports a stick as two halves, and a pedal, which rests at one end, as a whole.
func (t *Translator) sense(n *Node, code evdev.EvCode) {
	const atEnd = 0.8
	parts := []mapping.Part{mapping.Negative, mapping.Positive}
	switch rest := t.sensor.rest[contact{n, mapping.Abs(code, mapping.Whole)}]; {
	case code >= evdev.ABS_HAT0X && code <= evdev.ABS_HAT3Y:
	case rest < -atEnd:
		parts = []mapping.Part{mapping.Whole}
	case rest > atEnd:
		parts = []mapping.Part{mapping.Inverted}
	}
	for _, part := range parts {
		c := contact{n, mapping.Abs(code, part)}
		was := t.sensor.closed[c]
		if down := t.closes(travel(n.swing(code), part), was); down != was {
			t.sensor.closed[c] = down
			t.emit(Output{Edge: &mapping.Edge{Source: c.source, Down: down}})
		}
	}
}
