package library

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"upright/appliance/storage"
	"upright/games/singe/files"
	"upright/games/singe/framefile"
	"upright/runtime/disc"
)

func (f *finder) parseFramefile(file string) (framefile.Framefile, error) {
	if err := f.admit(file); err != nil {
		return framefile.Framefile{}, fmt.Errorf("%s: %w", filepath.Base(file), err)
	}
	opened, err := os.Open(file)
	if err != nil {
		return framefile.Framefile{}, err
	}
	defer opened.Close()
	text, err := io.ReadAll(io.LimitReader(opened, framefile.MaxSize+1))
	if err != nil {
		return framefile.Framefile{}, err
	}
	return framefile.Parse(filepath.Base(file), text)
}

func (f *finder) readDisc(s source, tree *files.Tree) (media disc.Disc, err error) {
	name, homes := s.name()+".txt", s.haunts()
	var parsed framefile.Framefile
	if s.framefile != "" {
		name, homes = filepath.Base(s.framefile), append([]string{filepath.Dir(s.framefile)}, homes...)
		parsed, err = f.parseFramefile(s.framefile)
	} else if text, readErr := tree.Read(name); readErr != nil {
		err = readErr
	} else {
		parsed, err = framefile.Parse(name, text)
	}
	if err != nil {
		return nil, err
	}
	folder := f.videoFolder(homes, parsed)
	var problems []error
	for _, entry := range parsed.Entries {
		file := disc.File{Start: entry.Start, Origin: fmt.Sprintf("%s:%d: %s", name, entry.Line, entry.Name)}
		if file.Video = f.locate(folder, entry.Name); file.Video == "" {
			problems = append(problems, fmt.Errorf("%s: the video is missing from the folder %q", file.Origin, parsed.Folder))
		} else if err := f.admit(file.Video); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", file.Origin, err))
		}
		media = append(media, file)
	}
	if len(problems) > 1 {
		return nil, fmt.Errorf("%w, and %d more cannot be used", problems[0], len(problems)-1)
	}
	f.findSounds(media)
	return media, errors.Join(problems...)
}

// videoFolder finds the folder that a framefile's first line means. That line
// is often another machine's, so its last parts are also tried wherever games keep video.
func (f *finder) videoFolder(homes []string, parsed framefile.Framefile) string {
	stated := filepath.Join(homes[0], parsed.Folder)
	if path.IsAbs(parsed.Folder) {
		stated = parsed.Folder
	}
	holdsVideo := func(folder string) bool {
		// The second entry speaks for a folder whose first is what is missing.
		for _, entry := range parsed.Entries[:min(2, len(parsed.Entries))] {
			if f.locate(folder, entry.Name) != "" {
				return true
			}
		}
		return false
	}
	if holdsVideo(stated) && f.admit(f.locate(stated)) == nil {
		return stated
	}
	const deepest = 4
	parts := strings.Split(strings.Trim(path.Clean("/"+parsed.Folder), "/"), "/")
	for _, home := range homes {
		for i := max(0, len(parts)-deepest); i <= len(parts); i++ {
			if folder := filepath.Join(home, path.Join(parts[i:]...)); holdsVideo(folder) {
				return folder
			}
		}
	}
	return stated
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
			if !hasExtension(sound, ".ogg") || storage.IsLitter(entry.Name()) {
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
