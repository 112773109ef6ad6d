package feedback_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"upright/appliance/settings"
	"upright/bezel/output"
	"upright/guns/feedback"
)

const ms = time.Millisecond

// wire is a driver in virtual time.
type wire struct {
	*feedback.Gun
	now   time.Duration
	stall time.Duration // how long the next write takes
	sent  []string
	times []time.Duration
}

// started is a gun in a game, with nothing left to send.
func started(t rapid.TB, name string) *wire {
	protocol, err := feedback.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	w := &wire{Gun: feedback.NewGun(protocol, feedback.LimitsFor(settings.Default()), false), now: time.Hour}
	w.Play(true)
	w.run(time.Second)
	w.sent, w.times = nil, nil
	return w
}

func (w *wire) run(span time.Duration) {
	for end := w.now + span; w.now < end; {
		command, due := w.Next(w.now)
		if command.Text == "" {
			w.now = min(due, end)
			continue
		}
		w.now, w.stall = w.now+w.stall, 0
		w.Sent(command, w.now)
		w.sent, w.times = append(w.sent, command.Text), append(w.times, w.now)
	}
}

func (w *wire) ask(kind output.Kind, value int, then time.Duration) {
	w.Request(output.Request{Kind: kind, Player: 1, Value: value}, w.now)
	w.run(then)
}

func (w *wire) expect(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(w.sent, want) {
		t.Errorf("sent %q, want %q", w.sent, want)
	}
}

func TestRecoilOnEveryTickOrFarFasterStaysWithinTheDuty(t *testing.T) {
	for _, name := range feedback.Names() {
		for _, every := range []time.Duration{time.Second / 60, 100 * time.Microsecond} {
			w := started(t, name)
			for range 30 * time.Second / every {
				w.ask(output.Recoil, 0, every)
			}
			if kicks := len(w.sent); kicks != 200 { // 30% of 30 s, at 45 ms each
				t.Errorf("%s, asked every %v: %d kicks", name, every, kicks)
			}
		}
	}
}

func TestNoSequenceOfRequestsStallsOrGamesBunchesKicks(t *testing.T) {
	kicks := []string{"F0x2x1", "F0.2.0", "F0", "FB.0.1", "Z1", "Z2", "Z3", "Z4", "Z5", "Z6"}
	rapid.Check(t, func(t *rapid.T) {
		w := started(t, rapid.SampledFrom(feedback.Names()).Draw(t, "gun"))
		kinds := []output.Kind{output.Recoil, output.Recoil, output.Rumble, output.Ammo, output.GunLED}
		for range 200 {
			switch rapid.IntRange(0, 20).Draw(t, "step") {
			case 0:
				w.Play(true)
			case 1:
				w.Reconnected()
			case 2:
				w.stall = time.Duration(rapid.IntRange(0, 300).Draw(t, "stall")) * ms
			}
			w.ask(rapid.SampledFrom(kinds).Draw(t, "kind"), rapid.IntRange(0, 7).Draw(t, "value"), time.Duration(rapid.IntRange(0, 60).Draw(t, "wait"))*ms)
		}
		var last time.Duration
		for i, text := range w.sent {
			if text == "Z0" || text == "F0x1" {
				t.Fatalf("%s holds the solenoid", text)
			}
			if i > 0 && w.sent[i-1] == "E" && w.times[i]-w.times[i-1] < 100*ms {
				t.Fatalf("%s would be waiting behind E", text)
			}
			if slices.Contains(kicks, text) {
				if w.times[i]-last < 150*ms {
					t.Fatalf("%s came %v after the last kick", text, w.times[i]-last)
				}
				last = w.times[i]
			}
		}
	})
}

func TestLatePulsesAreDroppedAndAFutureTimeBuysNothing(t *testing.T) {
	w := started(t, "openfire")
	w.Request(output.Request{Kind: output.Recoil, At: w.now - 51*ms}, w.now)
	w.run(time.Second)
	w.expect(t)

	w.ask(output.Recoil, 0, 10*ms)
	w.Request(output.Request{Kind: output.Recoil, At: w.now + time.Hour}, w.now)
	w.run(time.Second)
	w.expect(t, "F0x2x1")
}

func TestAShotJustInsideTheRestWaitsForIt(t *testing.T) {
	w := started(t, "openfire")
	w.ask(output.Recoil, 0, 120*ms)
	w.ask(output.Recoil, 0, time.Second)
	w.expect(t, "F0x2x1", "F0x2x1")
}

func TestAFlickeringLEDStarvesNeitherAmmoNorRecoil(t *testing.T) {
	w := started(t, "openfire")
	w.ask(output.Ammo, 250, 0)
	w.ask(output.Recoil, 0, 0)
	for i := range 50 {
		w.ask(output.GunLED, 0x010101*i, ms)
	}
	if w.sent[0] != "F0x2x1" || !slices.Contains(w.sent, "FDAx99") {
		t.Errorf("%q", w.sent)
	}
}

func TestTheMenuRestoresTheGunAndThenSendsNothing(t *testing.T) {
	w := started(t, "rs3")
	w.ask(output.Recoil, 0, 0)
	w.Play(false)
	w.ask(output.Recoil, 0, time.Second)
	w.expect(t, "ZX")
}
