package singe

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/holoplot/go-evdev"

	"upright/appliance/storage"
	"upright/bezel/output"
	"upright/games/singe/overlay"
	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/view"
)

func (r *rig) write(name, contents string) {
	r.must(storage.WriteFile(filepath.Join(r.root, name), []byte(contents)))
}

// quads draws the game on a screen of 400x300.
func (r *rig) quads() []draw.Quad {
	layer := &draw.Layer{Place: view.Place{W: 400, H: 300}}
	r.game.Draw(layer)
	return layer.Quads
}

func pixelOf(q draw.Quad, x, y int) (c color.NRGBA) {
	q.Image.Read(func(p draw.Pixels) { c = p.NRGBAAt(x, y) })
	return c
}

func TestEveryFunctionOfHypseusIsDefined(t *testing.T) {
	names, err := os.ReadFile("testdata/functions.txt")
	r := newRig(t)
	r.must(err)
	r.must(r.load(fmt.Sprintf(`n = 0 for name in ([[%s]]):gmatch("%%S+") do n = n + 1; if not _G[name] then print(name) end end print(n)`, names)))
	r.expect("161")
}

func TestANilLoopBoundIsZero(t *testing.T) {
	r := newRig(t)
	err := r.load(`s = "" for i = nil, 2 do for j = 1, missing do s = s .. "never" end s = s .. i end
		for i = -2, nil do s = s .. i end print(s)
		for i = 1, {} do end`)
	if r.expect("012-2-10"); err == nil || !strings.Contains(err.Error(), "test.singe:3: 'for' limit") {
		t.Fatal(err)
	}
}

func key(code evdev.EvCode, down bool) input.Event { return input.Keystroke(uint16(code), down) }

func TestRawModeSendsKeysAndNotWhatTheyStandFor(t *testing.T) {
	r := newRig(t)
	r.must(r.load(`keyboardSetMode(1) discSkipToFrame(0)
		function onInputPressed(code) print(code, keyboardGetModifiers(), keyboardIsDown(225), keyboardGetLastDown(), keyboardGetLastDown()) end`))
	r.must(r.run(3, key(evdev.KEY_LEFTSHIFT, true), input.Edge(input.Button4.Of(1), true),
		key(evdev.KEY_P, true), input.Edge(input.Pause.Of(0), true), input.Event{Kind: input.Type, Text: "P"},
		key(evdev.KEY_LEFTSHIFT, false), key(evdev.KEY_F1, true), key(evdev.KEY_UP, true), key(evdev.KEY_ENTER, true)))
	r.expect("225\t1\ttrue\t225\t0", "112\t1\ttrue\t19\t0", "58\t0\tfalse\t58\t0", "82\t0\tfalse\t82\t0", "13\t0\tfalse\t40\t0")
	if r.game.controls.paused {
		t.Fatal("typing a P paused the disc")
	}
}

func TestTypedTextArrivesOneKeyToAnUpdate(t *testing.T) {
	r := newRig(t)
	r.must(r.load(`keyboardSetMode(1) function onInputReleased(code) last = code end
		function onOverlayUpdate() if last then print(last) last = nil end end`))
	r.must(r.run(9, input.Event{Kind: input.Type, Text: "Aa é1\n"}))
	r.expect("97", "97", "32", "49", "13")
}

func TestASeatIsAController(t *testing.T) {
	r := newRig(t)
	r.must(r.load(`joyMouseEnable(false) print(controllerHowMany(), controllerIsValid(1))
		function onInputPressed()
			print(controllerHowMany(), controllerIsValid(1), controllerGetAxis(1, 1), controllerGetAxis(1), controllerGetButton(1, 519, true), controllerGetButton(1))
			controllerDoRumble(1, 2, 2)
		end`))
	r.must(r.run(2, input.Event{Kind: input.Move, Player: 2, Axis: input.AxisY, Value: -1}, input.Edge(input.Button2.Of(2), true)))
	r.expect("0\tfalse", "2\ttrue\t-32767\t0\ttrue\tfalse")
	if want := []output.Request{{Kind: output.Rumble, Player: 2}}; !slices.Equal(r.Outputs, want) {
		t.Fatalf("outputs %v", r.Outputs)
	}
}

