//go:build !cgo

package nav

import (
	"errors"

	"upright/games/described/space/geom"
)

// Build fails, since this build has no C. It can still check a game.
func Build([]geom.Triangle, Walker) (Mesh, error) {
	return floorless{}, errors.New("this build of Upright cannot find a way round solids")
}
