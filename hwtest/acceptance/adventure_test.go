package acceptance

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"upright/appliance/bus"
)

func TestAPaintedAdventureInstallsAndIsWonOverTheBus(t *testing.T) {
	t.Parallel()
	c, dir := newCabinet(t), filepath.Join(t.TempDir(), "lighthouse")
	must(t, os.CopyFS(dir, os.DirFS("../../games/described/painted/testdata/lighthouse")))
	must(t, os.Remove(filepath.Join(dir, "game.json")))
	c.output("games", "pack", dir, "-o", dir+".upright")
	c.output("games", "install", dir+".upright")
	run := c.headless("play", dir)
	for _, line := range []string{
		`"parse","text":"take oil"`, `"walk_to","x":156,"y":85`, `"parse","text":"use engine"`, `"parse","text":"talk keeper"`, `"choose","n":1`, `"parse","text":"use lamp"`,
	} {
		run.Line(`{"cmd":` + line + `}`)
	}
	if state := run.Query(); state.Text("room") != "1" || string(state.Vars["won"]) != "true" || !slices.Contains(run.Texts(bus.PrintTopic), "The beam cuts the fog.") || len(run.Texts(bus.WonTopic)) != 1 {
		t.Fatalf("%+v after %q", state, run.Texts(bus.PrintTopic))
	}
	must(t, run.Finish())

	must(t, os.WriteFile(filepath.Join(dir, "rooms/room1.json"), []byte(`{"exits": [9, null, null, null]}`), 0o644))
	if out, err := c.command("games", "install", dir).CombinedOutput(); err == nil || !strings.Contains(string(out), "room1.json:1: the north exit of room 1 leads to room 9") {
		t.Errorf("%v: %s", err, out)
	}
}

func TestTheExamplesOfActionGamesAndAdventuresPlay(t *testing.T) {
	t.Parallel()
	c := newCabinet(t)
	for _, page := range []string{"action-games.md", "adventures.md"} {
		text, err := os.ReadFile("../../docs/" + page)
		must(t, err)
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, "game.yaml"), regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(text)[1], 0o644))
		c.output("games", "check", dir)
	}
}
