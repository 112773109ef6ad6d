package document

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"upright/games/described/engine"
	"upright/games/described/expr"
	"upright/games/described/source"
	"upright/games/editor/tree"
)

// Rename changes a name where it is declared and wherever it is used. The
// engine says where that is: namings are what it heard of in this draft's revision.
func (d *Draft) Rename(namings []engine.Naming, noun, from, to string) error {
	r, err := d.Revision()
	if err != nil {
		return err
	}
	rn := renaming{from: from, to: to, nouns: []string{noun}, words: r.words, places: map[source.Pos]bool{}, lines: map[source.Pos]bool{}}
	// A hotspot with no name of its own is called by its type's. One that is also an item must go on being that item.
	hotspot := r.At("types").Get(from).At("behaviours/hotspot")
	unnamed, item := hotspot.Exists() && !hotspot.Get("name").Exists(), r.At("items").Get(from).Exists()
	if unnamed && noun == "type" && !item {
		rn.nouns = append(rn.nouns, "thing")
	}
	if err := rn.gather(namings); err != nil {
		return err
	}
	for _, file := range r.files {
		file.Root.Walk(func(n *tree.Node) {
			if s, changes := rn.node(n); changes {
				_ = d.splice(n, s) // scalars never overlap
			}
		})
	}
	rewritten := map[string]bool{}
	for at := range rn.lines {
		if text, unread := r.Read(at.File); r.files[at.File] == nil && unread == nil && !rewritten[at.File] {
			if rewritten[at.File], err = true, d.Write(at.File, rn.rows(at.File, 1, text)); err != nil {
				return err
			}
		}
	}
	if unnamed && item && noun == "type" {
		return d.setAfterRename(Path("types").To(to, "behaviours", "hotspot", "name"), from)
	} else if unnamed && noun == "item" {
		return d.setAfterRename(hotspot.Path().To("name"), to)
	}
	return nil
}

func (d *Draft) setAfterRename(path Path, text string) error {
	if _, err := d.Revision(); err != nil {
		return err
	}
	return d.Set(path, tree.Text(text))
}

type renaming struct {
	from, to string
	// nouns begins with the one that was asked for. Others take their name from it, as a scene does from its clip.
	nouns []string
	words []engine.Word
	// lines is places without their columns, which CSV lacks.
	places, lines map[source.Pos]bool
}

func (rn *renaming) gather(namings []engine.Naming) error {
	var known []string
	for _, n := range namings {
		if n.Noun == rn.nouns[0] && n.Declares {
			known = append(known, n.Name)
		}
	}
	switch {
	case !slices.Contains(known, rn.from):
		return fmt.Errorf("there is no %s called %q; %s", rn.nouns[0], rn.from, source.Suggest(rn.from, slices.Compact(known), "check its noun"))
	case slices.Contains(known, rn.to):
		return fmt.Errorf("there is already a %s called %q", rn.nouns[0], rn.to)
	case !expr.IsName(rn.to):
		return fmt.Errorf("%q cannot be used as a name; use letters, digits and _, and begin with a letter", rn.to)
	}
	for i := 0; i < len(rn.nouns); i++ { //nolint:intrange // it grows
		for _, n := range namings {
			if n.Noun == rn.nouns[i] && n.Name == rn.from {
				rn.places[n.Pos], rn.lines[source.Pos{File: n.File, Line: n.Line}] = true, true
			}
		}
		for _, n := range namings {
			if n.Declares && n.Name == rn.from && rn.places[n.Pos] && !slices.Contains(rn.nouns, n.Noun) {
				rn.nouns = append(rn.nouns, n.Noun)
			}
		}
	}
	return nil
}

func placeOf(n *tree.Node) source.Pos {
	return source.Pos{File: n.File.Name, Line: n.Line, Column: n.Column}
}

