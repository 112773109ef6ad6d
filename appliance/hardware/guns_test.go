package hardware_test

import (
	"bufio"
	"net"
	"strings"
	"testing"
	"time"

	"upright/appliance/hardware"
	"upright/appliance/hardware/serialport"
	"upright/appliance/settings"
	"upright/bezel/output"
	"upright/hwtest/sim/serialsim"
	"upright/input"
)

func plugInGun(t *testing.T, model string) *serialsim.Gun {
	return plugIn(t, func(path string, say serialsim.Say) (*serialsim.Gun, error) {
		return serialsim.NewGun(model, path, say)
	})
}

func (b board) ask(kind output.Kind, value int) {
	b.Output(output.Request{Kind: kind, Player: 1, Value: value})
}

func (b board) play(gun *serialsim.Gun, model string) {
	b.Guns([]hardware.Gun{{Seat: 1, Port: gun.Port(), Protocol: model}})
	b.Playing("game")
	eventually(b.t, "the start command", func() bool { return gun.State().Started })
}

func TestEachGunGetsItsPublishedCommandsAndNothingElse(t *testing.T) {
	t.Parallel()
	type step struct {
		kind  output.Kind
		value int
		sends string
	}
	for model, c := range map[string]struct {
		start, stop string
		steps       []step
		ends        serialsim.GunState
	}{
		"openfire": {"\x53\x36", "\x45", []step{
			{output.Recoil, 0, "\x46\x30\x78\x32\x78\x31"}, {output.Rumble, 0, "F1x2x1"},
			{output.GunLED, 0xFF0000, "F2x1x255F3x0F4x0"}, {output.GunLED, 0x000080, "F2x0F4x1x128"},
			{output.Ammo, 12, "MDx2xFDAx12"}, {output.Life, 3, "MDx3xFDAx12FDLx3"},
		}, serialsim.GunState{Kicks: 1, Rumbles: 1, Colour: 0x80, Ammo: 12, Life: 3}},
		"gun4ir": {"S6", "E", []step{
			{output.Recoil, 0, "F0.2.0"}, {output.Ammo, 3, ""}, {output.Damage, 0, "F1.2.0"}, {output.GunLED, 0xFF0000, "F2.1.255F3.0.0F4.0.0"},
		}, serialsim.GunState{Kicks: 1, Rumbles: 1, Colour: 0xFF0000}},
		"blamcon": {"SM.6.1", "ES", []step{
			{output.Recoil, 0, "FB.0.1"}, {output.Rumble, 0, "FB.1.1"},
			{output.GunLED, 0xFF0000, "FB.2.1.16711680.1"}, {output.GunLED, 0x00FF00, "FB.2.1.65280.1"},
		}, serialsim.GunState{Kicks: 1, Rumbles: 1, Colour: 0xFF00}},
		"rs3": {"ZS", "ZX", []step{
			{output.Recoil, 0, "Z5"}, {output.Rumble, 0, "ZZ"}, {output.Ammo, 3, ""}, {output.Recoil, 0, "Z3"},
			{output.Ammo, 0, ""}, {output.Recoil, 0, "Z1"}, {output.Ammo, 6, "Z6"},
		}, serialsim.GunState{Kicks: 3, Rumbles: 1, Reloads: 1, Ammo: 1}},
		"xgunner": {"S6", "E", []step{
			{output.Recoil, 0, "F0"}, {output.GunLED, 1, ""}, {output.Rumble, 0, "F1"},
		}, serialsim.GunState{Kicks: 1, Rumbles: 1}},
	} {
		t.Run(model, func(t *testing.T) {
			o, gun := options(t), plugInGun(t, model)
			o.Settings.Outputs.Guns.LateMS = 500
			b := open(t, o)
			b.play(gun, model)
			b.Output(output.Request{Kind: output.Recoil, Player: 2})
			b.Output(output.Request{Kind: output.Recoil, Player: 1, At: input.Now() - time.Second})
			b.ask(output.GunLED, -1)
			want := c.stop + c.start
			for _, s := range c.steps {
				b.ask(s.kind, s.value)
				want += s.sends
				awaitBytes(t, &gun.Cable, want)
			}
			if c.ends.Started = true; gun.State() != c.ends {
				t.Errorf("the gun is %+v, want %+v", gun.State(), c.ends)
			}
			b.close()
			eventually(t, "the gun's own mode", func() bool { return !gun.State().Started })
			if got := gun.Received(); got != want+c.stop {
				t.Errorf("received %q", got)
			}
		})
	}
}

func TestAGunThatACrashLeftStartedIsRestoredAtTheNextOpen(t *testing.T) {
	o, gun := options(t), plugInGun(t, "openfire")
	crashed, err := serialport.Open(gun.Port(), 9600)
	must(t, err)
	_, err = crashed.Send([]byte("S6"), stuck)
	must(t, err)
	must(t, crashed.Close())
	eventually(t, "the start command", func() bool { return gun.State().Started })

	open(t, o).Guns([]hardware.Gun{{Seat: 1, Port: gun.Port(), Protocol: "openfire"}})
	eventually(t, "the gun's own mode", func() bool { return !gun.State().Started })
}

