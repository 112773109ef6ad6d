package library

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"

	"upright/games/described/engine"
	"upright/games/described/painted"
	"upright/games/manifest"
)

// PackExtension ends the name of a pack, which is a zip of a described game's folder.
const PackExtension = ".upright"

func isDescription(name string) bool {
	return slices.Contains(engine.FileNames, strings.ToLower(path.Base(name)))
}

// isPainted reports whether a path is the rooms folder of a painted adventure, which need have no description.
func isPainted(name string) bool {
	return strings.EqualFold(path.Base(name), "rooms") && painted.Holds(os.DirFS(path.Dir(name)))
}

// describeDescribed gives the manifest of the game whose description is
// s.script, with its Disc not yet prepared. The whole description is checked
// when the game is tried or played, by a process with no privileges.
func (f *finder) describeDescribed(s source) (*manifest.Game, error) {
	if err := f.admit(s.script); err != nil {
		return nil, err
	}
	game, err := engine.Outline(s.home())
	if err != nil {
		return nil, err
	}
	game.ID, game.Title = idFor(cmp.Or(game.ID, game.Title)), printable(game.Title)
	game.Cover, game.Bezel = cmp.Or(game.Cover, f.cover(s)), f.bezel(s)
	return game, nil
}
