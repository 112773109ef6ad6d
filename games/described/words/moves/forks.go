package moves

import (
	"slices"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/described/words/shell"
	"upright/input"
)

// outcome is where an answer leads.
type outcome struct {
	Scene engine.Vary[engine.Ref[scene]] `help:"The scene that follows this one."`
	Level shell.LevelRef                 `help:"The level that follows this scene."`
	End   bool                           `help:"The level ends with this scene."`
	Now   bool                           `help:"The scene ends at once, where it would play to its end."`
	Frame *int                           `help:"Jumps to a later frame of the scene." range:"0 1e8"`
	Death engine.ClipRef                 `help:"It is a death, with this clip."`
	Do    engine.Block                   `help:"Actions."`
	Label engine.Text                    `help:"What the prompt calls this answer."`

	id int
}

func (o *outcome) Setup(c *engine.Compiler) {
	d := engine.Shared[director](c)
	d.outcomes = append(d.outcomes, o)
	if o.id = len(d.outcomes); o.Scene.Given() || o.Level.Given() || o.End || o.Death.Given() {
		d.shell = shell.Of(c)
	}
}

// fork is a judge whose answers each have a switch and an outcome.
type fork struct {
	plain
	ways     []*outcome
	switches controls
	listing
	// fallback is the way that is taken when time runs out, from 1.
	fallback int

	labels  string
	scratch []byte
}

func (f *fork) add(control input.Control, way *outcome) {
	f.ways, f.switches = append(f.ways, way), append(f.switches, engine.Control{Control: control})
	f.listing = list(f.switches)
}

// way gives the outcome on the nth switch. The memory holds the order, as a number whose digits pick from what is left.
func (f *fork) way(a *attempt, n int) *outcome {
	var left [12]*outcome
	rest, order := left[:copy(left[:], f.ways)], int(a.m[shuffle])
	for ; ; n-- {
		at := order % len(rest)
		if n == 0 {
			return rest[at]
		}
		order /= len(rest)
		rest = slices.Delete(rest, at, at+1)
	}
}

func (f *fork) press(a *attempt, control input.Control) answer {
	if at := slices.Index(f.switches, engine.Control{Control: control}); at >= 0 {
		return answer{verdict: right, outcome: f.way(a, at)}
	}
	return answer{}
}

func (f *fork) expire(*attempt) answer {
	if f.fallback == 0 {
		return answer{verdict: missed}
	}
	return f.play()
}

func (f *fork) play() answer { return answer{verdict: right, outcome: f.ways[max(1, f.fallback)-1]} }

func (f *fork) wants(a *attempt) (string, string) {
	f.scratch = f.scratch[:0]
	for n := range f.ways {
		f.scratch = append(append(f.scratch, f.way(a, n).Label.Get(a.Context)...), '|')
	}
	if len(f.scratch) == len(f.ways) {
		return f.of(a), ""
	}
	if labels := f.scratch[:len(f.scratch)-1]; string(labels) != f.labels {
		f.labels = string(labels)
	}
	return f.of(a), f.labels
}

type choose struct {
	Options []outcome `help:"The options, each with a label." need:""`
	Shuffle bool      `help:"Their places are drawn at random." default:"true"`
	Default int       `help:"The option, from 1, that is taken if time runs out. Without one that is a miss." range:"0 4"`
	fork
}

func (ch *choose) Setup(c *engine.Compiler) {
	places := map[int][]input.Control{
		2: {input.Left, input.Right}, 3: {input.Left, input.Up, input.Right}, 4: {input.Left, input.Up, input.Down, input.Right},
	}[len(ch.Options)]
	if ch.fallback = ch.Default; places == nil || ch.Default > len(places) {
		c.Problem(c.Here("options"), "choose needs from two to four options, with its default among them", "add or remove some")
	}
	for i, control := range places {
		ch.add(control, &ch.Options[i])
	}
}

func (*choose) caption() string { return "CHOOSE" }

func (ch *choose) open(a *attempt) {
	const orders = 24 // which every count of options divides evenly into
	if ch.Shuffle {
		a.m[shuffle] = float64(engine.Int(a.Random() * orders))
	}
}

type path struct {
	Ways engine.Table[outcome] `whole:""`
	fork
}

func (p *path) Setup(c *engine.Compiler) {
	c.Expect(c.Here(""), len(p.Ways) > 0 && len(p.Ways) <= 12, "a scene for each of up to 12 switches")
	for i := range p.Ways {
		var control engine.Control
		control.Bind(c, p.Ways[i].Key)
		p.add(control.Control, &p.Ways[i].Value)
	}
}

func (p *path) press(a *attempt, control input.Control) answer {
	if said := p.fork.press(a, control); said.verdict == right {
		return said
	}
	return judged(false)
}

type yesNo struct {
	Yes      outcome        `help:"Where yes leads." default:"{}"`
	No       outcome        `help:"Where no leads." default:"{}"`
	Default  string         `help:"The answer if time runs out. Without one that is a miss." choices:"yes no"`
	YesInput engine.Control `help:"The switch for yes." default:"left"`
	NoInput  engine.Control `help:"The switch for no." default:"right"`
	fork
}

func (y *yesNo) Setup(c *engine.Compiler) {
	y.add(y.YesInput.Control, &y.Yes)
	y.add(y.NoInput.Control, &y.No)
	y.fallback = slices.Index([]string{"yes", "no"}, y.Default) + 1
	for i, usual := range []string{"YES", "NO"} {
		if label := &y.ways[i].Label; !label.Given() {
			c.Bind(source.Word(source.Pos{}, usual), label)
		}
	}
}
