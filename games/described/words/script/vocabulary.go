package script

import (
	"errors"
	"slices"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/games/lua"
)

// maxDepth bounds words that run actions which use those same words.
const maxDepth = 50

// vocabulary is what vocabulary.lua has declared.
type vocabulary struct {
	// compiler is set only while that file runs.
	compiler *engine.Compiler
	declared []*declaration
	blocks   []*engine.Block
	depth    int
}

type declaration struct {
	kind       engine.Kind
	name, help string
	number     int
	params     []string
	// usual holds each parameter's default. One that is text takes text, and any other an expression.
	usual []engine.Value
}

// ownWord is one use of a declared word.
type ownWord struct {
	*declaration
	machine *machine
	at      source.Pos
	values  []engine.Expr
}

type (
	ownAction    struct{ *ownWord }
	ownCondition struct{ *ownWord }
	ownBehaviour struct{ *ownWord }
)

func (w *ownWord) run(c *engine.Context) bool       { return w.machine.invoke(c, w.at, w.number, w) }
func (w ownAction) Do(c *engine.Context)            { w.run(c) }
func (w ownBehaviour) Step(c *engine.Context)       { w.run(c) }
func (w ownCondition) Holds(c *engine.Context) bool { return !c.Drawing() && w.run(c) }

func (m *machine) registerVocabulary() {
	loading := func(name string, f func(*lua.Call)) {
		m.state.Register(name, func(call *lua.Call) error {
			if m.compiler == nil {
				return errors.New("words and actions can be declared only at the top level of " + VocabularyName)
			}
			f(call)
			return nil
		})
	}
	loading("declare", func(call *lua.Call) {
		m.declared = append(m.declared, &declaration{kind: engine.Kind(call.Arg(0).Text()), name: call.Arg(1).Text(), help: call.Arg(2).Text(), number: call.Arg(3).Int()})
	})
	loading("declareParam", func(call *lua.Call) {
		d := m.declared[len(m.declared)-1]
		d.params, d.usual = append(d.params, call.Arg(0).Text()), append(d.usual, fromLua(call.Arg(1)))
	})
	loading("actions", m.declareActions)
	m.state.Register("param", func(call *lua.Call) error {
		call.Return(toLua(m.word.values[call.Arg(0).Int()-1](m.now)))
		return nil
	})
	m.state.Register("queue", func(call *lua.Call) error {
		if m.now == nil {
			return errors.New("actions can be done only within a run function")
		}
		m.queued = append(m.queued, *m.blocks[call.Arg(0).Int()])
		return nil
	})
}

// declareActions compiles once the description has been, so that its names are known.
func (m *machine) declareActions(call *lua.Call) {
	actions, problems := source.Parse(VocabularyName, []byte(call.Arg(0).Text()))
	if problems != nil {
		call.Return(lua.Value{}, lua.Str(problems[0].Message))
		return
	}
	block, c := &engine.Block{}, m.compiler
	c.Later(func() { block.Bind(c, actions) })
	call.Return(lua.Num(len(m.blocks)))
	m.blocks = append(m.blocks, block)
}

func openVocabulary(c *engine.Compiler) (words []engine.Word) {
	if !c.Has(VocabularyName) {
		return nil
	}
	m, at := engine.Shared[machine](c), source.Pos{File: VocabularyName, Line: 1, Column: 1}
	_, code := c.ReadText(source.Word(at, VocabularyName))
	if number := m.load(c, at, string(code)); number != 0 {
		m.compiler = c
		_, err := m.state.Call("invoke", callTime, lua.Num(number))
		m.compiler = nil
		report(c, at, err)
	}
	for _, d := range m.declared {
		words = append(words, engine.Word{Kind: d.kind, Name: d.name, Help: d.help, Build: func(c *engine.Compiler, value *engine.Node) engine.Part {
			w := &ownWord{declaration: d, machine: m, at: value.Pos, values: d.bind(c, value)}
			return map[engine.Kind]engine.Part{
				engine.KindAction: ownAction{w}, engine.KindCondition: ownCondition{w}, engine.KindBehaviour: ownBehaviour{w},
			}[d.kind]
		}})
	}
	return words
}

func (d *declaration) bind(c *engine.Compiler, n *engine.Node) (values []engine.Expr) {
	for _, usual := range d.usual {
		values = append(values, engine.Constant(usual))
	}
	if n.Scalar() && len(d.params) == 1 {
		n = &engine.Node{Kind: source.Map, Keys: []*engine.Node{source.Word(n.Pos, d.params[0])}, Items: []*engine.Node{n}}
	}
	c.Entries(n, func(_ int, key, value *engine.Node) {
		switch at := slices.Index(d.params, key.Text); {
		case at < 0:
			c.Problem(key, d.name+" takes no "+key.Describe(), source.Suggest(key.Text, d.params, "add it to the word's params"))
		case d.usual[at].IsText():
			var text engine.Text
			text.Bind(c, value)
			values[at] = func(c *engine.Context) engine.Value { return engine.Str(text.Get(c)) }
		default:
			var expression engine.Any
			expression.Bind(c, value)
			values[at] = expression.Get
		}
	})
	return values
}
