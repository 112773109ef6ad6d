package moves

import (
	"slices"
	"strings"

	"upright/games/described/engine"
	"upright/input"
	"upright/runtime/stage"
)

type controls []engine.Control

func (cs controls) has(control input.Control) bool {
	return slices.Contains(cs, engine.Control{Control: control})
}

func (cs controls) check(c *engine.Compiler, key string) {
	if c.Given(key) {
		c.Expect(c.Here(key), len(cs) > 0, "some switches")
	}
}

// listing is some switches' names with spaces between them, as they are and mirrored.
type listing [2]string

func list(cs controls) (l listing) {
	for i := range l {
		a := attempt{m: &memory{swapped: float64(i)}}
		var names []string
		for _, control := range cs {
			names = append(names, a.name(control.Control))
		}
		l[i] = strings.Join(names, " ")
	}
	return l
}

func (l listing) of(a *attempt) string { return l[int(a.m[swapped])] }

func judged(isRight bool) answer {
	if isRight {
		return answer{verdict: right}
	}
	return answer{verdict: wrong}
}

// single is a judge that wants one switch.
type single struct {
	plain
	Input engine.Vary[engine.Control] `help:"The switch." need:""`
}

// open draws the switch once, so that it cannot change within the window.
func (s *single) open(a *attempt)                   { a.m[shuffle] = float64(s.Input.Get(a.Context).Control) }
func (*single) wanted(a *attempt) input.Control     { return input.Control(a.m[shuffle]) }
func (s *single) wants(a *attempt) (string, string) { return a.name(s.wanted(a)), "" }

type press struct {
	single
	Or []engine.Control `help:"Others that will also do."`
}

func (p *press) press(a *attempt, control input.Control) answer {
	return judged(control == p.wanted(a) || controls(p.Or).has(control))
}

type chord struct {
	plain
	Inputs []engine.Control `help:"The switches." need:""`
	listing
}

func (ch *chord) Setup(c *engine.Compiler) {
	controls(ch.Inputs).check(c, "inputs")
	ch.listing = list(ch.Inputs)
}

func (*chord) caption() string                      { return "TOGETHER" }
func (ch *chord) wants(a *attempt) (string, string) { return ch.of(a), "" }

func (ch *chord) press(a *attempt, control input.Control) answer {
	if a.m[steps] = 1; !controls(ch.Inputs).has(control) {
		return judged(false)
	}
	return answer{}
}

func (ch *chord) tick(a *attempt) answer {
	for control := input.Up; control <= input.Reload; control++ {
		if a.held(control) != controls(ch.Inputs).has(control) && control != input.Start || a.m[steps] == 0 {
			return answer{}
		}
	}
	return judged(true)
}

type hold struct {
	single
	Seconds engine.Number `help:"For how long." default:"0.6"`
	Strict  bool          `help:"Letting go early is wrong, where it would only start the count again."`
}

func (*hold) caption() string { return "HOLD" }

func (h *hold) press(a *attempt, control input.Control) answer { return only(control == h.wanted(a)) }

// only makes any switch that is not allowed a wrong answer.
func only(allowed bool) answer {
	if allowed {
		return answer{}
	}
	return judged(false)
}

func (h *hold) tick(a *attempt) answer {
	if !a.held(h.wanted(a)) {
		begun := a.m[steps] > 0
		a.m[steps], a.m[fill] = 0, 0
		return only(!begun || !h.Strict)
	}
	a.m[steps]++
	return filled(a, a.m[steps]/float64(max(1, h.Seconds.Ticks(a.Context))))
}

func filled(a *attempt, fraction float64) answer {
	if a.m[fill] = fraction; fraction >= 1 {
		return judged(true)
	}
	return answer{}
}

type letGo struct {
	single
	Grace engine.Number `help:"How many seconds the player has to take hold, before that is wrong." default:"0.4"`
}

func (*letGo) caption() string { return "LET GO" }

func (l *letGo) open(a *attempt) {
	l.single.open(a)
	a.m[steps] = engine.Bool(a.held(l.wanted(a))).Number
}

func (l *letGo) press(a *attempt, control input.Control) answer { return only(control == l.wanted(a)) }

func (l *letGo) tick(a *attempt) answer {
	switch {
	case a.held(l.wanted(a)):
		a.m[steps] = 1
	case a.m[steps] == 1:
		return judged(true)
	}
	return only(a.m[steps] == 1 || int(a.m[ticks]) <= l.Grace.Ticks(a.Context))
}

type mash struct {
	plain
	Inputs []engine.Control `help:"The switch, or several to press in turn." need:""`
	Rate   engine.Number    `help:"The presses needed, for each second of the window." default:"3"`
	Decay  engine.Number    `help:"How many presses drain away in a second." default:"1"`
	Any    bool             `help:"Every switch counts."`
	listing
}

func (m *mash) Setup(c *engine.Compiler) {
	controls(m.Inputs).check(c, "inputs")
	m.listing = list(m.Inputs)
}

func (*mash) caption() string                     { return "TAP FAST" }
func (m *mash) wants(a *attempt) (string, string) { return m.of(a), "" }
func (m *mash) needed(a *attempt) float64 {
	return max(1, engine.Mul(m.Rate.Get(a.Context), a.m[seconds]))
}

