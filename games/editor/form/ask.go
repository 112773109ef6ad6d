package form

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/image/colornames"

	"upright/games/described/engine"
	"upright/games/described/route"
	"upright/games/described/source"
	"upright/games/editor/desk"
	"upright/games/editor/document"
	"upright/games/editor/kit"
	"upright/games/editor/session"
	"upright/games/editor/tree"
	"upright/games/editor/widget"
	"upright/runtime/draw"
)

// Asker asks for values with the pop-ups that the registry calls for.
type Asker struct {
	*desk.Desk
	// Beside is what they drop down from.
	Beside widget.Rect
}

// extensions lists, for each sort of file, how its name may end.
var extensions = map[string][]string{
	"picture": engine.PictureEndings, "sound": engine.SoundEndings, "font": engine.FontEndings, "model": {".glb", ".gltf"}, "route": {route.Extension},
	"video or sound": slices.Concat(engine.VideoEndings, []string{".ogg"}),
}

// numbers reports whether a shape is a list that is typed as one line.
func numbers(s *engine.Shape) bool {
	return s.Type == engine.TypeList && (s.Item.Type == engine.TypeNumber || s.Item.Type == engine.TypeWhole)
}

// Value asks for a value, and for all that it must have.
func (a Asker) Value(p engine.Param, present *tree.Node, done func(*tree.Node)) {
	switch {
	case numbers(&p.Shape):
		a.numbers(p, present, done)
	case p.Type == engine.TypeWords:
		a.Word(engine.Kind(p.Of), func(name string, value *tree.Node) { done(listOf(p, document.Use(name, value))) })
	case p.Type == engine.TypeList || p.Type == engine.TypeRows:
		a.Value(itemOf(p), nil, func(item *tree.Node) {
			if !item.Scalar() || p.Type == engine.TypeRows {
				item = tree.List(item)
			}
			done(item)
		})
	case p.Type == engine.TypeTable && p.Name == "keys": // which with nothing given follows the stick
		done(tree.Map())
	case p.Type == engine.TypeTable:
		a.key(p, func(key string) { a.Value(itemOf(p), nil, func(item *tree.Node) { done(tree.Map().With(key, item)) }) })
	case p.Type == engine.TypeFields:
		a.Fields(p, tree.Map(), done)
	case p.Type == engine.TypeFile:
		a.File(p, present, func(name string) { done(tree.Text(name)) })
	default:
		a.scalar(p, present, done)
	}
}

func listOf(p engine.Param, use *tree.Node) *tree.Node {
	if p.Of == string(engine.KindAction) || p.Of == string(engine.KindBehaviour) {
		return tree.List(use)
	}
	return use
}

func itemOf(p engine.Param) engine.Param {
	p.Shape, p.Default = *p.Item, ""
	return p
}

func (a Asker) key(p engine.Param, done func(string)) {
	a.Ask(widget.Popup{Title: "A name in " + p.Name, Help: p.Help, Beside: a.Beside, Done: func(key string) {
		if key != "" {
			done(key)
		}
	}})
}

// leads lists words that are of little use without their first parameter, though they do not need it.
var leads = []string{"sprite", "text", "wait", "emit", "pressed", "released", "billboard"}

// Fields asks for what a mapping needs and lacks.
func (a Asker) Fields(p engine.Param, given *tree.Node, done func(*tree.Node)) {
	for i, field := range p.Fields {
		lead := i == 0 && (slices.Contains(leads, p.Name) || field.Name == "says" || field.Name == "value")
		if (field.Required || lead) && given.Get(field.Name) == nil {
			a.Value(field, nil, func(value *tree.Node) { a.Fields(p, given.With(field.Name, value), done) })
			return
		}
	}
	if p.Of != "judge" {
		done(given)
		return
	}
	a.Word("judge", func(name string, value *tree.Node) { done(given.With(name, value)) })
}

// Word asks for a word of some kind, and its value. A condition may be an expression, which comes as the name.
func (a Asker) Word(kind engine.Kind, done func(name string, value *tree.Node)) {
	popup := widget.Popup{Title: "Choose " + map[bool]string{false: "a ", true: "an "}[strings.ContainsAny(string(kind[:1]), "aeiou")] + string(kind), Beside: a.Beside}
	if popup.Free = kind == engine.KindCondition; popup.Free {
		popup.Help = "Or type an expression, such as score >= 100."
	}
	for _, w := range a.Words() {
		if w.Kind == kind {
			popup.Options = append(popup.Options, widget.Option{Name: w.Name, Help: w.Help, Note: w.Family})
		}
	}
	popup.Done = func(name string) {
		if w := a.Revision.Word(kind, name); w == nil {
			done(name, nil)
		} else {
			a.Value(document.ParamOf(w), nil, func(value *tree.Node) { done(name, Shortened(w.Params, value)) })
		}
	}
	a.Ask(popup)
}

// Shortened writes a mapping that has only its first key as that key's value.
func Shortened(fields []engine.Param, value *tree.Node) *tree.Node {
	if len(fields) > 0 && len(value.Keys) == 1 && value.Get(fields[0].Name).Scalar() {
		return value.Items[0]
	}
	return value
}

func textOf(n *tree.Node) string {
	if n.Scalar() {
		return n.Text
	}
	return ""
}

// Colours lists those with names.
func Colours() (options []widget.Option) {
	for _, name := range colornames.Names {
		options = append(options, widget.Option{Name: name, Swatch: draw.Color(colornames.Map[name])})
	}
	return append(options, widget.Option{Name: "none", Help: "No colour at all."}, widget.Option{Name: "player", Help: "The colour of the player's seat."})
}

