package devices_test

import (
	"encoding/hex"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/holoplot/go-evdev"

	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/guns/calibration"
	"upright/hwtest/sim/controls"
	"upright/hwtest/sim/plugboard"
	"upright/input"
	"upright/input/devices"
	"upright/input/mapping"
	"upright/input/node"
)

func TestAMachineWithNoDevFolderOpens(t *testing.T) {
	r := newRig(t, func(o *devices.Options) { o.Root = filepath.Join(o.Root, "nowhere") })
	if got := <-r.Rosters(); len(got) != 0 {
		t.Errorf("the roster is %v", got)
	}
}

func TestQEMUsKeyboardAndTabletNeedNoConfiguration(t *testing.T) {
	r := newRig(t)
	keyboard, tablet := r.plug("keyboard", "1"), r.plug("tablet", "2")
	r.tap(keyboard, evdev.KEY_5, evdev.KEY_1, evdev.KEY_F2)
	r.expect("+coin1 '5 -coin1 +p1.start '1 -p1.start +test -test")
	if last := r.keys[len(r.keys)-1]; len(r.keys) != 6 || last.Code != evdev.KEY_F2 || last.Down {
		t.Errorf("the keystrokes were %v", r.keys)
	}
	// The button comes first in the frame, as HID reports have it.
	r.send(tablet.Wires[0], node.Key(evdev.BTN_LEFT, true), node.Abs(evdev.ABS_X, 8192), node.Abs(evdev.ABS_Y, 24576))
	r.expect("p1@0.25,0.75 +p1.trigger")
	r.tap(tablet, evdev.BTN_RIGHT)
	r.expect("+p1.reload -p1.reload")
}

func TestTheReferenceRecordIsACoinWithItsKernelTime(t *testing.T) {
	if node.RecordSize != 24 {
		t.Skip("the vector is for 64-bit machines")
	}
	read, write := io.Pipe()
	r := newRig(t, func(o *devices.Options) { o.Connect = sending(o.Connect, read) })
	r.plug("keyboard", "pipe")
	record, err := hex.DecodeString("0100000000000000" + "20A1070000000000" + "0100060001000000")
	r.must(err)
	// A pipe may split a record anywhere.
	for _, b := range append(record, node.Frame(node.Decode(record).At)...) {
		_, err := write.Write([]byte{b})
		r.must(err)
	}
	if got := r.expect("+coin1"); got.Event.At != 1500*time.Millisecond || got.Device != r.Roster()[0].ID || got.Inferred {
		t.Errorf("got %+v", got)
	}
	r.must(write.Close())
	r.expect("'5 -coin1")
}

func TestAutorepeatIsNotAPress(t *testing.T) {
	r := newRig(t)
	encoder := r.plug("ipac", "1")
	r.must(encoder.Key(evdev.KEY_6, true))
	r.send(encoder.Wires[0], node.Record{Type: evdev.EV_KEY, Code: evdev.KEY_6, Value: 2})
	r.must(encoder.Key(evdev.KEY_6, false))
	r.tap(encoder, evdev.KEY_2)
	r.expect("+coin2 -coin2 +p2.start -p2.start")
}

func TestUnpluggingReleasesSwitchesAndCentresAxes(t *testing.T) {
	r := newRig(t)
	pad := r.plug("xbox", "1")
	r.send(pad.Wires[0], node.Key(evdev.BTN_A, true), node.Abs(evdev.ABS_X, -32768))
	r.expect("+p1.button1 +p1.left p1.x=-1.0")
	r.unplug(pad)
	if !r.expect("-p1.button1 -p1.left p1.x=0.0").Inferred {
		t.Error("the releases are not marked as inferred")
	}
}

func TestASwitchStuckFromTheStartIsReported(t *testing.T) {
	r := newRig(t)
	r.must(r.plug("ipac", "1").Key(evdev.KEY_6, true))
	r.boot()
	if !r.expect("+coin2").Inferred {
		t.Error("the press is not marked as inferred")
	}
}

func TestLostRecordsAreMadeUpFromTheDevicesState(t *testing.T) {
	r := newRig(t)
	gun := r.plug("tablet", "1")
	r.must(gun.Key(evdev.BTN_RIGHT, true))
	r.expect("+p1.reload")
	r.must(gun.Wires[0].(*plugboard.Node).Overflow(
		node.Key(evdev.BTN_RIGHT, false), node.Abs(evdev.ABS_X, 16384), node.Key(evdev.BTN_LEFT, true), node.Abs(evdev.ABS_Y, 8192)))
	if !r.expect("p1@0.50,0.25 -p1.reload +p1.trigger").Inferred {
		t.Error("the recovered press is not marked as inferred")
	}
}

