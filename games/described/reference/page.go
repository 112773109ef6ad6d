package reference

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"upright/games/described/engine"
)

const preface = `# Words

Every word that a ` + "`game.yaml`" + ` can use. [Making games](making-games.md) explains how they fit together.
This page is written by ` + "`upright games words --markdown`" + `, and [game.schema.json](game.schema.json) by ` + "`--schema`" + `.

A value that is not a mapping goes to a word's first key, so ` + "`say: Hello`" + ` is ` + "`say: {text: Hello}`" + `.
**Bold** keys must be given. A type marked ~ may be a [choice or an override](#choices-and-overrides), and a
number or flag so marked may be an expression. One item may stand for a list of one.
`

// mainKinds come first in the page.
var mainKinds = []engine.Kind{
	engine.KindSection, engine.KindLayer, engine.KindLook, engine.KindBehaviour, engine.KindEvent, engine.KindCondition, engine.KindAction,
}

// heading gives "Room parts" for roomPart.
func heading(kind engine.Kind) string {
	return strings.ToUpper(string(kind[:1])) + strings.Replace(string(kind[1:]), "Part", " part", 1) + "s"
}

type pager struct {
	bytes.Buffer
	// named holds the groups of keys that have a table of their own.
	named []engine.Named[[]engine.Param]
}

// Page gives the reference, as Markdown.
func Page(registry *engine.Registry) []byte {
	p := &pager{}
	p.WriteString(preface + "\n## Nouns\n")
	for _, noun := range []struct {
		title string
		shape engine.Shape
	}{
		{"Rule", engine.ShapeOf[engine.Rule]()}, {"Entity", engine.ShapeOf[engine.Placement]()}, {"Track", engine.ShapeOf[engine.Track]()},
		{"Type", engine.ShapeOf[engine.Type]()}, {"Room", engine.ShapeOf[engine.Room]()}, {"Every look", engine.ShapeOf[engine.Common]()},
		{"Lettering", engine.ShapeOf[engine.Lettering]()}, {"The game", engine.ShapeOf[engine.Description]()},
	} {
		p.noun(noun.title, noun.shape)
	}
	p.WriteString("\n## Choices and overrides\n")
	p.noun("Choice", engine.ShapeOf[engine.Choice]())
	p.noun("Override", engine.ShapeOf[engine.Override]())

	kinds := slices.Clone(mainKinds)
	for _, w := range registry.Words() {
		if !slices.Contains(kinds, w.Kind) {
			kinds = append(kinds, w.Kind)
		}
	}
	for _, kind := range kinds {
		fmt.Fprintf(p, "\n## %s\n", heading(kind))
		p.words(slices.DeleteFunc(slices.Clone(registry.Words()), func(w engine.Word) bool { return w.Kind != kind }))
	}
	return p.Bytes()
}

func (p *pager) noun(title string, shape engine.Shape) {
	fmt.Fprintf(p, "\n### %s\n", title)
	p.table(shape.Fields, shape.Of)
	p.named = append(p.named, engine.Named[[]engine.Param]{Key: &engine.Node{Text: title}, Value: shape.Fields})
}

func (p *pager) words(words []engine.Word) {
	if kind := words[0].Kind; kind == engine.KindFunction || kind == engine.KindReading {
		p.WriteString("\n| In an expression | Gives |\n|---|---|\n")
		for _, w := range words {
			fmt.Fprintf(p, "| `%s` | %s |\n", usage(w), cell(w.Help))
		}
		return
	}
	for _, w := range words {
		fmt.Fprintf(p, "\n### `%s`\n\n%s", w.Name, w.Help)
		if w.Waits {
			p.WriteString(" Its rule waits for it.")
		}
		params, others := w.Params, string(w.Others)
		if w.Whole != nil {
			fmt.Fprintf(p, " It takes: %s.", p.typeOf(*w.Whole))
			if inner := innermost(*w.Whole); p.nameOf(inner.Fields) == "" {
				params, others = inner.Fields, inner.Of
			}
		}
		p.WriteString("\n")
		p.table(params, others)
	}
}

func usage(w engine.Word) string {
	if w.Kind == engine.KindReading {
		return w.Name
	}
	var args []string
	for _, param := range w.Params {
		args = append(args, param.Name)
	}
	return w.Name + "(" + strings.Join(args, ", ") + ")"
}

func innermost(s engine.Shape) engine.Shape {
	for s.Item != nil {
		s = *s.Item
	}
	if s.Type != engine.TypeFields {
		return engine.Shape{}
	}
	return s
}

func (p *pager) nameOf(fields []engine.Param) string {
	for _, group := range p.named {
		if reflect.DeepEqual(group.Value, fields) {
			return group.Key.Text
		}
	}
	return ""
}

func link(title string) string {
	return fmt.Sprintf("[%s](#%s)", strings.ToLower(title), strings.ReplaceAll(strings.ToLower(title), " ", "-"))
}

func (p *pager) table(params []engine.Param, others string) {
	var rows bytes.Buffer
	if p.rows(&rows, "", params, others); rows.Len() > 0 {
		fmt.Fprintf(p, "\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n%s", &rows)
	}
}

func (p *pager) rows(out *bytes.Buffer, prefix string, params []engine.Param, others string) {
	// Siblings that take the same keys list them once.
	var listed []engine.Param
	for i := 0; i < len(params); i++ {
		if at := slices.IndexFunc(p.named, func(group engine.Named[[]engine.Param]) bool {
			return len(params[i:]) >= len(group.Value) && reflect.DeepEqual(group.Value, params[i:][:len(group.Value)])
		}); at >= 0 {
			fmt.Fprintf(out, "| %s… | | | The keys of %s. |\n", prefix, link(p.named[at].Key.Text))
			i += len(p.named[at].Value) - 1
			continue
		}
		param, inner := params[i], innermost(params[i].Shape)
		key, kind := "`"+prefix+param.Name+"`", p.typeOf(param.Shape)
		if param.Required {
			key = "**" + key + "**"
		}
		twin := slices.IndexFunc(listed, func(earlier engine.Param) bool { return reflect.DeepEqual(innermost(earlier.Shape), inner) })
		if twin >= 0 {
			kind += ", as `" + listed[twin].Name + "`"
		}
		fmt.Fprintf(out, "| %s | %s | %s | %s |\n", key, kind, defaultOf(param), cell(param.Help))
		if inner.Fields != nil && twin < 0 && p.nameOf(inner.Fields) == "" {
			listed = append(listed, param)
			p.rows(out, prefix+param.Name+".", inner.Fields, inner.Of)
		}
	}
	if others != "" {
		fmt.Fprintf(out, "| %s… | | | Any word of the kind %s. |\n", prefix, others)
	}
}

func defaultOf(param engine.Param) string {
	if param.Default == "" || param.Default == "{}" {
		return ""
	}
	return "`" + param.Default + "`"
}

func cell(text string) string { return strings.ReplaceAll(text, "|", `\|`) }

func (p *pager) typeOf(s engine.Shape) string {
	text := string(s.Type)
	switch {
	case s.Type == engine.TypeName || s.Type == engine.TypeFile:
		text = s.Of + " " + text
	case s.Type == engine.TypeWords:
		text = s.Of + "s"
	case s.Item != nil:
		text += " of " + p.typeOf(*s.Item)
	case s.Type == engine.TypeFields && p.nameOf(s.Fields) != "":
		text = link(p.nameOf(s.Fields))
	}
	if s.Choices != nil {
		text = strings.TrimPrefix(text+" or `"+strings.Join(s.Choices, "` `")+"`", "text or ")
	}
	if s.Varies {
		text += " ~"
	}
	return text
}
