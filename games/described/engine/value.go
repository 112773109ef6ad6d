package engine

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"upright/runtime/stage"
)

// Value is a number, some text, or true or false. The zero Value is the number 0.
type Value struct {
	// Number is 1 for true, and 0 for any text.
	Number float64
	Text   string
	form   form
}

type form uint8

const (
	number form = iota
	text
	boolean
)

// Num makes a number.
func Num[N ~int | ~uint8 | ~float64](n N) Value { return Value{Number: float64(n)} }

// Str makes text.
func Str(s string) Value { return Value{Text: s, form: text} }

// Bool makes true or false.
func Bool(b bool) Value {
	if b {
		return Value{Number: 1, form: boolean}
	}
	return Value{form: boolean}
}

// IsText reports whether v is text.
func (v Value) IsText() bool { return v.form == text }

// IsBool reports whether v is true or false.
func (v Value) IsBool() bool { return v.form == boolean }

// True is false for 0, false and empty text.
func (v Value) True() bool { return v.Number != 0 || v.Text != "" }

// Equal takes true for 1 and false for 0.
func (v Value) Equal(other Value) bool {
	return v.Number == other.Number && v.IsText() == other.IsText() && v.Text == other.Text
}

// Append writes v as a player should see it: a number to three places at most.
func (v Value) Append(to []byte) []byte {
	switch v.form {
	case text:
		return append(to, v.Text...)
	case boolean:
		return strconv.AppendBool(to, v.True())
	}
	return strconv.AppendFloat(to, math.Round(v.Number*1000)/1000+0, 'f', -1, 64)
}

func (v Value) String() string {
	if v.IsText() {
		return v.Text
	}
	return string(v.Append(nil))
}

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) {
	switch v.form {
	case text:
		return json.Marshal(v.Text)
	case boolean:
		return json.Marshal(v.True())
	}
	return json.Marshal(v.Number)
}

// UnmarshalJSON implements json.Unmarshaler.
func (v *Value) UnmarshalJSON(data []byte) error {
	switch written := string(data); {
	case strings.HasPrefix(written, `"`):
		*v = Str("")
		return json.Unmarshal(data, &v.Text)
	case written == "true" || written == "false":
		*v = Bool(written == "true")
		return nil
	}
	*v = Value{}
	return json.Unmarshal(data, &v.Number)
}

// Largest is the biggest number that a game can hold. Whole numbers are exact up to it.
const Largest = 1e15

// tame keeps infinities, and so NaNs, out of the world.
func tame(n float64) float64 {
	if n != n {
		return 0
	}
	return min(max(n, -Largest), Largest)
}

// Int truncates a number. Past 32 bits processors disagree, so it stops there.
func Int(n float64) int { return int(min(max(tame(n), -math.MaxInt32), math.MaxInt32)) }

// Ticks gives the whole number of ticks nearest to some seconds.
func Ticks(seconds float64) int { return Int(math.Round(seconds * stage.TickRate)) }

// Mul is a product that no processor fuses with the sum that follows it. Fused
// arithmetic rounds differently, and a replay must be the same everywhere.
func Mul(a, b float64) float64 { return float64(a * b) }

// Mix gives the number that fraction of the way from a to b.
func Mix(a, b, fraction float64) float64 { return a + Mul(b-a, fraction) }

// Toward moves a number to a goal, by no more than a step.
func Toward(from, to, step float64) float64 { return from + min(max(to-from, -step), step) }

// Length is the distance that three offsets make.
func Length(x, y, z float64) float64 { return math.Sqrt(Mul(x, x) + Mul(y, y) + Mul(z, z)) }

// SinCos takes degrees. Unlike the standard library's, it gives the same bits on every processor.
func SinCos(degrees float64) (sin, cos float64) {
	quarters := math.Round(degrees / 90)
	angle := Mul(degrees-Mul(quarters, 90), math.Pi/180)
	sin, cos = 1, 1
	for n := 16.0; n > 0; n -= 2 {
		sin = 1 - Mul(sin, Mul(angle, angle))/Mul(n, n+1)
		cos = 1 - Mul(cos, Mul(angle, angle))/Mul(n, n-1)
	}
	sin = Mul(sin, angle)
	for range int(math.Mod(quarters, 4)+4) % 4 {
		sin, cos = cos, -sin
	}
	return sin, cos
}

// Heading is the degrees clockwise from up at which an offset lies, with y downward. It is as exact as SinCos.
func Heading(x, y float64) (degrees float64) {
	length := Length(x, y, 0)
	if length == 0 {
		return 0
	}
	if math.Abs(x) > math.Abs(y) {
		degrees = math.Copysign(90, x)
	} else if y > 0 {
		degrees = 180
	}
	for range 4 {
		sin, cos := SinCos(degrees)
		degrees += Mul((Mul(x, cos)+Mul(y, sin))/length, 180/math.Pi)
	}
	return degrees
}

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }
