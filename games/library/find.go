package library

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"upright/games/singe/files"
)

// source is a game where a user has it.
type source struct {
	// script is the entry script: a path on disk, or within rom if that is set.
	script, rom string
	// framefile is a path on disk. Empty means the one beside the script within rom.
	framefile string
	// problem is why it cannot be played.
	problem error
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

func (s source) name() string { return stem(s.script) }

// home is the folder on disk that the game's other files are relative to.
func (s source) home() string {
	if s.rom != "" {
		return filepath.Dir(s.rom)
	}
	return filepath.Dir(s.script)
}

// litter is what desktops leave on sticks and in zips.
func litter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "$RECYCLE.BIN", "System Volume Information"}, name)
}

// finder looks for games on disk.
type finder struct {
	root *files.Folder
	// framefile, if the user named one, is used for every game.
	framefile string
	// avoid is a folder never to look in: the cabinet's own data.
	avoid string
	// unpack extracts a zip that only wraps games, and gives the folder.
	unpack func(zipPath string) (string, error)
}

func newFinder(avoid string, unpack func(string) (string, error)) *finder {
	return &finder{root: files.NewFolder(os.DirFS("/")), avoid: avoid, unpack: unpack}
}

// locate gives the true spelling of an absolute path, or "" if there is no such file.
func (f *finder) locate(parts ...string) string {
	name := filepath.Join(parts...)
	if _, err := os.Stat(name); err == nil {
		return name
	}
	if found, err := f.root.Find(name[1:]); err == nil {
		if _, err := os.Stat("/" + found); err == nil {
			return "/" + found
		}
	}
	return ""
}

// find gives every game at an absolute path: a folder, a zip or a script.
func (f *finder) find(src string) ([]source, error) {
	info, err := os.Stat(src)
	var found []source
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		found, err = f.inFolder(src, true)
	case hasExtension(src, ".zip"):
		found = f.inZip(src, true)
	case hasExtension(src, ".singe", ".lua"):
		found = []source{f.withFramefile(source{script: src})}
	}
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%s holds no game: a Singe game is a .singe script or a zip rom, with a framefile of the same name", src)
	}
	return found, err
}

// withFramefile looks in the places that front ends keep a game's framefile.
func (f *finder) withFramefile(s source) source {
	name, home := s.name(), s.home()
	folders := []string{"."}
	if s.rom != "" {
		folders = append(folders, stem(s.rom), "vldp/"+stem(s.rom), "../vldp/"+stem(s.rom))
	}
	s.framefile = f.framefile
	for _, folder := range folders {
		if s.framefile == "" {
			s.framefile = f.locate(home, folder, name+".txt")
		}
	}
	if s.framefile == "" {
		s.problem = fmt.Errorf("%s.txt: the framefile is missing from %s", name, home)
	}
	return s
}

func (f *finder) inFolder(dir string, mayUnpack bool) ([]source, error) {
	entries, err := os.ReadDir(dir)
	var found, scripts []source
	for _, entry := range entries {
		name := entry.Name()
		full := filepath.Join(dir, name)
		switch {
		case litter(name), full == f.avoid:
		case entry.IsDir():
			below, belowErr := f.inFolder(full, mayUnpack)
			found, err = append(found, below...), errors.Join(err, belowErr)
		case hasExtension(name, ".zip"):
			found = append(found, f.inZip(full, mayUnpack)...)
		case hasExtension(name, ".singe"):
			scripts = append(scripts, f.withFramefile(source{script: full}))
		}
	}
	return append(f.entryScripts(dir, scripts), found...), err
}

// entryScripts tells the scripts that start a game from those that they load:
// they have a framefile, or else the folder's name.
func (f *finder) entryScripts(dir string, scripts []source) []source {
	only := func(keep func(source) bool) []source {
		return slices.DeleteFunc(slices.Clone(scripts), func(s source) bool { return !keep(s) })
	}
	if own := only(func(s source) bool { return f.locate(dir, s.name()+".txt") != "" }); len(own) > 0 {
		return own
	}
	folder := filepath.Base(dir)
	if strings.HasPrefix(strings.ToLower(folder), "framework") {
		return nil
	}
	return only(func(s source) bool {
		return strings.EqualFold(s.name(), stem(folder)) || len(scripts) == 1 && f.framefile != ""
	})
}

// inZip gives the games of a rom, or of a zip that wraps roms or game folders.
func (f *finder) inZip(file string, mayUnpack bool) []source {
	refuse := func(why error) []source {
		return []source{{script: file, problem: fmt.Errorf("%s: %w", filepath.Base(file), why)}}
	}
	archive, err := zip.OpenReader(file)
	if err != nil {
		return refuse(fmt.Errorf("is cut short or is not a zip: %w", err))
	}
	defer archive.Close()
	if _, err := checkArchive(&archive.Reader); err != nil {
		return refuse(err)
	}
	var scripts []string
	var wraps, holdsVideo bool
	for _, entry := range archive.File {
		name := entryName(entry)
		switch {
		case slices.ContainsFunc(strings.Split(name, "/"), litter):
		case hasExtension(name, ".singe"):
			scripts = append(scripts, name)
		case hasExtension(name, ".zip"):
			wraps = true
		case hasExtension(name, videoExtensions...):
			holdsVideo = true
		}
	}
	if len(scripts) > 0 && !holdsVideo {
		return f.inRom(file, archive, scripts)
	}
	if !mayUnpack || !wraps && len(scripts) == 0 {
		return nil
	}
	dir, err := f.unpack(file)
	if err != nil {
		return refuse(err)
	}
	found, err := f.inFolder(dir, false)
	if err != nil {
		return refuse(err)
	}
	return found
}

func (f *finder) inRom(file string, rom fs.FS, scripts []string) (found []source) {
	var fallback []source
	contents := files.NewFolder(rom)
	for _, script := range scripts {
		s := f.withFramefile(source{script: script, rom: file})
		if _, err := contents.Find(path.Join(path.Dir(script), s.name()+".txt")); err == nil {
			s.problem = nil
		}
		folder := path.Base(path.Dir(script))
		switch {
		case strings.HasPrefix(strings.ToLower(folder), "framework"):
		case strings.EqualFold(s.name(), stem(file)):
			found = slices.Insert(found, 0, s)
		case s.framefile != "" && f.framefile == "":
			found = append(found, s)
		case strings.EqualFold(s.name(), folder), len(scripts) == 1: // the zip was renamed
			if renamed := f.locate(s.home(), stem(file)+".txt"); s.framefile == "" && renamed != "" {
				s.framefile, s.problem = renamed, nil
			}
			fallback = append(fallback, s)
		}
	}
	if len(found) == 0 {
		return fallback
	}
	return found
}
