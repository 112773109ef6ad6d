package acceptance

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"upright/appliance/storage"
	"upright/hwtest/barcode"
)

// figures maps a measure, with its unit, to its value.
type figures map[string]float64

// BenchmarkBesideThePeer runs testdata/bench.singe on both runtimes, in a window.
func BenchmarkBesideThePeer(b *testing.B) {
	for _, run := range []struct {
		name    string
		size    image.Point
		bitRate string
		sources []string
	}{
		{"480p", image.Pt(720, 480), "6M", nil},
		{"1080p", image.Pt(1920, 1080), "15M", nil},
		{"Astroboy", image.Pt(1920, 1080), "15M", []string{"00-singe2/Astroboy", framework}},
	} {
		b.Run(run.name, func(b *testing.B) {
			c, base := newContest(b), path.Join("singe", run.name, run.name)
			script, err := os.ReadFile("testdata/bench.singe")
			must(b, err)
			if run.sources != nil {
				copyTitles(b, c.dir, run.sources)
				entry, err := os.ReadFile(c.path(base + ".singe"))
				must(b, err)
				script = fmt.Appendf(entry, "\n%s", script)
			}
			must(b, storage.WriteFile(c.path(base+".singe"), script))
			must(b, storage.WriteFile(c.path(base+".txt"), []byte(".\n0 "+run.name+".m2v\n")))
			c.filmLike(base, run.size, run.bitRate)
			c.compare(b, base+".singe", base+".txt")
		})
	}
}

// filmLike writes a minute of video that costs as much to decode as a real disc, and its sound.
func (c contest) filmLike(base string, size image.Point, bitRate string) {
	encoding := []string{"-c:v", "mpeg2video", "-g", "15", "-bf", "2", "-sc_threshold", "1000000000", "-b:v", bitRate, "-f", "mpeg2video"}
	video := barcode.Video{Width: size.X, Height: size.Y, Pictures: 1800, Rate: "30000/1001", Noisy: true, Encoding: encoding}
	must(c.t, exec.Command("cp", keptVideo(c.t, video), c.path(base+".m2v")).Run())
	must(c.t, barcode.Tone(c.path(base+".ogg"), 60))
}

func (c contest) compare(b *testing.B, script, framefile string) {
	display := c.display()
	ours, theirs := c.measure(c.upright(), display, script, framefile), c.measure(c.peer, display, script, framefile)
	ours["picked_ms"], theirs["picked_ms"] = c.pickedToFirstFrame(script), theirs["launch_ms"]
	b.ReportMetric(0, "ns/op")
	for name, value := range ours {
		b.ReportMetric(value, name)
		b.ReportMetric(theirs[name], name+"(peer)")
		b.ReportMetric(value/theirs[name], name+"(ratio)")
	}
}

func (c contest) measure(play contestant, display []string, script, framefile string) figures {
	for range c.lines(play(script, framefile), display, "BENCH") {
		break // each runtime indexes a video when it first sees it
	}
	found, cmd, began := figures{}, play(script, framefile), time.Now()
	var spent time.Duration
	for line := range c.lines(cmd, display, "BENCH") {
		name, value, _ := strings.Cut(line, " ")
		switch name {
		case "launched":
			found["launch_ms"] = 1000 * time.Since(began).Seconds()
			continue
		case "playing":
			began, spent = time.Now(), processorTime(c.t, cmd)
			continue
		case "disc_fps":
			found["cpu_percent"] = 100 * float64(processorTime(c.t, cmd)-spent) / float64(time.Since(began))
		case "done":
			found["peak_MiB"] = mebibytes(c.t, cmd, "VmHWM:")
			return found
		}
		number, err := strconv.ParseFloat(value, 64)
		must(c.t, err)
		found[name] = number
	}
	c.t.Fatalf("%s stopped early", cmd.Path)
	return nil
}

// pickedToFirstFrame times the first launch after an install, from a key pressed in the menu.
func (c contest) pickedToFirstFrame(script string) (milliseconds float64) {
	cabinet := newCabinet(c.t, "UPRIGHT_SETUP_DONE=true")
	cabinet.output("games", "install", c.path(script))
	id := strings.ToLower(path.Base(path.Dir(script)))
	note := filepath.Join(storage.Data(cabinet.data).Saves(), id, "v1/game/launched")
	must(c.t, os.RemoveAll(note))
	w := cabinet.window("run")
	w.await("name=menu")
	w.do("mousemove 10 10 key Left sleep 2") // installed games follow the built-in ones
	picked := time.Now()
	w.do("key --delay 0 1")
	var launched float64
	eventually(c.t, "the game starts", func() bool {
		text, _ := os.ReadFile(note)
		_, err := fmt.Sscan(string(text), &launched)
		return err == nil
	})
	return 1000*launched - float64(picked.UnixMicro())/1000
}
