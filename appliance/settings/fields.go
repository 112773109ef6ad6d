package settings

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// Kind is what a field holds.
type Kind int

// The kinds. A Section holds other fields.
const (
	Section Kind = iota
	Flag
	Whole
	Decimal
	Text
)

var kinds = map[reflect.Kind]Kind{
	reflect.Struct: Section, reflect.Bool: Flag, reflect.Int: Whole, reflect.Float64: Decimal, reflect.String: Text,
}

// Field is the declaration of one setting, or of a section of them.
type Field struct {
	// Key is the whole path, such as bezel.port. Parent is its section's key.
	Key, Parent       string
	Kind              Kind
	Label, Help, Unit string
	Choices           []string
	// Most is 0 if there is no range.
	Least, Most, Step float64

	index []int
}

// Fields lists every setting, each section before its members.
var Fields = sync.OnceValue(func() []Field { return declared(reflect.TypeFor[Settings](), Field{}) })

func declared(section reflect.Type, parent Field) (fields []Field) {
	for member := range section.Fields() {
		kind, ok := kinds[member.Type.Kind()]
		if !ok {
			continue
		}
		tag := member.Tag
		f := Field{
			Key: strings.TrimPrefix(parent.Key+"."+tag.Get("json"), "."), Parent: parent.Key, Kind: kind,
			Label: tag.Get("label"), Help: tag.Get("help"), Unit: tag.Get("unit"), Choices: strings.Fields(tag.Get("choices")),
			Step: 1, index: slices.Concat(parent.index, member.Index),
		}
		_, _ = fmt.Sscanf(tag.Get("range"), "%g,%g,%g", &f.Least, &f.Most, &f.Step) // it may stop short
		if fields = append(fields, f); kind == Section {
			fields = append(fields, declared(member.Type, f)...)
		}
	}
	return fields
}

// Lookup gives the field that has a key. It panics if none does, since keys are constants.
func Lookup(key string) Field {
	return Fields()[slices.IndexFunc(Fields(), func(f Field) bool { return f.Key == key })]
}

// Variable is the environment variable that overrides the field.
func (f Field) Variable() string {
	return "UPRIGHT_" + strings.ToUpper(strings.ReplaceAll(f.Key, ".", "_"))
}

func (f Field) in(s *Settings) reflect.Value { return reflect.ValueOf(s).Elem().FieldByIndex(f.index) }

// Get gives the value as a file would have it.
func (f Field) Get(s *Settings) string { return fmt.Sprint(f.in(s)) }

// Number gives the value of a Whole or Decimal field.
func (f Field) Number(s *Settings) float64 {
	return f.in(s).Convert(reflect.TypeFor[float64]()).Float()
}

var flagWords = map[string]bool{"true": true, "yes": true, "on": true, "1": true, "false": false, "no": false, "off": false, "0": false}

// Set reads a value as people write it. Whether it is in range is for Check to say.
func (f Field) Set(s *Settings, text string) error {
	word := strings.ToLower(strings.TrimSpace(text))
	switch into := f.in(s); f.Kind {
	case Flag:
		on, ok := flagWords[word]
		if !ok {
			return fmt.Errorf("%s is %q; it must be true or false", f.Key, text)
		}
		into.SetBool(on)
	case Whole:
		n, err := strconv.ParseInt(word, 10, 32)
		if err != nil {
			return fmt.Errorf("%s is %q; it must be a whole number", f.Key, text)
		}
		into.SetInt(n)
	case Decimal:
		n, err := strconv.ParseFloat(word, 64)
		if err != nil {
			return fmt.Errorf("%s is %q; it must be a number, such as 2.5", f.Key, text)
		}
		into.SetFloat(n)
	case Text:
		if slices.Contains(f.Choices, word) {
			text = word
		}
		into.SetString(text)
	case Section:
		return fmt.Errorf("%s is a section; its settings go on indented lines below it", f.Key)
	}
	return nil
}

func (f Field) check(s *Settings) error {
	switch {
	case len(f.Choices) > 0 && !slices.Contains(f.Choices, f.Get(s)):
		return fmt.Errorf("%s is %v; it must be one of %v", f.Key, f.Get(s), f.Choices)
	case f.Most == 0:
	case f.Kind == Whole:
		return Within(f.Key, int(f.Number(s)), int(f.Least), int(f.Most))
	case f.Kind == Decimal:
		return Within(f.Key, f.Number(s), f.Least, f.Most)
	case utf8.RuneCountInString(f.Get(s)) > int(f.Most):
		return fmt.Errorf("%s is longer than %v characters", f.Key, f.Most)
	}
	return nil
}

// Values says in words what the field may hold.
func (f Field) Values() string {
	unit := strings.Replace(f.Unit, MoneyUnit, "cents, or the like", 1)
	switch {
	case len(f.Choices) > 0:
		return strings.Join(f.Choices, ", ")
	case f.Kind == Flag:
		return "true, false"
	case f.Kind == Text:
		return "text"
	}
	return strings.TrimSpace(fmt.Sprintf("%.7g to %.7g %s", f.Least, f.Most, unit))
}
