package acceptance

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"upright/appliance/bus"
	"upright/hwtest/drive"
)

func TestKillingEverythingNeverLosesAnAcknowledgedCoin(t *testing.T) {
	const kills = 200
	c, random := newCabinet(t, priced), rand.New(rand.NewPCG(1, 2))
	// Kills are spread over one and a half times as long as it takes this machine to count a coin.
	c.output("games", "list")
	run := c.headless("run")
	began := time.Now()
	run.Tap("coin1")
	run.Query()
	span := time.Since(began) * 3 / 2
	must(t, run.Finish())

	known, busy := 1, 0
	for range kills {
		run, err := drive.Start(c.command("run", "--headless"))
		must(t, err)
		run.Line(strings.Repeat(`{"cmd":"press","switch":"coin1"}`+"\n"+`{"cmd":"release","switch":"coin1"}`+"\n", 800))
		kill := func() { _ = syscall.Kill(-run.Process.Process.Pid, syscall.SIGKILL) }
		time.AfterFunc(time.Duration(random.Int64N(int64(span))), kill)
		// The input stays open, so only the kill ends the run.
		for _, more := run.Next(); more; _, more = run.Next() {
			latest := run.Events[len(run.Events)-1]
			if latest.Topic != bus.CoinTopic || *latest.Credits <= known {
				t.Fatalf("%+v came after %d coins were acknowledged", latest, known)
			}
			known = *latest.Credits
		}
		if _ = run.Finish(); len(run.Events) > 0 {
			busy++
		}
	}
	audit := c.audit()
	t.Logf("%d of %d kills came after coins had begun; %d acknowledged, %d on disk", busy, kills, known, audit.Coins)
	if audit.Coins < known || audit.Credits != audit.Coins || busy == 0 {
		t.Fatalf("%d coins were acknowledged, in %d runs, and the books say %+v", known, busy, audit)
	}
}

func TestAPowerCutInPlayRefundsOnce(t *testing.T) {
	c := newCabinet(t, priced)
	run := c.headless("run")
	run.Tap("coin1", "p1.start")
	if state := run.Query(); state.Credits != 0 || state.Screen != bus.GameScreen {
		t.Fatalf("%+v", state)
	}
	for range 2 {
		must(t, syscall.Kill(-run.Process.Process.Pid, syscall.SIGKILL))
		run = c.headless("run")
		if state := run.Query(); state.Credits != 1 {
			t.Fatalf("%+v", state)
		}
	}
}

func TestAGameThatGoesWrongIsExplainedAndRefunded(t *testing.T) {
	c := newCabinet(t, priced)
	faults := map[string][2]string{
		"loops":   {"function onOverlayUpdate()\nwhile true do end end", "loops.singe:2: the script ran past its time limit of 2s"},
		"eats":    {"t = {} while true do t[#t + 1] = ('x'):rep(1e6) .. #t end", "memory limit of 256 MiB"},
		"reads":   {"io.input('/etc/passwd')", "/etc/passwd: a game may only open files in its own folder"},
		"spawns":  {"os.execute('touch spawned')", "spawns.singe:1: os.execute is not allowed"},
		"matches": {"function onOverlayUpdate() ('a'):rep(200):find(('a*'):rep(30) .. 'b') end", "stopped answering"},
		"lost":    {"", "lost.txt:2: disc.m2v: the video is missing"},
	}
	for id, fault := range faults {
		// An install would refuse these, so each goes wrong only afterwards.
		c.install(id, "")
		must(t, os.WriteFile(filepath.Join(c.data, "games", id, "game", id+".singe"), []byte(fault[0]), 0o644))
	}
	must(t, os.Remove(filepath.Join(c.data, "games", "lost", "disc", "0.mkv")))
	run := c.headless("run")
	run.Tap("coin1")
	for id, fault := range faults {
		run.Launch(id)
		run.Tick(2)
		state, messages := run.Query(), run.Texts(bus.ErrorTopic)
		if state.Screen != bus.MenuScreen || state.Credits != 1 || !strings.Contains(state.Text("notice"), fault[1]) ||
			!strings.Contains(messages[len(messages)-1], fault[1]) {
			t.Fatalf("%s: %+v after %q", id, state, messages)
		}
	}
	if audit := c.audit(); audit.Refunds != len(faults) || len(audit.Faults) != len(faults) {
		t.Fatalf("%+v", audit)
	}
	if _, err := os.Stat(filepath.Join(c.data, "spawned")); err == nil {
		t.Fatal("a script started a program")
	}
}
