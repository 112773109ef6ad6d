package engine

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"upright/games/described/expr"
	"upright/games/described/source"
)

// Expr is a compiled expression.
type Expr func(*Context) Value

// Constant is an expression that never changes.
func Constant(v Value) Expr { return func(*Context) Value { return v } }

// literal gives a scalar's value, taking text as it stands.
func literal(n *Node) Value {
	switch n.Kind {
	case source.Number:
		return Num(tame(n.Number))
	case source.Bool:
		return Bool(n.Number != 0)
	}
	return Str(n.Text)
}

// Bind implements Binder.
func (e *Expr) Bind(c *Compiler, n *Node) {
	*e = Constant(literal(n))
	if c.Expect(n, n.Scalar(), "a number or an expression") && n.Kind == source.Text {
		*e = c.Expression(n, n.Text)
	}
}

// Shape implements Binder.
func (*Expr) Shape() Shape { return Shape{Type: TypeExpression} }

func (c *Compiler) parseExpression(at *Node, text string) *expr.Node {
	tree, err := expr.Parse(text)
	if err != nil {
		message, remedy := expr.Explain(err)
		c.Problem(at, fmt.Sprintf("in %s, %s", source.Quote(text), message), remedy)
		return nil
	}
	return tree
}

// Expression compiles text that was written at a node.
func (c *Compiler) Expression(at *Node, text string) Expr {
	if tree := c.parseExpression(at, text); tree != nil {
		return c.compile(at, tree)
	}
	return Constant(Value{})
}

func (c *Compiler) compile(at *Node, n *expr.Node) Expr {
	switch n.Kind {
	case expr.Number:
		return Constant(Num(tame(n.Number)))
	case expr.Text:
		return Constant(Str(n.Text))
	case expr.Name:
		return c.place(at, n.Text, n.Member).get
	case expr.Call:
		return c.call(at, n)
	}
	logical := slices.Contains([]string{"and", "or", "not", "==", "!="}, n.Text)
	if !logical && slices.ContainsFunc(n.Args, func(arg *expr.Node) bool { return arg.Kind == expr.Text }) {
		c.Problem(at, n.Text+" works on numbers, not text", `to join text, write "Score {score}" where text is taken`)
	}
	a := c.compile(at, n.Args[0])
	switch {
	case len(n.Args) == 2:
		return binary(n.Text, a, c.compile(at, n.Args[1]))
	case n.Text == "not":
		return func(c *Context) Value { return Bool(!a(c).True()) }
	}
	return func(c *Context) Value { return Num(-a(c).Number) }
}

func binary(operator string, a, b Expr) Expr {
	switch operator {
	case "and":
		return func(c *Context) Value { return Bool(a(c).True() && b(c).True()) }
	case "or":
		return func(c *Context) Value { return Bool(a(c).True() || b(c).True()) }
	case "==":
		return func(c *Context) Value { return Bool(a(c).Equal(b(c))) }
	case "!=":
		return func(c *Context) Value { return Bool(!a(c).Equal(b(c))) }
	case "<":
		return func(c *Context) Value { return Bool(a(c).Number < b(c).Number) }
	case "<=":
		return func(c *Context) Value { return Bool(a(c).Number <= b(c).Number) }
	case ">":
		return func(c *Context) Value { return Bool(a(c).Number > b(c).Number) }
	case ">=":
		return func(c *Context) Value { return Bool(a(c).Number >= b(c).Number) }
	case "+":
		return func(c *Context) Value { return Num(tame(a(c).Number + b(c).Number)) }
	case "-":
		return func(c *Context) Value { return Num(tame(a(c).Number - b(c).Number)) }
	case "*":
		return func(c *Context) Value { return Num(tame(a(c).Number * b(c).Number)) }
	case "/":
		return func(c *Context) Value { return Num(divide(a(c).Number, b(c).Number)) }
	}
	return func(c *Context) Value {
		x, y := a(c).Number, b(c).Number
		return Num(tame(math.Mod(math.Mod(x, y)+y, y)))
	}
}

// divide gives 0 for a division by 0, as for an accuracy before any shot.
func divide(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return tame(a / b)
}

// Function is something that expressions can call.
type Function struct {
	// Args names the arguments. One in brackets may be left out, and one that ends in … repeats.
	Args    string
	Compile func(c *Compiler, args []Arg) Expr
}

// NewFunction declares a function.
func NewFunction(name, args, help string, compile func(*Compiler, []Arg) Expr) Word {
	w := Word{Kind: KindFunction, Name: name, Help: help, function: &Function{args, compile}}
	for arg := range strings.FieldsSeq(args) {
		w.Params = append(w.Params, Param{Name: arg, Shape: Shape{Type: TypeExpression}, Required: arg[0] != '['})
	}
	return w
}

// Arg is one argument of a call.
type Arg struct {
	at   *Node
	tree *expr.Node
}

// Value compiles the argument as an expression.
func (a Arg) Value(c *Compiler) Expr { return c.compile(a.at, a.tree) }

// Name gives an argument that names something, whether bare, quoted or numbered.
func (a Arg) Name() *Node {
	switch t := a.tree; {
	case t.Kind == expr.Number:
		return &Node{Pos: a.at.Pos, Kind: source.Number, Number: t.Number, Text: Num(t.Number).String()}
	case t.Kind == expr.Text || t.Kind == expr.Name && t.Member == "":
		return source.Word(a.at.Pos, t.Text)
	}
	return source.Word(a.at.Pos, "(an expression)")
}

func (c *Compiler) call(at *Node, n *expr.Node) Expr {
	w := c.word(KindFunction, source.Word(at.Pos, n.Text))
	if w == nil {
		return Constant(Value{})
	}
	least := len(w.Params) - strings.Count(w.function.Args, "[")
	if len(n.Args) < least || len(n.Args) > len(w.Params) && !strings.HasSuffix(w.function.Args, "…") {
		usage := strings.ReplaceAll(w.function.Args, " ", ", ")
		c.Problem(at, fmt.Sprintf("%s cannot take %d arguments", n.Text, len(n.Args)), fmt.Sprintf("write %s(%s)", n.Text, usage))
		return Constant(Value{})
	}
	c.World.used[[2]string{string(KindFunction), n.Text}] = true
	args := make([]Arg, len(n.Args))
	for i, arg := range n.Args {
		args[i] = Arg{at, arg}
	}
	return seeingAside(w.function.Compile(c, args))
}
