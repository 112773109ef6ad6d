package acceptance

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"upright/appliance/bus"
	"upright/games/library"
	"upright/input"
)

// soakDevices are a gun in port a and a keyboard in port b, with a coin door and a scoreboard.
const soakDevices = "gun4ir,keyboard,gpio,scoreboard,board"

// trade is a priced cabinet, and everyone who comes to it.
type trade struct {
	*cabinet
	venue
	random *rand.Rand
	stick  string
	// coins, replugs and visits count what has been done.
	coins, replugs, visits int
}

func stockedCabinet(b *testing.B) *cabinet {
	soakMinutes(b)
	b.ReportMetric(0, "ns/op")
	c, video := newCabinet(b, priced, "UPRIGHT_SETUP_DONE=true"), longDisc(corpusOnly(b))
	c.installTitle(video, "00-singe2-ports-gungames/maddog-hd", "00-singe2/Astroboy", framework, "00-zip-roms/00-Elder-Modernized-zip-rom/timegal.zip")
	c.installTitle(video, "00-zip-roms/Who_Shot_Johnny_Rock_MP_rompack.zip")
	return c
}

// BenchmarkADayOfTrade runs 24 hours of ticks, and then 24 with nobody there.
func BenchmarkADayOfTrade(b *testing.B) {
	c := stockedCabinet(b)
	day := &headlessVenue{Run: c.headless("run", "--simulate", soakDevices)}
	c.soak(day, day.Process, 24*time.Hour, 3*time.Minute)
	if day.Tap("exit"); day.Query().Screen == bus.GameScreen {
		b.Fatal("the last game is still on")
	}
	before := bytesWritten(b, day.Process)
	for range 24 * 60 {
		day.wait(time.Minute)
	}
	day.Query()
	b.ReportMetric((bytesWritten(b, day.Process)-before)/1e6, "MB_written_idle")
}

// BenchmarkTradeInAWindow does the same in real time, for as long as the soak variable says.
func BenchmarkTradeInAWindow(b *testing.B) {
	c := stockedCabinet(b)
	c.env = append(c.env, "UPRIGHT_DISPLAY_WIDTH=640", "UPRIGHT_DISPLAY_HEIGHT=360")
	w := c.window("run", "--simulate", soakDevices)
	w.await("name=menu")
	c.soak(&windowVenue{w, time.Now()}, w.process, time.Duration(soakMinutes(b)*float64(time.Minute)), 20*time.Second)
}

// soak has the operator call in the first and last fifth alone, since each
// visit brings a new kiosk, which would hide what the old one had leaked.
func (c *cabinet) soak(v venue, core *exec.Cmd, lasts, longestPlay time.Duration) {
	t := &trade{cabinet: c, venue: v, random: rand.New(rand.NewPCG(1, 2)), stick: filepath.Dir(c.title("carnival", "discPlay()"))}
	written := bytesWritten(c.t, core)
	t.simulate("stick in " + t.stick)
	var memory, descriptors, threads, disk fifths
	for turn := 0; t.elapsed() < lasts; turn++ {
		t.play(longestPlay)
		done, all := int(min(t.elapsed(), lasts)/time.Millisecond), int(lasts/time.Millisecond)
		memory.note(done, all, mebibytes(c.t, core, "RssAnon:"))
		threads.note(done, all, sumOver(c.t, core, "status", "Threads:"))
		descriptors.note(done, all, float64(len(processPaths(c.t, core, "fd/*"))))
		disk.note(done, all, folderSize(c.t, c.data)/1e6)
		switch fifth := 5 * done / all; {
		case turn%4 == 1:
			t.replug()
		case turn%4 == 3 && (fifth == 0 || fifth == 4):
			t.visit()
		}
	}
	t.checkBooks()
	c.t.Logf("%.1f MB written. By fifths: MiB %.0f, descriptors %.0f, threads %.0f, MB on disk %.1f", (bytesWritten(c.t, core)-written)/1e6, memory, descriptors, threads, disk)
	if memory[3] > 1.1*memory[1] || descriptors[3] > descriptors[1]+2 || threads[3] > threads[1]+4 || disk[4] > disk[1]+1 {
		c.t.Error("something grew between the second fifth and the fourth")
	}
}

func (t *trade) pay() {
	t.coins++
	t.coin(1 + t.random.IntN(2))
}

var playersControls = []input.Control{input.Up, input.Down, input.Left, input.Right, input.Button1, input.Button1, input.Button2, input.Button3}

