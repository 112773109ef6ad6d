package described

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upright/games/described/playtest"
	"upright/games/described/source"
)

func TestMain(m *testing.M) {
	playtest.Registry = Registry()
	playtest.Main(m)
}

// sound is a description with nothing wrong. Each mistake is made by one change to it.
const sound = `format: 1
title: Sound
disc: disc.mkv
settings: {difficulty: [Easy, Hard]}
vars: {score: 0, lives: 3}
clips: {intro: {from: 0, to: 99}}
shell: {title: {clip: intro}}
types:
  wren:
    vars: {worth: 50}
    look: {sprite: {file: sheet.png, tint: gold}}
    behaviours: [hitbox, target]
rooms:
  - name: garden
    tracks:
      flight:
        shapes: |
          at,x,y,r
          10,5,5,9
          20,9,9,9
    entities:
      - {type: wren, id: first, x: 200, track: flight}
rules:
  - on: {pressed: {switch: button1}}
    each: wren
    when: score < 10
    do:
      - addVar: {name: score, amount: self.worth * 2}
      - playSound: a.wav
      - goTo: garden
`

func problemsOf(t testing.TB, description string, more ...string) source.Problems {
	t.Helper()
	w, err := playtest.Compile(playtest.Files(description, more...))
	if err == nil {
		w.Leave()
		return nil
	}
	problems, ok := errors.AsType[source.Problems](err)
	if !ok {
		t.Fatalf("%v has no place", err)
	}
	return problems
}

