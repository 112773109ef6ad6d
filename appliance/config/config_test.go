package config

import (
	"strings"
	"testing"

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
	if got, err := Load(storage.Data(t.TempDir())); err != nil || got != settings.Default() {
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
		"clean":         clean,
		"from Notepad":  "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		"in capitals":   strings.NewReplacer("free_play", "FREE_PLAY", "bezel", "Bezel", "false", "False").Replace(clean),
		"with no":       strings.Replace(clean, "false", "no", 1),
		"empty section": clean + "display:\n",
	} {
		if got, err := load(t, file); err != nil || got != want {
			t.Errorf("%s: got %+v (%v)", name, got, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"free_paly: false":         "free_paly",
		"display: {rotation: 45}":  "display.rotation",
		"bezel: {baud: fast}":      "baud",
		"format: 2":                "format 2",
		"bezel:\n\tport: /dev/tty": "line 2",
	} {
		if _, err := load(t, file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
	}
}
