package hardware_test

import (
	"encoding/hex"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"upright/appliance/hardware"
	"upright/appliance/settings"
	"upright/hwtest/sim/serialsim"
	"upright/hwtest/testkit"
)

const ms = time.Millisecond

// How long anything may take before a test calls it stuck.
const stuck = 20 * time.Second

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	os.Exit(m.Run())
}

func options(t *testing.T) hardware.Options {
	t.Parallel()
	return hardware.Options{Settings: settings.Default(), Inputs: true}
}

// board can be closed by a test, and is otherwise closed after it.
type board struct {
	*hardware.Board
	t     *testing.T
	close func()
}

func open(t *testing.T, o hardware.Options) board {
	t.Helper()
	b, err := hardware.Open(o)
	must(t, err)
	closeOnce := sync.OnceFunc(func() { must(t, b.Close()) })
	t.Cleanup(closeOnce)
	return board{b, t, closeOnce}
}

var must, eventually = testkit.Must, testkit.Eventually

func (b board) has(code hardware.Code) bool {
	return slices.ContainsFunc(b.Faults(), func(f hardware.Fault) bool { return f.Code == code && f.Text != "" && f.Remedy != "" })
}

// awaitFault looks only when told of a change, as the core does.
func (b board) awaitFault(code hardware.Code, present bool) {
	b.t.Helper()
	for b.has(code) != present {
		select {
		case <-b.FaultsChanged():
		case <-time.After(stuck):
			b.t.Fatalf("waited for %s to be %v; the faults are %v", code, present, b.Faults())
		}
	}
}

func (b board) coin() hardware.Coin {
	b.t.Helper()
	select {
	case c := <-b.Coins():
		return c
	case <-time.After(stuck):
		b.t.Fatalf("no coin came; the faults are %v", b.Faults())
		panic("unreachable")
	}
}

// lastCoins closes the board and counts the unread coins in each chute.
func (b board) lastCoins() (counts [2]int) {
	b.close()
	for c := range b.Coins() {
		counts[c.Chute-1]++
	}
	return counts
}

func plugIn[D interface{ Unplug() error }](t *testing.T, create func(string, serialsim.Say) (D, error)) D {
	t.Helper()
	device, err := create(filepath.Join(t.TempDir(), "tty"), nil)
	must(t, err)
	t.Cleanup(func() { must(t, device.Unplug()) })
	return device
}

func wire(t *testing.T, text string) string {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	must(t, err)
	return string(data)
}

func awaitBytes(t *testing.T, cable *serialsim.Cable, want string) {
	t.Helper()
	defer func() {
		if t.Failed() {
			t.Logf("received %q, want %q", cable.Received(), want)
		}
	}()
	eventually(t, "bytes", func() bool { return strings.Contains(cable.Received(), want) })
}
