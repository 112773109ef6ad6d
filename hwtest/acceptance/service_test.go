package acceptance

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"upright/appliance/bus"
	"upright/appliance/config"
	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/hwtest/drive"
	"upright/input"
	"upright/runtime/view"
	"upright/service/sheet"
)

func (c *cabinet) configure(yaml string) {
	must(c.t, storage.WriteFile(storage.Data(c.data).SettingsFile(), []byte(yaml)))
}

func (c *cabinet) stored() settings.Settings {
	c.t.Helper()
	s, err := config.Load(storage.Data(c.data))
	must(c.t, err)
	return s
}

func expectScreen(t *testing.T, run *drive.Run, screen bus.Screen, credits int) {
	t.Helper()
	if state := run.Query(); state.Screen != screen || state.Credits != credits {
		t.Fatalf("on %s (%s) with %d credits, not %s with %d", state.Screen, state.Text("page"), state.Credits, screen, credits)
	}
}

func expectMessage(t *testing.T, run *drive.Run, want string) {
	t.Helper()
	if s := run.Sheet(); !strings.Contains(s.Message, want) {
		t.Fatalf("%s says %q, not %q", s.Title, s.Message, want)
	}
}

func holdOffScreen(run *drive.Run, seconds int) {
	run.Aim(1, -1, 0.5)
	run.Hold("p1.trigger", 60*seconds+12)
}

func TestPricesSetWithTwoButtonsAreChargedAndKept(t *testing.T) {
	t.Parallel()
	c := newCabinet(t)
	c.install("dear", "")
	run := c.headless("run")
	h := drive.TwoButtons(run)
	run.Tap("test")
	must(t, h.Go("Pricing", "Free play", "One credit costs"))
	must(t, h.Enter("50"))
	must(t, h.Go("Bonus tier 1", "Amount"))
	must(t, h.Enter("100"))
	must(t, h.Go("Buys credits"))
	must(t, h.Enter("3"))
	h.Back(2)
	must(t, h.Go("Games", "dear", "Credits to start", "Credits to start", "Move to the front"))
	h.Back(3)
	must(t, run.Finish())

	run = c.headless("run")
	for _, credits := range []int{0, 1} {
		run.Tap("coin1", "p1.start")
		expectScreen(t, run, bus.MenuScreen, credits)
	}
	run.Tap("coin1", "coin2")
	expectScreen(t, run, bus.MenuScreen, 3)
	run.Tap("service", "p1.start")
	expectScreen(t, run, bus.GameScreen, 2)
	if a := c.audit(); a.Games["dear"].Lifetime.CreditsSpent != 2 || a.Period.Money["USD"] != 100 || a.Period.ServiceCredits != 1 || a.Coins != 4 {
		t.Fatalf("%+v", a)
	}
}

func TestEachSidePaysFromItsOwnChuteAndUnusedCreditsExpire(t *testing.T) {
	t.Parallel()
	c := newCabinet(t, priced, "UPRIGHT_PRICING_SEPARATE=true", "UPRIGHT_PRICING_EXPIRY_MINUTES=1", "UPRIGHT_ATTRACT_SECONDS=600")
	run := c.headless("run")
	run.Tap("coin2", "coin2", "p1.start")
	expectScreen(t, run, bus.MenuScreen, 2)
	run.Tap("p2.start")
	run.Tick(70 * 60)
	run.Tap("exit")
	run.Tick(58 * 60)
	expectScreen(t, run, bus.MenuScreen, 1)
	run.Tick(3 * 60)
	expectScreen(t, run, bus.MenuScreen, 0)
}

func TestHiddenGamesAndAOneGameCabinet(t *testing.T) {
	t.Parallel()
	c := newCabinet(t)
	c.install("alpha", "")
	c.install("beta", "")
	run := c.headless("run")
	all, h := run.Query().Number("games"), drive.TwoButtons(run)
	run.Tap("test")
	must(t, h.Go("Games", "alpha", "In the menu"))
	h.Back(3)
	run.Launch("alpha")
	if state := run.Query(); state.Number("games") != all-1 || state.Screen != bus.MenuScreen {
		t.Fatalf("%v of %v games, on %s", state.Number("games"), all, state.Screen)
	}
	run.Tap("test")
	must(t, h.Go("Games", "alpha", "Remove", "Yes"))
	ticking(t, run, "it is removed", func() bool { return run.Sheet().Title == "Games" })
	must(t, h.Go("beta", "The only game"))
	h.Back(3)
	run.Shoot(1, 0.9, 0.1)
	if state := run.Query(); state.Game != "beta" || strings.Contains(string(c.output("games", "list")), "alpha") {
		t.Fatalf("playing %q", state.Game)
	}
}

