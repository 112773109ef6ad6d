// Package expr parses the expressions of a description. It gives them no meaning.
package expr

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"upright/games/described/source"
)

// Kind is the form of a node.
type Kind uint8

// The forms.
const (
	Number Kind = iota
	Text
	// Name is a word, and Member the word after its dot, if any.
	Name
	// Call is the function Text applied to Args.
	Call
	// Operator is Text applied to one or two Args.
	Operator
)

// Node is one part of an expression.
type Node struct {
	Kind         Kind
	Number       float64
	Text, Member string
	Args         []*Node
}

// Error is a mistake in an expression, with what to do about it.
type Error struct{ Message, Remedy string }

func (e *Error) Error() string { return e.Message + "; " + e.Remedy }

// MaxTokens bounds an expression, and so how deep its parser and closures go.
const MaxTokens = 500

var precedence = map[string]int{
	"or": 1, "and": 2, "==": 4, "!=": 4, "<": 4, "<=": 4, ">": 4, ">=": 4, "+": 5, "-": 5, "*": 6, "/": 6, "%": 6,
}

const (
	notLevel    = 3
	comparison  = 4
	negateLevel = 7
)

// foreign maps other languages' operators to ours.
var foreign = map[string]string{"=": "==", "&&": "and", "&": "and", "||": "or", "|": "or", "!": "not", "~=": "!=", "<>": "!=", "=>": ">=", "=<": "<="}

// Parse reads an expression. Its error is an *Error.
func Parse(text string) (*Node, error) {
	p := parser{rest: text}
	p.advance()
	n := p.binary(0)
	if p.token != "" {
		p.unexpected()
	}
	return n, p.err
}

// Explain gives the two halves of an error from Parse.
func Explain(err error) (message, remedy string) {
	e, _ := errors.AsType[*Error](err)
	return e.Message, e.Remedy
}

type parser struct {
	// token is empty at the end, and after an error.
	token, rest string
	tokens      int
	err         error
}

func (p *parser) fail(message, remedy string) {
	if p.err == nil {
		p.err = &Error{message, remedy}
	}
	p.token, p.rest = "", ""
}

func (p *parser) unexpected() {
	switch ours, known := foreign[p.token]; {
	case known:
		p.fail(fmt.Sprintf("%q is not an operator", p.token), "write "+ours)
	case p.token == "":
		p.fail("the expression ends too soon", "finish it, and close every bracket")
	default:
		p.fail(source.Quote(p.token)+" is out of place", "join values with an operator, and put text in 'single quotes'")
	}
}

// IsName reports whether text could name a var.
func IsName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	reserved := precedence[text] > 0 || text == "not" || text == "true" || text == "false"
	return text != "" && !reserved && !unicode.IsDigit(first) && !strings.ContainsFunc(text, func(r rune) bool { return !inName(r) })
}

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (p *parser) advance() {
	p.rest = strings.TrimSpace(p.rest)
	first, size := utf8.DecodeRuneInString(p.rest)
	switch {
	case first == '\'' || first == '"':
		if size = strings.IndexRune(p.rest[1:], first) + 2; size == 1 {
			p.fail("some text has no closing quote", "add the quote")
			return
		}
	case inName(first) || first == '.':
		if size = strings.IndexFunc(p.rest, func(r rune) bool { return !inName(r) && r != '.' }); size < 0 {
			size = len(p.rest)
		}
	case len(p.rest) > 1 && (precedence[p.rest[:2]] > 0 || foreign[p.rest[:2]] != ""):
		size = 2
	}
	p.token, p.rest = p.rest[:size], p.rest[size:]
	if p.tokens++; p.tokens > MaxTokens {
		p.fail(fmt.Sprintf("the expression is past the limit of %d words and signs", MaxTokens), "work part of it out in a var")
	}
}

func (p *parser) take(token string) bool {
	if p.token != token {
		return false
	}
	p.advance()
	return true
}

// binary reads operators that bind more tightly than a level.
func (p *parser) binary(above int) *Node {
	left, compared := p.operand(), false
	for level := precedence[p.token]; level > above; level = precedence[p.token] {
		if level == comparison && compared {
			p.fail("comparisons cannot be chained", "write a < b and b < c")
			break
		}
		operator := p.token
		p.advance()
		left, compared = &Node{Kind: Operator, Text: operator, Args: []*Node{left, p.binary(level)}}, level == comparison
	}
	return left
}

func (p *parser) operand() *Node {
	token := p.token
	switch name, member, dotted := strings.Cut(token, "."); {
	case p.take("not"):
		return &Node{Kind: Operator, Text: token, Args: []*Node{p.binary(notLevel)}}
	case p.take("-"):
		return &Node{Kind: Operator, Text: token, Args: []*Node{p.binary(negateLevel)}}
	case p.take("("):
		inner := p.binary(0)
		if !p.take(")") {
			p.unexpected()
		}
		return inner
	case token != "" && (token[0] == '\'' || token[0] == '"'):
		p.advance()
		return &Node{Kind: Text, Text: token[1 : len(token)-1]}
	case token == "true" || token == "false" || IsName(name) && (!dotted || IsName(member)):
		if p.advance(); !dotted && p.take("(") {
			return p.call(name)
		}
		return &Node{Kind: Name, Text: name, Member: member}
	}
	number, ok := source.ParseNumber(token)
	if !ok {
		p.unexpected()
	}
	p.advance()
	return &Node{Number: number}
}

func (p *parser) call(name string) *Node {
	n := &Node{Kind: Call, Text: name}
	for !p.take(")") && p.err == nil {
		if len(n.Args) > 0 && !p.take(",") {
			p.unexpected()
		}
		n.Args = append(n.Args, p.binary(0))
	}
	return n
}
