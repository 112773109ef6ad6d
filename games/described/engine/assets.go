package engine

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/image/font/sfnt"

	"upright/games/described/source"
	"upright/runtime/draw"
)

// maxAssets bounds the memory that a game's files and decoded pictures take together.
const maxAssets = 512 << 20

// assets holds each file once, however many words use it.
type assets struct {
	bytes    int64
	pictures map[string]*Picture
	sounds   map[string]*Sound
	fonts    map[string]*Font
	// made gives the files that are named though the folder lacks them.
	made map[string]func() ([]byte, error)
}

// Has reports whether the game's folder has a file.
func (c *Compiler) Has(name string) bool {
	_, err := fs.Stat(c.folder, name)
	return err == nil
}

// CleanPath gives a file's name as the engine takes it, with either slash.
func CleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// Locate gives the path of the file that a node names, and its size. The path is "" if there is none.
func (c *Compiler) Locate(n *Node) (string, int64) {
	if !c.Expect(n, n.Kind == source.Text, "the name of a file") {
		return "", 0
	}
	name := CleanPath(n.Text)
	info, err := fs.Stat(c.folder, name)
	switch {
	case !fs.ValidPath(name):
		c.Problem(n, n.Describe()+" is outside the game's folder", "copy it into the folder, and name it from there")
	case errors.Is(err, fs.ErrNotExist):
		c.Problem(n, "there is no file called "+n.Describe(), source.Suggest(name, c.filesLike(name), "put it in the game's folder"))
	case err != nil:
		c.Problem(n, fmt.Sprintf("%s cannot be read (%v)", n.Describe(), err), "put a copy of it in the game's folder")
	case !info.Mode().IsRegular():
		c.Problem(n, n.Describe()+" is not a file", "name a file")
	default:
		c.World.files[name] = true
		return name, info.Size()
	}
	return "", 0
}

func (c *Compiler) filesLike(name string) (names []string) {
	const mostSeen = 2000
	seen := 0
	_ = fs.WalkDir(c.folder, ".", func(found string, _ fs.DirEntry, _ error) error { // it only feeds a hint
		if strings.EqualFold(path.Ext(found), path.Ext(name)) && found != "." {
			names = append(names, found)
		}
		if seen++; seen > mostSeen || c.full() {
			return fs.SkipAll
		}
		return nil
	})
	return names
}

// Afford counts memory against the limit on the assets of a game, and reports whether there is room.
func (c *Compiler) Afford(n *Node, size int64) bool {
	if c.assets.bytes += size; c.assets.bytes > maxAssets {
		c.Problem(n, fmt.Sprintf("with %s, the game's pictures, sounds and tables are past the limit of %d MiB", n.Describe(), maxAssets>>20), "make them smaller, or move them to the disc")
	}
	return c.assets.bytes <= maxAssets
}

// Read gives the path and contents of the file that a node names, or no contents.
func (c *Compiler) Read(n *Node) (string, []byte) {
	if made := c.assets.made[n.Text]; made != nil {
		data, _ := made() // it only encodes to memory
		return n.Text, data
	}
	name, size := c.Locate(n)
	if name == "" {
		return "", nil
	}
	if size > source.MaxBytes {
		c.Problem(n, fmt.Sprintf("%s is past the limit of %d MiB", n.Describe(), source.MaxBytes>>20), "split it, or make it smaller")
		return "", nil
	}
	if !c.Afford(n, size) {
		return "", nil
	}
	data, err := fs.ReadFile(c.folder, name)
	if err != nil {
		c.Problem(n, fmt.Sprintf("%s cannot be read (%v)", n.Describe(), err), "check its permissions")
		return "", nil
	}
	return name, append(data, "\n"...)[:len(data)] // not nil even if empty
}

// Provide gives a node that names a file which a word has made.
func (c *Compiler) Provide(name string, data []byte) *Node {
	if c.assets.made == nil {
		c.assets.made = map[string]func() ([]byte, error){}
	}
	if c.assets.made[name] == nil && c.Afford(c.here, int64(len(data))) {
		c.assets.made[name] = func() ([]byte, error) { return data, nil }
	}
	return source.Word(c.here.Pos, name)
}

// ReadText is Read without any byte order mark.
func (c *Compiler) ReadText(n *Node) (string, []byte) {
	name, data := c.Read(n)
	c.World.edition = crc32.Update(c.World.edition, crc32.IEEETable, data)
	return name, bytes.TrimPrefix(data, []byte("\ufeff"))
}