func TestTheTestSwitchEndsAGameWithItsCreditAndAFreshKiosk(t *testing.T) {
	t.Parallel()
	c := newCabinet(t, priced)
	c.install("saver", `function onShutdown() debugPrint("saved") end`)
	run := c.headless("run")
	run.Tap("coin1")
	run.Launch("saver")
	run.Tick(2)
	expectScreen(t, run, bus.GameScreen, 0)
	before := kioskOf(t, run.Process)
	run.Tap("test")
	expectScreen(t, run, bus.ServiceScreen, 1)
	if kioskOf(t, run.Process) == before || !slices.Equal(run.Texts(bus.PrintTopic), []string{"saved"}) {
		t.Fatalf("the kiosk is the same, or the game printed %q", run.Texts(bus.PrintTopic))
	}
	run.Tick(11 * 60 * 60)
	expectScreen(t, run, bus.MenuScreen, 1)
}

func TestNothingThatAPlayerPressesChangesASettingOrGivesACredit(t *testing.T) {
	t.Parallel()
	const file = "free_play: no\n"
	c, random := newCabinet(t), rand.New(rand.NewPCG(3, 4))
	c.configure(file)
	theirs := slices.DeleteFunc(input.Switches(), func(s input.Switch) bool {
		return s.Chute() != 0 || s.Control == input.Service || s.Control == input.Test
	})
	run := c.headless("run", "--simulate", "gun4ir")
	for turn := range 1500 {
		if turn == 750 {
			run.Tap("coin1")
		}
		s := theirs[random.IntN(len(theirs))]
		if random.IntN(3) == 0 {
			s = input.Trigger.Of(1)
		}
		run.Aim(1, random.Float64()*1.6-0.3, random.Float64())
		run.Hold(s.String(), []int{1, 4, 4, 4, 30, 30, 30, 400}[random.IntN(8)])
		if state := run.Query(); state.Screen == bus.ServiceScreen || state.Credits > turn/750 {
			t.Fatalf("%v led to %s with %d credits", s, state.Screen, state.Credits)
		}
	}
	now, err := os.ReadFile(storage.Data(c.data).SettingsFile())
	if a := c.audit(); err != nil || string(now) != file || a.Plays != 1 || a.Granted != 0 {
		t.Fatalf("the settings are %q (%v), and the books %+v", now, err, a)
	}
}

func TestPINsGuardTheMenuAndACollectorChangesNothing(t *testing.T) {
	t.Parallel()
	c := newCabinet(t, priced)
	run := c.headless("run")
	h := drive.TwoButtons(run)
	setPIN := func(whose, pin string) {
		must(t, h.Go("System", "PINs", "Set the "+whose))
		must(t, h.Enter(pin))
		must(t, h.Enter(pin))
		h.Back(3)
	}
	holdBoth := func() {
		run.Line(`{"cmd":"press","switch":"service"}`)
		run.Hold("test", 11*60)
		run.Line(`{"cmd":"release","switch":"service"}`)
	}
	run.Tap("coin1", "test")
	setPIN("operator", "0412")
	run.Tap("test")
	holdBoth()
	expectMessage(t, run, "removed")
	setPIN("operator", "0413")

	holdOffScreen(run, 5)
	for range 3 {
		must(t, h.Enter("0412"))
		expectMessage(t, run, "not the PIN")
	}
	must(t, run.Finish()) // switching off does not end the wait
	run = c.headless("run")
	h = drive.TwoButtons(run)
	run.Tap("test")
	must(t, h.Enter("0413"))
	expectMessage(t, run, "wait")
	run.Tick(15 * 60)
	must(t, h.Enter("0413"))
	setPIN("collector", "7777")

	run.Tap("test")
	holdBoth()
	must(t, h.Go("Clear"))
	must(t, h.Enter("7777"))
	w := &walk{Hands: h, t: t, pictured: map[string]bool{}}
	if w.visit(""); slices.ContainsFunc(w.pages[1:], func(p string) bool {
		return !strings.HasPrefix(p, "/Audits") && !strings.HasPrefix(p, "/Status") && p != "/USB stick"
	}) {
		t.Fatalf("a collector reached %q", w.pages)
	}
	must(t, h.Go("Audits", "Close this collection", "Yes"))
	expectMessage(t, run, "Collection 1 is closed, with 0.25 USD")
}

func TestAScreenChangeGoesBackUnlessItIsKept(t *testing.T) {
	t.Parallel()
	c := newCabinet(t)
	run := c.headless("run")
	h := drive.TwoButtons(run)
	rotation := func() string { return run.Sheet().Rows[0].Value }
	run.Tap("test")
	must(t, h.Go("Display", "Rotation"))
	if rotation() != "90°" || c.stored().Display.Rotation != 0 {
		t.Fatalf("%s is on trial, and %d stored", rotation(), c.stored().Display.Rotation)
	}
	if run.Tick(26 * 60); rotation() != "0°" {
		t.Fatalf("it stayed at %s", rotation())
	}
	must(t, h.Go("Rotation", "Rotation"))
	upsideDown := drive.Gun(run, view.Screen(1280, 720, settings.Display{Rotation: 180}), 1280, 720)
	upsideDown.Back(1)
	must(t, upsideDown.Go("Yes, keep it"))
	if run.Tick(26 * 60); run.Sheet().Title != "Service menu" || c.stored().Display.Rotation != 180 {
		t.Fatalf("on %s with %d stored", run.Sheet().Title, c.stored().Display.Rotation)
	}
}

