package acceptance

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/guns/sinden"
	"upright/hwtest/drive"
	"upright/hwtest/sim/sindensim"
	"upright/service/sheet"
)

// awaitLog waits until the log has said something so many times.
func awaitLog(t testing.TB, run *drive.Run, text string, times int) {
	t.Helper()
	eventually(t, "the log says "+text, func() bool { return strings.Count(run.Log.String(), text) >= times })
}

// ticking waits in small steps, since a simulated device's news comes in its own time.
func ticking(t *testing.T, run *drive.Run, what string, holds func() bool) {
	t.Helper()
	eventually(t, what, func() bool { run.Tick(6); return holds() })
}

const shotPrinter = `function onMouseMoved(x, y) at = x .. " " .. y end
function onInputPressed() debugPrint(at) end`

// shootTargets takes a calibration from its first page to its check, with a simulated gun.
func shootTargets(t *testing.T, run *drive.Run, gun func(verb string, x, y float64), each func(sheet.Sheet)) {
	gun("shoot", 0.5, 0.5)
	for step := 1; step <= 5; step++ {
		var s sheet.Sheet
		ticking(t, run, "the next target", func() bool { s = run.Sheet(); return s.Title == fmt.Sprintf("Target %d of 5", step) })
		each(s)
		gun("aim", s.Marks[0].X, s.Marks[0].Y)
		run.Query()
		time.Sleep(500 * time.Millisecond) // a player holds still
		gun("shoot", s.Marks[0].X, s.Marks[0].Y)
	}
	ticking(t, run, "the check", func() bool { return run.Sheet().Title == "Check your aim" })
}

func TestALongHoldCalibratesACrookedGunWhoseShotsThenLandTrue(t *testing.T) {
	t.Parallel()
	c := newCabinet(t)
	c.install("shots", shotPrinter)
	run := c.headless("run", "--simulate", "aimtrak")
	crooked := func(verb string, x, y float64) { run.Simulate("%s a %f %f", verb, 0.08+0.8*x+0.03*y, 0.02+0.9*y) }
	awaitLog(t, run, "msg=gun", 1)
	crooked("aim", 0.9, 0.1)
	run.Simulate("press a BTN_LEFT")
	ticking(t, run, "the calibration opens", func() bool { return run.Sheet().Backdrop != "" })
	run.Simulate("release a BTN_LEFT")
	shootTargets(t, run, crooked, func(sheet.Sheet) {})
	time.Sleep(500 * time.Millisecond)
	crooked("shoot", 0.62, 0.64)
	ticking(t, run, "the menu", func() bool { return run.Query().Screen == bus.MenuScreen })
	must(t, run.Finish())

	run = c.headless("run", "--simulate", "aimtrak")
	awaitLog(t, run, "calibrated=true", 1)
	run.Launch("shots")
	crooked("shoot", 0.2, 0.9) // a tenth of the way across the 4:3 picture
	ticking(t, run, "the shot", func() bool { run.Query(); return len(run.Texts(bus.PrintTopic)) > 0 })
	var x, y float64
	if _, err := fmt.Sscan(run.Texts(bus.PrintTopic)[0], &x, &y); err != nil || math.Hypot(x-16, y-108) > 1.5 {
		t.Fatalf("it landed on %v, %v of 160 by 120 (%v)", x, y, err)
	}
}

func TestEveryGunsOffScreenHoldOpensTheServiceMenu(t *testing.T) {
	t.Parallel()
	c := newCabinet(t)
	for gun, button := range map[string]string{
		"openfire": "LEFT", "gun4ir": "LEFT", "sinden": "RIGHT", "aimtrak": "THUMB", "blamcon": "RIGHT",
		"retroshooter": "LEFT", "xgunner": "LEFT", "guncon2": "LEFT", "dolphinbar": "LEFT", "tablet": "LEFT",
	} {
		run := c.headless("run", "--simulate", gun)
		awaitLog(t, run, "msg=gun", 1)
		run.Simulate("aim a 0.5 0.1")
		run.Simulate("aim a 1.5 0.1")
		run.Query()
		time.Sleep(100 * time.Millisecond) // longer than a GunCon keeps its last place
		run.Simulate("press a BTN_%s", button)
		ticking(t, run, gun+" opens something", func() bool { return run.Query().Screen == bus.ServiceScreen })
		if title := run.Sheet().Title; title != "Service menu" {
			t.Errorf("%s opened %s", gun, title)
		}
		must(t, run.Finish())
	}
}

