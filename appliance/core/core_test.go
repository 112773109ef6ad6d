package core_test

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/holoplot/go-evdev"

	"upright/appliance/bus"
	"upright/appliance/config"
	"upright/appliance/core"
	"upright/appliance/hardware"
	"upright/appliance/storage"
	"upright/hwtest/sim/controls"
	"upright/hwtest/sim/gpiosim"
	"upright/hwtest/sim/plugboard"
	"upright/hwtest/sim/serialsim"
	"upright/hwtest/testkit"
	"upright/input"
	"upright/input/devices"
	"upright/input/node"
	"upright/runtime/link"
	"upright/service/books"
)

const ms = time.Millisecond

// roleVariable makes the test binary a kiosk, which writes what it hears to the file that logVariable names.
const roleVariable, logVariable = "KIOSK_ROLE", "KIOSK_LOG"

func TestMain(m *testing.M) {
	if role := os.Getenv(roleVariable); role != "" {
		kiosk(role)
		return
	}
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

func kiosk(role string) {
	if role == "frozen" {
		time.Sleep(time.Hour)
	}
	l, _, err := link.Connect()
	log, logErr := os.OpenFile(os.Getenv(logVariable), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil || logErr != nil {
		os.Exit(1)
	}
	obey := func(o bus.Order) {
		switch {
		case o.Input != nil:
			fmt.Fprintln(log, "input", int64(input.Now()-o.Input.At))
		case o.Sheet != nil:
			fmt.Fprintln(log, "sheet", o.Sheet.Title, o.Sheet.Selected)
		case o.Surround != nil:
			fmt.Fprintln(log, "banner", o.Surround.Banner)
		case o.Begin:
			fmt.Fprintln(log, "begin")
		}
	}
	l.Send(bus.Report{Screen: bus.MenuScreen})
	attack := func() {
		for _, s := range input.Switches() {
			l.Send(bus.Report{Input: new(input.Edge(s, true))})
			l.Send(bus.Report{Input: new(input.Edge(s, false))})
		}
		l.Send(bus.Report{Event: new(bus.Coin(1, 9))})
		l.Send(bus.Report{Screen: bus.ServiceScreen})
		l.Send(bus.Report{Closed: true})
		for _, ask := range []bus.Report{{Left: true, Fault: "refund me"}, {Buy: &bus.Purchase{Player: 9}}, {Score: &bus.Score{Value: 1}}, {Pick: &bus.Pick{Game: "../books"}}} {
			l.Ask(ask, obey)
		}
		fmt.Fprintln(log, "attacked")
	}
	if role == "hostile" {
		attack()
	}
	for o := range l.Orders {
		if obey(o); role == "hostile" && o.Sheet != nil {
			attack()
		}
	}
}

var must, eventually = testkit.Must, testkit.Eventually

// cabinet is a real core with a keyboard encoder and a GPIO chip, and a stand-in kiosk.
type cabinet struct {
	t        testing.TB
	data     storage.Data
	card     string
	chip     *gpiosim.Chip
	plugs    *plugboard.Board
	keyboard *controls.Device
	stop     func()
}

func (c *cabinet) Hardware(o *hardware.Options) { o.Chip = c.chip }
func (c *cabinet) Devices(o *devices.Options)   { o.Root, o.Connect = c.path("machine"), c.plugs.Connect }
func (c *cabinet) Do(string) error              { return nil }
func (c *cabinet) path(name string) string      { return filepath.Join(string(c.data), name) }

func newCabinet(t testing.TB, yaml string) *cabinet {
	c := &cabinet{t: t, data: storage.Data(t.TempDir()), card: t.TempDir(), chip: gpiosim.New(nil)}
	must(t, storage.WriteFile(c.data.SettingsFile(), []byte("deadline_scale: 1000\n"+yaml)))
	model, err := controls.Lookup("keyboard", "1", 1)
	must(t, err)
	c.plugs, err = plugboard.New(c.path("machine"))
	must(t, err)
	c.keyboard, err = c.plugs.Plug(model)
	must(t, err)
	return c
}

func (c *cabinet) boot(role string) {
	must(c.t, os.RemoveAll(c.path("log")))
	store, err := config.Open(c.data)
	must(c.t, err)
	ctx, cancel := context.WithCancel(c.t.Context())
	ended := make(chan error)
	go func() {
		ended <- core.Run(ctx, core.Options{Data: c.data, Config: store, Cabinet: true, Answers: c.card, Simulators: c, Kiosk: func() *exec.Cmd {
			process := exec.CommandContext(ctx, os.Args[0])
			process.Env = []string{roleVariable + "=" + role, logVariable + "=" + c.path("log")}
			return process
		}})
	}()
	c.stop = sync.OnceFunc(func() {
		cancel()
		must(c.t, <-ended)
	})
	c.t.Cleanup(c.stop)
	eventually(c.t, "the keyboard is open", func() bool { open, _ := c.keyboard.Wires[0].(*plugboard.Node).Use(); return open })
}

func (c *cabinet) log() string {
	text, _ := os.ReadFile(c.path("log")) // it may not have begun
	return string(text)
}

func (c *cabinet) await(text string, times int) {
	c.t.Helper()
	eventually(c.t, "the kiosk hears "+text, func() bool { return strings.Count(c.log(), text) >= times })
}

func (c *cabinet) audit() books.Report {
	report, err := books.Read(c.data.Books())
	must(c.t, err)
	return report
}

func TestAHostileKioskCannotWorkTheServiceMenuOrMakeMoney(t *testing.T) {
	t.Parallel()
	c := newCabinet(t, "free_play: no")
	before, err := os.ReadFile(c.data.SettingsFile())
	must(t, err)
	c.boot("hostile")
	c.await("attacked", 1)
	if strings.Contains(c.log(), "sheet") {
		t.Fatal("it opened the menu")
	}
	must(t, c.keyboard.Tap(evdev.KEY_F2))
	c.await("attacked", 2)
	must(t, c.keyboard.Tap(evdev.KEY_9))
	c.await("attacked", 3)
	c.stop()
	sheets := slices.DeleteFunc(strings.Split(c.log(), "\n"), func(line string) bool { return !strings.HasPrefix(line, "sheet") })
	after, err := os.ReadFile(c.data.SettingsFile())
	must(t, err)
	if a := c.audit(); !slices.Equal(sheets, []string{"sheet Service menu 0", "sheet Service menu 1"}) || a.Coins+a.Credits+a.Plays != 0 || string(after) != string(before) {
		t.Fatalf("it was shown %q; the settings are %q, and the books %+v", sheets, after, a.Audit)
	}
}

func TestTheGuideIsAskedUntilTheCardAnswersItAndTheCardIsReadOnce(t *testing.T) {
	t.Parallel()
	c := newCabinet(t, "")
	boot := func(name, answers, want string) {
		t.Helper()
		must(t, os.WriteFile(filepath.Join(c.card, name), []byte(answers), 0o644))
		c.boot("listening")
		c.await("begin", 1)
		if c.stop(); !strings.Contains(c.log(), want) || want != "Welcome" && strings.Contains(c.log(), "sheet") {
			t.Fatalf("%q gave %q, not %q", answers, c.log(), want)
		}
	}
	volume := func() int {
		s, err := config.Load(c.data)
		must(t, err)
		return s.Sound.Volume
	}
	boot(config.AnswersName, string(config.AnswersTemplate()), "Welcome")
	must(t, os.WriteFile(filepath.Join(c.card, "Upright.yaml.TXT"), []byte("sound.volume: 5\nfree_paly: no"), 0o644))
	c.boot("listening")
	c.await("begin", 1)
	if c.stop(); volume() != 80 || !strings.Contains(c.audit().Faults[0].Text, "Upright.yaml.TXT: line 2") {
		t.Fatalf("a bad file set the volume to %d, and logged %v", volume(), c.audit().Faults)
	}
	must(t, os.Remove(filepath.Join(c.card, "Upright.yaml.TXT")))
	answers := "\ufeff" + strings.NewReplacer("#sound.volume: 80", "sound.volume: 35", `#operator_pin: ""`, "operator_pin: 0042").Replace(string(config.AnswersTemplate()))
	if boot(config.AnswersName, answers, "begin"); volume() != 35 {
		t.Fatalf("the volume is %d", volume())
	}
	must(t, storage.WriteFile(c.data.SettingsFile(), []byte("deadline_scale: 1000\nsound.volume: 60")))
	if boot(config.AnswersName, answers, "begin"); volume() != 60 {
		t.Fatalf("the card undid a later change: %d", volume())
	}
	c.boot("listening")
	must(t, c.keyboard.Tap(evdev.KEY_F2))
	c.await("Enter PIN", 1)
}

func TestTenThousandNoisyCoinsAreBookedAndMeteredWhileTheKioskIsFrozen(t *testing.T) {
	t.Parallel()
	acceptor, err := serialsim.NewAcceptor(filepath.Join(t.TempDir(), "tty"), nil)
	must(t, err)
	defer acceptor.Unplug() //nolint:errcheck // the test is over
	c := newCabinet(t, `outputs.gpio.lines: coin2=3, meter1=4, meter2=5
money: {meter_on_ms: 1, meter_off_ms: 1, coin2: {kind: pulse, pulses: 3}, cctalk: {poll_ms: 1, port: `+acceptor.Port()+`}}`)
	c.boot("frozen")
	random := rand.New(rand.NewPCG(1, 2))
	var inserted [2]int
	metered := func() (counts [2]int) {
		_, counts[0] = c.chip.Output(4)
		_, counts[1] = c.chip.Output(5)
		return counts
	}
	for burst := 1; inserted[0]+inserted[1] < 3000; burst++ {
		if burst%400 == 0 { // by now the counter has wrapped several times
			acceptor.Reset()
		} else if burst%100 == 0 {
			acceptor.Spoil(2)
		}
		eventually(t, "the acceptor opens", func() bool { return acceptor.Takes(1) })
		acceptor.Record([2]byte{0, 1}) // a slug
		for range min(1+random.IntN(4), 3000-inserted[0]-inserted[1]) {
			position := 1 + random.IntN(2)
			eventually(t, "a coin is kept", func() bool { return acceptor.Insert(position) })
			inserted[position-1]++
		}
		eventually(t, "they are metered", func() bool { return metered() == inserted })
	}

	start, key := input.Now()-24*time.Hour, c.keyboard.Wires[0].(*plugboard.Node)
	microswitch := controls.NoisyLine{Rand: random, At: start, Edge: func(closed bool, at time.Duration) {
		must(t, key.SendAt(at, node.Key(evdev.KEY_5, closed)))
	}}
	pulses := controls.NoisyLine{Rand: random, At: start, Edge: func(closed bool, at time.Duration) { c.chip.Ground(3, closed, at) }}
	for i := range 3500 {
		microswitch.SwitchCoin(i%100 == 0)
		pulses.PulseCoin(3)
		inserted[0]++
		inserted[1]++
	}
	t.Cleanup(func() { t.Logf("inserted %v, metered %v", inserted, metered()) })
	eventually(t, "all are metered", func() bool { return metered()[0] >= inserted[0] && metered()[1] >= inserted[1] })
	c.stop()
	if a := c.audit(); a.Coins != 10_000 || metered() != inserted || [2]int{a.Chutes[1].Lifetime.Coins, a.Chutes[2].Lifetime.Coins} != inserted {
		t.Fatalf("the books say %+v", a.Audit)
	}
}

// BenchmarkSwitchToKiosk times an evdev record from entering a pipe to leaving the kiosk's link.
func BenchmarkSwitchToKiosk(b *testing.B) {
	c := newCabinet(b, "setup.done: yes")
	c.boot("listening")
	c.await("begin", 1)
	presses := 0
	for ; b.Loop(); presses++ {
		must(b, c.keyboard.Key(evdev.KEY_UP, presses%2 == 0))
		time.Sleep(ms) // everything has gone back to sleep, as between real presses
	}
	c.await("input", presses)
	var delays []float64
	for line := range strings.Lines(c.log()) {
		var nanoseconds float64
		if _, err := fmt.Sscanf(line, "input %g", &nanoseconds); err == nil {
			delays = append(delays, nanoseconds/1e6)
		}
	}
	slices.Sort(delays)
	const targetMS = 1
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(delays[len(delays)/2], "p50-ms")
	b.ReportMetric(delays[len(delays)*99/100], "p99-ms")
	b.ReportMetric(targetMS, "target-p99-ms")
}