func (rn *renaming) node(n *tree.Node) (Splice, bool) {
	if n.Kind != source.Text || n.Own() != n {
		return Splice{}, false
	}
	// A level's name is declared at the level.
	named := rn.places[placeOf(n)] || n.Text == rn.from && n.Parent != nil && n.Parent.Get("name") == n && rn.places[placeOf(n.Parent)] && slices.Contains(rn.nouns, "level")
	text := n.Text
	switch {
	case named && text == rn.from:
		return n.Replace(tree.Text(rn.to)), true
	case named:
		text = rn.within(text)
	case strings.HasPrefix(n.Source(), "|") && strings.Contains(text, rn.from):
		text := rn.rows(n.File.Name, n.Line, n.Source())
		return n.Rewrite(text), text != n.Source()
	}
	if text = rn.compared(text); text == n.Text {
		return Splice{}, false
	}
	return n.Replace(tree.Text(text)), true
}

// rows renames within those lines of CSV that the engine has named.
func (rn *renaming) rows(file string, first int, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if rn.lines[source.Pos{File: file, Line: first + i}] && (i > 0 || !strings.HasPrefix(line, "|")) {
			lines[i] = rn.within(strings.ReplaceAll(line, `"`, "\x00"))
			lines[i] = strings.ReplaceAll(lines[i], "\x00", `"`)
		}
	}
	return strings.Join(lines, "\n")
}

var (
	braces = regexp.MustCompile(`\{[^}]*\}`)
	tokens = regexp.MustCompile(`'[^']*'|"[^"]*"|[\pL\pN_.]+\s*\(?|[()]`)
	// comparisons are those of a reading, or of an entity's type, weapon or id, with a name in quotes. The engine does not check them.
	comparisons = regexp.MustCompile(`\b(room|scene|type|weapon|id|levelName|track|clip)\s*[!=]=\s*'([^']*)'`)
)

func (rn *renaming) compared(text string) string {
	if !strings.Contains(text, "'"+rn.from+"'") {
		return text
	}
	return comparisons.ReplaceAllStringFunc(text, func(found string) string {
		if parts := comparisons.FindStringSubmatch(found); parts[2] == rn.from && slices.Contains(rn.nouns, strings.NewReplacer("Name", "", "weapon", "type").Replace(parts[1])) {
			return strings.TrimSuffix(found, rn.from+"'") + rn.to + "'"
		}
		return found
	})
}

// within renames in an expression, or in those that some text holds in braces.
func (rn *renaming) within(text string) string {
	if strings.Contains(text, "{") {
		return braces.ReplaceAllStringFunc(text, rn.expression)
	}
	return rn.expression(text)
}

func (rn *renaming) expression(text string) string {
	// naming says, for each open bracket, whether it belongs to a function that takes names.
	naming := []bool{false}
	return tokens.ReplaceAllStringFunc(text, func(token string) string {
		word := strings.TrimSpace(token)
		switch {
		case strings.HasSuffix(word, "(") && word[0] != '\'' && word[0] != '"':
			naming = append(naming, rn.takesNames(strings.TrimSpace(word[:len(word)-1])))
			return token
		case word == ")":
			naming = naming[:max(1, len(naming)-1)]
			return token
		}
		owner, member, dotted := strings.Cut(word, ".")
		noun, seat := rn.nouns[0], slices.Contains([]string{"player", "p1", "p2", "p3", "p4"}, owner)
		switch {
		case dotted && member == rn.from && (noun == "var" && seat || noun == "setting" && owner == "settings"):
			return owner + "." + rn.to + token[len(word):]
		case dotted && owner == rn.from && noun == "id", word == rn.from && (noun == "var") != naming[len(naming)-1], noun != "var" && naming[len(naming)-1] && strings.Trim(word, `'"`) == rn.from:
			return strings.Replace(token, rn.from, rn.to, 1)
		}
		return token
	})
}

// takesNames reports whether a function's first argument names something, by what the registry calls that argument.
func (rn *renaming) takesNames(function string) bool {
	return slices.ContainsFunc(rn.words, func(w engine.Word) bool {
		return w.Kind == engine.KindFunction && w.Name == function && len(w.Params) > 0 &&
			slices.Contains([]string{"type", "entity", "item", "level", "unlock", "name", "id"}, strings.Trim(w.Params[0].Name, "[]…"))
	})
}
