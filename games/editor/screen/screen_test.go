package screen

import (
	"context"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"

	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/games/builtin"
	"upright/games/described/project"
	"upright/games/described/space/geom"
	"upright/games/editor/document"
	"upright/games/editor/folder"
	"upright/games/editor/kit"
	"upright/games/editor/session"
	"upright/games/editor/widget"
	"upright/hwtest/testkit"
	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/stage/stagetest"
	"upright/runtime/view"
)

// author works a screen through its mouse and keyboard.
type author struct {
	*Screen
	t    interface{ Fatal(...any) }
	list draw.List
	// frames holds the CPU time of each, on the goroutine that draws.
	frames []time.Duration
}

func sit(t testing.TB, description string, live bool, size image.Point) *author {
	dir := t.TempDir()
	if err := storage.WriteTree(dir, map[string][]byte{"game.yaml": []byte(description)}); err != nil {
		t.Fatal(err)
	}
	st := new(stagetest.Cabinet).Stage()
	st.Drive.LockStep = !live
	a := &author{Screen: New(st, Workspace{Dir: dir, Workshop: session.Workshop{Write: folder.Write, Builtin: builtin.File}}), t: t}
	t.Cleanup(a.Close)
	a.Resize(view.Screen(size.X, size.Y, settings.Display{}))
	a.Edit(dir, func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	})
	a.settle()
	return a
}

func cpuTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now)
	return time.Duration(now.Nano())
}

func (a *author) frame() {
	began := cpuTime()
	a.Tick()
	a.list.Reset()
	a.Draw(&a.list)
	a.frames = append(a.frames, cpuTime()-began)
}

func (a *author) settle() {
	for a.frame(); a.Busy() != "" || len(a.inbox) > 0 || a.Deck.Waiting(); a.frame() {
		time.Sleep(time.Second / 60)
	}
}

func (a *author) keys(chords ...string) {
	for _, chord := range chords {
		down, up, err := widget.Strokes(chord)
		if err != nil {
			a.t.Fatal(err)
		}
		for _, e := range append(down, up...) {
			a.Hear(e)
		}
		a.settle()
	}
}

func (a *author) enter(text string) {
	a.Hear(input.Event{Kind: input.Type, Text: text + "\n"})
	a.settle()
}

func (a *author) aim(p draw.Point) {
	a.Hear(input.Event{Kind: input.Aim, Player: 1, X: p.X / a.UI.W, Y: p.Y / a.UI.H})
	a.settle()
}

func (a *author) button(down bool) {
	a.Hear(input.Edge(input.Trigger.Of(1), down))
	a.settle()
}

func (a *author) dragOnScreen(from, to draw.Point) {
	a.aim(from)
	a.button(true)
	a.aim(to)
	a.button(false)
}

// drag takes points of the game's picture.
func (a *author) drag(x1, y1, x2, y2 float64) {
	a.dragOnScreen(a.canvas.Screen(draw.Point{X: x1, Y: y1}), a.canvas.Screen(draw.Point{X: x2, Y: y2}))
}

func (a *author) has(path document.Path, want string) {
	if got := a.At(path).Value().String(); got != want || a.Problems != nil {
		a.t.Fatal(path, " is ", got, " and not ", want, "; ", a.Message, a.Problems)
	}
}

var usual = image.Pt(1280, 720)

const field = `format: 1
title: Field
vars: {gap: 1}
types:
  crate: {look: {box: {w: 40, h: 40}}}
  foe: {behaviours: [hitbox, target]}
rooms:
  - name: a
    entities:
      - {type: crate, x: 100, y: 100}
      - {type: crate, x: 200, y: 100}
      - {type: crate, x: 300 + gap, y: 100}
    tracks:
      foe1:
        type: foe
        shapes:
          - {at: 0, x: 500, y: 300, w: 100, h: 100}
          - {at: 2, x: 700, y: 300, w: 100, h: 100}
      asks: {moves: [{from: 1, to: 2, press: up}, {from: 5, to: 6, press: down}]}
`

