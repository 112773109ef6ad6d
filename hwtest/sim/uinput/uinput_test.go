package uinput_test

import (
	"errors"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/holoplot/go-evdev"

	"upright/appliance/storage"
	"upright/hwtest/sim/controls"
	"upright/hwtest/sim/uinput"
	"upright/input"
	"upright/input/devices"
)

// plug makes a device in the real kernel, and waits for a desktop Hub to open it.
func plug(t *testing.T, name string) (*controls.Device, *devices.Hub) {
	if f, err := os.OpenFile("/dev/uinput", os.O_WRONLY, 0); err != nil {
		t.Skip("this needs uinput:", err)
	} else {
		f.Close()
	}
	hub, err := devices.Open(devices.Options{Data: storage.Data(t.TempDir())})
	model, lookup := controls.Lookup(name, "sim-"+name, 1)
	if err := errors.Join(err, lookup); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { hub.Close() })
	d, err := uinput.Plug(model)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = d.Unplug() }) // a test may have unplugged it already
	for !slices.ContainsFunc(hub.Roster(), func(got devices.Device) bool {
		return got.Port == "sim-"+name && got.Status == devices.Ready && len(got.Nodes) == len(model.Nodes)
	}) {
		select {
		case <-hub.Rosters():
		case <-time.After(20 * time.Second):
			t.Fatalf("the roster is %+v", hub.Roster())
		}
	}
	return d, hub
}

// await gives the next edge of a control, and the aim before it.
func await(t *testing.T, hub *devices.Hub, kind input.Kind, c input.Control) (edge devices.Report, aim input.Event) {
	t.Helper()
	for {
		select {
		case r := <-hub.Reports():
			if r.Event.Kind == input.Aim {
				aim = r.Event
			}
			if r.Event.Kind == kind && r.Event.Switch.Control == c {
				return r, aim
			}
		case <-time.After(20 * time.Second):
			t.Fatalf("no %s of %s came", kind, c)
		}
	}
}

func TestGunsShootThroughTheKernelWithMonotonicTimes(t *testing.T) {
	for _, name := range []string{"openfire", "gun4ir", "sinden", "aimtrak", "blamcon", "retroshooter", "xgunner", "guncon2", "dolphinbar"} {
		t.Run(name, func(t *testing.T) {
			gun, hub := plug(t, name)
			before := input.Now().Truncate(time.Microsecond)
			if err := errors.Join(gun.Aim(0.25, 0.6), gun.Trigger(true)); err != nil {
				t.Fatal(err)
			}
			shot, aim := await(t, hub, input.Press, input.Trigger)
			if math.Hypot(aim.X-0.25, aim.Y-0.6) > 0.003 || shot.Inferred || shot.Event.At < before || shot.Event.At > input.Now() {
				t.Errorf("got %+v at %+v, after %v", shot, aim, before)
			}
			if err := gun.Unplug(); err != nil {
				t.Fatal(err)
			}
			await(t, hub, input.Release, input.Trigger)
		})
	}
}

func TestAPressInsideARealOverflowIsRecovered(t *testing.T) {
	pad, hub := plug(t, "xbox")
	// With nobody reading, the Hub's backlog fills, and then the kernel's queue.
	flood := func(taps int) (err error) {
		for range taps {
			err = errors.Join(err, pad.Tap(evdev.BTN_A))
		}
		return err
	}
	if err := errors.Join(flood(50_000), pad.Key(evdev.BTN_START, true), flood(2000)); err != nil {
		t.Fatal(err)
	}
	if start, _ := await(t, hub, input.Press, input.Start); !start.Inferred {
		t.Log("the queue did not overflow, so the press arrived as sent")
	}
}
