package acceptance

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/creack/pty"

	"upright/appliance/bus"
	"upright/games/builtin"
	"upright/games/library"
	"upright/hwtest/barcode"
	"upright/hwtest/drive"
)

func TestBadLinesAndLaunchesChangeNothing(t *testing.T) {
	c := newCabinet(t, priced)
	run := c.headless("run")
	run.Line("nonsense")
	run.Line(`{"cmd":"type","text":"` + strings.Repeat("x", bus.MaxLine) + `"}`)
	run.Launch("neon-run")
	run.Tap("coin2")
	run.Launch("no-such-game")
	run.Screenshot(filepath.Join(c.data, "no", "folder.png"))
	if state := run.Query(); state.Screen != bus.MenuScreen || state.Credits != 1 || len(run.Texts(bus.ErrorTopic)) != 5 {
		t.Fatalf("%+v after %q", state, run.Texts(bus.ErrorTopic))
	}
	must(t, run.Finish())
	if audit := c.audit(); audit.Coins != 1 || audit.Credits != 1 || audit.Plays != 0 {
		t.Fatalf("%+v", audit)
	}
}

func TestFreePlayCountsCoinsButGivesNoCredit(t *testing.T) {
	c := newCabinet(t)
	run := c.headless("run")
	run.Tap("coin1", "p1.start")
	must(t, run.Finish())
	if audit := c.audit(); audit.Coins != 1 || audit.Credits != 0 || audit.Games["neon-run"].Lifetime.Plays != 1 {
		t.Fatalf("%+v", audit)
	}
	if got := string(c.output("audit", "--csv")); !strings.Contains(got, ",game,Neon Run,lifetime,,,0,0,1,") {
		t.Fatalf("the CSV is\n%s", got)
	}
}

func TestAStickAKeyboardOrAGunAloneWorksTheMenu(t *testing.T) {
	c := newCabinet(t)
	c.install("second", "")
	c.install("third", "")
	var games []library.Entry
	must(t, json.Unmarshal(c.output("games", "list", "--json"), &games))
	builtins := len(builtin.IDs())
	if len(games) != builtins+2 || !reflect.DeepEqual(games[0], library.Entry{ID: "neon-run", Title: "Neon Run", Builtin: true, Kind: "described"}) || games[builtins].Builtin {
		t.Fatalf("%+v", games)
	}
	run := c.headless("run")
	for _, step := range []struct {
		act  func()
		want string
	}{
		{func() { run.Tap("p1.left", "p2.button1") }, "third"},
		{func() { run.Tap("p1.up"); run.Line(`{"cmd":"type","text":"\n"}`) }, "second"},
		{func() { run.Shoot(1, 0.36, 0.8); run.Tick(60); run.Shoot(1, 0.5, 0.8) }, games[builtins-1].ID},
		{func() { run.Shoot(2, 0.99, 0.8); run.Shoot(2, 0.15, 0.46) }, "second"},
	} {
		step.act()
		run.Tick(1)
		if got := run.Query(); got.Game != step.want || got.Screen != bus.GameScreen {
			t.Fatalf("reached %+v, want %s", got, step.want)
		}
		run.Tap("exit")
	}
}

func TestAnIdleMenuShowsEachGameUntilACoinWakesIt(t *testing.T) {
	c := newCabinet(t, priced)
	run := c.headless("run")
	var shown []string
	run.Tick(31 * 60)
	for range len(builtin.IDs()) + 1 {
		state := run.Query()
		if shown = append(shown, state.Text("selected")); state.Screen != bus.AttractScreen || state.Frame == 0 && state.Text("selected") == "neon-run" {
			t.Fatalf("%+v", state)
		}
		run.Tick(16 * 60)
	}
	run.Tap("coin1")
	if state := run.Query(); state.Screen != bus.MenuScreen || shown[0] == shown[1] || shown[0] != shown[len(shown)-1] {
		t.Fatalf("%+v after showing %v", state, shown)
	}
}

// marker draws a dot where it is shot.
const marker = `discSearch(123)
function onMouseMoved(x, y) overlayClear() colorForeground(255, 0, 0) for r = 0, 2 do overlayBox(x - r, y - r, x + r, y + r) end end
function onOverlayUpdate() return 1 end`