func TestTwinGunsKeepSeatsAndCalibrationsOverReplugsAndReboots(t *testing.T) {
	r := newRig(t)
	ports := []string{"7", "3"}
	plugged := map[string]*controls.Device{}
	for i, port := range ports {
		plugged[port] = r.plug("openfire", port)
		r.must(r.SetCalibration(r.on(port)[0].ID, calibration.Fit{1, 0, 0.1 * float64(i+1), 0, 1, 0, 0, 0}))
	}
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 20 {
		r.must(errors.Join(plugged["7"].Unplug(), plugged["3"].Unplug()))
		if round%5 == 0 {
			r.boot()
		}
		r.awaitNodes("7", 0)
		r.awaitNodes("3", 0)
		for _, i := range random.Perm(2) {
			plugged[ports[i]] = r.plug("openfire", ports[i])
		}
		for port, want := range map[string]string{"7": "p1@0.60,0.50", "3": "p2@0.70,0.50"} {
			r.must(plugged[port].Shoot(0.5, 0.5))
			if got := describe(r.until("+" + want[:2] + ".trigger")); got != want {
				t.Fatalf("round %d: the gun in port %s hit %s, want %s", round, port, got, want)
			}
		}
	}
}

func TestASerialNumberCarriesTheSeatToAnotherPort(t *testing.T) {
	r := newRig(t)
	numbered := func(port, serial string) *controls.Device {
		m := r.model("openfire", port, 1)
		m.Nodes[0].Serial = serial
		return r.plugModel(m)
	}
	first, second := numbered("1", "A"), numbered("2", "B")
	r.unplug(first)
	r.unplug(second)
	numbered("1", "B")
	if got := r.on("1")[0]; got.Seat != 2 {
		t.Errorf("got %+v, want seat 2", got)
	}
}

func TestAFifthGunWaitsForASeat(t *testing.T) {
	r := newRig(t)
	first := r.plug("tablet", "1")
	for _, port := range []string{"2", "3", "4", "5"} {
		r.plug("tablet", port)
	}
	if got := r.on("5")[0]; got.Status != devices.Skipped || !strings.Contains(got.Reason, "seats") {
		t.Errorf("got %+v", got)
	}
	r.unplug(first)
	if got := r.on("5")[0]; got.Status != devices.Ready || got.Seat != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestATwoPlayerEncoderIsTwoSeats(t *testing.T) {
	r := newRig(t)
	encoder := r.plug("xin-mo", "1")
	r.send(encoder.Wires[1], node.Key(evdev.BTN_BASE4, true))
	r.expect("+p2.start")
	r.send(encoder.Wires[0], node.Key(evdev.BTN_TRIGGER, true))
	r.expect("+p1.button1")
}

func TestASecondKeyboardEncoderIsPlayersThreeAndFour(t *testing.T) {
	r := newRig(t)
	r.plug("ipac", "1")
	r.tap(r.plug("ipac", "2"), evdev.KEY_UP, evdev.KEY_3, evdev.KEY_R, evdev.KEY_6)
	r.expect("+p3.up -p3.up +p4.up -p4.up +coin2")
}

func TestNoSelectButtonIsACoinUntilTheOwnerBindsIt(t *testing.T) {
	for _, name := range controls.Names() {
		if name == "keyboard" || name == "ipac" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			d := r.plug(name, "1")
			for i, n := range d.Nodes {
				for _, code := range n.Keys {
					r.send(d.Wires[i], node.Key(code, true), node.Key(code, false))
				}
			}
			r.unplug(d)
			r.must(r.Close())
			presses := 0
			for report := range r.Reports() {
				if c := report.Event.Switch.Control; report.Event.Switch.Chute() != 0 || c == input.Service || c == input.Test {
					t.Errorf("a player can press %s", c)
				}
				presses++
			}
			if presses == 0 {
				t.Error("no button did anything")
			}
		})
	}
}

