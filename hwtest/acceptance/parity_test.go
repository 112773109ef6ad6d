package acceptance

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/games/singe/framefile"
)

// pinnedTitle is a real title under testdata/pinned.singe.
type pinnedTitle struct {
	// script is under singe/, and sources are within the collection.
	script  string
	sources []string
	score   string
	gun     bool
	// steps is how many disc frames to play.
	steps int
}

var pinnedTitles = []pinnedTitle{
	{"maddog-hd/maddog-hd", []string{"00-singe2-ports-gungames/maddog-hd"}, "iScore", true, 1800},
	{"Astroboy/Astroboy", []string{"00-singe2/Astroboy", "00-singe2/Framework"}, "iLives", false, 1500},
	{"timegal/timegal", []string{"00-zip-roms/00-Elder-Modernized-zip-rom/timegal.zip"}, "PVxjfOudIlXJ", false, 1800},
}

// With -artifacts, each title leaves a picture of the two screens side by side.
func TestTitlesSeekAndScoreAsOnThePeer(t *testing.T) {
	newContest(t)
	corpus, video := corpusDir(t), longDisc(t)
	for _, title := range pinnedTitles {
		t.Run(path.Base(title.script), func(t *testing.T) {
			t.Parallel()
			c := newContest(t)
			script, frames := "singe/"+title.script+".singe", "singe/"+title.script+".txt"
			c.copyTitle(corpus, title, frames, video)
			entry, err := os.ReadFile(c.path(script))
			must(t, err)

			var ours []string
			scores := func(line string) bool { return strings.Contains(line, "score") }
			for seed := 1; !slices.ContainsFunc(ours, scores); seed++ {
				if seed > 40 {
					t.Fatalf("no seed scores: %q", ours)
				}
				must(t, os.WriteFile(c.path(script), fmt.Appendf(nil, "dofile(%q) %s\npin(%d, %d, %t, %q)",
					path.Dir(script)+"/pinned.singe", entry, seed, title.steps, title.gun, title.score), 0o644))
				ours = c.pinnedHere(script)
			}
			var theirs []string
			display := c.display()
			for line := range c.lines(c.peer(script, frames), display, "PINNED") {
				if theirs = append(theirs, line); strings.HasSuffix(line, "portrait") {
					c.photographBeside(display, c.path(line+".png"), filepath.Join(t.ArtifactDir(), path.Base(title.script)+" "+line+".png"))
				}
			}
			for i := range max(len(ours), len(theirs)) {
				if i >= min(len(ours), len(theirs)) || ours[i] != theirs[i] {
					t.Fatalf("after %q\nwe went on %q\nthe peer   %q", ours[max(0, i-3):i], ours[i:min(len(ours), i+3)], theirs[i:min(len(theirs), i+3)])
				}
			}
			t.Logf("%d seeks and %d changes of score agree", count(ours, func(line string) bool { return strings.Contains(line, "disc") }), count(ours, scores))
		})
	}
}

func count(lines []string, wanted func(string) bool) int {
	return len(lines) - len(slices.DeleteFunc(slices.Clone(lines), wanted))
}

func (c contest) copyTitle(corpus string, title pinnedTitle, frames, video string) {
	for _, source := range title.sources {
		copying := exec.Command("cp", "-r", filepath.Join(corpus, source), c.path("singe"))
		if path.Ext(source) == ".zip" {
			copying = exec.Command("unzip", "-q", filepath.Join(corpus, source), "-d", c.dir)
		}
		must(c.t, copying.Run())
	}
	home := c.path(path.Dir(frames))
	standInForMusic(c.t, home)
	pinned, err := os.ReadFile("testdata/pinned.singe")
	must(c.t, err)
	must(c.t, storage.WriteFile(filepath.Join(home, "pinned.singe"), pinned))
	text, err := os.ReadFile(c.path(frames))
	must(c.t, err)
	parsed, err := framefile.Parse(frames, text)
	must(c.t, err)
	for _, entry := range parsed.Entries {
		file := filepath.Join(home, parsed.Folder, entry.Name)
		must(c.t, os.MkdirAll(filepath.Dir(file), 0o755))
		must(c.t, os.RemoveAll(file))
		must(c.t, os.Symlink(video, file))
	}
}

// pinnedHere plays a pinned title headless, with no saves from any other run.
func (c contest) pinnedHere(script string) (lines []string) {
	cabinet := newCabinet(c.t)
	must(c.t, os.MkdirAll(c.path("cache"), 0o755))
	must(c.t, os.Symlink(c.path("cache"), storage.Data(cabinet.data).Cache()))
	run := cabinet.headless("play", c.path(script))
	for running := true; running; run.Events = nil {
		run.Tick(200)
		running = run.Query().Screen == bus.GameScreen
		for _, text := range run.Texts(bus.PrintTopic) {
			line, ok := strings.CutPrefix(text, "PINNED ")
			if ok {
				lines = append(lines, line)
			}
			if ok && strings.HasSuffix(line, "portrait") {
				run.Screenshot(c.path(line + ".png"))
			}
		}
	}
	must(c.t, run.Finish())
	return lines
}

// photographBeside puts our screenshot on the left of what a display shows.
func (c contest) photographBeside(display []string, ours, file string) {
	cmd := exec.Command("ffmpeg", "-v", "error", "-y", "-i", ours, "-draw_mouse", "0", "-f", "x11grab",
		"-i", strings.TrimPrefix(display[0], "DISPLAY="), "-filter_complex", "hstack", "-frames:v", "1", file)
	cmd.Env = append(os.Environ(), display...)
	if out, err := cmd.CombinedOutput(); err != nil {
		c.t.Fatalf("%v: %s", err, out)
	}
}