func TestEachMistakeGetsItsFileLineAndRemedy(t *testing.T) {
	if problems := problemsOf(t, sound); problems != nil {
		t.Fatal(problems)
	}
	for _, mistake := range [][3]string{
		{"addVar:", "adVar:", `28: there is no action called "adVar"; did you mean "addVar"?`},
		{"{pressed:", "{presed:", `24: there is no event called "presed"; did you mean "pressed"?`},
		{"hitbox,", "hitBox,", `12: there is no behaviour called "hitBox"; did you mean "hitbox"?`},
		{"behaviours:", "behaviors:", `12: wren takes no "behaviors"; did you mean "behaviours"?`},
		{"amount:", "amuont:", `28: addVar takes no "amuont"; did you mean "amount"?`},
		{"playSound: a.wav", "chance: 5", `29: there is no action called "chance"; chance is a condition, so it belongs elsewhere`},
		{"x: 200", "x: [200]", "22: x needs a number or an expression, not a list; give a number or an expression"},
		{"from: 0", "from: start", `6: from needs a number, not "start"; give a number`},
		{"sheet.png", "Sheet.png", `11: there is no file called "Sheet.png"; did you mean "sheet.png"?`},
		{"a.wav", "../a.wav", `29: "../a.wav" is outside the game's folder; copy it into the folder, and name it from there`},
		{"a.wav", "sheet.png", `29: "sheet.png": not a WAV, Ogg Vorbis or MP3 sound; save it again as WAV or Ogg Vorbis`},
		{"disc.mkv", "holiday.mkv", `3: there is no file called "holiday.mkv"; use disc.mkv, or put it in the game's folder`},
		{"to: 99", "to: 10000", "6: frame 10000 is past the end of the disc; its last frame is 9999"},
		{"20,9,9,9", "12000,9,9,9", "20: frame 12000 is past the end of the disc; its last frame is 9999"},
		{"20,9,9,9", "5,9,9,9", "20: the key at 5 is not after the one before it; put the keys in order, and give each shape of one moment its own part"},
		{"10,5,5,9", "10,5,five,9", `19: y needs a number, not "five"; give a number`},
		{"from: 0, to: 99", "from: 99, to: 0", "6: the clip ends at frame 0, before it begins; swap from and to"},
		{"    each", "\teach", "25: this line is indented with a tab; indent with spaces"},
		{"    when", "     when", "26: mapping values are not allowed in this context; line this up with its neighbours, put a space after each colon, or put quotes around text that holds a colon"},
		{"track: flight}", "track: flight", "22: did not find expected ',' or '}'; close the bracket, and put quotes around text that holds a comma, colon, brace or question mark"},
		{"lives: 3", "score: 3", `5: "score" is already given at game.yaml:5; remove or rename one of them`},
		{"score < 10", "scroe < 10", `26: there is no var called "scroe"; did you mean "score"?`},
		{"self.worth", "worth", `28: there is no var called "worth"; it belongs to an entity, so write self.worth`},
		{"self.worth", "self.wroth", `28: wren has no var called "wroth"; did you mean "worth"?`},
		{"    each: wren\n", "\n", "28: there is no self in a rule on pressed; give the rule each: and a type, or name an entity by its id"},
		{"score < 10", "score = 10", `26: in "score = 10", "=" is not an operator; write ==`},
		{"score < 10", "(score < 10", `26: in "(score < 10", the expression ends too soon; finish it, and close every bracket`},
		{"score < 10", "event.class", `26: the event pressed has no "class"; use one of switch, x, y, player`},
		{"score < 10", "max(1) > 0", "26: max cannot take 1 arguments; write max(number, number…)"},
		{"name: score,", "name: frame,", `28: "frame" can be read but not changed; declare a var of your own under vars`},
		{"goTo: garden", "goTo: graden", `30: there is no room called "graden"; did you mean "garden"?`},
		{"type: wren", "type: wern", `22: there is no type called "wern"; did you mean "wren"?`},
		{"clip: intro}", "clip: outro}", `7: there is no clip called "outro"; did you mean "intro"?`},
		{"button1", "buton1", `24: switch cannot be "buton1"; did you mean "button1"?`},
		{"tint: gold", "tint: golf", `11: "golf" is not a colour; did you mean "gold"?`},
		{"x: 200", "x: {byDifficulty: {Easy: 1}}", "22: this has no value for some levels or settings; add base: and the usual value"},
		{"  - on: {pressed: {switch: button1}}\n    each", "  - each", "24: a rule has no on; add on: the event that triggers the rule, with any filters"},
		{"shell: {title: {clip: intro}}", "levels: [{}]", "7: this needs the shell; add shell: {} at the top level"},
		{"format: 1", "format: 2", "1: the game has format 2, and this version of Upright reads format 1; update Upright"},
		{"title: Sound", "title: Caf\xe9", "2: this line is not UTF-8 text; save the file with the UTF-8 encoding"},
		{"playSound: a.wav", "lua: x = = 1", "29: unexpected symbol near '='; correct the Lua there"},
		{"rules:\n", "rules:\n  - {on: spawn, each: wren, do: {spawn: wren}}\n",
			"24: this rule triggers itself for ever, through spawn; give it a when that stops it, or a wait before the action that raises the event"},
		{"rules:\n", "rules:\n  - {on: {varReached: score}, do: {goTo: garden}}\n  - {on: roomStart, do: {addVar: score}}\n",
			"24: this rule triggers itself for ever, through varReached; give it a when that stops it, or a wait before the action that raises the event"},
	} {
		problems := problemsOf(t, strings.Replace(sound, mistake[0], mistake[1], 1))
		if want := "game.yaml:" + mistake[2]; len(problems) != 1 || problems[0].Error() != want {
			t.Errorf("for %q got\n%v\nand want\n%s", mistake[1], problems, want)
		}
	}
}

func TestEveryProblemIsReportedAtOnceWhicheverFileItIsIn(t *testing.T) {
	description := strings.NewReplacer("addVar", "adVar", "goTo: garden", "goTo: nowhere", "title: Sound", "title: Sound\ninclude: more\\more.yaml").Replace(sound)
	problems := problemsOf(t, description, "more/more.yaml", "\ufeffrooms:\r\n  - {name: b, tracks: {t: {shapes: t.csv}}}\r\nvars: {lives: 1}\r\n", "t.csv", "\ufeffAt, X, Y, R\r\n\r\n1,2,3,4\r\n,,,\r\n2,2,3\r\n")
	var places []string
	for _, p := range problems {
		places = append(places, p.String())
	}
	if got := strings.Join(places, " "); got != "game.yaml:6 game.yaml:29 game.yaml:31 t.csv:5" {
		t.Fatal(problems)
	}
}

