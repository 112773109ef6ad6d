// Package kit is what a game can be started with: empty games, ready-made
// types, and pictures, sounds, models and footage from the built-in games.
package kit

import (
	"embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"upright/games/editor/tree"
)

// Files gives, for each file of the kit, the built-in game's file that it is. It is copied into a game that names it.
var Files = map[string]string{
	"kit/fox.png": "fox-hollow/fox.png", "kit/things.png": "fox-hollow/things.png", "kit/tiles.png": "fox-hollow/tiles.png",
	"kit/wood.png": "fox-hollow/wood.png", "kit/people.png": "tide-clock/people.png", "kit/ships.png": "star-lance/ships.png",
	"kit/foes.png": "star-lance/foes.png", "kit/nebula.png": "star-lance/nebula.png", "kit/hills.png": "tin-tide/hills.png",

	"kit/jump.wav": "fox-hollow/jump.wav", "kit/coin.wav": "fox-hollow/key.wav", "kit/hurt.wav": "fox-hollow/hurt.wav",
	"kit/win.wav": "fox-hollow/home.wav", "kit/laser.wav": "star-lance/shot.wav", "kit/blast.wav": "star-lance/blast.wav",
	"kit/shot.wav": "neon-run/shot.wav", "kit/reload.wav": "neon-run/reload.wav", "kit/tune.ogg": "fox-hollow/tune.ogg",

	"kit/docker.glb": "tin-tide/docker.glb", "kit/trooper.glb": "tin-tide/trooper.glb", "kit/crate.glb": "tin-tide/crate.glb",
	"kit/barrel.glb": "tin-tide/barrel.glb", "kit/quay.glb": "tin-tide/quay.glb",

	"kit/highway.mkv": "neon-run/disc.mkv", "kit/lantern.mkv": "last-lantern/disc.mkv",
}

// Names lists Files.
func Names() []string { return slices.Sorted(maps.Keys(Files)) }

//go:embed parts.yaml starts
var texts embed.FS

// Part is something ready-made.
type Part struct {
	Name string `json:"name"`
	Help string `json:"help"`
	// Adds is merged into the description. Footage, if any, becomes its footage file.
	Adds    *tree.Node `json:"-"`
	Footage string     `json:"-"`
	// Needs names the parts that come with it.
	Needs []string `json:"needs,omitempty"`
}

// Parts lists them.
var Parts = sync.OnceValue(func() (parts []Part) {
	text, _ := texts.ReadFile("parts.yaml") // it is built in
	all, err := tree.Value(string(text))
	if err != nil {
		panic(err)
	}
	for i, key := range all.Keys {
		p := Part{Name: key.Text, Help: all.Items[i].Get("help").Text, Adds: all.Items[i].With("help", nil).With("footage", nil).With("needs", nil)}
		for _, needed := range all.Items[i].Get("needs").Each() {
			p.Needs = append(p.Needs, needed.Text)
		}
		if footage := all.Items[i].Get("footage"); footage != nil {
			p.Footage = footage.Text
		}
		parts = append(parts, p)
	}
	return parts
})

// Start is an empty game.
type Start struct{ Name, Help string }

// Starts lists them.
var Starts = []Start{
	{"empty", "An empty picture of 960 by 540, with a score, lives and the usual screens."},
	{"pixel art", "The same at 480 by 272, with sharp pixels. It suits the kit's sprites and tiles."},
	{"3D", "An empty scene under a blue sky."},
}

// Description gives the game.yaml that it starts with.
func (s Start) Description(title string) []byte {
	text, _ := texts.ReadFile("starts/" + strings.ReplaceAll(s.Name, " ", "-") + ".yaml") // it is built in
	return []byte(strings.Replace(string(text), "TITLE", strconv.Quote(title), 1))
}