func TestTwoPadsAimAndFireAsTwoGuns(t *testing.T) {
	r := newRig(t)
	r.must(r.load(`at = {} print(mouseHowMany())
		function onMouseMoved(x, y, _, _, device) at[device] = x .. "," .. y end
		function onInputPressed(code, device) if code == 8 then print(device, at[device]) end end`))
	r.must(r.run(1))
	r.must(r.run(16, input.Edge(input.Right.Of(1), true), input.Event{Kind: input.Move, Player: 2, Axis: input.AxisY, Value: -0.5}))
	r.must(r.run(1, input.Edge(input.Button3.Of(1), true), input.Edge(input.Button3.Of(2), true)))
	r.expect("2", "0\t225,120", "1\t180,100")
}

func TestTheCommandsFileChangesPlay(t *testing.T) {
	r := newRig(t)
	r.commands = filepath.Join(r.root, "test.commands")
	r.write("test.commands", "\ufeff-NoCrosshair -xratio 1.33\r\n-fvalue 2.5 -volume_vldp 99 -volume_nonvldp 20 -force_aspect_ratio -js_range")
	r.must(r.load(`print(singeWantsCrosshairs(), ratioGetX(), getFValue(), videoGetVolume(), soundGetVolume())`))
	if r.expect("false\t0\t2.5\t40\t20"); r.game.Aspect() != 4.0/3 {
		t.Fatalf("the aspect is %v", r.game.Aspect())
	}
}

func TestSubtitlesFollowTheDiscAndABannerItsTime(t *testing.T) {
	r := newRig(t)
	r.write("game/words.srt", "\ufeff1\r\n00:00:01,000 --> 00:00:02,500\r\n<i>Two</i>\r\nlines\r\n\r\n2\r\n00:00:03,000 --> 00:00:09,000\r\nLater")
	r.must(r.load(`discSetFPS(30) print(srtLoad("none.srt"), srtLoad("words.srt")) srtEnable(true) srtPosition(10) discSkipToFrame(0)
		function onInputPressed(code) if code == 6 then srtClear() else overlayBanner("Saved") end end`))
	r.expect("false\ttrue")
	for _, step := range []struct {
		ticks int
		press input.Control
		want  caption
	}{
		{59, 0, caption{}}, {1, 0, caption{"Two\nlines\n", 10}}, {92, 0, caption{}}, {28, 0, caption{"Later\n", 10}},
		{9, input.Button1, caption{}}, {119, input.Button2, caption{"Saved", 47}}, {2, 0, caption{}},
	} {
		r.must(r.run(step.ticks, input.Edge(step.press.Of(1), true)))
		quads := r.quads()
		drawn := len(quads) == 3 && pixelOf(quads[2], 540, 720*step.want.height/100+1).A > 0
		if got := r.game.captions.shown; got != step.want || drawn != (got.text != "") {
			t.Fatalf("at tick %d: %+v (drawn: %v), want %+v", r.game.ticks, got, drawn, step.want)
		}
	}
}

