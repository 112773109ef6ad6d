package acceptance

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"time"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/games/manifest"
	"upright/service/books"
)

// repeated fills in a line for each number below count.
func repeated(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// stock installs so many small Singe titles, all but the first as copies.
func (c *cabinet) stock(count int) {
	c.install("title-0", "discPlay()")
	games := storage.Data(c.data).Games()
	for i := 1; i < count; i++ {
		dir := filepath.Join(games, fmt.Sprint("title-", i))
		must(c.t, os.CopyFS(dir, os.DirFS(filepath.Join(games, "title-0"))))
		game, err := manifest.Read(filepath.Join(dir, manifest.Name))
		must(c.t, err)
		game.ID, game.Title = filepath.Base(dir), fmt.Sprint("Title number ", i)
		must(c.t, game.Write(filepath.Join(dir, manifest.Name)))
	}
}

// tradeFor books so many days of play over 50 games, with a weekly collection, and gives each day a saved file.
func (c *cabinet) tradeFor(days int) {
	data, now := storage.Data(c.data), time.Now().AddDate(0, 0, -days-1)
	till, err := books.Open(data.Books(), func() (time.Time, bool) { return now, true })
	must(c.t, err)
	must(c.t, till.SetTariff(books.Tariff{PerCredit: 25, Currency: "USD"}))
	for day := range days {
		game := fmt.Sprint("title-", day%50)
		now = now.AddDate(0, 0, 1)
		_, err := till.Record(game, bus.Score{Board: "score", Name: "ACE", Value: int64(day)})
		must(c.t, errors.Join(err, till.Coin(1+day%2, 25), till.Charge(game, bus.Purchase{Player: 1}, 1), till.Settle(),
			storage.WriteFile(filepath.Join(data.Saves(), game, "v1", "game", fmt.Sprint(day)), []byte(repeated(500, "%d\n")))))
		if day%7 == 6 {
			_, err = till.Collect()
			must(c.t, err)
		}
	}
	must(c.t, till.Close())
}

func (c *cabinet) gameFolder(files map[string]string) string {
	dir := filepath.Join(c.t.TempDir(), "game")
	for file, text := range files {
		must(c.t, os.MkdirAll(filepath.Dir(filepath.Join(dir, file)), 0o755))
		must(c.t, os.WriteFile(filepath.Join(dir, file), []byte(text), 0o644))
	}
	return dir
}

func (c *cabinet) smallPicture() string {
	var file bytes.Buffer
	picture := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	for i := range picture.Pix {
		picture.Pix[i] = byte(i * 7)
	}
	must(c.t, png.Encode(&file, picture))
	return file.String()
}

// A workload writes a game that grows with count, and gives its folder.
type workload struct {
	things string
	usual  int
	write  func(c *cabinet, count int) string
}

var workloads = []workload{
	{"rooms", 100, (*cabinet).sprawlingGame},
	{"hotspots", 100, (*cabinet).wordyAdventure},
	{"columns", 1000, (*cabinet).longPlatformer},
	{"meshes", 100, (*cabinet).crowdedScene},
	{"sprites", 100, (*cabinet).busyTitle},
}

// sprawlingGame gives each room a type, a picture, a var and three rules of its own.
func (c *cabinet) sprawlingGame(rooms int) string {
	files, picture := map[string]string{"game.yaml": "format: 1\ntitle: Sprawl\nvars:\n" + repeated(rooms, "  v%d: 0\n") +
		"types:\n  hero: {look: box, behaviours: [keys, {mover: 240}]}\n" +
		repeated(rooms, "  t%[1]d: {look: {sprite: art/%[1]d.png}, behaviours: [{drift: {vx: 30, edges: wrap}}, {trigger: hero}]}\n") +
		"rooms:\n" + repeated(rooms, "  - name: r%[1]d\n    entities:\n      - {type: hero, x: 200, y: 100}\n"+strings.Repeat("      - {type: t%[1]d, x: 100, y: 100}\n", 10)) +
		"rules:\n" + repeated(rooms, "  - {on: collision, each: t%[1]d, do: {addVar: v%[1]d}}\n  - {on: spawn, each: t%[1]d, do: {addVar: v%[1]d}}\n"+
		"  - {on: frame, when: v%[1]d > 500, do: {addVar: {name: v%[1]d, amount: -500}}}\n")}, c.smallPicture()
	for i := range rooms {
		files[fmt.Sprintf("art/%d.png", i)] = picture
	}
	return c.gameFolder(files)
}

func (c *cabinet) wordyAdventure(hotspots int) string {
	return c.gameFolder(map[string]string{"game.yaml": "format: 1\ntitle: Wordy\nlayers: {parser: {}}\nitems:\n" + repeated(hotspots, "  thing%[1]d: {label: odd thing%[1]d}\n") +
		"types:\n  hero: {look: box, behaviours: {walker: {hero: true}}}\n" + repeated(hotspots, "  thing%d: {look: box, behaviours: {hotspot: {description: It is odd.}}}\n") +
		"rooms:\n  - name: yard\n    walk: {areas: [40, 240, 920, 240, 920, 370, 40, 370]}\n    entities:\n      - {type: hero, x: 100, y: 320}\n" +
		repeated(hotspots, "      - {type: thing%[1]d, x: 1%[1]d, y: 300}\n") +
		"rules:\n" + repeated(hotspots, "  - {on: {verb: {verb: take, noun: thing%[1]d}}, do: [give: thing%[1]d, destroy, say: Taken.]}\n")})
}

func (c *cabinet) longPlatformer(columns int) string {
	row := func(first, tenCells string) string {
		return "\n          " + first + strings.Repeat(tenCells, columns/10)
	}
	return c.gameFolder(map[string]string{"game.yaml": `format: 1
title: Long
size: [320, 180]
layers: {world2d: {follow: hero}}
types:
  hero: {look: {box: {w: 10, h: 14}}, behaviours: [platformer, trigger: slime]}
  slime: {look: {box: {w: 12, h: 8, color: lime}}, behaviours: groundWalker}
  land:
    look:
      tiles:
        legend: {"#": {type: solid, color: sienna}, "@": {spawn: hero}, s: {spawn: slime}}
        rows: |` + strings.Repeat(row("#.", "...##....."), 20) + row("#.", "..........") + row("#@", ".....s...#") + row("##", "##########") + `
rooms: [{name: field, entities: [land]}]
`})
}

func (c *cabinet) crowdedScene(meshes int) string {
	description := `format: 1
title: Crowd
layers: {scene3d: {sky: skyblue}}
types:
  eye: {behaviours: [camera, gun]}
  floor: {look: {mesh: {shape: plane, w: 200, color: olivedrab}}, behaviours: solid3d}
  crate: {look: {mesh: {shape: box, color: red}}, behaviours: [body3d, target]}
rooms:
  - name: range
    entities:
      - floor
      - {type: eye, y: 4, z: 9}
`
	for i := range meshes {
		description += fmt.Sprintf("      - {type: crate, x: %d, y: 2, z: %d}\n", 2*(i%30)-30, -2*(i/30))
	}
	return c.gameFolder(map[string]string{"game.yaml": description})
}

// busyTitle is a Singe title that loads so many sprites, and draws them all at each tick.
func (c *cabinet) busyTitle(sprites int) string {
	dir, picture := c.title("game", fmt.Sprintf(`sprites, ticks = {}, 0
		for i = 1, %d do sprites[i] = spriteLoad("singe/game/" .. i .. ".png") end
		discPlay()
		function onOverlayUpdate()
			ticks = ticks + 1
			if ticks %% 200 == 0 then discSkipToFrame(1) end
			overlayClear()
			for i, sprite in ipairs(sprites) do spriteDraw((i * 37 + ticks) %% 150, i * 11 %% 110, sprite) end
			return 1
		end`, sprites)), c.smallPicture()
	for i := range sprites {
		must(c.t, os.WriteFile(filepath.Join(dir, fmt.Sprint(i+1, ".png")), []byte(picture), 0o644))
	}
	return dir
}
