package framefile

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const clean = "Video/\n-5 intro.m2v\n00100 act one/a b.M2V\n"

func TestFilesAsPeopleSaveThemReadAlike(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean": clean, "UTF-16": wide, "BOM": "\ufeff" + clean,
		"CRLF and blank lines": "\r\n" + strings.ReplaceAll(clean, "\n", " \r\n\r\n"),
		"CR alone":             strings.ReplaceAll(clean, "\n", "\r"),
		"backslashes":          strings.ReplaceAll(clean, "/", `\`),
		"tabs and remarks":     "Video/\n# the intro\n-5\tintro.m2v\tlogo\n100 \"act one/a b.M2V\" the end",
	} {
		f, err := Parse("game.txt", []byte(text))
		same := func(a, b Entry) bool { return a.Start == b.Start && a.Name == b.Name }
		if err != nil || f.Folder != "Video/" || !slices.EqualFunc(f.Entries, []Entry{{0, -5, "intro.m2v"}, {0, 100, "act one/a b.M2V"}}, same) {
			t.Errorf("%s: %+v (%v)", name, f, err)
		}
	}
}

func TestMistakesNameTheFileAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "game.txt:1: names no video",
		".\n":                          "game.txt:2: names no video",
		"0 a.m2v\n":                    "game.txt:1: the first line",
		".\n\nten a.m2v":               `game.txt:3: "ten a.m2v" is not`,
		".\n0 a.m2v\n12":               `game.txt:3: "12" is not`,
		".\n5 a.m2v\n5 b.m2v":          "game.txt:3: frame 5 must come after frame 5 on line 2",
		".\n99999999999 a.m2v":         "game.txt:2: frame 99999999999 is out of range",
		strings.Repeat(" ", MaxSize+1): "limit",
	} {
		if _, err := Parse("game.txt", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(clean))
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed, err := Parse("f", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f:") {
				t.Fatalf("%v does not name the file", err)
			}
			return
		}
		for i, e := range parsed.Entries {
			if e.Name == "" || i > 0 && e.Start <= parsed.Entries[i-1].Start {
				t.Fatalf("accepted %+v", parsed)
			}
		}
	})
}