func TestAFloodOfRecoilStaysWithinTheDutyOnTheWireAndTheNetwork(t *testing.T) {
	o, gun := options(t), plugInGun(t, "gun4ir")
	b, listener := openWithListener(t, o)
	b.play(gun, "gun4ir")
	start := time.Now()
	eventually(t, "five kicks", func() bool {
		for range 100 {
			b.ask(output.Recoil, 0)
		}
		return gun.State().Kicks >= 5
	})
	b.Playing("")
	most := 1 + int(time.Since(start)/(150*ms))
	b.close()
	heard, _ := listener.ReadString(0)
	on, off := strings.Count(heard, "P1_CtmRecoil = 1\r"), strings.Count(heard, "P1_CtmRecoil = 0\r")
	if kicks := gun.State().Kicks; kicks > most || on == 0 || on > most || on != off {
		t.Errorf("%d kicks, and %d on and %d off for listeners; the duty allows %d", kicks, on, off, most)
	}
}

func TestAGunThatStallsOrIsUnpluggedResumesWithNoStaleKicks(t *testing.T) {
	o, gun, other := options(t), plugInGun(t, "openfire"), plugInGun(t, "rs3")
	b := open(t, o)
	b.play(gun, "openfire")
	b.Guns([]hardware.Gun{{Seat: 1, Port: gun.Port(), Protocol: "openfire"}, {Seat: 2, Port: other.Port(), Protocol: "rs3"}})
	for i, stall := range []bool{true, false} {
		if stall {
			must(t, gun.Stall(true))
		} else {
			must(t, gun.Unplug())
		}
		eventually(t, "a fault, and the other gun to work", func() bool {
			b.ask(output.Recoil, 0)
			b.Output(output.Request{Kind: output.Recoil, Player: 2})
			return b.has(hardware.GunFeedbackGone) && other.State().Kicks > i
		})
		b.ask(output.Ammo, 7+i)
		must(t, gun.Plug())
		must(t, gun.Stall(false))
		b.awaitFault(hardware.GunFeedbackGone, false)
		eventually(t, "the ammo", func() bool { return gun.State().Ammo == 7+i })
	}
	if state := gun.State(); state.Kicks != 0 || !state.Started {
		t.Errorf("%+v", state)
	}
}

func TestAGunThatChangesSeatShowsThatSeatsState(t *testing.T) {
	o, gun := options(t), plugInGun(t, "openfire")
	b := open(t, o)
	b.play(gun, "openfire")
	b.Output(output.Request{Kind: output.Life, Player: 2, Value: 9})
	b.Guns([]hardware.Gun{{Seat: 2, Port: gun.Port(), Protocol: "openfire"}, {Seat: 3}, {Seat: 4, Port: gun.Port() + "4", Protocol: "laser"}})
	eventually(t, "player 2's life", func() bool { return gun.State().Life == 9 })
	b.awaitFault(hardware.GunFeedbackGone, true)
	b.Guns(nil)
	b.awaitFault(hardware.GunFeedbackGone, false)
	eventually(t, "the gun's own mode", func() bool { return !gun.State().Started })
}

// openWithListener holds a free port until the board has reported it busy, and then connects.
func openWithListener(t *testing.T, o hardware.Options) (board, *bufio.Reader) {
	holder, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	o.Settings.Outputs.MAME.Enabled, o.Settings.Outputs.MAME.Address = true, holder.Addr().String()
	b := open(t, o)
	b.awaitFault(hardware.MAMEPortBusy, true)
	must(t, holder.Close())
	b.awaitFault(hardware.MAMEPortBusy, false)
	conn, err := net.Dial("tcp", o.Settings.Outputs.MAME.Address)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	must(t, conn.SetDeadline(time.Now().Add(stuck)))
	listener := bufio.NewReader(conn)
	if greeting, err := listener.ReadString('\r'); greeting != "mame_start = ___empty\r" {
		t.Fatalf("read %q: %v", greeting, err)
	}
	return b, listener
}

func TestListenersHearAGameInMAMEsWords(t *testing.T) {
	b, listener := openWithListener(t, options(t))
	b.Playing("maddog")
	b.ask(output.Ammo, 6)
	b.ask(output.Life, 3)
	b.ask(output.StartLamp, output.On)
	b.close()
	want := "mame_start = maddog\rP1_Ammo = 6\rP1_Life = 3\rP1_LmpStart = 1\rP1_LmpStart = 0\r" +
		"mame_stop = 1\rmame_start = ___empty\rmame_stop = 1\r"
	if heard, _ := listener.ReadString(0); heard != want {
		t.Errorf("heard %q", heard)
	}
}

func TestNothingListensUnlessEnabled(t *testing.T) {
	o := options(t)
	if mame := o.Settings.Outputs.MAME; mame.Enabled || !strings.HasPrefix(mame.Address, "127.0.0.1:") {
		t.Fatalf("the default is %+v", mame)
	}
	holder, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer holder.Close()
	o.Settings.Outputs.MAME.Address = holder.Addr().String()
	b := open(t, o)
	time.Sleep(50 * ms)
	if b.has(hardware.MAMEPortBusy) {
		t.Error("the board tried the port")
	}
}

func BenchmarkOutputToAStalledGun(b *testing.B) {
	gun, err := serialsim.NewGun("openfire", b.TempDir()+"/tty", nil)
	must(b, err)
	defer func() { must(b, gun.Unplug()) }()
	must(b, gun.Stall(true))
	board, err := hardware.Open(hardware.Options{Settings: settings.Default()})
	must(b, err)
	defer board.Close()
	board.Guns([]hardware.Gun{{Seat: 1, Port: gun.Port(), Protocol: "openfire"}})
	board.Playing("game")
	for b.Loop() {
		board.Output(output.Request{Kind: output.Recoil, Player: 1})
	}
}