// load gives the one T of a file. Where decode fails, the T is as it left it.
func load[T any](c *Compiler, n *Node, known *map[string]*T, remedy string, decode func(t *T, name string, data []byte) error) *T {
	if *known == nil {
		*known = map[string]*T{}
	}
	if t := (*known)[n.Text]; t != nil {
		return t
	}
	t := new(T)
	if name, data := c.Read(n); data != nil {
		(*known)[n.Text] = t
		if err := decode(t, name, data); err != nil {
			c.Problem(n, fmt.Sprintf("%s: %v", n.Describe(), err), remedy)
		}
	}
	return t
}

// Picture is a parameter that names a PNG, JPEG, GIF or BMP file. Image is nil if it was left out.
type Picture struct {
	draw.Image
	File          string
	Width, Height float64
}

// Bind implements Binder.
func (p *Picture) Bind(c *Compiler, n *Node) {
	*p = *load(c, n, &c.assets.pictures, "save it again as a PNG", func(p *Picture, name string, data []byte) error {
		size, err := draw.Measure(data)
		if err != nil || !c.Afford(n, int64(4*size.X*size.Y)) {
			return err
		}
		pixels, err := draw.Decode(data)
		*p = Picture{c.Bitmap(pixels), name, float64(size.X), float64(size.Y)}
		return err
	})
}

// Bitmap gives an image of some pixels, which is smoothed unless the game is pixel art.
func (c *Compiler) Bitmap(pixels *image.NRGBA) draw.Image {
	if c.World.crisp {
		return crispBitmap{pixels}
	}
	return draw.Bitmap{NRGBA: pixels}
}

type crispBitmap struct{ pixels *image.NRGBA }

func (b crispBitmap) Read(use func(draw.Pixels)) { use(draw.Pixels{NRGBA: b.pixels, Crisp: true}) }

// Shape implements Binder.
func (*Picture) Shape() Shape { return Shape{Type: TypeFile, Of: "picture"} }

// SoundFile is a parameter that names a WAV, Ogg Vorbis or MP3 file. Sound is nil if it was left out.
type SoundFile struct{ *Sound }

// Bind implements Binder.
func (p *SoundFile) Bind(c *Compiler, n *Node) {
	p.Sound = load(c, n, &c.assets.sounds, "save it again as WAV or Ogg Vorbis", func(s *Sound, name string, data []byte) error {
		*s = Sound{File: name, at: c.located(n).Pos, data: data, id: len(c.World.Mixer.sounds)}
		c.World.Mixer.sounds = append(c.World.Mixer.sounds, s)
		head := string(data[:min(len(data), 40)])
		mp3 := strings.HasPrefix(head, "ID3") || len(head) > 1 && head[0] == 0xff && head[1] >= 0xe0
		if !mp3 && !strings.Contains(head, "WAVE") && !strings.Contains(head, "\x01vorbis") {
			return errors.New("not a WAV, Ogg Vorbis or MP3 sound")
		}
		return nil
	})
}

// Shape implements Binder.
func (*SoundFile) Shape() Shape { return Shape{Type: TypeFile, Of: "sound"} }

// Font is one of the cabinet's typefaces, or a file of the game's.
type Font struct {
	// Builtin indexes FontNames, unless there is Data.
	Builtin int
	Data    []byte
}

// FontNames lists the cabinet's typefaces.
var FontNames = []string{"regular", "bold", "headline", "segments"}

// The cabinet's typefaces.
var (
	Regular  = &Font{}
	Bold     = &Font{Builtin: 1}
	Headline = &Font{Builtin: 2}
	Segments = &Font{Builtin: 3}
)

// FontFile is a parameter that names a typeface.
type FontFile struct{ *Font }

// Bind implements Binder.
func (p *FontFile) Bind(c *Compiler, n *Node) {
	if p.Font = Regular; path.Ext(n.Text) == "" {
		p.Font = []*Font{Regular, Bold, Headline, Segments}[max(0, c.Choice(n, FontNames))]
		return
	}
	p.Font = load(c, n, &c.assets.fonts, "use a TrueType or OpenType font", func(f *Font, _ string, data []byte) error {
		f.Data = data
		_, err := sfnt.Parse(data)
		return err
	})
}

// Shape implements Binder.
func (*FontFile) Shape() Shape { return Shape{Type: TypeFile, Of: "font", Choices: FontNames} }

// Files lists every file of the folder that the game uses.
func (w *World) Files() []string { return sortedKeys(w.files) }