// play buys the next game along, and plays it until it ends, or the player leaves it one way or another.
func (t *trade) play(longest time.Duration) {
	t.pay()
	t.tap(input.Right.Of(1))
	for tries := 0; t.showing().screen != bus.GameScreen; tries++ {
		if tries == 20 {
			t.t.Fatalf("no game starts, on %+v", t.showing())
		}
		t.tap(input.Start.Of(1))
		t.wait(300 * time.Millisecond)
	}
	for until := t.elapsed() + longest/4 + time.Duration(t.random.Int64N(int64(longest))); t.elapsed() < until && t.showing().screen == bus.GameScreen; {
		switch roll, seat := t.random.IntN(400), input.Player(1+t.random.IntN(5)/4); {
		case roll == 0:
			t.pay()
		case roll < 16:
			t.tap(input.Start.Of(seat))
		case roll < 200:
			t.shoot(t.random.Float64()*1.1, t.random.Float64())
		default:
			t.tap(playersControls[t.random.IntN(len(playersControls))].Of(seat))
		}
		t.wait(time.Duration(t.random.IntN(300)) * time.Millisecond)
	}
	t.tap(input.Exit.Of(0))
	t.until("the game is left", func(s scene) bool { return s.screen != bus.GameScreen })
	t.wait(time.Duration(t.random.Int64N(int64(longest / 3))))
}

func (t *trade) replug() {
	t.replugs++
	device := []string{"a", "b", "scoreboard", "gun1"}[t.replugs%4]
	for _, verb := range []string{"unplug ", "plug "} {
		t.simulate(verb + device)
		time.Sleep(500 * time.Millisecond) // devices are found in real time
		t.wait(time.Second)
	}
}

func (t *trade) until(what string, holds func(scene) bool) {
	t.t.Helper()
	eventually(t.t, what, func() bool { t.wait(50 * time.Millisecond); return holds(t.showing()) })
}

func (t *trade) pick(labels ...string) {
	for _, label := range labels {
		t.until(label+" is selected", func(s scene) bool {
			if !strings.HasPrefix(s.selected, label) {
				t.steer(input.Down.Of(1))
				return false
			}
			return true
		})
		t.steer(input.Start.Of(1))
	}
}

// steer presses something that changes the page, if there is anything on it yet.
func (t *trade) steer(s input.Switch) {
	before := t.showing()
	t.tap(s)
	for tries := 0; tries < 40 && t.showing() == before; tries++ {
		t.wait(50 * time.Millisecond)
	}
}

func (t *trade) visit() {
	t.visits++
	t.tap(input.Test.Of(0))
	t.until("the service menu opens", func(s scene) bool { return s.screen == bus.ServiceScreen })
	if t.visits%2 == 0 {
		t.pick("Audits", "Close this collection", "Yes")
	} else {
		t.pick("USB stick", "Install games", "carnival", "Install")
		t.until("the game is installed", func(s scene) bool { return s.page == "Safe to remove" && s.selected == "carnival" })
	}
	for t.showing().screen == bus.ServiceScreen {
		t.steer(input.Button2.Of(1))
	}
}

func (t *trade) checkBooks() {
	t.wait(time.Second)
	t.showing()
	a := t.audit()
	t.t.Logf("%d coins, %d plays, %d re-plugs and %d service visits", a.Coins, a.Plays, t.replugs, t.visits)
	if a.Coins != t.coins || a.Paid != t.coins || a.Paid+a.Granted != a.Spent+a.Credits+a.Cleared || a.Refunds != 0 {
		t.t.Errorf("after %d coins, the books are %+v", t.coins, a)
	}
	expected := []string{"The clock is not set", "it was unplugged", "is not plugged in"}
	for _, fault := range a.Faults {
		if !slices.ContainsFunc(expected, func(text string) bool { return strings.Contains(fault.Text, text) }) {
			t.t.Errorf("a fault: %s", fault.Text)
		}
	}
	var games []library.Entry
	must(t.t, json.Unmarshal(t.output("games", "list", "--json"), &games))
	for _, game := range games {
		if a.Games[game.ID].Lifetime.Plays == 0 {
			t.t.Errorf("%s was never played", game.ID)
		}
	}
}

// bytesWritten counts what has been sent to storage, by the kiosks and workers that have ended too.
func bytesWritten(t testing.TB, core *exec.Cmd) float64 {
	return sumOver(t, core, "io", "\nwrite_bytes:")
}

func folderSize(t testing.TB, dir string) (bytes float64) {
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("measuring %s: %w", dir, err)
		}
		if info, err := entry.Info(); err == nil { // a file may be renamed meanwhile
			bytes += float64(info.Size())
		}
		return nil
	}))
	return bytes
}
