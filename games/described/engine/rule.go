package engine

import (
	"slices"

	"upright/games/described/source"
)

// Condition is a word that a rule's when can hold.
type Condition interface{ Holds(*Context) bool }

// Conditions is a parameter that holds when all its parts do. Each is an expression or a condition.
type Conditions []Condition

type expressed Expr

func (e expressed) Holds(c *Context) bool { return e(c).True() }

// Bind implements Binder.
func (cs *Conditions) Bind(c *Compiler, n *Node) {
	for _, item := range n.Each() {
		if item.Scalar() && c.registry.find(KindCondition, item.Text) == nil {
			var e Expr
			e.Bind(c, item)
			*cs = append(*cs, expressed(e))
			continue
		}
		for _, part := range c.Words(KindCondition, item) {
			*cs = append(*cs, part.Value.(Condition))
		}
	}
}

// Shape implements Binder.
func (*Conditions) Shape() Shape { return Shape{Type: TypeWords, Of: string(KindCondition)} }

// Holds stops at the first that does not.
func (cs Conditions) Holds(c *Context) bool {
	if len(cs) > 0 && c.readsAside() {
		c.recall()
		holds := cs.Holds(c)
		c.putAside()
		return holds
	}
	for _, condition := range cs {
		if !condition.Holds(c) {
			return false
		}
	}
	return true
}

// Rule says what happens when.
type Rule struct {
	Each      eachType   `help:"Runs for every entity of this type, as self. If the event has a self, only for that one."`
	On        ruleEvents `help:"The event that triggers the rule, with any filters." need:""`
	When      ruleTests  `help:"What must also hold."`
	Do        Block      `help:"The actions, in order."`
	Interrupt bool       `help:"A new trigger restarts the rule while it is waiting, where it would be ignored."`
	Controls  bool       `help:"False takes the controls away until the rule is done, for a cut-scene." default:"true"`

	At   source.Pos
	id   int
	room *Room
	// sleepers counts its sequences that are waiting.
	sleepers int
}

// These three narrow the scope for the fields that follow them.
type (
	eachType   struct{ Ref[Type] }
	ruleEvents struct{ Triggers }
	ruleTests  struct{ Conditions }
)

func (e *eachType) Bind(c *Compiler, n *Node) {
	e.Ref.Bind(c, n)
	c.Scope.Self = e.To
}

// mixedEvents stands for the event of a rule that has several, or a misspelt one.
var mixedEvents = &EventKind{Name: "of a rule with several", Self: "any", Other: "any"}

func (e *ruleEvents) Bind(c *Compiler, n *Node) {
	e.Triggers.Bind(c, n)
	c.Scope.Event = mixedEvents
	if ts := e.Triggers; len(ts) > 0 && !slices.ContainsFunc(ts, func(t Trigger) bool { return t.Kind != ts[0].Kind }) {
		c.Scope.Event = ts[0].Kind
	}
}

func (t *ruleTests) Bind(c *Compiler, n *Node) {
	t.Conditions.Bind(c, n)
	c.cause = nil
}

// Rules is a parameter that takes a list of rules, for the type or room in scope.
type Rules struct{}

// Bind implements Binder.
func (*Rules) Bind(c *Compiler, n *Node) {
	for _, item := range n.Each() {
		r, outer := &Rule{At: item.Pos, id: len(c.World.ruleList), room: c.Scope.Room}, c.Scope
		r.Each.To, c.key = outer.Self, "a rule"
		if !c.Expect(item, item.Kind == source.Map, "on and do") {
			continue
		}
		sure := &cause{rule: r}
		c.cause = sure
		c.Within(outer, func() { c.Bind(item, r) })
		c.cause = nil
		c.World.ruleList = append(c.World.ruleList, r)
		c.causes = append(c.causes, sure)
		for _, trigger := range r.On.Triggers {
			c.World.listen(listener{trigger: trigger, rule: r})
		}
	}
}

// Shape implements Binder.
func (*Rules) Shape() Shape { return Shape{Type: TypeList, Item: new(ShapeOf[Rule]())} }

// listener is a rule, or a word that hears events as one would.
type listener struct {
	trigger Trigger
	rule    *Rule
	call    func(*Context)
}

func (w *World) listen(l listener) {
	kind := l.trigger.Kind
	at := len(w.rules[kind])
	for kind.Exclusive && at > 0 && w.rules[kind][at-1].specificity() < l.specificity() {
		at--
	}
	w.rules[kind] = slices.Insert(w.rules[kind], at, &l)
}