func TestSeveralEntitiesMoveCopyAndGoTogether(t *testing.T) {
	a := sit(t, field, false, usual)
	a.drag(50, 50, 350, 150)
	a.drag(100, 100, 110, 160)
	a.has("rooms/0/entities", `[{type: crate, x: 110, y: 160}, {type: crate, x: 210, y: 160}, {type: crate, x: "300 + gap", y: 160}]`)
	a.keys("Ctrl+D", "Shift+Down")
	a.has("rooms/0/entities/4", "{type: crate, x: 210, y: 170}")
	a.keys("Delete", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
	if text, _ := a.Read("game.yaml"); text != field {
		t.Fatal(text)
	}
}

func TestABoxBetweenKeysBecomesOneWhenDragged(t *testing.T) {
	a := sit(t, field, false, usual)
	a.keys("Shift+.")
	a.drag(600, 300, 600, 350)
	a.has("rooms/0/tracks/foe1/shapes/1", "{at: 1, x: 600, y: 350, w: 100, h: 100}")
	a.drag(650, 400, 670, 440)
	a.has("rooms/0/tracks/foe1/shapes/1", "{at: 1, x: 610, y: 370, w: 120, h: 140}")
	a.keys("I", "]", "O", "Shift+.", "K")
	a.has("rooms/0/tracks/foe1/window", "[1, 2]")
	a.has("rooms/0/tracks/foe1/shapes/3", "{at: 3, x: 700, y: 300, w: 100, h: 100}")
}

func TestAMoveIsDraggedAlongItsLaneAndStopsAtTheNext(t *testing.T) {
	a := sit(t, field, false, usual)
	const lane = 720 - 24 - 176 + 32 + 20 + 30
	at := func(seconds float64) draw.Point { return draw.Point{X: a.strip.X(seconds * 10), Y: lane} }
	a.dragOnScreen(at(1.5), at(2.5))
	a.has("rooms/0/tracks/asks/moves/0", "{from: 2, to: 3, press: up}")
	a.dragOnScreen(at(3.05), at(9))
	a.has("rooms/0/tracks/asks/moves/0", "{from: 2, to: 4.9, press: up}")
}

func TestTheKeyboardAloneDrawsAndPlaces(t *testing.T) {
	a := sit(t, field, false, usual)
	a.keys("B", "Left", "Enter", "Shift+Right", "Shift+Down", "Shift+Down", "Enter", "E")
	if box := a.At("rooms/0/tracks/foe2/shapes/0"); box.Get("w").Number() < 20 || box.Get("h").Number() < 1.9*box.Get("w").Number() {
		t.Fatal(box.Value(), a.Message)
	}
	a.enter("crate")
	a.keys("Enter", "Tab", "Tab", "Down", "Down", "Enter")
	a.enter("mine")
	a.has("rooms/0/entities/3/id", "mine")
}

func TestAFieldHasACaretASelectionAndShiftedLetters(t *testing.T) {
	a := sit(t, field, false, usual)
	a.keys("Ctrl+6", "PageUp", "Enter", "Down", "Enter", "End", "Space", "Shift+9", "A", "Shift+0", "Ctrl+Shift+Left", "Shift+Left", "Ctrl+X", "Backspace", "Home", "Ctrl+V", "Delete", "Shift+Y", "Enter")
	a.has("title", "(a)Yield")
}

func TestASampleTakesItsTypedTitleAndNoOtherGamesFolder(t *testing.T) {
	a := sit(t, "format: 1\ntitle: First\n", false, image.Pt(1280, 720))
	a.workspace.Samples = []string{"maze"}
	a.workspace.Sample = func(ctx context.Context, dir, name string) error {
		_, err := project.New(ctx, dir, name, nil, nil)
		return err
	}
	testkit.Must(t, storage.WriteTree(a.workspace.Dir, map[string][]byte{"cave/rooms/room0.json": []byte("{}")}))
	begin := func(start, title string) {
		a.Offer("")
		a.settle()
		a.enter(start)
		a.enter(title)
	}
	if begin(kit.Starts[0].Name, "Cave"); !a.Failed || a.At("title").Text() != "First" {
		t.Fatalf("a painted adventure's folder became %q", a.At("title").Text())
	}
	if begin("maze", "Bob's UFO!"); a.At("title").Text() != "Bob's UFO!" {
		t.Fatalf("the title is %q (%s)", a.At("title").Text(), a.Message)
	}
}

func TestPopUpsStayOnAScreenOfAnyShape(t *testing.T) {
	for _, size := range []image.Point{usual, {640, 480}, {720, 1280}} {
		a := sit(t, field, false, size)
		for _, corner := range []widget.Rect{{W: 1}, {X: a.UI.W, Y: a.UI.H, W: 1}, {Y: a.UI.H / 2, W: 1}, {}} {
			a.Ask(widget.Popup{Options: widget.Names(strings.Split(strings.Repeat("a,", 40), ",")...), Beside: corner})
			a.frame()
			if len(a.UI.Spots) < 12 || slices.ContainsFunc(a.UI.Spots, func(s widget.Spot) bool { return s.X < 0 || s.Y < 0 || s.X+s.W > a.UI.W || s.Y+s.H > a.UI.H }) {
				t.Fatal(size, corner, a.UI.Spots)
			}
			a.keys("Esc")
		}
	}
}

const yard = `format: 1
title: Yard
layers: {scene3d: {}}
types: {block: {look: mesh}, eye: {behaviours: {camera: {mode: rail}}}}
rooms:
  - name: a
    entities: [block, {type: block, x: 3}, {type: eye, track: way}]
    tracks: {way: {rail: [{place: [0, 2, 5]}, {place: [0, 2, -5]}]}}
`

func (a *author) spot(label string) draw.Point {
	at := slices.IndexFunc(a.UI.Spots, func(s widget.Spot) bool { return s.Label == label })
	if at < 0 {
		a.t.Fatal("there is no ", label)
	}
	r := a.UI.Spots[at]
	return draw.Point{X: r.X + r.W/2, Y: r.Y + r.H/2}
}

func TestHandlesMoveTurnAndScaleInSteps(t *testing.T) {
	a := sit(t, yard, false, usual)
	in := func(x, y, z float64) draw.Point { p, _ := a.canvas.Project(geom.V(x, y, z)); return p }
	a.keys("N")
	a.dragOnScreen(in(3, 0, 0), in(3, 0, 0))
	tip, middle := a.spot("x handle"), in(3, 0, 0)
	a.dragOnScreen(tip, draw.Point{X: tip.X + in(5.1, 0, 0).X - middle.X, Y: tip.Y})
	a.has("rooms/0/entities/1", "{type: block, x: 5}")

	a.keys("X")
	tip, middle = a.spot("z handle"), in(5, 0, 0)
	a.dragOnScreen(tip, draw.Point{X: middle.X - (tip.Y - middle.Y), Y: middle.Y + tip.X - middle.X})
	a.has("rooms/0/entities/1/rotation", "90")

	a.keys("X")
	tip = a.spot("x handle")
	a.dragOnScreen(tip, draw.Point{X: 2*tip.X - middle.X, Y: tip.Y})
	a.keys("D")
	a.has("rooms/0/entities/1", "{type: block, x: 5, y: 1, rotation: 90, scale: 2}")

	a.dragOnScreen(in(0, 2, 5), in(0, 2, 5))
	a.keys("PageUp")
	a.has("rooms/0/tracks/way/rail/0", "{place: [0, 2.5, 5]}")
}

func TestPolygonsCirclesAndPathsAreDrawn(t *testing.T) {
	a := sit(t, field, false, usual)
	clicks := func(numbers ...float64) {
		for p := range slices.Chunk(numbers, 2) {
			a.drag(p[0], p[1], p[0], p[1])
		}
	}
	a.keys("P")
	clicks(100, 300, 200, 300, 200, 400, 100, 300)
	a.keys("V")
	a.drag(200, 400, 220, 400)
	a.has("rooms/0/tracks/foe2/shapes", "[{at: 0, x: 160, y: 350, points: [-60, -50, 40, -50, 60, 50]}]")
	a.keys("C", "Q", "Enter")
	a.enter("eye")
	a.drag(180, 320, 190, 320)
	a.has("rooms/0/tracks/foe2/shapes/1", "{at: 0, x: 180, y: 320, r: 10, part: eye}")
	a.keys("Esc", "Esc", "R")
	clicks(800, 100, 800, 200)
	a.keys("U")
	a.enter("Look out")
	a.has("rooms/0/tracks/path1", "{points: [{at: 0, x: 800, y: 100}, {at: 1, x: 800, y: 200}], subtitles: [{at: 0, text: Look out}]}")
}

func TestPlayFromHereBeginsInTheRoomAtThePlayhead(t *testing.T) {
	a := sit(t, "format: 1\ntitle: A\ndisc: kit/highway.mkv\nshell: {}\nlevels: [{room: a}, {room: b}]\nrooms: [a, {name: b, clip: {clip: {from: 500, to: 900}}}]\n", false, usual)
	a.keys("Ctrl+G")
	a.enter("b")
	a.keys("G")
	a.enter("100")
	a.keys("F5")
	if frame, vars := a.Inspect(); frame < 600 || frame > 601 || string(vars["level"])+string(vars["room"])+string(vars["screen"]) != `2"b""play"` {
		t.Fatalf("%d %s", frame, vars)
	}
}

// Whatever is pressed, the editor goes on, and undoing it all gives back the very text.
func TestAnyKeysAndClicksCanBeUndone(t *testing.T) {
	authors := []*author{sit(t, field, false, usual), sit(t, yard, false, usual)}
	keys := []string{"Enter", "Enter", "Enter", "Down", "Down", "Up", "Left", "Right", "PageUp", "1", "Ctrl+N"}
	for _, action := range authors[0].Actions {
		if !slices.Contains([]string{"", "Ctrl+O", "Ctrl+Q", "Ctrl+E", "Ctrl+K"}, action.Key) {
			keys = append(keys, action.Key)
		}
	}
	anywhere := rapid.Custom(func(t *rapid.T) draw.Point {
		return draw.Point{X: float64(rapid.IntRange(0, 63).Draw(t, "x"))*20 + 5, Y: float64(rapid.IntRange(2, 34).Draw(t, "y"))*20 + 5}
	})
	rapid.Check(t, func(t *rapid.T) {
		which := rapid.IntRange(0, 1).Draw(t, "game")
		a := authors[which]
		for range 25 {
			if rapid.IntRange(0, 3).Draw(t, "hand") > 0 {
				a.keys(rapid.SampledFrom(keys).Draw(t, "key"))
			} else {
				a.dragOnScreen(anywhere.Draw(t, "from"), anywhere.Draw(t, "to"))
			}
		}
		for a.keys("Esc", "Esc", "Esc"); a.Undo != ""; {
			a.keys("Ctrl+Z")
		}
		if text, _ := a.Read("game.yaml"); text != []string{field, yard}[which] {
			t.Fatal(text)
		}
	})
}

func manyBoxes(tracks, parts, keys int, asList bool) string {
	var text strings.Builder
	text.WriteString("format: 1\ntitle: Many\ndisc: kit/highway.mkv\ntypes: {foe: {behaviours: [hitbox, target]}}\nrooms:\n  - name: a\n    tracks:\n")
	for track := range tracks {
		row := "          %d,%d,%d,40,40,p%d\n"
		if fmt.Fprintf(&text, "      t%d:\n        type: foe\n        shapes:", track); asList {
			row = "          - {at: %d, x: %d, y: %d, w: 40, h: 40, part: p%d}\n"
			text.WriteString("\n")
		} else {
			text.WriteString(" |\n          at,x,y,w,h,part\n")
		}
		for i := range keys * parts {
			fmt.Fprintf(&text, row, track*5+i/parts, 100+(track+i%parts)%16*50, 100+(track+i%parts)/16%8*50, i%parts)
		}
	}
	return text.String()
}

func manyEntities(count int) string {
	var text strings.Builder
	text.WriteString("format: 1\ntitle: Many\ntypes: {crate: {look: {box: {w: 12, h: 12}}}}\nrooms:\n  - name: a\n    entities:\n")
	for i := range count {
		fmt.Fprintf(&text, "      - {type: crate, x: %d, y: %d}\n", 100+i%50*16, 100+i/50%40*10)
	}
	return text.String()
}

// BenchmarkLargeGames gives the CPU time of a frame on the goroutine that draws, and how long an edit takes to be checked, saved and shown.
func BenchmarkLargeGames(b *testing.B) {
	for _, c := range []struct{ name, description, first string }{
		{"100,000 boxes in 1,000 tracks", manyBoxes(1000, 1, 100, false), "Home"},
		{"100,000 boxes in one track", manyBoxes(1, 20, 5000, false), "Home"},
		{"100,000 boxes as lists", manyBoxes(1000, 1, 100, true), "Home"},
		{"2,000 entities", manyEntities(2000), "Home"},
		{"2,000 entities, all selected", manyEntities(2000), "Ctrl+A"},
		{"20,000 entities", manyEntities(20_000), "Home"},
	} {
		b.Run(c.name, func(b *testing.B) {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			a := sit(b, c.description, true, usual)
			a.keys(c.first)
			a.frames = nil
			var edits []time.Duration
			for b.Loop() {
				a.aim(draw.Point{X: a.strip.X(0), Y: 560})
				a.button(true)
				for x := range 200 {
					a.aim(draw.Point{X: a.strip.X(0) + 2.5*float64(x), Y: 560})
				}
				a.button(false)
				a.keys("Home")
				for _, way := range [][2]float64{{100, 88}, {88, 100}} {
					before, began := a.Revision, time.Now()
					if a.drag(way[0], way[0], way[1], way[1]); a.Revision == before || a.Problems != nil {
						b.Fatal("nothing was edited: ", a.Message, a.Problems)
					}
					edits = append(edits, time.Since(began))
				}
			}
			slices.Sort(a.frames)
			slices.Sort(edits)
			for unit, d := range map[string]time.Duration{"frame-p50": a.frames[len(a.frames)/2], "frame-p99": a.frames[len(a.frames)*99/100], "frame-worst": a.frames[len(a.frames)-1], "edit": edits[len(edits)/2]} {
				b.ReportMetric(d.Seconds()*1000, "ms/"+unit)
			}
		})
	}
}