func TestAGunAlonePausesLeavesAndCannotLockItsOwnerOut(t *testing.T) {
	t.Parallel()
	c := newCabinet(t)
	c.install("film", "discPlay()")
	run := c.headless("run")
	run.Launch("film")
	moving := func() bool {
		before := run.Query().Frame
		run.Tick(20)
		return run.Query().Frame != before
	}
	run.Aim(1, 0.5, 0.5)
	if run.Hold("p1.trigger", 7*60); !moving() {
		t.Fatal("holding fire at the screen paused the game")
	}
	run.Tap("exit")
	run.Launch("film")
	if holdOffScreen(run, 3); moving() {
		t.Fatal("it did not pause")
	}
	if holdOffScreen(run, 3); !moving() {
		t.Fatal("it did not resume")
	}
	holdOffScreen(run, 20) // one hold never goes on to the next screen's gesture
	expectScreen(t, run, bus.MenuScreen, 0)

	holdOffScreen(run, 5)
	h := drive.Gun(run, view.Screen(1280, 720, settings.Display{}), 1280, 720)
	must(t, h.Go("Pricing", "Free play"))
	h.Back(2)
	must(t, h.Go("Set a PIN"))
	must(t, h.Enter("2468"))
	must(t, h.Enter("2468"))
	expectScreen(t, run, bus.MenuScreen, 0)
	if run.Hold("pause", 6*60); run.Sheet().KeysAcross == 0 {
		t.Fatalf("a priced cabinet opened %+v", run.Sheet())
	}
	run.Tick(31 * 60)
	expectScreen(t, run, bus.MenuScreen, 0)
}

func TestTheSwitchTestNamesTheWiring(t *testing.T) {
	t.Parallel()
	run := newCabinet(t).headless("run", "--simulate", "gpio,zero-delay")
	run.Tap("test")
	must(t, drive.TwoButtons(run).Go("Tests", "Switches"))
	for command, want := range map[string]string{"press p2.start": "p2.start\nFrom: GPIO line 8", "press a BTN_THUMB": "p1.button2\nFrom: DragonRise", "tap coin2": "coin2\nFrom: GPIO"} {
		run.Simulate("%s", command)
		var s sheet.Sheet
		eventually(t, want, func() bool { s = run.Sheet(); return strings.Contains(s.Text, want) })
		if !slices.ContainsFunc(s.Closed, func(lit input.Switch) bool { return strings.HasPrefix(want, lit.String()) }) {
			t.Errorf("%s lit %v", command, s.Closed)
		}
	}
}

func TestAttractModeShowsRankingsWithoutAnEntryThatWasRemoved(t *testing.T) {
	t.Parallel()
	run := busyCabinet(t, "UPRIGHT_PLAY_ONLY=gallery").headless("run")
	h := drive.TwoButtons(run)
	for _, want := range []float64{3, 2} {
		if run.Tick(9 * 60); run.Query().Number("rankings") != want {
			t.Fatalf("%v rankings, not %v", run.Query().Number("rankings"), want)
		}
		run.Tap("test")
		must(t, h.Go("High scores", "gallery"))
		h.Choose(h.Sheet(), 1)
		must(t, h.Go("Yes"))
		h.Back(3)
	}
}

func TestAnUnchosenTimeZoneShowsTheOneInForce(t *testing.T) {
	t.Parallel()
	run := newCabinet(t, "TZ=UTC").headless("run")
	run.Tap("test")
	must(t, drive.TwoButtons(run).Go("System", "Clock"))
	if row := run.Sheet().Rows[0]; row.Label != "Time zone" || row.Value != "UTC" {
		t.Fatalf("%+v", row)
	}
}

func TestAPriceTypedOnAKeyboardIsNoCoin(t *testing.T) {
	c := newCabinet(t)
	w := c.window("run")
	w.await("name=menu")
	w.do("mousemove 10 10 key F2")
	w.await("Service menu")
	w.do("key Down key Down key Return key Down key Down key Down key Return")
	w.await(`page="One credit costs"`)
	w.do("key 1 key 9 key BackSpace key x key 5 key 0 key Return")
	w.await(`value="1.50 USD"`)
	if audit := c.audit(); audit.Coins != 0 {
		t.Fatalf("%+v", audit)
	}
	w.do("key 5")
	eventually(t, "away from the keypad, 5 is a coin", func() bool { return c.audit().Coins == 1 })
}
