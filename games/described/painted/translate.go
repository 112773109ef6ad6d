package painted

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"

	"upright/games/described/expr"
	"upright/games/described/source"
	"upright/games/described/strokes"
)

// Translation is a description, and what it needs.
type Translation struct {
	// Text is the description, as YAML.
	Text []byte
	// Files lists those of the folder that went into it, and Made makes those that it names and the folder lacks.
	Files []string
	Made  map[string]func() ([]byte, error)

	sprites map[string]*image.NRGBA
}

// Title gives an adventure's name without reading its rooms or pictures.
func Title(folder fs.FS) string {
	g := &game{folder: folder}
	decode(g, list(folder)[manifestFile], &g.about, &g.manifest) // Translate reports what is wrong
	return strings.TrimSpace(g.Name)
}

// parts is the sections of the description that rooms add to.
type parts struct{ types, rooms, items, rules, dialogues strings.Builder }

// Translate checks a whole adventure, and gives it in the engine's own words.
func Translate(folder fs.FS) (*Translation, source.Problems) {
	g := &game{folder: folder, files: list(folder), rooms: map[int]*room{}, flags: map[string]string{}}
	g.Made, g.sprites = map[string]func() ([]byte, error){"(hero)": func() ([]byte, error) { return encode(hero) }}, map[string]*image.NRGBA{}
	g.load()
	var p parts
	numbers := slices.Sorted(maps.Keys(g.rooms))
	if at := slices.Index(numbers, g.StartRoom); at > 0 {
		numbers = slices.Insert(slices.Delete(numbers, at, at+1), 0, g.StartRoom)
	}
	carried := map[string]bool{}
	for _, number := range numbers {
		for _, o := range g.rooms[number].Objects {
			if name := thingName(o.Name); o.Takeable && !carried[name] {
				carried[name] = true
				fmt.Fprintf(&p.items, "  %s: {%s}\n", quote(name), o.naming())
			}
		}
	}
	for _, number := range numbers {
		g.writeRoom(&p, number, carried)
	}
	if g.problems != nil {
		return nil, g.problems
	}
	g.Text = g.assemble(&p)
	return &g.Translation, nil
}

func quote(text string) string { return strconv.QuoteToASCII(text) }

// prose quotes text so that a brace in it is not taken for an expression.
func prose(text string) string { return quote(strings.ReplaceAll(text, "{", "{'{'}")) }

func quoted(words []string) string {
	all := make([]string, len(words))
	for i, word := range words {
		all[i] = quote(word)
	}
	return "[" + strings.Join(all, ", ") + "]"
}

func thingName(name string) string {
	if name = strings.ToLower(strings.TrimSpace(name)); name == "none" {
		return "none." // the engine's word for no thing
	}
	return name
}

// flag gives a flag's var, which has the flag's own name if an expression could hold that.
func (g *game) flag(name string) string {
	if g.flags[name] == "" {
		reserved := []string{"won", "room", "inventory", "choices", "base", "choose", "byLevel", "byDifficulty", "bySetting"}
		if g.flags[name] = name; !expr.IsName(name) || slices.Contains(reserved, name) || strings.HasPrefix(name, "flag_") {
			g.flags[name] = "flag_" + strconv.Itoa(len(g.flags))
		}
	}
	return g.flags[name]
}

func (g *game) isSet(flag string) string { return quote(g.flag(flag) + " == true") }

func (g *game) set(flag string) string {
	if flag == "" {
		return ""
	}
	return fmt.Sprintf("setVar: {name: %s, value: true}, ", quote(g.flag(flag)))
}

func (g *game) cue(name string) string { return "playSound: " + quote(g.sound("sfx", name)) + ", " }

func say(line string) string { return "say: {wait: false, text: " + prose(line) + "}, " }

const frame = `format: 1
title: %s
size: [160, 240]
pixels: 2
vars:
  won: false
%stypes:
  hero:
    behaviours: [walker: {hero: true, speed: 40, cycle: 3, bands: 14}, frames: {states: {walk: {from: 1, to: 2, fps: 7}}}]
    look: {sprite: {file: (hero), columns: 3, y: -9, flip: self.facing < 0}}
  banner:
    look: [box: {w: 120, h: 44, color: "#0000aa", outline: "#ffff55", border: 1, showWhen: won}, text: {text: YOU WIN!, font: headline, size: 34, align: center, color: "#ffff55", showWhen: won}]
%slayers:
  hud: [{type: banner, x: 80, y: 70}]
  parser:
    near: []
    sound: %s
    refusal: %s
    verbs:
%srooms:
%sitems:
%sdialogues:
%srules:
  - {on: roomStart, when: {once: game}, do: [%s]}
  - {on: exit, do: [say: {wait: false, text: "You step into room {event.room}."}, %s]}
  - {on: {varReached: won}, do: [win, stopMusic, %swait: 1, wait: {seconds: 60, until: {keyPressed: start}}, endGame]}
%s`

