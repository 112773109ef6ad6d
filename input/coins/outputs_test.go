package coins_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"upright/input/coins"
)

func TestMetersGiveOneWholePulsePerCoinOneAtATime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := coins.Meters{On: 67 * ms, Off: 67 * ms}
		var paid, pulses [2]int
		var now, changed time.Duration
		powered := 0
		step := func() time.Duration {
			chute, due := m.Step(now)
			if chute == powered {
				return due
			}
			if chute != 0 && powered != 0 || changed != 0 && now-changed < 67*ms {
				t.Fatalf("meter %d followed %d after %v", chute, powered, now-changed)
			}
			if chute != 0 {
				pulses[chute-1]++
			}
			powered, changed = chute, now
			return due
		}
		for _, wait := range rapid.SliceOf(rapid.IntRange(1, 300)).Draw(t, "waits") {
			now += time.Duration(wait) * ms
			paid[wait%2]++
			m.Owed[wait%2]++
			step()
		}
		for now != coins.Never {
			now = step()
		}
		if pulses != paid {
			t.Fatalf("%v pulses for %v coins", pulses, paid)
		}
	})
}

func TestTheMotorStopsAtTheLastTicketDespiteChatter(t *testing.T) {
	d := coins.Dispenser{Timeout: time.Second, Bounce: 5 * ms, Owed: 7}
	tickets := 0
	for now := time.Duration(0); ; tickets++ {
		if motor, _ := d.Step(now); !motor {
			break
		}
		now += 900 * ms
		for i, at := range []time.Duration{0, 1, 2, 30, 31, 32} {
			d.Notch(i%2 == 0, now+at*ms)
		}
	}
	if tickets != 7 || d.Owed != 0 || d.Empty() {
		t.Errorf("%d tickets, %+v", tickets, d)
	}
}

func TestAnEmptyDispenserRestsAndStillOwes(t *testing.T) {
	for _, retry := range []time.Duration{0, time.Minute} {
		d := coins.Dispenser{Timeout: time.Second, Retry: retry, Owed: 2}
		_, timeout := d.Step(0)
		motor, rest := d.Step(timeout)
		if d.Notch(true, timeout+ms); motor || !d.Empty() || d.Owed != 2 {
			t.Fatalf("after the timeout: %+v", d)
		}
		if (rest == coins.Never) != (retry == 0) {
			t.Fatalf("with retry %v it rests until %v", retry, rest)
		}
		if retry == 0 {
			d.Resume()
		}
		motor, _ = d.Step(timeout + time.Minute)
		if d.Notch(true, timeout+time.Minute+ms); !motor || d.Empty() || d.Owed != 1 {
			t.Errorf("after a refill: %+v", d)
		}
	}
}
