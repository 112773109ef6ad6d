package lua

import "strconv"

// Type is the type of a Lua value, numbered as in lua.h.
type Type int

// Only the first four carry contents between Lua and Go.
const (
	Nil      Type = 0
	Boolean  Type = 1
	Number   Type = 3
	String   Type = 4
	Function Type = 6
)

// Value is a Lua value. The zero Value is nil.
type Value struct {
	Type   Type
	number float64
	text   string
}

// Num makes a number.
func Num[N int | int64 | uint8 | float64](n N) Value { return Value{Type: Number, number: float64(n)} }

// Str makes a string.
func Str(s string) Value { return Value{Type: String, text: s} }

// Bool makes a boolean.
func Bool(b bool) Value {
	if b {
		return Value{Type: Boolean, number: 1}
	}
	return Value{Type: Boolean}
}

// Float gives a number, or a string's value as one, and otherwise 0.
func (v Value) Float() float64 {
	if v.Type == Boolean {
		return 0
	}
	return v.number
}

// Int truncates Float. Anything past 32 bits, or not a number at all, gives
// the same answer on every processor.
func (v Value) Int() int {
	const limit = 1 << 31
	if f := v.Float(); f > -limit && f < limit {
		return int(f)
	}
	return -limit
}

// True reports whether v is neither nil nor false.
func (v Value) True() bool { return v.Type != Nil && v != Bool(false) }

// Text gives a string, or a number as Lua writes it, and otherwise "".
func (v Value) Text() string {
	if v.Type == Number {
		return strconv.FormatFloat(v.number, 'g', 14, 64)
	}
	return v.text
}

// Call is one call from Lua to Go. It is valid only until that returns.
type Call struct {
	Args    []Value
	results []Value
}

// Arg gives an argument, counted from 0, or nil if there are too few.
func (c *Call) Arg(i int) Value {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return Value{}
}

// Return sets the results of the call.
func (c *Call) Return(values ...Value) { c.results = append(c.results[:0], values...) }