func TestAnyInputOfOneDeviceCanBeACoin(t *testing.T) {
	r := newRig(t)
	bound, twin := r.plug("zero-delay", "1"), r.plug("zero-delay", "2")
	r.must(r.Bind(r.on("1")[0].ID, mapping.Mapping{
		mapping.Key(evdev.BTN_BASE3):                   mapping.To(input.Coin1),
		mapping.Abs(evdev.ABS_HAT0X, mapping.Positive): mapping.To(input.Coin2),
	}))
	r.boot()
	r.tap(bound, evdev.BTN_BASE3)
	r.send(bound.Wires[0], node.Abs(evdev.ABS_HAT0X, 1))
	r.expect("+coin1 -coin1 +coin2")
	r.tap(twin, evdev.BTN_BASE3)
	r.expect("+pause -pause")
	r.must(r.Bind(r.on("1")[0].ID, nil))
	r.tap(bound, evdev.BTN_BASE3)
	r.expect("-coin2 +pause")
}

func TestAnIPACsShiftedCoinCountsOnlyOnceShiftIsOff(t *testing.T) {
	r := newRig(t)
	encoder := r.plug("ipac", "1")
	r.tap(encoder, evdev.KEY_5, evdev.KEY_6)
	r.expect("+coin2 -coin2")
	if r.on("1")[0].Advice == "" {
		t.Error("the roster does not explain the dead coin")
	}
	s := settings.Default().Controls
	s.IPACShiftOff = true
	r.must(r.SetSettings(s))
	r.tap(encoder, evdev.KEY_5)
	r.expect("+coin1 -coin1")
	if got := r.on("1")[0].Advice; got != "" {
		t.Errorf("the advice is still %q", got)
	}
}

func TestADesktopKeepsItsKeyboardAndPointers(t *testing.T) {
	r := newRig(t, func(o *devices.Options) { o.Cabinet = false })
	for name, want := range map[string][2]bool{
		"keyboard": {false, false}, "tablet": {false, false}, "trackball": {false, false},
		"xbox": {true, false}, "ipac": {true, true}, "openfire": {true, true},
	} {
		for _, w := range r.plug(name, name).Wires {
			if open, grabbed := w.(*plugboard.Node).Use(); [2]bool{open, grabbed} != want {
				t.Errorf("%s: open %v and grabbed %v, want %v", name, open, grabbed, want)
			}
		}
	}
	if got := r.on("openfire")[0].Seat; got != 1 {
		t.Errorf("the gun is in seat %d", got)
	}
}

func TestANodeIsRetriedWhenItsPermissionsChange(t *testing.T) {
	var allowed atomic.Bool
	r := newRig(t, func(o *devices.Options) {
		connect := o.Connect
		o.Connect = func(path string, grab bool) (devices.Conn, error) {
			if !allowed.Load() {
				return nil, os.ErrPermission
			}
			return connect(path, grab)
		}
	})
	r.plug("xbox", "1")
	pad := r.on("1")[0]
	if pad.Status != devices.Failed || !strings.Contains(pad.Reason, "permission") {
		t.Fatalf("got %+v", pad)
	}
	allowed.Store(true)
	r.must(os.Chmod(pad.Nodes[0], 0o660))
	for r.on("1")[0].Status != devices.Ready {
		select {
		case <-r.Rosters():
		case <-time.After(giveUp):
			t.Fatal("the pad was never opened")
		}
	}
}

func TestSurveyAgreesWithTheHubAndWritesNothing(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"sinden", "ipac", "xbox"} {
		r.plug(name, name)
	}
	got, err := devices.Survey(r.options)
	r.must(err)
	if !reflect.DeepEqual(got, r.Roster()) {
		t.Errorf("got %+v, want %+v", got, r.Roster())
	}
	fresh := r.options
	fresh.Data = storage.Data(t.TempDir())
	_, err = devices.Survey(fresh)
	r.must(err)
	if _, err := os.Stat(fresh.Data.Books()); err == nil {
		t.Error("the survey wrote a file")
	}
}

func TestBadStoredFilesAreNamedKeptAndSurvived(t *testing.T) {
	names := []string{"devices.json", "calibration.json", "guns.yaml", "gamecontrollerdb.txt"}
	var edits []func(*devices.Options)
	for _, name := range names {
		edits = append(edits, withFile(t, name, "{torn"))
	}
	r := newRig(t, edits...)
	_, err := devices.Survey(r.options)
	for _, name := range names {
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s is not named in %v", name, err)
		}
	}
	r.must(r.plug("openfire", "1").Shoot(0.5, 0.5))
	r.until("+p1.trigger")
	if kept, _ := os.ReadFile(filepath.Join(r.options.Data.Books(), "devices.json.unreadable")); string(kept) != "{torn" {
		t.Errorf("the old file became %q", kept)
	}
}

