package library

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"upright/games/manifest"
	"upright/games/singe/files"
)

// describe gives the manifest of a game where it lies, with its video not yet prepared.
func (f *finder) describe(ctx context.Context, s source) (*manifest.Game, error) {
	switch {
	case s.problem != nil:
		return nil, s.problem
	case isDescription(s.script) || isPainted(s.script):
		return f.describeDescribed(ctx, s)
	}
	name := s.name()
	title := manifest.Singe{Script: s.script, Rom: s.rom, Commands: f.commands(s)}
	if s.rom == "" {
		title.Folder, title.Script = s.home(), path.Join("singe", name, filepath.Base(s.script))
	}
	tree, err := files.Open(title, "")
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	entry, err := tree.Read(path.Base(s.script))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path.Base(s.script), err)
	}
	var main []byte
	if folder := stem(path.Dir(s.script)); strings.EqualFold(folder, name) { // or it is shared by several games
		main, _ = tree.Read("main.singe")
	}

	title.Frameworks = frameworksOf(entry)
	for framework := range title.Frameworks {
		if s.rom != "" {
			break
		}
		if title.Frameworks[framework] = f.framework(s, framework); title.Frameworks[framework] == "" {
			return nil, fmt.Errorf("%s needs the shared folder %q beside its own", path.Base(s.script), framework)
		}
	}
	game := &manifest.Game{ID: idFor(name), Title: titleFor(name, entry, main), Kind: manifest.KindSinge, Singe: title, Cover: f.cover(s)}
	game.Bezel = f.bezel(s)
	game.Disc, err = f.readDisc(s, tree)
	return game, err
}

// extra gives the first file that a game may have of several that it can do without.
func (f *finder) extra(folders []string, names ...string) string {
	if found := f.locateIn(folders, names...); found != "" && f.admit(found) == nil {
		return found
	}
	return ""
}

// commands lies with the game in RetroPie and Batocera, and beside its folder in RetroBat.
func (f *finder) commands(s source) string {
	folders, names := append(s.haunts(), filepath.Dir(s.home())), []string{s.name() + ".commands"}
	if s.rom != "" {
		names = append(names, stem(s.rom)+".commands")
	}
	if folder := filepath.Base(s.home()); hasExtension(folder, ".daphne", ".hypseus", ".singe") {
		names = append(names, stem(folder)+".commands")
	}
	return f.extra(folders, names...)
}

// bezel takes the game's own artwork, or that of its name in a Hypseus folder of bezels.
func (f *finder) bezel(s source) string {
	if own := f.extra([]string{s.home()}, "bezel.png"); own != "" && s.rom == "" {
		return own
	}
	return f.extra([]string{s.home()}, s.name()+"-bezel.png", "../bezels/"+s.name()+".png", "../../bezels/"+s.name()+".png")
}

// cover takes the game's own art, or what EmulationStation has scraped for it.
func (f *finder) cover(s source) string {
	pictures := func(names ...string) (all []string) {
		for _, name := range names {
			all = append(all, name+".png", name+".jpg")
		}
		return all
	}
	if own := f.extra([]string{s.home()}, pictures("cover", "boxart")...); own != "" && s.rom == "" {
		return own
	}
	folders := []string{s.home(), filepath.Join(s.home(), "images"), filepath.Join(s.home(), "../images")}
	return f.extra(folders, pictures(s.name()+"-cover", s.name()+"-thumb", s.name()+"-image")...)
}
