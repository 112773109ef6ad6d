package hardware_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"upright/appliance/hardware"
	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/hwtest/sim/serialsim"
	"upright/input"
)

func withAcceptor(t *testing.T) (hardware.Options, *serialsim.Acceptor) {
	o, sim := options(t), plugIn(t, serialsim.NewAcceptor)
	o.Settings.Money.CCTalk.Port, o.Settings.Money.CCTalk.PollMS = sim.Port(), 1
	return o, sim
}

func (b board) accept(sim *serialsim.Acceptor) {
	b.Accept(true)
	eventually(b.t, "the acceptor to open", func() bool { return sim.Takes(1) })
}

func (b board) edge(device string, c input.Control, down bool, at time.Duration) {
	e := input.Edge(c.Of(0), down)
	e.At = at
	b.CoinEdge(device, e)
}

func TestAJamIsAFaultOfOneDeviceAndEarnsNothing(t *testing.T) {
	b := open(t, options(t))
	now := input.Now()
	b.edge("stuck", input.Coin1, true, now-700*ms)
	b.edge("good", input.Coin1, true, now-50*ms)
	b.edge("good", input.Coin1, false, now)
	if c := b.coin(); c != (hardware.Coin{Chute: 1, Device: "good"}) {
		t.Errorf("%+v", c)
	}
	b.awaitFault(hardware.CoinJam, true)
	b.edge("stuck", input.Coin1, false, 0)
	b.awaitFault(hardware.CoinJam, false)
	b.awaitFault(hardware.CoinStringing, true)
	if got := b.lastCoins(); got != [2]int{} {
		t.Errorf("the jam paid %v", got)
	}
}

func TestASlamOnOneDeviceCancelsACoinOnAnother(t *testing.T) {
	b := open(t, options(t))
	start := input.Now() - time.Second
	b.edge("door", input.Tilt, true, start)
	for _, after := range []time.Duration{100 * ms, 600 * ms} {
		b.edge("encoder", input.Coin2, true, start+after)
		b.edge("encoder", input.Coin2, false, start+after+50*ms)
	}
	b.awaitFault(hardware.CoinSlam, true)
	if got := b.lastCoins(); got != [2]int{0, 1} {
		t.Errorf("paid %v", got)
	}
}

func TestTheAcceptorGetsThePublishedFrames(t *testing.T) {
	t.Parallel()
	for table, inhibits := range map[settings.CoinTable]string{
		"1=coin1,2=coin1,3=coin1,6=coin1,8=coin1,10=coin1,12=coin1": "02 02 01 E7 A7 0A 63",
		"1=coin1,2=coin1,3=coin1,4=coin1,5=coin1,6=coin1,7=coin1,8=coin1," +
			"9=coin2,10=coin2,11=coin2,12=coin2,13=coin2,14=coin2,15=coin2,16=coin2": "02 02 01 E7 FF FF 16",
	} {
		t.Run(inhibits, func(t *testing.T) {
			o, sim := withAcceptor(t)
			o.Settings.Money.CCTalk.Coins, o.Settings.Money.CCTalk.ReplyMS = table, 2000
			b := open(t, o)
			awaitBytes(t, &sim.Cable, wire(t, "02 00 01 FE FF"+"02 00 01 F5 08"+"02 00 01 E5 18"+"02 02 01 E7 00 00 14"+"02 01 01 E4 00 18"+"02 00 01 E8 15"))
			b.Accept(true)
			awaitBytes(t, &sim.Cable, wire(t, inhibits+"02 01 01 E4 01 17"))
		})
	}
}

func TestOnlyListedCoinsAreTakenAndOnlyWhileAccepting(t *testing.T) {
	o, sim := withAcceptor(t)
	o.Settings.Money.CCTalk.Coins = "1=coin1, 9=coin2x4"
	sim.Record([2]byte{1, 1}) // an earlier run's
	b := open(t, o)
	b.accept(sim)
	if sim.Insert(2) || !sim.Insert(9) {
		t.Error("the wrong coin was kept")
	}
	b.Accept(false)
	eventually(t, "the acceptor to shut", func() bool { return !sim.Takes(1) })
	b.accept(sim)
	sim.Spoil(2)
	sim.Insert(1)
	if got := b.lastCoins(); got != [2]int{1, 4} || sim.Takes(1) {
		t.Errorf("paid %v; open after Close: %v", got, sim.Takes(1))
	}
}

func TestACoinTakenAfterTheCoreDiedCountsOnceInTheSameBoot(t *testing.T) {
	o, sim := withAcceptor(t)
	o.Data = storage.Data(t.TempDir())
	must(t, os.MkdirAll(o.Data.Books(), 0o700))
	file := filepath.Join(o.Data.Books(), "cctalk-place")
	b := open(t, o)
	b.accept(sim)
	sim.Insert(1)
	b.coin()
	leftByACrash, err := os.ReadFile(file)
	must(t, err)
	b.close()
	sim.Record([2]byte{2, 1})
	for _, c := range []struct {
		left []byte
		want [2]int
	}{
		{leftByACrash, [2]int{0, 1}},
		{bytes.Replace(leftByACrash, []byte("\n"), []byte(" before\n"), 1), [2]int{}}, // another boot's
	} {
		must(t, os.WriteFile(file, c.left, 0o600))
		if got := open(t, o).lastCoins(); got != c.want {
			t.Errorf("after %q, paid %v", c.left, got)
		}
	}
}

func TestACoinTakenAsTheCableIsPulledCountsWhenItReturns(t *testing.T) {
	o, sim := withAcceptor(t)
	b := open(t, o)
	b.accept(sim)
	must(t, sim.Unplug())
	sim.Record([2]byte{2, 1})
	b.awaitFault(hardware.AcceptorMissing, true)
	must(t, sim.Plug())
	b.awaitFault(hardware.AcceptorMissing, false)

	must(t, sim.Stall(true))
	b.awaitFault(hardware.AcceptorMissing, true)
	sim.Reset()
	sim.Insert(1) // returned, but it moves the counter back to where it was
	must(t, sim.Stall(false))
	b.accept(sim)
	if got := b.lastCoins(); got != [2]int{0, 1} {
		t.Errorf("paid %v", got)
	}
}

func TestTheAcceptorsTroublesAreFaults(t *testing.T) {
	o, sim := withAcceptor(t)
	b := open(t, o)
	b.accept(sim)
	sim.Break(3)
	b.awaitFault(hardware.AcceptorFaulty, true)
	sim.Break(0)
	b.awaitFault(hardware.AcceptorFaulty, false)
	sim.Record([2]byte{0, 20})
	b.awaitFault(hardware.CoinStringing, true)
	sim.Record(slices.Repeat([][2]byte{{1, 1}}, 7)...)
	b.awaitFault(hardware.CoinsLost, true)
	if got := b.lastCoins(); got != [2]int{5, 0} {
		t.Errorf("paid %v", got)
	}
}
