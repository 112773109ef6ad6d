package acceptance

import (
	"fmt"
	"image"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"upright/appliance/bus"
)

// pinnedTitle is a real title under testdata/pinned.singe.
type pinnedTitle struct {
	// sources are within the collection, the title's own first, and script is its name.
	sources []string
	script  string
	// style is a way of playing that pinned.singe knows, and score the variable to watch.
	style, score string
	// steps is how many disc frames to play, and seed one that scores in that time.
	steps, seed int
}

const framework, kimmy = "00-singe2/Framework", "00-kimmy/FrameworkKimmy"

var pinnedTitles = map[string]pinnedTitle{
	"Mad Dog McCree HD": {[]string{"00-singe2-ports-gungames/maddog-hd"}, "maddog-hd", "gun", "iScore", 1500, 4},
	"Space Pirates HD":  {[]string{"00-singe2-ports-gungames/spacepirates-hd"}, "spacepirates-hd", "gun", "iScore", 1500, 1},
	"Blue Thunder":      {[]string{"00-singe1/actionmax"}, "bluethunder", "actionmax", "shotsGood", 1200, 1},
	"Sonic Fury":        {[]string{"00-singe1/actionmax"}, "sonicfury", "actionmax", "shotsGood", 1200, 2},
	"Astroboy":          {[]string{"00-singe2/Astroboy", framework}, "Astroboy", "stick", "iLives", 1500, 1},
	"Mononoke":          {[]string{"00-singe2/Mononoke", framework}, "Mononoke", "stick", "iScore", 1500, 4},
	"Mazinga":           {[]string{"00-kimmy/mazinga", kimmy}, "mazinga", "stick", "iScore", 1500, 2},
	"Time Gal":          {[]string{"00-singe1/timegal"}, "timegal", "stick", "PVxjfOudIlXJ", 1200, 2},
	"Cracke":            {[]string{"00-singe2-ports-sbc/cracke"}, "cracke", "stick", "iScore", 1500, 1},
	"Scrat":             {[]string{"00-singe2-ports-sbc/scrat"}, "scrat", "stick", "iScore", 1500, 1},
	"Freedom Fighter":   {[]string{"00-singe1/freedomfighter"}, "freedomfighter", "gun", "iScore", 1500, 1},
	"Minesweeper":       {[]string{"00-non-qte/minesweeper"}, "minesweeper", "gun", "", 300, 1},
}

// With -artifacts, each title leaves pictures of the two screens side by side.
func TestTitlesSeekAndScoreAsOnThePeer(t *testing.T) {
	newContest(corpusOnly(t))
	film, tape := longDisc(t), actionMaxDisc(t)
	for name, title := range pinnedTitles {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, base := newContest(t), path.Join("singe", path.Base(title.sources[0]), title.script)
			copyTitles(t, c.dir, title.sources)
			if title.style == "actionmax" {
				supplyVideo(t, c.path(base+".txt"), tape)
			} else {
				supplyVideo(t, c.path(base+".txt"), film)
			}
			c.pin(title, base+".singe")
			c.window = image.Pt(640, 360) // so that several fit on a small machine
			ours, theirs, display := c.pinnedHere(base+".singe"), []string{}, c.display()
			for line := range c.lines(c.peer(base+".singe", base+".txt"), display, "PINNED") {
				if theirs = append(theirs, line); strings.HasSuffix(line, "portrait") {
					c.photographBeside(display, c.path(line+".png"), filepath.Join(t.ArtifactDir(), name+" "+line+".png"))
				}
			}
			for i := range max(len(ours), len(theirs)) {
				if i >= min(len(ours), len(theirs)) || ours[i] != theirs[i] {
					t.Fatalf("after %q\nwe went on %q\nthe peer   %q", ours[max(0, i-3):i], ours[i:min(len(ours), i+3)], theirs[i:min(len(theirs), i+3)])
				}
			}
			all := strings.Join(ours, "\n")
			if !strings.HasSuffix(all, "end") || strings.Contains(all, "error") || title.score != "" && !strings.Contains(all, "score") {
				t.Fatalf("both went\n%s", all)
			}
			t.Logf("%d seeks and %d changes of score agree", strings.Count(all, "disc"), strings.Count(all, "score"))
		})
	}
}

// pin puts pinned.singe around a title's entry script.
func (c contest) pin(title pinnedTitle, script string) {
	entry, err := os.ReadFile(c.path(script))
	must(c.t, err)
	pinned, err := os.ReadFile("testdata/pinned.singe")
	must(c.t, err)
	library := path.Join(path.Dir(script), "pinned.singe")
	must(c.t, os.WriteFile(c.path(library), pinned, 0o644))
	text := fmt.Appendf(nil, "dofile(%q) %s\npin(%d, %d, %q, %q)", library, entry, title.seed, title.steps, title.style, title.score)
	must(c.t, os.WriteFile(c.path(script), text, 0o644))
}

// pinnedHere plays a pinned title headless.
func (c contest) pinnedHere(script string) (lines []string) {
	run := newCabinet(c.t).headless("play", c.path(script))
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
	c.ffmpeg(display, "-i", ours, "-draw_mouse", "0", "-f", "x11grab", "-i", strings.TrimPrefix(display[0], "DISPLAY="),
		"-filter_complex", "[1]scale=1280:720:flags=neighbor[peer];[0][peer]hstack", "-frames:v", "1", file)
}
