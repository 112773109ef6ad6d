package devices_test

import (
	"flag"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/holoplot/go-evdev"

	"upright/appliance/storage"
	"upright/hwtest/sim/controls"
	"upright/hwtest/sim/plugboard"
	"upright/input"
	"upright/input/devices"
	"upright/input/node"
)

// giveUp only bounds a test that has already failed.
const giveUp = 20 * time.Second

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	_ = flag.Set("test.parallel", "8") // the tests mostly wait for devices to settle
	os.Exit(m.Run())
}

// rig is a Hub on a simulated machine.
type rig struct {
	// keys holds the keystrokes that next has passed over.
	keys []input.Event
	*testing.T
	*devices.Hub
	board   *plugboard.Board
	options devices.Options
}

func newRig(t *testing.T, edits ...func(*devices.Options)) *rig {
	t.Parallel()
	root := t.TempDir()
	board, err := plugboard.New(root)
	r := &rig{T: t, board: board, options: devices.Options{
		Data: storage.Data(t.TempDir()), Cabinet: true, Root: root, Connect: board.Connect,
	}}
	r.must(err)
	for _, edit := range edits {
		edit(&r.options)
	}
	r.boot()
	t.Cleanup(func() { r.must(r.Close()) })
	return r
}

func withFile(t *testing.T, name, text string) func(*devices.Options) {
	return func(o *devices.Options) {
		if err := storage.WriteFile(filepath.Join(o.Data.Books(), name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) boot() {
	if r.Hub != nil {
		r.must(r.Close())
	}
	var err error
	r.Hub, err = devices.Open(r.options)
	r.must(err)
}

func (r *rig) model(name, port string, player int) controls.Model {
	m, err := controls.Lookup(name, port, player)
	r.must(err)
	return m
}

func (r *rig) plug(name, port string) *controls.Device { return r.plugModel(r.model(name, port, 1)) }

// plugModel returns once the Hub has noticed, by itself, all of the device's nodes.
func (r *rig) plugModel(m controls.Model) *controls.Device {
	r.Helper()
	d, err := r.board.Plug(m)
	r.must(err)
	r.awaitNodes(m.Nodes[0].Port, len(m.Nodes))
	return d
}

func (r *rig) unplug(d *controls.Device) {
	r.Helper()
	r.must(d.Unplug())
	r.awaitNodes(d.Nodes[0].Port, 0)
}

func (r *rig) awaitNodes(port string, want int) {
	r.Helper()
	for {
		count := 0
		for _, d := range r.on(port) {
			count += len(d.Nodes)
		}
		if count == want {
			return
		}
		select {
		case <-r.Rosters():
		case <-time.After(giveUp):
			r.Fatalf("port %s has %d nodes, want %d", port, count, want)
		}
	}
}

func (r *rig) on(port string) []devices.Device {
	return slices.DeleteFunc(slices.Clone(r.Roster()), func(d devices.Device) bool { return d.Port != port })
}

func (r *rig) next() devices.Report {
	r.Helper()
	select {
	case report := <-r.Reports():
		if report.Event.Kind == input.Key {
			r.keys = append(r.keys, report.Event)
			return r.next()
		}
		return report
	case <-time.After(giveUp):
		r.Fatal("no report came")
		return devices.Report{}
	}
}

func describe(e input.Event) string {
	switch e.Kind {
	case input.Press:
		return "+" + e.Switch.String()
	case input.Release:
		return "-" + e.Switch.String()
	case input.Move:
		return fmt.Sprintf("p%d.%s=%.1f", e.Player, e.Axis, e.Value)
	case input.Type:
		return "'" + e.Text
	}
	if e.OffScreen() {
		return fmt.Sprintf("p%d@off", e.Player)
	}
	return fmt.Sprintf("p%d@%.2f,%.2f", e.Player, e.X, e.Y)
}

// expect reads exactly these reports, and gives the last.
func (r *rig) expect(want string) (last devices.Report) {
	r.Helper()
	for i, word := range strings.Fields(want) {
		last = r.next()
		if got := describe(last.Event); got != word {
			r.Fatalf("report %d is %s, want %s", i+1, got, want)
		}
	}
	return last
}

// until skips to a report, and gives the aim that came before it.
func (r *rig) until(want string) (aim input.Event) {
	r.Helper()
	for {
		e := r.next().Event
		if describe(e) == want {
			return aim
		}
		if e.Kind == input.Aim {
			aim = e
		}
	}
}

func (r *rig) tap(d *controls.Device, codes ...evdev.EvCode) {
	r.Helper()
	for _, code := range codes {
		r.must(d.Tap(code))
	}
}

func (r *rig) send(w controls.Wire, records ...node.Record) {
	r.Helper()
	r.must(w.Send(records...))
}