func TestATableFromASpreadsheetIsReadOrItsFaultIsNamed(t *testing.T) {
	for table, want := range map[string]string{
		"at,,x,y,r,\n# NOTE, a comment\n#5,,1,1,1\n7,,2,3,4,\n": "<nil>",
		"at,x,y,r,\n7,2,3,4,5\n":                                `t.csv:2: "5" has no heading above it`,
		"at,x,y,r\n1,2,3,4\n#N/A,2,3,4\n":                       "t.csv:3: this row starts with #N/A, a spreadsheet's error",
		"at,x,y,r\n#¡DIV/0!,2,3,4\n":                            "t.csv:2: this row starts with #¡DIV/0!",
		"at,x,y,r,part\n1,2,3,4,t\xeate\n":                      "t.csv:2: this line is not UTF-8 text",
		"at;x;y;r\n1,5;2;3;4\n":                                 "t.csv:1: this table has semicolons",
		"at\tx\ty\tr\n1\t2\t3\t4\n":                             "t.csv:1: this table has semicolons, tabs",
		"at,x,y,r\r1,2,3,4\r":                                   "t.csv:1: this table has semicolons, tabs or old Macintosh line ends",
	} {
		_, err := playtest.Compile(playtest.Files("rooms: [{name: a, tracks: {t: {shapes: t.csv}}}]", "t.csv", table))
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q gave %v", table, err)
		}
	}
}

func TestARuleThatCannotBeSeenToLoopIsStoppedAsItPlays(t *testing.T) {
	for rule, want := range map[string]string{
		"{on: spawn, when: n == 0, do: {spawn: a}}":                  "game.yaml:5: this rule keeps triggering itself through spawn",
		"{on: spawn, when: n == 0, do: [{spawn: a}, {spawn: a}]}":    "game.yaml:5: the room is past the limit of 200000 entities",
		"{on: roomStart, when: n == 0, do: {goTo: r}}":               "game.yaml:5: this rule keeps",
		"{on: [roomStart, varReached], when: true, do: {addVar: n}}": "game.yaml:5: this rule keeps triggering itself through varReached",
	} {
		w, err := playtest.Compile(playtest.Files("vars: {n: 0}\ntypes: {a: {}}\nrooms: [{name: r, entities: [a]}]\nrules:\n  - " + rule))
		if err == nil {
			err = runBare(w, 2)
		}
		if !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v", rule, err)
		}
	}
}

func TestBombsAreRefusedByName(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	ladder := "a0: &a0 [x]\n"
	for i := 1; i < 70; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
		ladder += fmt.Sprintf("a%d: &a%[1]d [*a%d]\n", i, i-1)
	}
	for description, want := range map[string]string{
		bomb:                                   "aliases repeat more than the limit of 250000 values",
		ladder:                                 "nest past the limit of 64 levels",
		"a: &a [*a]":                           "is inside the value that it repeats",
		"a: " + strings.Repeat("[", 1_000_000): "nest past the limit of 64 levels",
		"a: " + strings.Repeat("[", 65) + strings.Repeat("]", 65):              "nest past the limit of 64 levels",
		"rules: [{on: frame, when: '" + strings.Repeat("(", 1_000_000) + "'}]": "past the limit of 500 words and signs",
		"#format" + strings.Repeat(" ", source.MaxBytes):                       "past the limit of 64 MiB",
	} {
		if problems := problemsOf(t, description); len(problems) != 1 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("want %s, got %.300v", want, problems)
		}
	}
}

func TestNoLinkLeadsOutOfTheFolder(t *testing.T) {
	dir := t.TempDir()
	game := filepath.Join(dir, "game")
	if err := errors.Join(
		os.Mkdir(game, 0o755), os.WriteFile(filepath.Join(dir, "private.yaml"), []byte("vars: {a: 1}"), 0o644),
		os.Symlink("../private.yaml", filepath.Join(game, "more.yaml")),
		os.WriteFile(filepath.Join(game, "game.yaml"), []byte("format: 1\ntitle: T\ninclude: more.yaml"), 0o644),
	); err != nil {
		t.Fatal(err)
	}
	if _, err := Compile(game, nil); !strings.Contains(fmt.Sprint(err), `game.yaml:3: "more.yaml" cannot be read`) {
		t.Fatal(err)
	}
}

func TestAnEmptyChoiceOfTypeIsRefused(t *testing.T) {
	if problems := problemsOf(t, "rooms: [{name: a, entities: [{type: {choose: []}, vars: {n: 1}}]}]"); len(problems) != 1 {
		t.Fatal(problems)
	}
}
