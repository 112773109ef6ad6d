package library

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"upright/appliance/storage"
)

// source is a game where a user has it.
type source struct {
	// script is the entry script, or a described game's description: a path on
	// disk, or within rom if that is set.
	script, rom string
	// framefile is a path on disk. Empty means the one beside the script within rom.
	framefile string
	// wrapper is the zip that all those were unpacked from, if any.
	wrapper string
	// problem is why it cannot be played.
	problem error
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

var videoExtensions = []string{".m2v", ".mpg", ".mpeg", ".mkv", ".mp4", ".m4v", ".mov", ".webm"}

func (s source) name() string { return stem(s.script) }

// home is the folder on disk that the game's other files are relative to.
func (s source) home() string {
	if s.rom != "" {
		return filepath.Dir(s.rom)
	}
	return filepath.Dir(s.script)
}

// haunts lists the folders in which front ends keep a game's framefile and video, likeliest first.
func (s source) haunts() (folders []string) {
	homes, names := []string{s.home()}, []string{s.name()}
	if s.wrapper != "" {
		homes = append(homes, filepath.Dir(s.wrapper))
	}
	if s.rom != "" && stem(s.rom) != s.name() {
		names = append(names, stem(s.rom))
	}
	for _, home := range homes {
		folders = append(folders, home)
		for _, name := range names {
			for _, way := range []string{".", "vldp", "../vldp", "../../vldp"} {
				folders = append(folders, filepath.Join(home, way, name))
			}
		}
	}
	return folders
}

func isFramework(folder string) bool {
	return strings.HasPrefix(strings.ToLower(filepath.Base(folder)), "framework")
}

// within reports whether a path is a folder or lies under it.
func within(folder, name string) bool {
	_, inside := storage.Within(folder, name)
	return inside
}
