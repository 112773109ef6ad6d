package tree

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"upright/games/described/source"
)

const awkward = `# head
title: Café ☕   # keep 1
shell:           # keep 2
  retry: level
  empty:
  quoted: 'it''s'
  folded: one
    two
list:
- a: 1
  b: [x, y: 2, {z: "}"}]   # keep 3
-
- - 1
  - 2
rows: |  # keep 4
  at,x
  1,2

flow: {a, b: , "c":3}
tall: [
  1,
  2
]
last: >
  some words
  more
`

const shared = `a: &one {x: 1, y: 2}
b: *one
c: {<<: *one, y: 3}
d: &block
  k: v
e: &n 5
`

func read(t interface{ Fatalf(string, ...any) }, name, text string) *File {
	f, err := Parse(name, text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return f
}

func TestAnEditChangesOnlyItsOwnBytes(t *testing.T) {
	f := read(t, "game.yaml", awkward)
	at := func(keys ...string) *Node {
		n := f.Root
		for _, key := range keys {
			n = n.Get(key)
		}
		return n
	}
	first := at("list").Items[0]
	for _, c := range []struct {
		splices  []Splice
		old, new string
	}{
		{[]Splice{at("title").Replace(Text("a: b"))}, "Café ☕", `"a: b"`},
		{[]Splice{at("shell", "empty").Replace(Number(2))}, "empty:", "empty: 2"},
		{[]Splice{at("rows").Replace(Text("at,x\n1,3\n"))}, "  1,2", "  1,3"},
		{at("shell").Insert(1, Map().With("join", Bool(true))), "level\n", "level\n  join: true\n"},
		{at("shell").Remove(2), "  quoted: 'it''s'\n", ""},
		{first.Remove(0), "- a: 1\n  b", "- b"},
		{first.Get("b").Items[1].Insert(1, Map().With("w", Number(1))), "y: 2", "{y: 2, w: 1}"},
		{at("tall").Insert(2, Numbers(3)), "  2\n]", "  2,\n  3\n]"},
		{at("shell", "retry").Wrap(""), "retry: level", "retry: [level]"},
	} {
		if got, err := f.Apply(c.splices); err != nil || got != strings.Replace(awkward, c.old, c.new, 1) {
			t.Errorf("%q to %q gave (%v)\n%s", c.old, c.new, err, got)
		}
	}
}

func TestAliasesAreReadThroughAndAnchorsKept(t *testing.T) {
	f := read(t, "game.yaml", shared)
	if got := f.Root.String(); got != "{a: {x: 1, y: 2}, b: {x: 1, y: 2}, c: {y: 3, x: 1}, d: {k: v}, e: 5}" {
		t.Fatal(got)
	}
	text, _ := f.Apply([]Splice{f.Root.Get("a").Replace(Map().With("x", Number(7))), f.Root.Get("d").Replace(Number(1))})
	if got := read(t, "game.yaml", text).Root.String(); got != "{a: {x: 7}, b: {x: 7}, c: {y: 3, x: 7}, d: 1, e: 5}" {
		t.Fatal(got)
	}
}

func values(depth int) *rapid.Generator[*Node] {
	texts := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"", "no", "null", "1e3", "0x1", "a, b", "#f80", "a #b", "- a", "x\ny\n", "a\n\n  b\n", " a\n", "it's", "_", "_1", strings.Repeat("long ", 20)}))
	return rapid.Custom(func(t *rapid.T) *Node {
		switch kind := rapid.IntRange(0, 4).Draw(t, "kind"); {
		case kind == 0:
			return Number(rapid.Float64Range(-1e6, 1e6).Draw(t, "number"))
		case kind <= 2 || depth == 0:
			return Text(texts.Draw(t, "text"))
		case kind == 3:
			return List(rapid.SliceOfN(values(depth-1), 0, 3).Draw(t, "items")...)
		}
		m := Map()
		for _, key := range rapid.SliceOfN(texts, 0, 3).Draw(t, "keys") {
			m = m.With(key, values(depth-1).Draw(t, "value"))
		}
		return m
	})
}

// swapped gives a copy of a tree with one node replaced.
func swapped(n, old, with *Node) *Node {
	if n == old {
		return with
	}
	copied := *n
	copied.Items = slices.Clone(n.Items)
	for i, item := range n.Items {
		copied.Items[i] = swapped(item, old, with)
	}
	return &copied
}

