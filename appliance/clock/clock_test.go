package clock

import (
	"os"
	"testing"
	"time"
)

// board has a battery clock if battery is not zero.
type board struct{ now, battery time.Time }

func (b *board) Now() time.Time { return b.now }

func (b *board) Battery() (time.Time, error) {
	if b.battery.IsZero() {
		return b.battery, os.ErrNotExist
	}
	return b.battery, nil
}

func (b *board) Set(to time.Time, battery bool) error {
	if b.now = to; battery {
		b.battery = to
	}
	return nil
}

func TestTimeIsBelievedOnlyFromAGoodBatteryAndNeverRunsBackwards(t *testing.T) {
	epoch, lastTrade := time.Unix(0, 0), earliest.AddDate(1, 0, 0)
	nextDay := lastTrade.AddDate(0, 0, 1)
	for name, c := range map[string]struct {
		battery, want time.Time
		trusted       bool
	}{
		"no battery":       {time.Time{}, lastTrade, false},
		"a flat one":       {epoch.AddDate(30, 0, 0), lastTrade, false},
		"one that stopped": {lastTrade.AddDate(0, -1, 0), lastTrade, false},
		"one a shade slow": {lastTrade.Add(-5 * time.Second), lastTrade, true},
		"a good one":       {nextDay, nextDay, true},
	} {
		for _, late := range []bool{false, true} {
			machine := &board{now: epoch}
			if !late {
				machine.battery = c.battery
			}
			clock := Start(machine)
			clock.NotBefore(lastTrade)
			machine.battery = c.battery
			clock.Look()
			if now, trusted := clock.Now(); !now.Equal(c.want) || trusted != c.trusted {
				t.Errorf("%s (its driver late: %v): %v, believed: %v", name, late, now, trusted)
			}
		}
	}
}

func TestSettingItReachesTheBattery(t *testing.T) {
	machine, to := &board{battery: time.Unix(0, 0)}, earliest.AddDate(2, 0, 0)
	clock := Start(machine)
	if err := clock.Set(time.Unix(9, 0)); err == nil {
		t.Error("it took 1970")
	}
	err := clock.Set(to)
	if now, trusted := Start(&board{battery: machine.battery}).Now(); err != nil || !trusted || !now.Equal(to) {
		t.Fatalf("after a reboot it is %v, believed: %v (%v)", now, trusted, err)
	}
}
