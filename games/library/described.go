package library

import (
	"errors"
	"path"
	"strings"

	"upright/games/manifest"
)

// A described game is a folder with a description in it, and a pack is a zip of one.
const (
	descriptionName = "game.yaml"
	packExtension   = ".upright"
)

func isDescription(name string) bool { return strings.EqualFold(path.Base(name), descriptionName) }

// describeDescribed gives the manifest of the game whose description is
// s.script, with absolute paths and its Disc not yet prepared. plan.addCode
// brings the folder along; the video, edition and trial are as for any game.
func (f *finder) describeDescribed(source) (*manifest.Game, error) {
	return nil, errors.New("game.yaml: this version cannot play described games")
}