func TestAGunThatIsPluggedInKicksAndTheLampsAndLockoutFollowTheCredits(t *testing.T) {
	t.Parallel()
	c := newCabinet(t, priced, "UPRIGHT_PRICING_LIMIT=2", "UPRIGHT_OUTPUTS_GUNS_LATE_MS=500")
	c.install("shots", shotPrinter)
	run := c.headless("run", "--simulate", "gpio,openfire")
	awaitLog(t, run, "lockout is on", 1)
	awaitLog(t, run, "msg=gun", 1)
	if strings.Contains(run.Log.String(), "lamp is on") {
		t.Fatal("a lamp invites a start with no credit")
	}
	run.Tap("coin1", "coin1", "coin1")
	awaitLog(t, run, "p1.start_lamp is on", 2)
	awaitLog(t, run, "lockout is off", 1)
	awaitLog(t, run, "meter1 is on", 3)
	expectScreen(t, run, bus.MenuScreen, 3)
	run.Launch("shots")
	awaitLog(t, run, "p1.player_lamp is on", 1)
	ticking(t, run, "a kick", func() bool {
		run.Simulate("shoot a 0.5 0.5")
		return strings.Contains(run.Log.String(), "kick")
	})
	run.Tap("exit", "p1.start")
	awaitLog(t, run, "lockout is on", 2)

	run.Tap("exit", "test")
	h := drive.TwoButtons(run)
	must(t, h.Go("System", "Resets", "Clear the credits", "Yes"))
	h.Back(3)
	expectScreen(t, run, bus.MenuScreen, 0)
	eventually(t, "the lamps stop blinking", func() bool {
		before := run.Log.String()
		time.Sleep(1100 * time.Millisecond)
		return !strings.Contains(run.Log.String()[len(before):], "start_lamp is on")
	})
}

func TestAMissingGunAndAStuckSwitchAreAlerts(t *testing.T) {
	t.Parallel()
	c := newCabinet(t)
	run := c.headless("run", "--simulate", "aimtrak")
	awaitLog(t, run, "msg=gun", 1)
	run.Simulate("unplug a")
	run.Line(`{"cmd":"press","switch":"p2.left"}`)
	run.Tick(125 * 60)
	ticking(t, run, "both are logged", func() bool { run.Query(); return len(c.audit().Faults) == 2 })
	run.Tap("test")
	if text := run.Sheet().Text; !strings.Contains(text, "Player 1's gun is not plugged in") || !strings.Contains(text, "p2.left switch is stuck") {
		t.Fatal(text)
	}
	run.Simulate("plug a")
	run.Line(`{"cmd":"release","switch":"p2.left"}`)
	ticking(t, run, "all is well", func() bool { return run.Sheet().Rows[0].Value == "All is well" })
}

func TestTheMapperBindsWhatIsPressed(t *testing.T) {
	t.Parallel()
	run := newCabinet(t, priced).headless("run", "--simulate", "zero-delay")
	h := drive.TwoButtons(run)
	awaitLog(t, run, "input device", 1)
	run.Tap("test")
	must(t, h.Go("Controls", "Seats", "DragonRise", "Choose its coin2"))
	run.Simulate("tap a BTN_BASE6")
	ticking(t, run, "it is mapped", func() bool { return strings.Contains(run.Sheet().Message, "1 control mapped") })
	h.Back(4)
	eventually(t, "it is a coin", func() bool {
		run.Simulate("press a BTN_BASE6")
		run.Query()
		time.Sleep(100 * time.Millisecond)
		run.Simulate("release a BTN_BASE6")
		time.Sleep(100 * time.Millisecond)
		return run.Query().Credits > 0
	})
}

func hasBorder(shot *image.NRGBA) bool {
	const width = 18 // 2.5% of 720
	white := color.NRGBA{255, 255, 255, 255}
	for y := range shot.Rect.Dy() {
		for x := range shot.Rect.Dx() {
			edge := min(x, y, shot.Rect.Dx()-1-x, shot.Rect.Dy()-1-y)
			if edge < width && shot.NRGBAAt(x, y) != white || edge == width && shot.NRGBAAt(x, y) == white {
				return false
			}
		}
	}
	return true
}

func writeBezel(t *testing.T, path string, window image.Rectangle) {
	art := image.NewNRGBA(image.Rect(0, 0, 640, 360))
	for y := range 360 {
		for x := range 640 {
			if !image.Pt(x, y).In(window) {
				art.SetNRGBA(x, y, color.NRGBA{G: 200, A: 255})
			}
		}
	}
	file, err := os.Create(path)
	must(t, err)
	must(t, png.Encode(file, art))
	must(t, file.Close())
}

