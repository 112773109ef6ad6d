package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"upright/appliance/storage"
	"upright/games/manifest"
	"upright/games/singe/files"
)

// OwnFolder is where a cabinet writes on a stick.
const OwnFolder = "Upright"

// finder looks for games on disk.
type finder struct {
	root *files.Folder
	work Worker
	// framefile, if the user named one, is used for every game.
	framefile string
	// avoid is a folder never to look in: the cabinet's own data.
	avoid string
	// fence, if set, is the true path of the folder that a game's files must lie in.
	fence string
	// unpack extracts a zip that only wraps games, and gives the folder. If
	// hollow, it may leave video and sound in the zip, and note them in zipped.
	unpack func(zipPath string, hollow bool) (string, error)
	zipped map[string]zippedFile
	// unpacked maps each of those folders to its zip.
	unpacked map[string]string

	// frameworks and discs are the shared folders, and the framefiles without a script, that the search has passed.
	frameworks, discs []string
	// others holds what is no part of a game that lies loose above it, as at the top of a stick.
	others map[string]bool
}

func newFinder(avoid string, work Worker) *finder {
	return &finder{root: files.NewFolder(os.DirFS("/")), avoid: avoid, work: work, zipped: map[string]zippedFile{}, unpacked: map[string]string{}, others: map[string]bool{}}
}

// locate gives the true spelling of an absolute path, or "" if there is no such file.
func (f *finder) locate(parts ...string) string {
	name := filepath.Join(parts...)
	if _, err := os.Lstat(name); err == nil {
		return name
	}
	if found, err := f.root.Find(name[1:]); err == nil {
		return "/" + found
	}
	return ""
}

// locateIn gives the first of several names in the first of several folders that has one.
func (f *finder) locateIn(folders []string, names ...string) string {
	for _, folder := range folders {
		for _, name := range names {
			if found := f.locate(folder, name); found != "" {
				return found
			}
		}
	}
	return ""
}

// admit says why a file or folder may not be part of a game. The source may be
// a single game, so its neighbours in the usual layouts are let in too.
func (f *finder) admit(name string) error {
	resolved, err := filepath.EvalSymlinks(name)
	if err != nil {
		return errors.New("is a link that leads nowhere")
	}
	if info, err := os.Stat(name); errors.Is(err, syscall.ELOOP) { // as a cabinet mounts them
		return errors.New("is a link, which a stick may not use")
	} else if err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return errors.New("is not a file")
	}
	if f.fence == "" || within(f.fence, resolved) || f.wrapperOf(resolved) != "" {
		return nil
	}
	for _, above := range []string{filepath.Dir(f.fence), filepath.Dir(filepath.Dir(f.fence))} {
		neighbour, _, _ := strings.Cut(strings.TrimPrefix(resolved, strings.TrimSuffix(above, "/")+"/"), "/")
		if strings.EqualFold(neighbour, "vldp") || isFramework(neighbour) {
			return nil
		}
	}
	if info, err := os.Lstat(name); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return errors.New("is a link that leads out of the folder being installed")
	}
	return errors.New("leads out of the folder being installed")
}

// find gives every game at an absolute path: a folder, a zip or a script.
func (f *finder) find(ctx context.Context, src string) ([]source, error) {
	info, err := os.Stat(src)
	var found []source
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		found = f.inFolder(ctx, src, "")
	case hasExtension(src, ".zip", PackExtension):
		found = f.inZip(ctx, src, "")
	case hasExtension(src, ".singe", ".lua"):
		found = []source{f.withFramefile(source{script: src})}
	case isDescription(src):
		found = []source{{script: src}}
	}
	for _, s := range found {
		if s.problem == nil {
			f.others[cmp.Or(s.wrapper, s.rom, s.home())] = true
		}
	}
	f.others[filepath.Join(src, OwnFolder)] = true
	return f.withDiscs(found), ctx.Err()
}

func holdsNoGame(src string) error {
	return fmt.Errorf("%s holds no game: a Singe game is a .singe script or a zip rom, with a framefile of the same name", src)
}

func (f *finder) withFramefile(s source) source {
	if s.framefile = f.framefile; s.framefile == "" {
		s.framefile = f.locateIn(s.haunts(), s.name()+".txt")
	}
	if s.framefile == "" {
		s.problem = fmt.Errorf("%s.txt: the framefile is missing; put it beside the game, or in vldp/%[1]s", s.name())
	}
	return s
}

func (f *finder) inFolder(ctx context.Context, dir, wrapper string) []source {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return []source{{script: dir, wrapper: wrapper, problem: fmt.Errorf("cannot be read: %w", err)}}
	}
	if isFramework(dir) {
		f.frameworks = append(f.frameworks, dir)
	}
	for _, entry := range entries {
		if entry.Name() == manifest.Name { // a drive's library
			return nil
		} else if isDescription(entry.Name()) || isPainted(filepath.Join(dir, entry.Name())) {
			return []source{{script: filepath.Join(dir, entry.Name()), wrapper: wrapper}}
		}
	}
	var roms, scripts, below []source
	for _, entry := range entries {
		name := entry.Name()
		full := filepath.Join(dir, name)
		switch {
		case storage.IsLitter(name), full == f.avoid, ctx.Err() != nil:
		case entry.IsDir():
			below = append(below, f.inFolder(ctx, full, wrapper)...)
		case hasExtension(name, ".zip", PackExtension):
			roms = append(roms, f.inZip(ctx, full, wrapper)...)
		case hasExtension(name, ".singe"):
			scripts = append(scripts, f.withFramefile(source{script: full, wrapper: wrapper}))
		case strings.EqualFold(name, stem(dir)+".txt"):
			f.discs = append(f.discs, full)
		}
	}
	// A rom that was put beside its old scripts replaces them, as it does for Hypseus.
	scripts = slices.DeleteFunc(f.entryScripts(dir, scripts), func(script source) bool {
		return slices.ContainsFunc(roms, func(rom source) bool {
			return rom.problem == nil && rom.wrapper == wrapper && strings.EqualFold(rom.name(), script.name())
		})
	})
	// What looks like a broken game within a sound one's own folder is only a part of it.
	if slices.ContainsFunc(scripts, func(s source) bool { return s.problem == nil && strings.EqualFold(s.name(), stem(dir)) }) {
		below = slices.DeleteFunc(below, func(s source) bool { return s.problem != nil })
	}
	return slices.Concat(scripts, roms, below)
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
	if isFramework(dir) {
		return nil
	}
	return only(func(s source) bool {
		return strings.EqualFold(s.name(), stem(dir)) || len(scripts) == 1 && f.framefile != ""
	})
}

// framework finds a shared folder: beside the game, within it, or else the nearest in the source.
func (f *finder) framework(s source, name string) string {
	if found := f.locateIn([]string{filepath.Dir(s.home()), s.home()}, name); found != "" {
		return found
	}
	for above := s.home(); ; above = filepath.Dir(above) {
		for _, folder := range f.frameworks {
			if strings.EqualFold(stem(folder), name) && within(above, folder) {
				return folder
			}
		}
		if above == "/" {
			return ""
		}
	}
}
