package config

import (
	"os"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"upright/appliance/settings"
	"upright/appliance/storage"
)

func load(t *testing.T, file string) (settings.Settings, error) {
	t.Helper()
	data := storage.Data(t.TempDir())
	if err := storage.WriteFile(data.SettingsFile(), []byte(file)); err != nil {
		t.Fatal(err)
	}
	return Load(data)
}

func TestNoFileGivesTheDefaults(t *testing.T) {
	if got, err := Load(storage.Data(t.TempDir())); err != nil || !reflect.DeepEqual(got, settings.Default()) {
		t.Fatalf("got %+v (%v)", got, err)
	}
}

func TestTheEnvironmentBeatsTheFileHoweverItWasSaved(t *testing.T) {
	t.Setenv("UPRIGHT_BEZEL_BAUD", "115200")
	t.Setenv("UPRIGHT_DISPLAY_MARGIN_TOP", "2.5")
	want := settings.Default()
	want.FreePlay, want.Bezel.Port, want.Bezel.Baud, want.Display.MarginTop = false, "/dev/ttyUSB0", 115200, 2.5
	const clean = "free_play: false\nbezel:\n  port: /dev/ttyUSB0\n  baud: 9600\n"
	for name, file := range map[string]string{
		"clean":           clean,
		"from Notepad":    "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		"in capitals":     strings.NewReplacer("free_play", "FREE_PLAY", "bezel", "Bezel", "false", "False").Replace(clean),
		"with no":         strings.Replace(clean, "false", "no", 1),
		"as UTF-16":       utf16File(clean),
		"from an old Mac": strings.ReplaceAll(clean, "\n", "\r"),
		"smart quotes":    strings.Replace(clean, "/dev/ttyUSB0", "“/dev/ttyUSB0”", 1),
		"with dots":       "free_play: off\nbezel.port: /dev/ttyUSB0",
		"empty section":   clean + "display:\n",
	} {
		if got, err := load(t, file); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v (%v)", name, got, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"free_paly: false":              "free_paly",
		"display: {rotation: 45}":       "display.rotation",
		"bezel: {baud: fast}":           "baud",
		"free_play:false":               "a space after the colon",
		`{\rtf1\ansi free_play: no}`:    "rich text",
		"free_play: no\nFREE_PLAY: yes": "line 2: free_play was already set on line 1",
		"display: {margin_top: '2,5'}":  "such as 2.5",
		"games: [{id: a, hiden: true}]": "hiden",
		"operator_pin: 1234":            "service menu",
		"format: 2":                     "format 2",
		"bezel:\n\tport: /dev/tty":      "line 2: this line is indented with a tab",
		"free_play:\u00a0no\nformat: 1": "line 1: this line has a no-break space",
		"free_play:no\nformat: 1":       "a space after each colon",
	} {
		if _, err := load(t, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}

func utf16File(text string) string {
	var file []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		file = append(file, byte(unit), byte(unit>>8))
	}
	return string(file)
}

func TestAPINKeepsItsLeadingZero(t *testing.T) {
	file, err := Parse([]byte("operator_pin: 0123\ncollector_pin:\n"), settings.Default())
	if err != nil || *file.OperatorPIN != "0123" || *file.CollectorPIN != "" {
		t.Fatalf("%+v (%v)", file, err)
	}
}

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := settings.Default()
		s.FreePlay, s.Money.Coin2.Pulses = rapid.Bool().Draw(t, "free"), rapid.IntRange(1, 100).Draw(t, "pulses")
		s.Display.MarginTop = rapid.Float64Range(0, 25).Draw(t, "margin")
		s.Attract.Message = rapid.StringN(0, 60, -1).Draw(t, "message")
		*s.Games.Edit("1942") = settings.Game{ID: "1942", Start: 2, Options: map[string]string{"startLives": "007"}}
		text, err := Encode(s)
		if err != nil {
			t.Fatal(err)
		}
		if file, err := Parse(text, settings.Default()); err != nil || !reflect.DeepEqual(file.Settings, s) {
			t.Fatalf("%s gave %+v (%v)", text, file.Settings, err)
		}
	})
}

func TestAChangeStoresNeitherTheEnvironmentNorNonsenseAndLosesNoBadFile(t *testing.T) {
	t.Setenv("UPRIGHT_BEZEL_BAUD", "9600")
	data := storage.Data(t.TempDir())
	if err := storage.WriteFile(data.SettingsFile(), []byte("free_paly: no")); err != nil {
		t.Fatal(err)
	}
	store, err := Open(data)
	if err == nil || store.Settings().FreePlay {
		t.Fatalf("a bad file gave free play (%v)", err)
	}
	volume := func(n int) error {
		return store.Change(func(s *settings.Settings) error { s.Sound.Volume = n; return nil })
	}
	if good, bad := volume(40), volume(400); good != nil || bad == nil || store.Settings().Sound.Volume != 40 || store.Settings().Bezel.Baud != 9600 {
		t.Fatalf("%v, %v: %+v", good, bad, store.Settings())
	}
	now, _ := os.ReadFile(data.SettingsFile())
	old, _ := os.ReadFile(data.SettingsFile() + ".unreadable")
	if string(now) != "format: 1\nfree_play: false\nsound:\n    volume: 40\n" || string(old) != "free_paly: no" {
		t.Fatalf("stored %q and kept %q", now, old)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("free_play: no\nmoney:\n  coin1: {trains: 1=coin1}\ngames: [{id: a, options: {b: c}}]")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Parse([]byte(text), settings.Default())
		if err != nil {
			return
		}
		again, err := Encode(file.Settings)
		if err == nil {
			_, err = Parse(again, settings.Default())
		}
		if err != nil {
			t.Fatalf("accepted, but cannot be stored: %v", err)
		}
	})
}