func (g *game) assemble(p *parts) []byte {
	words := map[string][]string{"take": nil, "talk": nil, "drop": nil}
	for _, v := range g.Verbs {
		words[thingName(v.Name)] = append(words[thingName(v.Name)], v.Words...)
	}
	replies := map[string]string{"take": "You can't take that.", "talk": "It has nothing to say.", "drop": "You aren't carrying that."}
	var verbs, vars strings.Builder
	for _, name := range slices.Sorted(maps.Keys(words)) {
		fmt.Fprintf(&verbs, "      %s: {words: %s, reply: %s}\n", quote(name), quoted(words[name]), prose(replies[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(g.Flags)) {
		g.flag(name)
	}
	for _, name := range slices.Sorted(maps.Keys(g.flags)) {
		fmt.Fprintf(&vars, "  %s: %t\n", quote(g.flags[name]), g.Flags[name])
	}
	intro := ""
	if g.Intro != "" {
		intro = say(g.Intro)
	}
	return fmt.Appendf(nil, frame, quote(cmp.Or(g.Name, "Adventure")), &vars, &p.types, quote(g.sound("sfx", "blip")), quote(g.sound("sfx", "error")),
		&verbs, &p.rooms, &p.items, &p.dialogues, intro, g.cue("door"), g.cue("win"), &p.rules)
}

func (g *game) writeRoom(p *parts, number int, carried map[string]bool) {
	r, out := g.rooms[number], &p.rooms
	fmt.Fprintf(out, "  - name: %q\n    paint:\n      size: [%d, %d]\n      color: white\n      strokes:\n", strconv.Itoa(number), width, height)
	sheet := strokes.NewSheet(image.Pt(width, height), ink(15))
	for i, tagged := range r.Strokes {
		if k, file := g.stroke(r, i, tagged); k.Valid() {
			sheet.Paint(k)
			fmt.Fprintf(out, "        - {%s: %s, size: %d, color: \"#%02x%02x%02x\", meaning: %v%s}\n", toolNames[k.Tool],
				strings.ReplaceAll(fmt.Sprint(k.Points), " ", ", "), k.Width, k.Ink.R, k.Ink.G, k.Ink.B, k.Means, file)
		}
	}
	spawn := *cmp.Or(r.Spawn, &[2]int{80, 140})
	if sheet.MeaningAt(image.Pt(spawn[0], spawn[1])) == strokes.Wall {
		g.problem(r.at("/spawn"), "move the spawn onto the floor, or paint floor under it", "room %d has no walkable spawn: %d, %d is in a wall or off the room", number, spawn[0], spawn[1])
	}
	out.WriteString("    exits:\n")
	for i, side := range []string{"north", "east", "south", "west"} {
		if to := r.Exits[i]; to != nil && g.rooms[*to] == nil {
			g.problem(r.at("/exits"), fmt.Sprintf("add rooms/room%d.json, or make the exit null", *to), "the %s exit of room %d leads to room %d, which does not exist", side, number, *to)
		} else if to != nil {
			fmt.Fprintf(out, "      %s: \"%d\"\n", side, *to)
		}
	}
	music := "stopMusic"
	if r.Music > 0 && r.Music < len(moods) {
		music = "playMusic: " + quote(g.sound("music", moods[r.Music], strconv.Itoa(r.Music)))
	}
	var entities, rules strings.Builder
	for i := range r.Objects {
		g.writeObject(p, r, i, carried, &entities, &rules)
	}
	fmt.Fprintf(out, "    entities:\n      - {type: hero, x: %d, y: %d}\n%s    rules:\n      - {on: roomStart, do: [%s]}\n%s", spawn[0], spawn[1], &entities, music, &rules)
}

var toolNames = [...]string{strokes.Rect: "rect", strokes.Ellipse: "ellipse", strokes.Line: "line", strokes.Fill: "fill", strokes.Stamp: "stamp"}

// stroke gives a stroke, and for a stamp the key that names its file.
func (g *game) stroke(r *room, i int, tagged map[string]stroke) (k *strokes.Stroke, file string) {
	tags := slices.Sorted(maps.Keys(tagged))
	tag := strings.Join(tags, " and ")
	s, known := tagged[tag], []string{"Rect", "Ellipse", "Fill", "Line", "Brush", "Image"}
	meaning := slices.Index(strokes.MeaningNames, strings.ToLower(cmp.Or(s.Meaning, "none")))
	k = &strokes.Stroke{Width: 1, Ink: ink(s.Color), Means: strokes.Meaning(max(0, meaning))}
	switch tag {
	case "Rect":
		k.Points = []int{s.X, s.Y, s.W, s.H}
	case "Ellipse":
		k.Tool, k.Points = strokes.Ellipse, []int{s.X, s.Y, s.W, s.H}
	case "Fill":
		k.Tool, k.Points = strokes.Fill, []int{s.X, s.Y}
	case "Line", "Brush":
		k.Tool, k.Width = strokes.Line, min(max(1, s.Size), 128)
		for _, point := range s.Pts {
			k.Points = append(k.Points, point[:]...)
		}
	case "Image":
		name, _ := g.sprite(s.Name)
		k.Tool, k.Points, k.Picture, file = strokes.Stamp, []int{s.X, s.Y}, g.sprites[name], ", file: "+quote(name)
	default:
		g.problem(r.at("/strokes/#", i), source.Suggest(tag, known, ""), "there is no stroke called %s", source.Quote(tag))
	}
	if meaning < 0 {
		g.problem(r.at("/strokes/#", i), "use None, Floor, Wall, Water or Trigger", "there is no meaning called %s", source.Quote(s.Meaning))
	}
	if s.Color < 0 || s.Color > 15 || slices.ContainsFunc(k.Points, farOff) {
		k.Points = nil
		g.problem(r.at("/strokes/#", i), "use colours from 0 to 15, in a room of 160 by 168", "the stroke's colour or position is out of range")
	}
	return k, file
}

func farOff(n int) bool { return n < -10000 || n > 10000 }

func (o *object) naming() string {
	return fmt.Sprintf("label: %s, synonyms: %s, description: %s", prose(o.Name), quoted(strings.Fields(o.Synonyms)), prose(o.Look))
}

func (g *game) writeObject(p *parts, r *room, i int, carried map[string]bool, entities, rules *strings.Builder) {
	o := &r.Objects[i]
	if thingName(o.Name) == "" || farOff(o.X) || farOff(o.Y) {
		g.problem(r.at("/objects/#", i), `give it a "name", and an "x" and "y" in the room`, "the object has no name, or no place")
	}
	g.objects++
	id, name, there := "object"+strconv.Itoa(g.objects), quote(thingName(o.Name)), "true"
	if o.Takeable {
		there = "{not: {has: " + name + "}}"
	}
	file, size := g.sprite(o.Sprite)
	fmt.Fprintf(&p.types, "  %s:\n    behaviours: {hotspot: {name: %s, %s, when: %s}}\n    look: {sprite: {file: %s, y: %v, showWhen: %s}}\n",
		id, name, o.naming(), there, quote(file), float64(2-size.Y)/2, there)
	fmt.Fprintf(entities, "      - {type: %s, x: %d, y: %d, z: %d}\n", id, o.X, o.Y, o.Y/(height/bands)*(height/bands))
	here := func(verb, do string) {
		fmt.Fprintf(rules, "      - {on: {verb: {verb: %s, type: %s}}, do: [%s]}\n", verb, id, do)
	}
	held := func(verb, do string) {
		if o.Takeable {
			fmt.Fprintf(&p.rules, "  - {on: {verb: {verb: %s, noun: %s}}, when: {has: %[2]s}, do: [%s]}\n", verb, name, do)
		}
	}
	use := g.use(o, carried)
	here("use", use)
	held("use", use)
	held("take", say("You already have the "+o.Name+"."))
	if held("drop", "take: "+name+", "+say("You drop the "+o.Name+".")); o.Takeable {
		here("take", "give: "+name+", "+say("You take the "+o.Name+".")+g.cue("pickup"))
	}
	if len(o.Dialogue) > 0 {
		g.writeDialogue(&p.dialogues, id, r, i)
		here("talk", "talk: "+id)
		held("talk", "talk: "+id)
	}
}

func (g *game) use(o *object, carried map[string]bool) string {
	usual := "Nothing happens."
	if o.Wins || o.Sets != "" || o.Needs != "" {
		usual = "You use the " + o.Name + "."
	}
	do := say(cmp.Or(o.UseText, usual)) + g.set(o.Sets) + g.cue("confirm")
	if o.Wins {
		do += "setVar: {name: won, value: true}"
	}
	guard := func(when, refusal string) {
		do = fmt.Sprintf("if: {when: %s, then: [%s], else: [%s]}", when, do, say(refusal)+g.cue("error"))
	}
	if o.Requires != "" {
		guard(g.isSet(o.Requires), "Nothing happens. Something else must come first.")
	}
	if needs, locked := thingName(o.Needs), "It's locked. You need something else for that."; carried[needs] {
		guard("{has: "+quote(needs)+"}", locked)
	} else if needs != "" {
		guard("false", locked)
	}
	return do
}

func (g *game) writeDialogue(out *strings.Builder, id string, r *room, object int) {
	o := &r.Objects[object]
	fmt.Fprintf(out, "  %s:\n", id)
	for n, node := range o.Dialogue {
		fmt.Fprintf(out, "    - name: n%d\n      says: %s\n      choices:\n", n, prose(node.Says))
		for i, choice := range node.Choices {
			fmt.Fprintf(out, "        - {text: %s, do: [%s]", prose(choice.Text), g.set(choice.Sets))
			if choice.Requires != "" {
				out.WriteString(", when: " + g.isSet(choice.Requires))
			}
			if to := *cmp.Or(choice.Goto, new(-1)); to >= len(o.Dialogue) {
				g.problem(r.at("/objects/#/dialogue/#/choices/#", object, n, i), "nodes count from 0, and -1 ends the conversation", "a choice of %s goes to node %d, which does not exist", source.Quote(o.Name), to)
			} else if to >= 0 {
				fmt.Fprintf(out, ", goto: n%d", to)
			}
			out.WriteString("}\n")
		}
	}
}
