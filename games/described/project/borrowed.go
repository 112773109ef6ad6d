package project

import (
	"path"
	"path/filepath"

	"upright/appliance/storage"
	"upright/games/builtin"
)

// borrowed lists the files of built-in games that a template starts with.
var borrowed = map[string][]string{
	"platformer3d": {"tin-tide/docker.glb", "tin-tide/trooper.glb", "tin-tide/hills.png", "tin-tide/bonus.wav"},
	"arena":        {"tin-tide/trooper.glb", "tin-tide/shot.wav"},
	"rally":        {"tin-tide/hills.png"},
	"bowling":      {"tin-tide/clank.wav"},
	"adventure3d": {
		"tide-clock/story.yaml", "tide-clock/good.wav", "tide-clock/door.wav", "tide-clock/bell.wav",
		"tin-tide/docker.glb", "tin-tide/gull.glb", "tin-tide/hills.png",
	},
}

func borrow(dir, template string) error {
	for _, name := range borrowed[template] {
		data, err := builtin.File(name)
		if err == nil {
			err = storage.WriteFile(filepath.Join(dir, path.Base(name)), data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