// animatedGIF is 4x1. Each of its three frames paints one more pixel, and lasts 100 ms.
func animatedGIF(t testing.TB) []byte {
	animation := &gif.GIF{Config: image.Config{Width: 4, Height: 1}}
	for x := range 3 {
		animation.Image = append(animation.Image, image.NewPaletted(image.Rect(x, 0, x+1, 1), color.Palette{color.White}))
		animation.Delay = append(animation.Delay, 10)
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, animation); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAnAnimationPlaysToItsEndOrLoops(t *testing.T) {
	for loops, want := range map[bool]string{false: "0000011111122222222 false", true: "0000011111122222200 true"} {
		r := newRig(t)
		r.write("game/run.gif", string(animatedGIF(t)))
		r.must(r.load(fmt.Sprintf(`s, seen = spriteLoad("run.gif"), "" spriteAnimLoop(%t, s) spriteAnimPlay(s)
			function onOverlayUpdate() overlayClear() spriteDraw(0, 0, s) seen = seen .. spriteAnimGetFrame(s) return 1 end
			function onInputPressed() print(seen .. " " .. tostring(spriteAnimIsPlaying(s))) end`, loops)))
		r.must(r.run(7))
		if shown := r.quads()[1]; pixelOf(shown, 0, 0) != draw.White || pixelOf(shown, 1, 0) != draw.White || pixelOf(shown, 2, 0).A != 0 {
			t.Fatal("the second frame is not the first two pixels")
		}
		r.must(r.run(12))
		r.must(r.run(1, input.Edge(input.Button1.Of(1), true)))
		r.expect(want)
	}
}

func TestThePictureCanBeGradedPlacedAndFocused(t *testing.T) {
	r := newRig(t)
	r.must(r.load(`discSearch(200) vldpSetMonochrome(true) vldpSetLuma(true, 8) vldpFocusArea(360, 0, 900, 120)
		print(vldpSetScale(10), vldpSetScale(50), vldpGetScale(), vldpGetPixel(0, 0)) vldpSetRotate(90)`))
	r.expect("false\ttrue\t50\t200\t0\t0")
	video := r.quads()[0]
	if corner := video.Corners[0]; pixelOf(video, 0, 0) != (color.NRGBA{R: 90, G: 90, B: 90}) ||
		video.Source != (view.Rect{X: 0.5, W: 0.5, H: 0.25}) || int(corner.X+0.5) != 275 || int(corner.Y+0.5) != 50 {
		t.Fatalf("%v in %+v", pixelOf(video, 0, 0), video)
	}
}

func TestMediaLoadsFromAString(t *testing.T) {
	r := newRig(t)
	r.must(r.load(`print(spriteGetWidth(spriteLoadData(io.open("dot.png", "rb"):read("*a"))), soundPlay(soundLoadData("123")), spriteLoadData())`))
	r.expect("12\t0\t-1")
}

func TestASaveThatFailsHalfWayKeepsTheOldOne(t *testing.T) {
	r := newRig(t)
	r.must(r.load(`function onInputPressed() io.output("Cfg/Game.cfg") io.write("a = ") io.write("b" .. nil) end function onOverlayUpdate() end`))
	r.tap(input.Button1.Of(1))
	r.must(r.load(`print(io.open("Cfg/Game.cfg"):read())`))
	r.expect("a = 1")
}

func TestASaveWrittenOverSeveralTicksIsNeverSeenInPart(t *testing.T) {
	r := newRig(t)
	r.must(r.load(`n = 0 io.output("scores") function onOverlayUpdate() n = n + 1; if n <= 3 then io.write(n) end end`))
	for _, want := range []string{"", "", "", "123"} {
		r.must(r.run(1))
		if onDisk, _ := os.ReadFile(filepath.Join(r.root, "saves/v1/game/scores")); string(onDisk) != want {
			t.Fatalf("at tick %d the disk holds %q", r.game.ticks, onDisk)
		}
	}
}

func TestASecondRunHasTheFirstRunsBranchesReady(t *testing.T) {
	const script = `discSkipToFrame(0) function onOverlayUpdate()
		local jump = ({[20] = 500, [530] = 100, [110] = 900})[discGetFrame()]
		if jump then discSkipToFrame(jump) end
	end`
	r := newRig(t)
	for _, want := range []int{0, 3} {
		r.must(r.load(script))
		r.must(r.run(200))
		if seeks := r.game.Status().Seeks; seeks.Searches != 4 || seeks.Foreseen != want {
			t.Fatalf("%+v, want %d foreseen", seeks, want)
		}
		r.leave()
	}
}

func FuzzSideFiles(f *testing.F) {
	f.Add([]byte("1\n00:00:01,000 --> 00:00:02,000\nhello\n-js_range 7 -altaudio"))
	f.Add(animatedGIF(f))
	f.Fuzz(func(t *testing.T, file []byte) {
		if o := parseOptions(file); !(o.stickSpeed >= 1 && o.stickSpeed <= 20) || len(parseSubtitles(file)) > len(file)/len("0:0:0,0-->0:0:0,0") {
			t.Fatalf("%+v", o)
		}
		reserve := func(bytes int) error {
			if bytes > 1<<20 {
				return os.ErrInvalid
			}
			return nil
		}
		if a, err := overlay.DecodeAnimation(file, reserve); err == nil && (len(a.Frames) > 1) != overlay.IsAnimated(file) {
			t.Fatalf("%d frames were miscounted", len(a.Frames))
		}
	})
}
