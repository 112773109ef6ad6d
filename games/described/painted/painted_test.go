package painted_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"upright/games/described/playtest"
	"upright/input"
	"upright/runtime/draw"
)

// lighthouse gives the test game, with each pair of texts replaced.
func lighthouse(t testing.TB, changes ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, name := range []string{"game.json", "rooms/room0.json", "rooms/room1.json"} {
		data, err := os.ReadFile("testdata/lighthouse/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(changes...).Replace(string(data)))}
	}
	crate := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	crate.SetNRGBA(0, 0, color.NRGBA{R: 160, G: 90, B: 20, A: 200})
	var file bytes.Buffer
	if err := png.Encode(&file, crate); err != nil {
		t.Fatal(err)
	}
	files["sprites/Crate.PNG"] = &fstest.MapFile{Data: file.Bytes()}
	return files
}

func walk(g *playtest.Game, x, y float64) {
	g.Send(input.Event{Kind: input.Walk, X: x, Y: y})
	g.Run(1)
	g.Until("arrival", func() bool { return !g.Occupied() })
}

func TestAPaintedGamePlaysToItsWin(t *testing.T) {
	for _, files := range []fstest.MapFS{lighthouse(t), lighthouse(t, "{\n  \"", "\ufeff{\r\n\t\"", "\n", "\r\n")} {
		g := playtest.PlayFiles(t, files)
		g.Said("Fog. The lamp is out, and a ship is due. Type 'help'.")
		order := func(line string, answers ...string) {
			t.Helper()
			g.Type(line + "\n")
			g.Cabinet.Printed = g.Cabinet.Printed[1:]
			g.Said(answers...)
		}
		order("x the tin", "Half {full}.")
		walk(g, 152, 130)
		g.Expect("room == '0'", "foggy", "groundAt(30, 40) == 'water'", "groundAt(120, 45) == 'trigger'", "groundAt(120, 130) == 'wall'", "groundAt(121, 130) == 'floor'")
		walk(g, 156, 85)
		g.Said("You step into room 1.")
		order("crank engine", "It's locked. You need something else for that.")
		order("light lamp", "Nothing happens. Something else must come first.")
		order("take lamp", "You can't take that.")
		order("talk to keeper", "No power, no light.", "1. Goodbye.")
		order("1")
		walk(g, 0, 85)
		g.Said("You step into room 0.")
		order("grab oil can", "You take the oil can.")
		order("drop oil", "You drop the oil can.")
		order("nab fuel", "You take the oil can.")
		order("take oil", "You already have the oil can.")
		walk(g, 159, 85)
		if g.Said("You step into room 1."); g.Var("hero.x") != "18" || g.Var("inventory") != "oil can" {
			t.Error(g.Var("hero.x"), g.Var("inventory"))
		}
		order("use oil on engine", "It coughs, and runs.")
		order("greet old-keeper", "No power, no light.", "1. It runs now.", "2. Goodbye.")
		order("1", "Then up you go.")
		order("light lamp", "The beam cuts the fog.")
		if len(g.Heard("won")) != 1 || !g.Picture().Shows("YOU WIN!") {
			t.Error("there was no win")
		}
	}
}

func TestACycleIsThreeTicks(t *testing.T) {
	g := playtest.PlayFiles(t, lighthouse(t))
	var places []string
	for g.Press("right"); len(places) < 6; places = append(places, g.Var("hero.x")) {
		g.Run(1)
	}
	if !slices.Equal(places, []string{"30", "30", "32", "32", "32", "34"}) {
		t.Error(places)
	}
}

func TestSpritesSnapToThePaletteAndSoundsCanBeReplaced(t *testing.T) {
	files := lighthouse(t)
	if tune := playtest.PlayFiles(t, files).Mixer.Tune(); tune != "(sound) eerie" {
		t.Error(tune)
	}
	files["music/2.wav"] = playtest.Sound(30)
	delete(files, "game.json")
	g := playtest.PlayFiles(t, files)
	if want := []string{"music/2.wav", "rooms/room0.json", "rooms/room1.json", "sprites/Crate.PNG"}; g.Mixer.Tune() != want[0] || !slices.Equal(g.Files(), want) {
		t.Error(g.Mixer.Tune(), g.Files())
	}
	g.Picture().Quads[1].Image.Read(func(p draw.Pixels) {
		if !p.Crisp || !bytes.Equal(p.Pix, []byte{0xaa, 0x55, 0, 255, 0, 0, 0, 0}) {
			t.Error(p.Pix)
		}
	})
}

func TestBadRoomsAreRefusedByName(t *testing.T) {
	for want, change := range map[string][]string{
		"rooms/room0.json:16: room 0 has no walkable spawn":                        {"[30, 140]", "[80, 115]"},
		"rooms/room1.json:3: room 1 has no walkable spawn":                         {"[80, 140]", "[80, 168]"},
		"rooms/room1.json:4: the south exit of room 1 leads to room 7, which does": {"null, null, null, 0", "null, null, 7, 0"},
		"game.json:3: the game starts in room 4":                                   {`"start_room": 0`, `"start_room": 4`},
		`rooms/room0.json:10: there is no stroke called "Elipse"; did you mean`:    {"Ellipse", "Elipse"},
		`rooms/room1.json:9: a choice of "old-keeper" goes to node 2`:              {`"goto": 1`, `"goto": 2`},
		"rooms/room0.json:21: the field music cannot be this string":               {`"music": 2`, `"music": "eerie"`},
		"rooms/room0.json:1: the file cannot be read (line 21":                     {`"music": 2`, `"music" 2`},
	} {
		if _, err := playtest.Compile(lighthouse(t, change...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// Whatever a room holds, it plays or is refused in its own terms.
func FuzzRoom(f *testing.F) {
	f.Add(string(lighthouse(f)["rooms/room1.json"].Data))
	f.Add(`{"objects": [{"name": "none", "takeable": true, "sets_flag": "a b", "needs": "x", "use_text": "{\u0085"}, {"name": "choose", "takeable": true, "requires_flag": "once"}, {"name": "<<", "takeable": true}]}`)
	f.Fuzz(func(t *testing.T, room string) {
		files := lighthouse(t)
		files["rooms/room1.json"].Data = []byte(room)
		if _, err := playtest.Compile(files); err != nil && !strings.HasPrefix(err.Error(), "rooms/room1.json") {
			t.Fatal(err)
		}
	})
}
