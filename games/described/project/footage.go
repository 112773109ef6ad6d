package project

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"upright/appliance/storage"
	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/runtime/disc"
	"upright/runtime/disc/prepare"
)

// FootageName is the file that lists a game's disc and clips. The description includes it.
const FootageName = "footage.yaml"

const blankFootage = `# The disc, and a name for each clip on it. ` + "`upright games new --video`" + ` adds to both lists.
# Rename clips or add your own as you like.
disc: []
clips: {}
`

// Clip is one piece of footage on the disc.
type Clip struct{ engine.Clip }

// Frame is so many hundredths of the way through, counted from the clip's start.
func (c Clip) Frame(percent int) int { return (c.To - c.From) * percent / 100 }

// gather lists files as they are given, and a folder's videos as a person would order them.
func gather(videos []string) (files []string, err error) {
	for _, video := range videos {
		if info, err := os.Stat(video); err != nil {
			return nil, err
		} else if !info.IsDir() {
			files = append(files, video)
			continue
		}
		entries, err := os.ReadDir(video)
		var found []string
		for _, entry := range entries {
			if name := entry.Name(); !strings.HasPrefix(name, ".") && engine.IsVideo(name) {
				found = append(found, filepath.Join(video, name))
			}
		}
		if len(found) == 0 {
			return nil, errors.Join(err, fmt.Errorf("%s holds no video", video))
		}
		collate.New(language.Und, collate.Numeric).SortStrings(found)
		files = append(files, found...)
	}
	return files, nil
}

// AddFootage puts more clips on the end of a game's disc. No frame that is there already moves.
func AddFootage(ctx context.Context, dir string, videos []string, progress func(clip string)) ([]Clip, error) {
	game, err := engine.Outline(dir)
	if err != nil {
		return nil, err
	}
	l, err := readLedger(dir)
	if err != nil {
		return nil, err
	}
	if len(game.Disc) > len(l.disc.Content) {
		return nil, fmt.Errorf("the description lists video of its own; move its disc list into %s, and include that", FootageName)
	}
	clips, _, err := addFootage(ctx, dir, videos, progress)
	return clips, err
}

// ledger is the footage file, with its comments.
type ledger struct {
	document    yaml.Node
	disc, clips *yaml.Node
}

func readLedger(dir string) (*ledger, error) {
	data, err := os.ReadFile(filepath.Join(dir, FootageName))
	if errors.Is(err, fs.ErrNotExist) {
		data, err = []byte(blankFootage), nil
	}
	if _, problems := source.Parse(FootageName, data); err != nil || problems != nil {
		return nil, errors.Join(err, problems.Err())
	}
	l := &ledger{}
	if err := yaml.Unmarshal(data, &l.document); err != nil {
		return nil, err
	}
	for _, root := range l.document.Content {
		l.disc, l.clips = valueOf(root, "disc"), valueOf(root, "clips")
	}
	if l.disc == nil || l.disc.Kind != yaml.SequenceNode || l.clips == nil || l.clips.Kind != yaml.MappingNode {
		return nil, fmt.Errorf("%s needs a list called disc and a mapping called clips", FootageName)
	}
	l.disc.Style, l.clips.Style = 0, 0
	return l, nil
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return nil
}

// end gives the frame after the disc's last, and the format of its first file.
func (l *ledger) end(ctx context.Context, dir string) (end int, format disc.Format, err error) {
	work, err := os.MkdirTemp("", "upright-footage-")
	if err != nil {
		return 0, format, err
	}
	defer os.RemoveAll(work) //nolint:errcheck // it is only a temporary folder
	for i, reel := range l.disc.Content {
		name := reel.Value
		if file := valueOf(reel, "file"); file != nil {
			name = file.Value
		}
		video, err := prepare.Video(ctx, filepath.Join(dir, name), filepath.Join(work, "video"))
		if err != nil {
			return 0, format, fmt.Errorf("%s %w", name, err)
		}
		if start := valueOf(reel, "start"); start != nil {
			end, _ = strconv.Atoi(start.Value)
		}
		if end += video.Pictures; i == 0 {
			format = video.Format
		}
	}
	return end, format, nil
}

var notInName = regexp.MustCompile(`[^\pL\pN]+`)

// nameFor makes a clip's name from its file's.
func (l *ledger) nameFor(file string) string {
	stem := strings.Trim(notInName.ReplaceAllString(strings.ToLower(strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))), "_"), "_")
	if parsed, _ := source.Parse("", []byte(stem)); parsed == nil || parsed.Kind != source.Text {
		stem = "clip" + stem // or it would be read as a frame number
	}
	name := stem
	for n := 2; valueOf(l.clips, name) != nil; n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	return name
}

func flow(format string, values ...any) *yaml.Node {
	var document yaml.Node
	_ = yaml.Unmarshal(fmt.Appendf(nil, format, values...), &document) // the text is ours
	return document.Content[0]
}

func addFootage(ctx context.Context, dir string, videos []string, progress func(string)) (clips []Clip, format disc.Format, err error) {
	files, err := gather(videos)
	if err != nil {
		return nil, format, err
	}
	l, err := readLedger(dir)
	if err != nil {
		return nil, format, err
	}
	next, format, err := l.end(ctx, dir)
	if err == nil && len(l.disc.Content) == 0 {
		if format, err = prepare.Suit(ctx, files[0]); err != nil {
			err = fmt.Errorf("%s %w", files[0], err)
		}
	}
	if err != nil {
		return nil, format, err
	}
	reel := freeReel(dir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, format, err
	}
	lengths, err := prepare.Join(ctx, files, format, filepath.Join(dir, reel), progress)
	if err != nil {
		return nil, format, err
	}
	l.disc.Content = append(l.disc.Content, flow("{file: %s, start: %d}", reel, next))
	for i, length := range lengths {
		clip := Clip{engine.Clip{Name: l.nameFor(files[i]), From: next, To: next + length - 1}}
		l.clips.Content = append(l.clips.Content, flow("%s", clip.Name), flow("{from: %d, to: %d}", clip.From, clip.To))
		clips, next = append(clips, clip), next+length+prepare.RunOut
	}
	return clips, format, l.write(dir)
}

func freeReel(dir string) string {
	for n := 1; ; n++ {
		name := fmt.Sprintf("disc%d.mkv", n)
		if _, err := os.Lstat(filepath.Join(dir, name)); err != nil {
			return name
		}
	}
}

func (l *ledger) write(dir string) error {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(&l.document), encoder.Close(), storage.SyncAll(dir)); err != nil {
		return err
	}
	return storage.WriteFile(filepath.Join(dir, FootageName), text.Bytes())
}
