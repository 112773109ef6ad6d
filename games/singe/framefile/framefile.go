// Package framefile reads the text file that maps a Singe game's disc frames
// to its video files.
package framefile

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits, each far above what any game has.
const (
	MaxSize    = 1 << 20
	MaxEntries = 5000
)

// Framefile is a media folder and the videos in it. Paths have forward slashes.
type Framefile struct {
	Folder  string
	Entries []Entry
}

// Entry is one video.
type Entry struct {
	Line int
	// Start is the disc frame of its first picture.
	Start int
	Name  string
}

// A name may hold spaces, so it runs to the first video extension. Without
// one it is a single word. What follows is a remark.
var entryPattern = regexp.MustCompile(`(?i)^([-+]?\d+)\s+(?:"?(.+?\.(?:m2v|mpe?g|mkv|mp4|m4v|mov|webm))"?|(\S+))(?:\s.*)?$`)

// Parse reads a framefile. Its errors start with name and a line number.
func Parse(name string, data []byte) (Framefile, error) {
	if len(data) > MaxSize {
		return Framefile{}, fmt.Errorf("%s: is past the limit of %d MiB for a framefile", name, MaxSize>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil {
		return Framefile{}, fmt.Errorf("%s: %w", name, err)
	}
	var f Framefile
	number := 0
	for raw := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))) {
		number++
		line := strings.ReplaceAll(strings.TrimSpace(raw), `\`, "/")
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if err := f.add(number, line); err != nil {
			return Framefile{}, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	if len(f.Entries) == 0 {
		return Framefile{}, fmt.Errorf(`%s:%d: names no video; after the folder comes a line such as "0 game.m2v"`, name, number+1)
	}
	return f, nil
}

func (f *Framefile) add(number int, line string) error {
	match := entryPattern.FindStringSubmatch(line)
	if f.Folder == "" {
		if match != nil && match[2] != "" {
			return errors.New(`the first line must be the video folder, such as "."`)
		}
		f.Folder = line
		return nil
	}
	if match == nil {
		return fmt.Errorf(`%.60q is not a frame number and a file name, such as "0 game.m2v"`, line)
	}
	start, err := strconv.ParseInt(match[1], 10, 32)
	switch last := len(f.Entries) - 1; {
	case err != nil:
		return fmt.Errorf("frame %.20s is out of range", match[1])
	case last >= 0 && int(start) <= f.Entries[last].Start:
		return fmt.Errorf("frame %d must come after frame %d on line %d", start, f.Entries[last].Start, f.Entries[last].Line)
	case len(f.Entries) == MaxEntries:
		return fmt.Errorf("is past the limit of %d videos", MaxEntries)
	}
	f.Entries = append(f.Entries, Entry{number, int(start), match[2] + match[3]})
	return nil
}