func (m *mash) press(a *attempt, control input.Control) answer {
	if !m.Any && (!controls(m.Inputs).has(control) || len(m.Inputs) > 1 && float64(control) == a.m[shuffle]) {
		return answer{}
	}
	a.m[steps], a.m[shuffle] = a.m[steps]+1, float64(control)
	return filled(a, a.m[steps]/m.needed(a))
}

func (m *mash) tick(a *attempt) answer {
	a.m[steps] = max(0, a.m[steps]-m.Decay.Get(a.Context)/stage.TickRate)
	return filled(a, a.m[steps]/m.needed(a))
}

type count struct {
	single
	Times engine.Number `help:"How many times." default:"3"`
	Exact bool          `help:"It is judged as the window closes, and one more is wrong."`
}

func (*count) caption() string { return "TAP" }

func (n *count) press(a *attempt, control input.Control) answer {
	a.m[steps]++
	said := filled(a, a.m[steps]/max(1, n.Times.Get(a.Context)))
	if control != n.wanted(a) || n.Exact {
		return only(control == n.wanted(a) && a.m[fill] <= 1)
	}
	return said
}

func (*count) expire(a *attempt) answer {
	if a.m[fill] == 1 {
		return judged(true)
	}
	return answer{verdict: missed}
}

type sequence struct {
	plain
	Inputs []engine.Control `help:"The switches, in order." need:""`
	// rest lists what is left at each step.
	rest []listing
}

func (s *sequence) Setup(c *engine.Compiler) {
	const most = 32
	controls(s.Inputs).check(c, "inputs")
	for i := 0; c.Expect(c.Here("inputs"), len(s.Inputs) <= most, "at most 32 switches") && i <= len(s.Inputs); i++ {
		s.rest = append(s.rest, list(s.Inputs[i:]))
	}
}

func (*sequence) caption() string                     { return "IN ORDER" }
func (s *sequence) wants(a *attempt) (string, string) { return s.rest[int(a.m[steps])].of(a), "" }

func (s *sequence) press(a *attempt, control input.Control) answer {
	if control != s.Inputs[int(a.m[steps])].Control {
		return judged(false)
	}
	a.m[steps]++
	return filled(a, a.m[steps]/float64(len(s.Inputs)))
}

type circle struct {
	plain
	Turn string          `help:"How far." default:"whole" choices:"quarter half whole"`
	From string          `help:"Where it starts." default:"up" choices:"up right down left"`
	Way  string          `help:"Which way." default:"clockwise" choices:"clockwise anticlockwise"`
	Then *engine.Control `help:"A switch to finish with."`

	way sequence
}

func (ci *circle) Setup(c *engine.Compiler) {
	round := []input.Control{input.Up, input.Right, input.Down, input.Left}
	at, step := max(0, slices.IndexFunc(round, func(d input.Control) bool { return d.String() == ci.From })), 1
	if ci.Way != "clockwise" {
		step = 3
	}
	for i := range map[string]int{"quarter": 2, "half": 3, "whole": 5}[ci.Turn] {
		ci.way.Inputs = append(ci.way.Inputs, engine.Control{Control: round[(at+i*step)%len(round)]})
	}
	if ci.Then != nil {
		ci.way.Inputs = append(ci.way.Inputs, *ci.Then)
	}
	ci.way.Setup(c)
}

func (*circle) caption() string                      { return "ROLL THE STICK" }
func (ci *circle) wants(a *attempt) (string, string) { return ci.way.wants(a) }

// press forgives a stick that strays, since a roll passes through the diagonals.
func (ci *circle) press(a *attempt, control input.Control) answer {
	if control <= input.Right && control != ci.way.Inputs[int(a.m[steps])].Control {
		return answer{}
	}
	return ci.way.press(a, control)
}

func (ci *circle) open(a *attempt) {
	if len(ci.way.Inputs) > 0 && a.held(ci.way.Inputs[0].Control) {
		a.m[steps] = 1
	}
}

type timed struct {
	single
	From engine.Number `help:"The fraction of the window at which it starts to count. The gauge is full then." default:"0.5"`
	To   engine.Number `help:"The fraction at which it stops." default:"1"`
}

func (*timed) caption() string { return "WAIT FOR IT" }

func (t *timed) press(a *attempt, control input.Control) answer {
	return judged(control == t.wanted(a) && a.m[spent] >= t.From.Get(a.Context) && a.m[spent] <= t.To.Get(a.Context))
}

func (t *timed) tick(a *attempt) answer { //nolint:unparam // it is a judge's method
	a.m[fill] = a.m[spent] / max(t.From.Get(a.Context), 1e-9)
	return answer{}
}

type skip struct{ plain }

func (*skip) press(*attempt, input.Control) answer { return judged(true) }
func (*skip) expire(*attempt) answer               { return judged(true) }

type jump struct {
	plain
	To outcome `whole:""`
}

func (j *jump) tick(*attempt) answer   { return j.play() }
func (j *jump) expire(*attempt) answer { return j.play() }
func (j *jump) play() answer           { return answer{verdict: right, outcome: &j.To} }
func (j *jump) Setup(*engine.Compiler) { j.To.Now = true }
