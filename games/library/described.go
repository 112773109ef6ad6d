package library

import (
	"cmp"
	"context"
	"errors"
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
	return strings.EqualFold(path.Base(name), "rooms") && painted.HasRooms(os.DirFS(path.Dir(name)))
}

// describeDescribed gives the manifest of the game whose description is
// s.script, with its Disc not yet prepared. Only a worker reads the description.
func (f *finder) describeDescribed(ctx context.Context, s source) (*manifest.Game, error) {
	if err := f.admit(s.script); err != nil {
		return nil, err
	}
	found, err := f.work(ctx, Job{Task: Outline, In: s.home()}, nil, nil)
	if err != nil {
		return nil, err
	}
	told := found.Game
	if told == nil || !keepsTo(s.home(), told) {
		return nil, errors.New("its description names files outside its folder")
	}
	return &manifest.Game{
		Kind: manifest.KindDescribed, Described: manifest.Described{Folder: s.home()},
		ID: idFor(cmp.Or(told.ID, told.Title)), Title: printable(told.Title), Controls: told.Controls, Options: told.Options,
		Disc: told.Disc, Cover: cmp.Or(told.Cover, f.cover(s)), Bezel: f.bezel(s),
	}, nil
}

// keepsTo checks a worker's word: the files that it names are copied with the installer's privileges, and each language becomes part of a name.
func keepsTo(home string, game *manifest.Game) bool {
	for _, file := range game.Disc {
		for language, sound := range file.Sounds {
			if strings.ContainsAny(language, `/\.`) || !within(home, sound) {
				return false
			}
		}
		if !within(home, file.Video) || file.Index != "" {
			return false
		}
	}
	return game.Cover == "" || within(home, game.Cover)
}
