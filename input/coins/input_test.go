package coins_test

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"upright/appliance/settings"
	"upright/input/coins"
)

const ms = time.Millisecond

// chute plays closures into an input and adds up what it decides.
type chute struct {
	*coins.Input
	now   time.Duration
	total coins.Result
}

func newChute(t rapid.TB, change func(*settings.Money)) *chute {
	money := settings.Default().Money
	if change != nil {
		change(&money)
	}
	rule, err := coins.RuleFor(money, 1)
	if err != nil {
		t.Fatal(err)
	}
	return &chute{Input: coins.NewInput(rule), now: time.Second}
}

func kind(k settings.CoinKind, pulses int, trains settings.CoinTable) func(*settings.Money) {
	return func(m *settings.Money) { m.Coin1.Kind, m.Coin1.Pulses, m.Coin1.Trains = k, pulses, trains }
}

// play takes milliseconds closed, open, closed and so on.
func (c *chute) play(spans ...int) *chute {
	for i, span := range spans {
		c.Edge(i%2 == 0, c.now)
		c.now += time.Duration(span) * ms
	}
	c.Edge(false, c.now)
	return c
}

func (c *chute) collect(now time.Duration) {
	r := c.Advance(now)
	c.total.Paid = append(c.total.Paid, r.Paid...)
	c.total.Strung += r.Strung
	c.total.Slammed += r.Slammed
	c.total.Stray += r.Stray
}

// finish advances only when the input asks, as its driver does.
func (c *chute) finish() coins.Result {
	for due := c.now; due != coins.Never; due = c.Due(due) {
		c.now = due
		c.collect(due)
	}
	return c.total
}

func TestAMechanicalCoinIs16To800msClosedThen33Open(t *testing.T) {
	for _, c := range []struct {
		spans         []int
		coins, strung int
	}{
		{[]int{10}, 0, 0}, {[]int{50}, 1, 0}, {[]int{30, 10, 30}, 1, 0}, {[]int{50, 60, 50}, 2, 0}, {[]int{1000}, 0, 1},
		{[]int{15}, 0, 0}, {[]int{16}, 1, 0}, {[]int{800}, 1, 0}, {[]int{801}, 0, 1},
		{[]int{50, 32, 50}, 1, 0}, {[]int{50, 33, 50}, 2, 0},
		{[]int{10, 1, 10, 1, 10}, 0, 0}, {[]int{1, 1, 2, 1, 40, 2, 1}, 1, 0},
		{[]int{500, 10, 500}, 0, 1}, {[]int{1000, 5, 50}, 0, 1}, {[]int{1000, 50, 50}, 1, 1},
	} {
		if got := newChute(t, nil).play(c.spans...).finish(); len(got.Paid) != c.coins || got.Strung != c.strung {
			t.Errorf("%v gave %+v, want %d coins and %d strung", c.spans, got, c.coins, c.strung)
		}
	}
}

func TestEachKindOfInputHasItsOwnWindow(t *testing.T) {
	for _, c := range []struct {
		kind          settings.CoinKind
		on, off, want int
	}{
		{settings.CoinSwitch, 10, 10, 0}, {settings.CoinCard, 10, 10, 3}, {settings.CoinCard, 100, 100, 3}, {settings.CoinCard, 50, 100, 3},
		{settings.CoinPulse, 19, 100, 0}, {settings.CoinPulse, 20, 25, 3}, {settings.CoinPulse, 120, 100, 3}, {settings.CoinPulse, 151, 100, 0},
	} {
		got := newChute(t, kind(c.kind, 1, "")).play(c.on, c.off, c.on, c.off, c.on).finish()
		if len(got.Paid) != c.want {
			t.Errorf("%+v gave %+v", c, got)
		}
	}
}

func TestAJamLastsUntilTheSwitchOpensAndRepeatsDoNotRestartIt(t *testing.T) {
	c := newChute(t, nil)
	c.Edge(true, 0)
	c.Edge(true, 500*ms)
	if due := c.Due(500 * ms); c.Jammed(800*ms) || !c.Jammed(due) || due > 801*ms {
		t.Fatalf("the jam is due at %v", due)
	}
	if c.Edge(false, c.now); c.Jammed(c.now) || len(c.finish().Paid) != 0 {
		t.Errorf("after the jam: %+v", c.total)
	}
}

