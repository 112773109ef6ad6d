package library

import (
	"archive/zip"
	"context"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"upright/appliance/storage"
	"upright/games/described/painted"
	"upright/games/singe/files"
)

// zipContents is what a zip's names say that it holds.
type zipContents struct {
	scripts, zips []string
	// texts holds the stem of each text file, in lower case.
	texts            map[string]bool
	video, described bool
}

func contentsOf(archive *zip.Reader) zipContents {
	c := zipContents{texts: map[string]bool{}}
	for _, entry := range archive.File {
		switch name := entryName(entry); {
		case slices.ContainsFunc(strings.Split(name, "/"), storage.IsLitter):
		case hasExtension(name, ".singe"):
			c.scripts = append(c.scripts, name)
		case hasExtension(name, ".zip"):
			c.zips = append(c.zips, name)
		case hasExtension(name, ".txt"):
			c.texts[strings.ToLower(stem(name))] = true
		case hasExtension(name, videoExtensions...):
			c.video = true
		case isDescription(name) || painted.IsRoom(name):
			c.described = true
		}
	}
	return c
}

// wrapsGames tells a rompack, or a zipped game folder, from a rom and from any other zip of zips.
func (c zipContents) wrapsGames(file string) bool {
	hasFramefile := func(rom string) bool { return c.texts[strings.ToLower(stem(rom))] }
	if len(c.zips) > 0 && (c.video || slices.ContainsFunc(c.zips, hasFramefile) || strings.Contains(strings.ToLower(stem(file)), "rompack")) {
		return true
	}
	return c.described || len(c.scripts) > 0 && c.video
}

// inZip gives the games of a rom, or of a zip that wraps roms or game folders.
func (f *finder) inZip(ctx context.Context, file, wrapper string) []source {
	refuse := func(why error) []source {
		return []source{{script: file, wrapper: wrapper, problem: fmt.Errorf("%s: %w", filepath.Base(file), why)}}
	}
	if err := f.admit(file); err != nil {
		return refuse(err)
	}
	archive, err := zip.OpenReader(file)
	if err != nil {
		return refuse(fmt.Errorf("is cut short or is not a zip: %w", err))
	}
	defer archive.Close()
	contents := contentsOf(&archive.Reader)
	wraps := contents.wrapsGames(file)
	if !wraps && len(contents.scripts) == 0 {
		return daphneRom(file, wrapper)
	}
	if err := checkArchive(&archive.Reader, file); err != nil {
		return refuse(err)
	}
	switch {
	case !wraps:
		return f.inRom(source{rom: file, wrapper: wrapper}, archive, contents.scripts)
	case wrapper != "":
		return refuse(fmt.Errorf("is a pack within a pack; unzip %s first", filepath.Base(wrapper)))
	}
	dir, err := f.unpack(file, !contents.described)
	if err != nil {
		return refuse(err)
	}
	f.unpacked[dir] = file
	return f.inFolder(ctx, dir, file)
}

// wrapperOf gives the zip that a file was unpacked from, or "".
func (f *finder) wrapperOf(name string) string {
	for len(name) > 1 && f.unpacked[name] == "" {
		name = filepath.Dir(name)
	}
	return f.unpacked[name]
}

func (f *finder) inRom(rom source, archive fs.FS, scripts []string) (found []source) {
	var fallback []source
	contents := files.NewFolder(archive)
	for _, script := range scripts {
		rom.script = script
		s := f.withFramefile(rom)
		if _, err := contents.Find(path.Join(path.Dir(script), s.name()+".txt")); err == nil {
			s.problem = nil
		}
		folder := path.Base(path.Dir(script))
		switch {
		case isFramework(folder):
		case strings.EqualFold(s.name(), stem(s.rom)):
			found = slices.Insert(found, 0, s)
		case s.framefile != "" && f.framefile == "":
			found = append(found, s)
		case strings.EqualFold(s.name(), folder), len(scripts) == 1: // the zip was renamed
			if renamed := f.locateIn(s.haunts(), stem(s.rom)+".txt"); s.framefile == "" && renamed != "" {
				s.framefile, s.problem = renamed, nil
			}
			fallback = append(fallback, s)
		}
	}
	switch {
	case len(found) > 0:
		return found
	case len(fallback) > 0:
		return fallback
	}
	name := filepath.Base(rom.rom)
	return []source{{script: rom.rom, wrapper: rom.wrapper,
		problem: fmt.Errorf("%s: none of its scripts has a framefile; put those beside it, or in vldp/%s", name, stem(name))}}
}
