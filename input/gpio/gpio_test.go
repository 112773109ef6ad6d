package gpio_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"upright/appliance/settings"
	"upright/input"
	"upright/input/gpio"
)

var jumper = flag.String("jumper", "", `a chip's label and two lines that a wire joins, as "pinctrl-rp1 23 24"`)

type edge struct {
	active bool
	at     time.Duration
}

func TestAnInputSeesWhatAnOutputDrivesThroughAJumper(t *testing.T) {
	var label string
	var out, in int
	if *jumper == "" {
		t.Skip("it needs a GPIO chip; see the -jumper flag")
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	_, err := fmt.Sscan(*jumper, &label, &out, &in)
	check(err)
	chip := gpio.Labelled(label)

	for variant := range 8 {
		invertOut, invertIn, debounce := variant&1 != 0, variant&2 != 0, time.Duration(variant/4)*5*time.Millisecond
		// Outputs are active high and inputs active low.
		seen := func(driven bool) bool { return (driven != invertOut) == invertIn }
		output, err := chip.Drive(settings.Line{Offset: out, Inverted: invertOut}, true)
		check(err)
		edges, before := make(chan edge, 100), input.Now()
		watch, err := chip.Watch(settings.Line{Offset: in, Inverted: invertIn}, debounce, func(active bool, at time.Duration) { edges <- edge{active, at} })
		check(err)
		expect := func(active bool) {
			t.Helper()
			select {
			case e := <-edges:
				if e.active != active || e.at < before || e.at > input.Now() {
					t.Errorf("variant %d: %+v after %v, want active %v", variant, e, before, active)
				}
			case <-time.After(10 * time.Second):
				t.Fatalf("variant %d: no edge to %v", variant, active)
			}
		}
		if seen(true) {
			expect(true)
		}
		for _, driven := range []bool{false, true, false} {
			before = input.Now()
			check(output.Set(driven))
			expect(seen(driven))
		}
		if _, err := chip.Drive(settings.Line{Offset: in}, false); err == nil {
			t.Error("a line was given out twice")
		}
		check(watch.Close())
		check(output.Close())
	}
}