func TestASlamCancelsNearbyCoinsOnSwitchesOnly(t *testing.T) {
	for _, c := range []struct {
		name        string
		kind        settings.CoinKind
		hold        int
		slam, start time.Duration
		want        int
	}{
		{"soon after", settings.CoinSwitch, 0, 0, 499 * ms, 0},
		{"long after", settings.CoinSwitch, 0, 0, 500 * ms, 1},
		{"during", settings.CoinSwitch, 0, 20 * ms, 0, 0},
		{"before, not held", settings.CoinSwitch, 0, 100 * ms, 0, 1},
		{"before, held", settings.CoinSwitch, 500, 549 * ms, 0, 0},
		{"long before, held", settings.CoinSwitch, 500, 550 * ms, 0, 1},
		{"electronic", settings.CoinPulse, 500, 20 * ms, 0, 1},
	} {
		in := newChute(t, func(m *settings.Money) { m.Coin1.Kind, m.HoldMS = c.kind, c.hold })
		steps := map[time.Duration]func(time.Duration){
			c.slam:          in.Slam,
			c.start:         func(at time.Duration) { in.Edge(true, at) },
			c.start + 50*ms: func(at time.Duration) { in.Edge(false, at) },
		}
		for at := time.Duration(0); at < time.Second; at += ms {
			if step := steps[at]; step != nil {
				step(at)
			}
		}
		if got := in.finish(); len(got.Paid) != c.want || got.Slammed != 1-c.want {
			t.Errorf("%s: %+v", c.name, got)
		}
	}
}

func train(pulses int) []int { return slices.Repeat([]int{50, 100}, pulses) }

func TestATrainPaysTheFewestCoinsThatItsLengthMakes(t *testing.T) {
	small, large := settings.Payment{Chute: 1, Coins: 1}, settings.Payment{Chute: 2, Coins: 2}
	for pulses, want := range map[int]coins.Result{
		2: {Stray: 2}, 3: {Paid: []settings.Payment{small}}, 4: {Paid: []settings.Payment{small}, Stray: 1},
		5: {Paid: []settings.Payment{large}}, 6: {Paid: []settings.Payment{small, small}},
		15: {Paid: []settings.Payment{large, large, large}},
	} {
		got := newChute(t, kind(settings.CoinPulse, 1, "3=coin1, 5=coin2x2")).play(train(pulses)...).finish()
		if !slices.Equal(got.Paid, want.Paid) || got.Stray != want.Stray {
			t.Errorf("%d pulses gave %+v, want %+v", pulses, got, want)
		}
	}
}

func TestStrayPulsesNeverAddUpToACoin(t *testing.T) {
	got := newChute(t, kind(settings.CoinPulse, 2, "")).play(50, 1000, 50, 1000, 50, 100, 50).finish()
	if len(got.Paid) != 1 || got.Stray != 2 {
		t.Errorf("%+v", got)
	}
}

func TestEdgesThatArriveLateCountTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pulses, want := rapid.IntRange(1, 4).Draw(t, "pulses"), rapid.IntRange(1, 10).Draw(t, "coins")
		c := newChute(t, kind(settings.CoinSwitch, pulses, ""))
		for range pulses * want {
			spans := []int{1, 1, rapid.IntRange(16, 60).Draw(t, "closed"), rapid.IntRange(1, 32).Draw(t, "bounce"), 20, 40}
			for i, span := range spans {
				c.Edge(i%2 == 0, c.now)
				c.collect(c.now + time.Duration(rapid.IntRange(0, 2000).Draw(t, "lag"))*ms)
				c.now += time.Duration(span) * ms
			}
		}
		if got := c.finish(); len(got.Paid) != want {
			t.Fatalf("%d coins, want %d", len(got.Paid), want)
		}
	})
}
