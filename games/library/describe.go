package library

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"upright/games/manifest"
	"upright/games/singe/files"
	"upright/games/singe/framefile"
	"upright/runtime/disc"
)

var videoExtensions = []string{".m2v", ".mpg", ".mpeg", ".mkv", ".mp4", ".m4v", ".mov", ".webm"}

// describe gives the manifest of a game where it lies, with its video not yet prepared.
func (f *finder) describe(s source) (*manifest.Game, error) {
	if s.problem != nil {
		return nil, s.problem
	}
	name := s.name()
	title := manifest.Singe{Script: s.script, Rom: s.rom}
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
		title.Frameworks[framework] = cmp.Or(f.locate(s.home(), "..", framework), f.locate(s.home(), framework))
		if title.Frameworks[framework] == "" {
			return nil, fmt.Errorf("%s needs the shared folder %q beside its own", path.Base(s.script), framework)
		}
	}
	game := &manifest.Game{ID: idFor(name), Title: titleFor(name, entry, main), Kind: manifest.KindSinge, Singe: title, Cover: f.cover(s)}
	game.Disc, err = f.readDisc(s, tree)
	return game, err
}

func (f *finder) cover(s source) string {
	names := []string{s.name() + "-image", s.name() + "-cover"}
	if s.rom == "" {
		names = append(names, "cover", "boxart")
	}
	for _, name := range names {
		if found := cmp.Or(f.locate(s.home(), name+".png"), f.locate(s.home(), name+".jpg")); found != "" {
			return found
		}
	}
	return ""
}

func readFramefile(file string) ([]byte, error) {
	opened, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	return io.ReadAll(io.LimitReader(opened, framefile.MaxSize+1))
}

func (f *finder) readDisc(s source, tree *files.Tree) (disc.Disc, error) {
	name, home := s.name()+".txt", s.home()
	text, err := tree.Read(name)
	if s.framefile != "" {
		name, home = filepath.Base(s.framefile), filepath.Dir(s.framefile)
		text, err = readFramefile(s.framefile)
	}
	if err != nil {
		return nil, err
	}
	parsed, err := framefile.Parse(name, text)
	if err != nil {
		return nil, err
	}
	var media disc.Disc
	var missing []error
	for _, entry := range parsed.Entries {
		file := disc.File{Start: entry.Start, Origin: fmt.Sprintf("%s:%d: %s", name, entry.Line, entry.Name)}
		if file.Video = f.video(home, parsed.Folder, entry.Name); file.Video == "" {
			missing = append(missing, fmt.Errorf("%s: the video is missing from the folder %q", file.Origin, parsed.Folder))
		}
		media = append(media, file)
	}
	if len(missing) > 1 {
		return nil, fmt.Errorf("%w, and so are %d more", missing[0], len(missing)-1)
	}
	f.findSounds(media)
	return media, errors.Join(missing...)
}

// video finds a framefile's entry. An absolute folder is usually another
// machine's, so its last parts are also tried beside the framefile.
func (f *finder) video(home, folder, name string) string {
	if !path.IsAbs(folder) && !strings.Contains(folder, ":") {
		return f.locate(home, folder, name)
	}
	parts := strings.Split(strings.Trim(folder, "/"), "/")
	found := f.locate("/", folder, name)
	for i := 0; i <= len(parts) && found == ""; i++ {
		found = f.locate(home, path.Join(parts[i:]...), name)
	}
	return found
}

// findSounds gives each video its name.ogg, and every name-language.ogg.
func (f *finder) findSounds(media disc.Disc) {
	byStem := map[string][]*disc.File{}
	dirs := map[string]bool{}
	key := func(file string) string { return filepath.Join(filepath.Dir(file), strings.ToLower(stem(file))) }
	for i := range media {
		byStem[key(media[i].Video)] = append(byStem[key(media[i].Video)], &media[i])
		dirs[filepath.Dir(media[i].Video)] = true
	}
	for dir := range dirs {
		entries, _ := os.ReadDir(dir) // no listing means no sound
		for _, entry := range entries {
			sound := filepath.Join(dir, entry.Name())
			if !hasExtension(sound, ".ogg") || litter(entry.Name()) {
				continue
			}
			owner, language := key(sound), ""
			if cut := strings.LastIndexAny(owner, "-_"); byStem[owner] == nil && cut > len(dir) {
				owner, language = owner[:cut], owner[cut:]
			}
			for _, file := range byStem[owner] {
				if file.Sounds == nil {
					file.Sounds = map[string]string{}
				}
				file.Sounds[language] = sound
			}
		}
	}
}
