package acceptance

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"upright/games/singe/framefile"
	"upright/hwtest/barcode"
)

// corpusVariable names a checkout of the public hypseus_singe_data collection.
const corpusVariable = "UPRIGHT_SINGE_DATA"

// corpusOnly skips a test that cannot run without it.
func corpusOnly(t testing.TB) testing.TB {
	if os.Getenv(corpusVariable) == "" {
		t.Skipf("NOT TESTED: set %s to play real Singe titles", corpusVariable)
	}
	return t
}

// keptVideo gives a barcode disc that is slow to make, and so is kept between runs.
func keptVideo(t testing.TB, video barcode.Video) string {
	cache, err := os.UserCacheDir()
	must(t, err)
	path := filepath.Join(cache, "upright-tests", fmt.Sprintf("%.8x.m2v", sha256.Sum256(fmt.Append(nil, video))))
	if _, err := os.Stat(path); err != nil {
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, video.Write(path+".part"))
		must(t, os.Rename(path+".part", path))
	}
	return path
}

// longDisc has a picture for every frame of any title.
func longDisc(t testing.TB) string {
	return keptVideo(t, barcode.Video{Width: 512, Height: 288, Pictures: 200000, Rate: "30000/1001", Encoding: barcode.MPEG2})
}

// actionMaxDisc flashes the corner where the console's sensor sat. An enemy,
// on the left, flashes with it, and a friend in the middle against it.
func actionMaxDisc(t testing.TB) string {
	return keptVideo(t, barcode.Video{
		Width: 720, Height: 480, Pictures: 33000, Rate: "30000/1001", Encoding: barcode.MPEG2,
		Flashing: []barcode.Target{{X: 0.75, Y: 0.7, W: 0.25, H: 0.3}, {Y: 0.25, W: 0.4, H: 0.75}, {X: 0.5, Y: 0.3, W: 0.1, H: 0.2, Phase: 1}},
	})
}

// copyTitles puts folders and zips of the collection in dir/singe. A rom stays
// zipped in a folder of its own, with its framefile beside it.
func copyTitles(t testing.TB, dir string, sources []string) {
	corpusOnly(t)
	for _, source := range sources {
		from, home := filepath.Join(os.Getenv(corpusVariable), source), filepath.Join(dir, "singe", strings.TrimSuffix(filepath.Base(source), ".zip"))
		must(t, os.MkdirAll(home, 0o755))
		switch {
		case strings.HasSuffix(source, "_rompack.zip"):
			must(t, exec.Command("unzip", "-q", from, "-x", "README*", "-d", home).Run())
		case strings.HasSuffix(source, ".zip"):
			must(t, exec.Command("unzip", "-qj", from, "*.txt", "-d", home).Run())
			must(t, exec.Command("cp", from, home).Run())
		default:
			must(t, os.CopyFS(home, os.DirFS(from)))
		}
		// Some copies of the collection lack its largest sounds.
		if _, err := os.Stat(filepath.Join(home, "music.wav")); err != nil {
			must(t, barcode.Tone(filepath.Join(home, "music.wav"), 1))
		}
	}
}

// supplyVideo puts a video wherever a framefile names one, since the collection has none.
func supplyVideo(t testing.TB, path, video string) {
	text, err := os.ReadFile(path)
	must(t, err)
	parsed, err := framefile.Parse(path, text)
	must(t, err)
	for _, entry := range parsed.Entries {
		file := filepath.Join(filepath.Dir(path), parsed.Folder, entry.Name)
		must(t, os.MkdirAll(filepath.Dir(file), 0o755))
		must(t, os.RemoveAll(file))
		if os.Link(video, file) != nil { // it is on another file system
			must(t, exec.Command("cp", video, file).Run())
		}
	}
}

// installTitle installs part of the collection, with one video wherever a framefile names any.
func (c *cabinet) installTitle(video string, sources ...string) {
	stick := c.t.TempDir()
	copyTitles(c.t, stick, sources)
	framefiles, err := filepath.Glob(filepath.Join(stick, "singe/*/*.txt"))
	must(c.t, err)
	for _, framefile := range framefiles {
		supplyVideo(c.t, framefile, video)
	}
	c.output("games", "install", stick)
}