func (a Asker) scalar(p engine.Param, present *tree.Node, done func(*tree.Node)) {
	popup := widget.Popup{Title: p.Name, Help: p.Help, Present: cmp.Or(textOf(present), strings.Trim(p.Default, `"'`)), Beside: a.Beside, Free: true}
	switch p.Type {
	case engine.TypeFlag:
		popup.Options, popup.Free = widget.Names("true", "false"), p.Varies
	case engine.TypeColour:
		popup.Options = Colours()
		popup.Help += " A name, or #rrggbb."
	case engine.TypeVar:
		popup.Options = widget.Names(a.Names("var")...)
		popup.Help += " An entity's is typed as self.name."
	case engine.TypeClip:
		popup.Options = widget.Names(a.Names("clip")...)
		popup.Help += " A name, a still's frame, or frames such as 100-250."
	case engine.TypeName:
		if popup.Options = widget.Names(a.Names(p.Of)...); p.Of == "id" {
			popup.Options = append(widget.Names("self", "other"), popup.Options...)
		}
	}
	if p.Choices != nil {
		popup.Options, popup.Free = widget.Names(p.Choices...), false
	}
	if p.Range != nil {
		popup.Help += fmt.Sprintf(" From %g to %g.", p.Range[0], p.Range[1])
	}
	popup.Done = func(answer string) {
		var from, to int
		if count, _ := fmt.Sscanf(answer, "%d-%d", &from, &to); p.Type == engine.TypeClip && count == 2 {
			done(tree.Map().With("from", tree.Number(from)).With("to", tree.Number(to)))
		} else if p.Type == engine.TypeText {
			done(tree.Text(answer))
		} else if answer = strings.TrimSpace(answer); answer != "" {
			done(tree.Guess(answer))
		}
	}
	a.Ask(popup)
}

func (a Asker) numbers(p engine.Param, present *tree.Node, done func(*tree.Node)) {
	a.Ask(widget.Popup{Title: p.Name, Help: p.Help + " Put commas between the numbers.", Present: summary(present), Beside: a.Beside, Done: func(answer string) {
		list := tree.List()
		for _, word := range strings.FieldsFunc(answer, func(char rune) bool { return strings.ContainsRune(", []", char) }) {
			if list.Items = append(list.Items, tree.Guess(word)); list.Items[len(list.Items)-1].Kind != source.Number {
				a.Fail(fmt.Errorf("%q is not a number", word))
				return
			}
		}
		done(list)
	}})
}

// File asks for one of the game's files, or of the kit's, that is of the sort wanted.
func (a Asker) File(p engine.Param, present *tree.Node, done func(name string)) {
	a.Do("Reading", session.Files{}, func(r session.Reply) {
		popup := widget.Popup{Title: p.Name, Help: p.Help + " Put your own files in the game's folder.", Present: textOf(present), Beside: a.Beside, Done: done, Options: widget.Names(p.Choices...)}
		offered := r.Files
		for _, name := range kit.Names() {
			if !slices.Contains(r.Files, name) {
				offered = append(offered, name)
			}
		}
		for i, name := range offered {
			if p.Of == "" || slices.Contains(extensions[p.Of], strings.ToLower(path.Ext(name))) {
				popup.Options = append(popup.Options, widget.Option{Name: name, Note: map[bool]string{true: "starter kit"}[i >= len(r.Files)]})
			}
		}
		if popup.Options == nil {
			a.Say("The game's folder has no " + p.Of + " file.")
			return
		}
		a.Ask(popup)
	})
}

// Child asks for something more to go in a value, and gives the edit that puts it there.
func (a Asker) Child(v *document.View, done func(session.Edit)) {
	at := v.Path()
	set := func(key string) func(*tree.Node) {
		return func(value *tree.Node) { done(session.Set{Path: at.To(key), Value: value}) }
	}
	add := func(item *tree.Node) { done(session.Add{Path: at, Value: item}) }
	switch {
	case v.Type == engine.TypeWords && v.Of != string(engine.KindLayer):
		a.Word(engine.Kind(v.Of), func(name string, value *tree.Node) { add(document.Use(name, value)) })
	case v.Type == engine.TypeTable:
		a.key(v.Param, func(key string) {
			if v.Get(key).Exists() {
				a.Say("There is already one called " + key + ".")
				return
			}
			p := itemOf(v.Param)
			p.Name = key
			a.Value(p, nil, func(value *tree.Node) { set(key)(Shortened(p.Fields, value)) })
		})
	case v.Item != nil:
		a.Value(itemOf(v.Param), nil, add)
	case v.Type == engine.TypeValue && v.Listed():
		a.scalar(v.Param, nil, add)
	case v.Type == engine.TypeValue:
		a.key(v.Param, func(key string) { a.scalar(v.Param, nil, set(key)) })
	default:
		popup := widget.Popup{Title: "Add to " + v.Name, Beside: a.Beside}
		for _, p := range v.Unused() {
			popup.Options = append(popup.Options, widget.Option{Name: p.Name, Help: p.Help, Do: func() {
				a.Value(p, nil, func(value *tree.Node) { set(p.Name)(Shortened(p.Fields, value)) })
			}})
		}
		if popup.Options == nil {
			a.Say(v.Name + " has nothing more to take.")
		} else {
			a.Ask(popup)
		}
	}
}