func TestTheOwnersPadDatabaseIsUsed(t *testing.T) {
	r := newRig(t, withFile(t, "gamecontrollerdb.txt", "03000000790000000600000010010000,Stick,a:b2,start:b11,platform:Linux,\r\n"))
	r.tap(r.plug("zero-delay", "1"), evdev.BTN_TRIGGER, evdev.BTN_THUMB2, evdev.BTN_BASE6)
	r.expect("+p1.button1 -p1.button1 +p1.start")
}

func TestTheMapperLearnsFromACapturedDevice(t *testing.T) {
	r := newRig(t)
	pad := r.plug("xbox", "1")
	id := r.on("1")[0].ID
	r.must(r.Capture(id))
	mapper := mapping.NewMapper([]mapping.Target{mapping.To(input.Up), mapping.To(input.Start), mapping.To(input.Coin1)}, 0)
	for _, record := range []node.Record{
		node.Abs(evdev.ABS_RY, -30000), node.Abs(evdev.ABS_RY, 0), // a stick
		node.Abs(evdev.ABS_Z, 10), node.Abs(evdev.ABS_Z, 255), node.Abs(evdev.ABS_Z, 0), // a trigger, which rests at one end
		node.Key(evdev.BTN_A, true), node.Key(evdev.BTN_A, false),
	} {
		r.send(pad.Wires[0], record)
	}
	for !mapper.Done() {
		report := r.next()
		if report.Edge == nil {
			t.Fatalf("a captured device sent %+v", report)
		}
		mapper.Edge(*report.Edge, 0)
	}
	r.must(errors.Join(r.Bind(id, mapper.Result()), r.Capture("")))
	r.send(pad.Wires[0], node.Abs(evdev.ABS_RY, -30000), node.Key(evdev.BTN_START, true), node.Key(evdev.BTN_A, true), node.Abs(evdev.ABS_Z, 120))
	r.expect("+p1.up p1.ry=-0.9 +coin1")
	r.send(pad.Wires[0], node.Abs(evdev.ABS_Z, 255))
	r.until("+p1.start")
}

func TestNothingIsLostWhileNobodyReads(t *testing.T) {
	r := newRig(t)
	encoder := r.plug("ipac", "1")
	const coins = 5000
	for range coins {
		r.tap(encoder, evdev.KEY_6)
	}
	r.must(r.SetSeat(r.on("1")[0].ID, 1)) // must not deadlock on the backlog
	r.expect(strings.Repeat("+coin2 -coin2 ", coins))
}

// FuzzRecords feeds a gun's node any bytes at all.
func FuzzRecords(f *testing.F) {
	f.Add(node.Frame(1, node.Key(evdev.BTN_LEFT, true), node.Abs(evdev.ABS_X, -1<<31), node.Record{Type: evdev.EV_REL, Code: evdev.REL_Y, Value: 1 << 30}))
	f.Add(node.Frame(1, node.Key(evdev.KEY_5, true), node.Record{Code: evdev.SYN_DROPPED}))
	options := withOne(f, "guncon2")
	f.Fuzz(func(t *testing.T, data []byte) {
		stream := ending{strings.NewReader(string(data[:min(len(data), 256*node.RecordSize)])), make(chan struct{}, 2)}
		hub := openOn(t, options, stream)
		<-stream.closed
		held := 0
		for len(hub.Reports()) > 0 {
			e := (<-hub.Reports()).Event
			held += map[input.Kind]int{input.Press: 1, input.Release: -1}[e.Kind]
			if bounded := e.X >= -1 && e.X <= 2 && e.Y >= -1 && e.Y <= 2; !bounded || e.Switch.Chute() != 0 {
				t.Fatalf("got %+v", e)
			}
		}
		if held != 0 {
			t.Fatalf("%d switches were left held", held)
		}
	})
}

type ending struct {
	io.Reader
	closed chan struct{}
}

func (e ending) Close() error {
	e.closed <- struct{}{}
	return nil
}