func TestTheShotAndThePictureAgreeOnTheRealRenderer(t *testing.T) {
	for _, rotation := range []int{0, 90, 180, 270} {
		c := newCabinet(t, "UPRIGHT_DISPLAY_ROTATION="+strconv.Itoa(rotation), "UPRIGHT_DISPLAY_MARGIN_LEFT="+strconv.Itoa(rotation/30))
		run := c.headless("play", c.title("marker", marker))
		run.Tick(2)
		run.Shoot(1, 0.4, 0.7)
		shot := c.screenshot(run)
		if got := shot.NRGBAAt(512, 504); shot.Rect.Size() != image.Pt(1280, 720) || got != (color.NRGBA{R: 255, A: 255}) {
			t.Errorf("at %d degrees the shot's pixel is %v", rotation, got)
		}
		if got := barcode.Read(shot, image.Rect(160, 0, 1120, 720)); rotation == 0 && got != 123 {
			t.Errorf("the picture is number %d", got)
		}
	}
}

func TestPlayEndsWithItsGame(t *testing.T) {
	c := newCabinet(t)
	run := c.headless("play", c.title("quits", `function onOverlayUpdate() singeQuit() end function onShutdown() debugPrint("bye") end`))
	run.Tick(10)
	if run.Query(); run.Finish() != nil || !slices.Equal(run.Texts(bus.PrintTopic), []string{"bye"}) || run.Err() == nil {
		t.Fatalf("a game that quits: %+v", run.Events)
	}

	broken := c.title("broken", "")
	must(t, os.WriteFile(filepath.Join(broken, "broken.txt"), []byte(".\n\n0 gone.m2v"), 0o644))
	for game, want := range map[string]string{broken: "broken.txt:3: gone.m2v", c.title("fails", "\nerror('no')"): "fails.singe:2: no"} {
		run = c.headless("play", game)
		if err := run.Finish(); err == nil || !strings.Contains(strings.Join(run.Texts(bus.ErrorTopic), ""), want) {
			t.Errorf("%v after %+v, want %s", err, run.Events, want)
		}
	}
}

func TestTheSameInputGivesTheSameEvents(t *testing.T) {
	const script = `math.randomseed(os.time())
	function onOverlayUpdate()
		local began = os.clock() while os.clock() < began + 0.0001 do end
		if math.random(20) == 1 then discSkipToFrame(math.random(200)) print(os.clock(), os.date(), {}, vldpGetPixel(5, 5)) end
	end`
	commands := `{"cmd":"tap","switch":"coin1"}` + "\n" + `{"cmd":"tap","switch":"coin1"}` + "\n"
	for _, game := range []string{"dice", "neon-run"} {
		commands += `{"cmd":"launch","game":"` + game + `"}` + "\n" +
			strings.Repeat(`{"cmd":"tap","switch":"p1.start"}`+"\n"+`{"cmd":"tick","n":200}`+"\n"+`{"cmd":"query"}`+"\n", 10) +
			`{"cmd":"tap","switch":"exit"}` + "\n"
	}
	events := func(seed string) []byte {
		c := newCabinet(t, priced)
		c.install("dice", script)
		cmd := c.command("run", "--headless", "--seed", seed)
		cmd.Stdin = strings.NewReader(commands)
		out, err := cmd.Output()
		must(t, err)
		return out
	}
	first := events("7")
	if again := events("7"); !bytes.Equal(first, again) || bytes.Count(first, []byte("\n")) < 100 || bytes.Contains(first, []byte(`"error"`)) {
		t.Fatalf("first:\n%s\nagain:\n%s", first, again)
	}
	if bytes.Equal(first, events("8")) {
		t.Fatal("the seed changes nothing")
	}
}

func TestTheBuiltInGameScoresOnTheSerialBoard(t *testing.T) {
	board, port, err := pty.Open()
	must(t, err)
	defer board.Close()
	defer port.Close()
	var wire drive.Log
	go func() { _, _ = board.WriteTo(&wire) }()

	run := newCabinet(t, priced, "UPRIGHT_BEZEL_PORT="+port.Name()).headless("run")
	run.Tap("coin1", "p1.start", "p1.start")
	run.Tick(60)
	run.Shoot(1, 0.5, 0.5)
	if state := run.Query(); state.Number("score") != 100 || state.Credits != 0 {
		t.Fatalf("%+v", state)
	}
	eventually(t, "the board shows the score", func() bool {
		digits := bytes.Repeat([]byte(" "), 16)
		for frame := range slices.Chunk([]byte(wire.String()), 3) {
			if len(frame) == 3 && frame[0] == 0 {
				digits[frame[1]] = frame[2]
			}
		}
		return string(digits) == "000100      3 00"
	})
}

func TestBothPlayersCanStartAtOnce(t *testing.T) {
	c := newCabinet(t)
	run := c.headless("play", "neon-run")
	run.Tick(5)
	run.Tap("p1.start", "p2.start")
	run.Tick(90)
	if state := run.Query(); state.Text("screen") != "play" || state.Number("p1.lives") != 3 || state.Number("p2.lives") != 3 || c.audit().Plays < 2 {
		t.Fatalf("%+v", state)
	}
}