// randomEdit gives splices, and what the node that they are for should become.
func randomEdit(t *rapid.T, n *Node) ([]Splice, *Node) {
	value, want := values(2).Draw(t, "value"), &Node{Kind: n.Kind, Keys: slices.Clone(n.Keys), Items: slices.Clone(n.Items)}
	place := func(most int) int { return rapid.IntRange(0, most).Draw(t, "place") }
	switch op := rapid.IntRange(0, 6).Draw(t, "op"); {
	case op == 0 && n.Kind == source.List:
		at := place(len(n.Items))
		want.Items = slices.Insert(want.Items, at, value)
		return n.Insert(at, List(value)), want
	case op <= 1 && n.Kind == source.Map && n.Get("new") == nil:
		at := place(len(n.Items))
		want.Keys, want.Items = slices.Insert(want.Keys, at, Text("new")), slices.Insert(want.Items, at, value)
		return n.Insert(at, Map().With("new", value)), want
	case op == 2 && len(n.Items) > 0:
		places := []int{place(len(n.Items) - 1), place(len(n.Items) - 1)}
		for _, at := range slices.Backward(slices.Compact(slices.Sorted(slices.Values(places)))) {
			if want.Items = slices.Delete(want.Items, at, at+1); n.Kind == source.Map {
				want.Keys = slices.Delete(want.Keys, at, at+1)
			}
		}
		return n.Remove(places...), want
	case op == 3 && n.Kind == source.List && len(n.Items) > 0:
		from, to := place(len(n.Items)-1), place(len(n.Items)-1)
		want.Items = slices.Insert(slices.Delete(want.Items, from, from+1), to, n.Items[from])
		return n.Move(from, to), want
	case op == 4 && !n.Blank():
		key := rapid.SampledFrom([]string{"", "key"}).Draw(t, "key")
		return n.Wrap(key), wrapped(key, n)
	case op == 5 && n.Cramped(List(Text("a\n"))) == n:
		return []Splice{n.Unfold()}, n
	}
	return []Splice{n.Replace(value)}, value
}

func TestRandomSplicesMeanWhatTheyShould(t *testing.T) {
	asJSON, _ := json.MarshalIndent(read(t, "", awkward).Root, "", "  ")
	files := []*File{
		read(t, "game.yaml", awkward), read(t, "game.yaml", byteOrderMark+strings.ReplaceAll(awkward, "\n", "\r\n")),
		read(t, "game.yaml", awkward+"end: 1"), read(t, "game.json", string(asJSON)),
	}
	rapid.Check(t, func(t *rapid.T) {
		f := files[rapid.IntRange(0, len(files)-1).Draw(t, "file")]
		for range 6 {
			var nodes []*Node
			f.Root.Walk(func(n *Node) {
				if n.Parent != nil && !n.isKey() {
					nodes = append(nodes, n)
				}
			})
			n := nodes[rapid.IntRange(0, len(nodes)-1).Draw(t, "node")]
			splices, want := randomEdit(t, n)
			text, err := f.Apply(splices)
			if want = swapped(f.Root, n, want); err != nil {
				t.Fatal(err)
			}
			before := f.Text
			if f = read(t, f.Name, text); !f.Root.Equal(want) {
				t.Fatalf("from\n%s\ngot\n%s\nwanted %v", before, text, want)
			}
			if f.isJSON() && !json.Valid([]byte(text)) || !f.isJSON() && !strings.Contains(text, "# keep 1") {
				t.Fatalf("got\n%s", text)
			}
			if f.newline == "\r\n" && strings.Count(text, "\n") != strings.Count(text, "\r\n") {
				t.Fatalf("mixed line ends in %q", text)
			}
		}
	})
}

func TestJSONKeepsItsOrder(t *testing.T) {
	const text = `{"z": [1, true, null, "\ud83d\ude00<"], "a": {}}`
	var n Node
	if err := json.Unmarshal([]byte(text), &n); err != nil || n.String() != `{z: [1, true, null, "😀<"], a: {}}` {
		t.Fatal(err, &n)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(awkward)
	f.Add(shared)
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := Parse("game.yaml", text); err == nil {
			file.Root.Walk(func(n *Node) {
				if n.start > n.end || n.end > len(text) || n.gap > n.start {
					t.Fatalf("%+v", n.layout)
				}
				n.Replace(Number(1))
			})
		}
	})
}

func TestADenseFileIsRefusedBeforeItIsRead(t *testing.T) {
	if _, err := Parse("game.yaml", "a:\n"+strings.Repeat("- {a: 1}\n", maxMarks/2)); err == nil || !strings.Contains(err.Error(), "limit of 1,500,000") {
		t.Fatal(err)
	}
}