// specificity ranks by filters, then by belonging to a room, then by having a when. A word's own hearing comes last.
func (l *listener) specificity() (rank int) {
	r := l.rule
	if r == nil {
		return -1
	}
	rank = 4 * len(l.trigger.filters)
	if r.Each.To != nil {
		rank += 4
	}
	if r.room != nil {
		rank += 2
	}
	return rank + min(1, len(r.When.Conditions))
}

// Listen has a function hear an event, in play or out of it.
func (c *Compiler) Listen(t Trigger, call func(*Context)) {
	if t.Kind != nil {
		c.World.listen(listener{trigger: t, call: call})
	}
}

// hear reports whether the event was taken up.
func (l *listener) hear(w *World, e *Event) (taken bool) {
	r := l.rule
	switch {
	case r == nil:
		return l.try(w, e, e.Self)
	case r.room != nil && r.room != w.room:
	case r.Each.To == nil:
		if w.Live || e.Kind.Always || r.room != nil {
			return l.try(w, e, e.Self)
		}
	case e.Kind.Self != "":
		if e.Self != nil && e.Self.Type == r.Each.To {
			return l.try(w, e, e.Self)
		}
	default:
		for _, self := range r.Each.To.Entities() {
			if self.Alive() && w.err == nil {
				taken = l.try(w, e, self) || taken
			}
		}
	}
	return taken
}

func (l *listener) try(w *World, e *Event, self *Entity) (taken bool) {
	c := w.borrow()
	c.Event, c.Cause, c.rule = *e, e.Cause, l.rule
	if c.Self = self; c.Player == 0 && self != nil {
		c.Player = self.Player
	}
	switch {
	case !l.trigger.passes(c):
	case l.call != nil:
		l.call(c)
	case l.rule.admits(c):
		w.lastRule = l.rule.At
		c.begin(l.rule.Do)
		return true
	default:
		taken = e.Kind.Exclusive && !l.rule.Interrupt && c.sleeping[c.identity()] != nil
	}
	w.giveBack(c)
	return taken
}

func (r *Rule) admits(c *Context) bool {
	var running *Context
	if r.sleepers > 0 {
		running = c.sleeping[c.identity()]
	}
	if running != nil && !r.Interrupt || !r.When.Holds(c) {
		return false
	}
	if running != nil {
		running.stop()
	}
	return true
}

const cycleRemedy = "give it a when that stops it, or a wait before the action that raises the event"

// cause is the events that a rule is sure to raise, before it waits.
type cause struct {
	rule    *Rule
	effects []effect
	// visit is 1 while the search for cycles is within this rule, and 2 after.
	visit int
}

type effect struct {
	kind         *EventKind
	field, value string
}

// Raises says that the action being compiled always raises an event, with one field known.
func (c *Compiler) Raises(kind *EventKind, field string, value *Node) {
	if c.cause != nil && value.Scalar() {
		c.cause.effects = append(c.cause.effects, effect{kind, field, value.Text})
	}
}

// triggers reports whether an effect is sure to set a rule off.
func (e effect) triggers(r *Rule) bool {
	if r.Each.To != nil && (e.field != "type" || r.Each.To.Name != e.value) || r.room != nil && e.field == "room" && r.room.Name != e.value {
		return false
	}
	return slices.ContainsFunc(r.On.Triggers, func(t Trigger) bool {
		return t.Kind == e.kind && !slices.ContainsFunc(t.filters, func(f filter) bool { return f.name != e.field || f.node.Text != e.value })
	})
}

func (c *Compiler) checkCycles() {
	causes := slices.DeleteFunc(c.causes, func(k *cause) bool { return len(k.effects) == 0 })
	var search func(from *cause)
	search = func(from *cause) {
		from.visit = 1
		for _, to := range causes {
			at := slices.IndexFunc(from.effects, func(e effect) bool { return e.triggers(to.rule) })
			if at >= 0 && to.visit == 1 {
				c.Problem(&Node{Pos: to.rule.At}, "this rule triggers itself for ever, through "+from.effects[at].kind.Name, cycleRemedy)
			} else if at >= 0 && to.visit == 0 {
				search(to)
			}
		}
		from.visit = 2
	}
	for _, k := range causes {
		if k.visit == 0 {
			search(k)
		}
	}
}
