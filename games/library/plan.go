package library

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"upright/appliance/storage"
	"upright/games/library/footage"
	"upright/games/manifest"
)

// The names within an installed game.
const (
	discFolder = "disc"
	codeFolder = "game"
	romName    = "rom.zip"
)

// largestScript is the most that is read to learn about a game. The largest known is 3.4 MB.
const largestScript = 16 << 20

// isScript goes by the names that Lua source and bytecode are given.
func isScript(name string) bool { return hasExtension(name, ".singe", ".lua", ".bin") }

// plan is what installing a game takes. Making one writes nothing.
type plan struct {
	*finder
	// game has paths relative to its future folder, but for its videos, which are still the source's.
	game    *manifest.Game
	folders []string
	copies  []planned
	// videos holds each once, however many entries of the disc name it.
	videos []planned
	bytes  int64

	// placed maps each source file to its copy, or to "" if it is left behind.
	placed map[string]string
	// facts tell this edition from any other.
	facts []string
	err   error
}

type planned struct {
	from, to string
	// origin is the file as the user knows it.
	origin string
	size   int64
	// video is zero unless the file's own header told.
	video footage.Video
}

func (f *finder) plan(ctx context.Context, s source) (*plan, error) {
	game, err := f.describe(ctx, s)
	if err != nil {
		return nil, err
	}
	p := &plan{finder: f, game: game, placed: map[string]string{f.avoid: ""}}
	p.addDisc()
	p.addCode()
	game.Cover = p.add(game.Cover, "cover"+strings.ToLower(filepath.Ext(game.Cover)))
	game.Bezel = p.add(game.Bezel, "bezel.png")
	if game.Controls == "" {
		game.Controls = manifest.Joystick
	}
	slices.Sort(p.facts)
	game.Edition.Digest = fmt.Sprintf("%.16x", sha256.Sum256([]byte(strings.Join(p.facts, "\n"))))
	return p, p.err
}

// fail keeps the first problem, since one cause often has hundreds.
func (p *plan) fail(origin string, err error) {
	if p.err == nil && err != nil {
		p.err = fmt.Errorf("%s: %w", origin, err)
	}
}

func (p *plan) note(name string, size int64, sum uint32, modified time.Time) {
	p.facts = append(p.facts, fmt.Sprintln(strings.ToLower(name), size, sum))
	p.game.Edition.Modified = max(p.game.Edition.Modified, modified.Unix())
}

// measure admits a file, and learns what it can without reading much of it.
func (p *plan) measure(from, to, origin string) planned {
	file := planned{from: from, to: to, origin: origin}
	p.placed[from] = to
	if p.fail(origin, p.admit(from)); p.err != nil {
		return file
	}
	info, err := os.Stat(from)
	if err == nil && info.IsDir() {
		err = errors.New("is not a file")
	}
	if p.fail(origin, err); p.err != nil {
		return file
	}
	file.size = info.Size()
	var sum uint32
	switch z, isZipped := p.zipped[from]; {
	case isZipped:
		file.size = z.size
	case strings.HasPrefix(to, discFolder+"/"):
		file.video, err = inspect(from)
	case (isScript(from) || hasExtension(from, ".yaml", ".yml", ".json", ".csv", ".commands")) && file.size <= largestScript:
		var script []byte
		script, err = os.ReadFile(from)
		sum = p.readScript(script)
	}
	p.fail(origin, err)
	p.bytes += file.size
	if to != romName { // its entries speak for it
		p.note(to, file.size, sum, info.ModTime())
	}
	return file
}

func inspect(path string) (footage.Video, error) {
	file, err := os.Open(path)
	if err != nil {
		return footage.Video{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return footage.Video{}, err
	}
	return footage.Inspect(io.NewSectionReader(file, 0, info.Size()))
}

func (p *plan) readScript(script []byte) (sum uint32) {
	if p.game.Kind == manifest.KindSinge && p.game.Controls != manifest.Gun {
		if found := controlsOf(script); found != "" {
			p.game.Controls = found
		}
	}
	return crc32.ChecksumIEEE(script)
}

// add gives where a file will be. Nothing is copied twice.
func (p *plan) add(from, to string) string {
	if from != "" && p.placed[from] == "" {
		p.copies = append(p.copies, p.measure(from, to, filepath.Base(from)))
	}
	return p.placed[from]
}

func (p *plan) addDisc() {
	p.folders = append(p.folders, discFolder)
	for i, file := range p.game.Disc {
		base := filepath.Join(discFolder, strconv.Itoa(i))
		if p.placed[file.Video] == "" {
			p.videos = append(p.videos, p.measure(file.Video, base, file.Origin))
		}
		p.facts = append(p.facts, fmt.Sprintln(file.Start, p.placed[file.Video]))
		p.placed[strings.TrimSuffix(file.Video, filepath.Ext(file.Video))+".dat"] = ""
		for language, sound := range file.Sounds {
			file.Sounds[language] = p.add(sound, base+language+".ogg")
		}
	}
}

// addCode brings all but the disc: scripts, art and effects.
func (p *plan) addCode() {
	if described := &p.game.Described; described.Folder != "" {
		described.Folder = p.addFolder(described.Folder, codeFolder)
		return
	}
	title := &p.game.Singe
	if title.Rom != "" {
		p.readRom(title.Rom)
		title.Rom = p.add(title.Rom, romName)
	} else {
		for name, folder := range title.Frameworks {
			if inside, found := storage.Within(title.Folder, folder); found {
				title.Frameworks[name] = filepath.Join(codeFolder, inside)
			} else {
				title.Frameworks[name] = p.addFolder(folder, name)
			}
		}
		title.Folder = p.addFolder(title.Folder, codeFolder)
	}
	p.facts = append(p.facts, strings.ToLower(filepath.Base(title.Script)))
	title.Commands = p.add(title.Commands, "options.commands")
}

func (p *plan) readRom(rom string) {
	archive, err := zip.OpenReader(rom)
	if p.fail(filepath.Base(rom), err); err != nil {
		return
	}
	defer archive.Close()
	for _, entry := range archive.File {
		p.note(entryName(entry), int64(entry.UncompressedSize64), entry.CRC32, entry.Modified)
		if isScript(entry.Name) && entry.UncompressedSize64 <= largestScript {
			var script bytes.Buffer
			p.fail(filepath.Base(rom), copyEntry(&script, entry))
			p.readScript(script.Bytes())
		}
	}
}

func (p *plan) addFolder(from, to string) string {
	p.fail(filepath.Base(from), p.admit(from))
	root, err := os.OpenRoot(from)
	if p.fail(filepath.Base(from), err); err != nil {
		return to
	}
	defer root.Close()
	p.fail(filepath.Base(from), fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		full := filepath.Join(from, name)
		_, placed := p.placed[full]
		unwanted := name != "." && (placed || p.others[full] || storage.IsLitter(filepath.Base(name)))
		switch {
		case err != nil || p.err != nil:
			return cmp.Or(err, fs.SkipAll)
		case entry.IsDir() && unwanted:
			return fs.SkipDir
		case entry.IsDir():
			p.folders = append(p.folders, filepath.Join(to, name)) // scripts list folders that may be empty
			return nil
		case unwanted || hasExtension(name, videoExtensions...):
			return nil
		}
		if _, err := root.Stat(name); err != nil {
			return fmt.Errorf("%s is a link that leads out of the game's folder", name)
		}
		p.add(full, filepath.Join(to, name))
		return nil
	}))
	return to
}