func TestSindenGunsGetTheirBorderOnEveryScreenAndADaemonEach(t *testing.T) {
	t.Parallel()
	programs := t.TempDir()
	must(t, os.Symlink("/bin/sh", filepath.Join(programs, "mono")))
	c := newCabinet(t, "PATH="+programs+":"+os.Getenv("PATH"))
	c.install("marker", marker)
	c.install("broken", "function onInputPressed() error('no') end")
	writeBezel(t, storage.Data(c.data).Bezel(), image.Rect(60, 15, 500, 345))
	run := c.headless("run", "--simulate", "sinden,sinden")
	awaitLog(t, run, "Sinden software is missing", 2)
	h := drive.TwoButtons(run)
	for _, screen := range []struct {
		name  string
		reach func()
	}{
		{"menu", func() { run.Tick(60) }},
		{"attract", func() { run.Tick(31 * 60) }},
		{"game", func() { run.Launch("marker"); run.Tick(2); run.Shoot(1, 0.4, 0.7) }},
		{"notice", func() { run.Tap("exit"); run.Launch("broken"); run.Tap("p1.up") }},
		{"service", func() { run.Tap("test") }},
		{"calibration", func() { must(t, h.Go("Controls", "Calibrate player 2")) }},
		{"white screen", func() { h.Escape(); h.Back(1); must(t, h.Go("Tests", "Screen")); run.Tap("test", "test") }},
	} {
		screen.reach()
		shot := c.screenshot(run)
		if !hasBorder(shot) {
			t.Errorf("the %s has no whole border", screen.name)
		}
		if hit, art := shot.NRGBAAt(512, 504), shot.NRGBAAt(1100, 360); screen.name == "game" && (hit != color.NRGBA{R: 255, A: 255} || art.G != 200) {
			t.Errorf("the shot's pixel is %v, and the artwork's %v", hit, art)
		}
	}
	must(t, run.Finish())

	archive, err := sindensim.Zip(sindensim.Release(sindensim.Daemon))
	must(t, err)
	path := filepath.Join(programs, sindensim.ZipName)
	must(t, os.WriteFile(path, archive, 0o644))
	must(t, sinden.Install(storage.Data(c.data), path))
	run = c.headless("run", "--simulate", "sinden,sinden")
	daemons := func() []string {
		out, _ := exec.Command("pgrep", "--parent", strconv.Itoa(run.Process.Process.Pid), "--full", "LightgunMono").Output() // it fails if there are none
		return strings.Fields(string(out))
	}
	var first []string
	eventually(t, "two daemons run", func() bool { first = daemons(); return len(first) == 2 })
	pid, err := strconv.Atoi(first[0])
	must(t, err)
	must(t, syscall.Kill(pid, syscall.SIGKILL))
	eventually(t, "it is started again", func() bool { now := daemons(); return len(now) == 2 && now[0] == first[1] })
	run.Simulate("unplug a")
	run.Simulate("unplug b")
	eventually(t, "they and the border go", func() bool { return len(daemons()) == 0 && !hasBorder(c.screenshot(run)) })
}

func TestAGameIsFramedByItsOwnArtworkOrElseByTheCabinetsFromAStick(t *testing.T) {
	t.Parallel()
	stick := t.TempDir()
	c := newCabinet(t, "UPRIGHT_INSTALL_STICK="+stick)
	c.install("plain", marker)
	own := c.title("framed", marker)
	writeBezel(t, filepath.Join(own, "Bezel.PNG"), image.Rect(200, 15, 630, 345))
	c.output("games", "install", own)
	writeBezel(t, filepath.Join(stick, "frame.png"), image.Rect(10, 15, 440, 345))
	writeBezel(t, filepath.Join(stick, "solid.png"), image.Rectangle{})
	run := c.headless("run")
	h := drive.TwoButtons(run)
	run.Tap("test")
	must(t, h.Go("USB stick"))
	ticking(t, run, "the stick is read", func() bool { return len(run.Sheet().Rows) > 0 })
	must(t, h.Go("Bezel artwork"))
	for _, try := range [][2]string{{"solid", "transparent window"}, {"frame", "installed"}} {
		must(t, h.Go(try[0]))
		ticking(t, run, try[1], func() bool { s := run.Sheet(); return strings.Contains(s.Text+s.Message, try[1]) })
		h.Back(1)
	}
	h.Back(2)
	for game, artAt := range map[string]int{"plain": 1100, "framed": 200} {
		run.Launch(game)
		run.Tick(2)
		run.Shoot(1, 0.5, 0.7)
		shot := c.screenshot(run)
		if hit, art := shot.NRGBAAt(640, 504), shot.NRGBAAt(artAt, 360); hit != (color.NRGBA{R: 255, A: 255}) || art != (color.NRGBA{G: 200, A: 255}) {
			t.Errorf("%s: the shot's pixel is %v, and the artwork's %v", game, hit, art)
		}
		run.Tap("exit")
	}
}
