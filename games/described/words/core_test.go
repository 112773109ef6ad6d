package words_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"upright/bezel/output"
	"upright/games/described/engine"
	"upright/games/described/playtest"
	"upright/input"
	"upright/runtime/draw"
	"upright/runtime/stage"
	"upright/runtime/view"
)

func TestLooks(t *testing.T) {
	g := play(t, `
disc: disc.mkv
vars: {shown: true}
types:
  block: {look: [{box: {w: 20, h: 10, color: red}}, {box: {w: 2, h: 2, x: 5, color: blue, showWhen: shown, blink: 1}}]}
  cell: {look: {sprite: {file: sheet.png, columns: 10, frame: 3, w: 16, flip: true, tint: "#0f0"}}}
  label: {look: {text: {text: "two words {1 + 1}", width: 110}}}
  dot: {look: {shape: {r: 5, color: "#010203"}}}
  wedge: {look: {shape: {kind: polygon, points: [0, 0, 9, 0, 9, 9, 0, 9], color: "#040506"}}}
  monitor: {look: {video: {w: 40, h: 30}}}
layers: {disc: {opacity: 0}}
rooms:
  - name: a
    clip: 0
    entities: [{type: block, id: b, x: 100, y: 50, scale: 2, z: 1}, {type: cell, x: 8, y: 8}, {type: label, id: l}, {type: dot, x: 5, y: 5}, wedge, {type: monitor, x: 20, y: 15}]
rules:
  - {on: {pressed: button1}, do: [{setText: {entity: l, text: changed}}, {show: {entity: b, visible: false}}]}`)
	p := g.Picture()
	same(t, p.Boxes(red), "80,40 40x20")
	same(t, p.Boxes(blue), "108,48 4x4")
	same(t, p.Boxes(draw.Color{G: 255, A: 255}), "16,0 -16x16")
	same(t, p.Boxes(draw.Color{R: 1, G: 2, B: 3, A: 255}), "0,0 10x10")
	same(t, p.Boxes(draw.White), "0,0 40x30")
	same(t, p.Texts, "two words", "2")
	holds(t, len(p.Boxes(draw.Color{R: 4, G: 5, B: 6, A: 255})) == 2 && p.Quads[len(p.Quads)-1].Colors[0] == blue, "the square is two triangles, and z orders drawing")
	holds(t, math.Abs(p.Quads[0].Source.X-0.3) < 1e-9, "the sprite shows its fourth cell", p.Quads[0].Source)
	g.Run(45)
	same(t, g.Picture().Boxes(blue))
	g.Tap("button1")
	same(t, g.Picture().Boxes(red))
	same(t, g.Picture().Texts, "changed")
}

func TestParticlesStreamBurstAndDie(t *testing.T) {
	g := play(t, `
types: {smoke: {look: {particles: {rate: 10, seconds: 1, colors: blue}}}, burst: {look: {particles: {seconds: 0.5, colors: red}}}}
rooms: [{name: a, entities: [smoke]}]
rules: [{on: {pressed: button1}, do: {emit: {type: burst, count: 7, x: 10, y: 10}}}]`)
	g.Run(120)
	g.Tap("button1")
	holds(t, len(g.Picture().Boxes(red)) == 7 && len(g.Picture().Quads) == 17, "seven burst among ten", len(g.Picture().Quads))
	g.Run(30)
	holds(t, len(g.Picture().Quads) == 10, "the burst is over")
}

func TestMotion(t *testing.T) {
	g := play(t, `
size: [400, 300]
vars: {go: false}
types:
  ship: {look: {box: {w: 20, h: 20}}, behaviours: [keys, {mover: {speed: 60}}]}
  pad: {behaviours: {keys: {fire: [button1, button2], gas: {axis: z}}}}
  cloud: {behaviours: [{drift: {vx: 60, edges: wrap}}, {spin: 90}]}
  ball: {behaviours: {drift: {vy: -60, edges: bounce}}}
  bolt: {behaviours: {drift: {vx: -600, edges: destroy}}}
  cart: {behaviours: mover}
  sight: {behaviours: {pointer: {stick: 60}}}
rooms:
  - name: a
    tracks: {rail: {points: [{at: 0}, {at: 1, x: 100, until: go}, {at: 2, x: 100, y: 50, z: 4, ease: in}]}}
    entities:
      - {type: ship, id: ship, x: 360, y: 100}
      - {type: pad, id: pad}
      - {type: cloud, id: cloud, x: 370}
      - {type: ball, id: ball, y: 30}
      - {type: bolt, x: 100}
      - {type: cart, id: cart, track: rail}
      - {type: sight, id: sight}
rules: [{on: {pressed: button3}, do: [{setVar: {name: go, value: true}}, {moveTo: {entity: ship, y: 20}}]}]`)
	g.Expect("not sight.visible")
	g.Press("right", "button2")
	g.Send(input.Event{Kind: input.Move, Player: 1, Axis: input.AxisZ, Value: 0.5})
	g.Run(15)
	g.Expect("ship.x == 375", "pad.fire == 1", "pad.gas == 0.5", "cart.x > 24.9 and cart.x < 25.1", "sight.x == 215", "count(bolt) == 0")
	g.Run(105)
	g.Expect("ship.x == 390", "cloud.x == 90", "cloud.rotation == 180", "ball.y == 88", "cart.x == 100 and cart.y == 0")
	g.Aim(1, 7, 9)
	g.Release("right")
	g.Tap("button3")
	g.Run(28)
	g.Expect("abs(cart.y - 12.5) < 0.01", "ship.y == 20", "sight.x + sight.y == 16")
}

func TestTimersAnimationsAndSpawners(t *testing.T) {
	g := play(t, `
vars: {beats: 0, laps: 0, alarms: 0}
types:
  drum: {behaviours: {timer: {seconds: 0.5, name: beat, repeat: true}}}
  fuse: {behaviours: {timer: {seconds: 1, destroy: true}}}
  bird: {behaviours: {frames: {to: 3, fps: 4, states: {dying: {from: 4, to: 5, fps: 4, end: destroy}}}}}
  egg: {}
  nest: {behaviours: {spawner: {spawn: egg, every: 0.25, max: 3, total: 5}}}
rooms: [{name: a, entities: [drum, fuse, {type: bird, id: b}, {type: nest, id: nest, x: 9}]}]
rules:
  - {on: roomStart, do: {timerStart: {name: alarm, seconds: 1.5}}}
  - {on: {timer: beat}, each: drum, do: {addVar: beats}}
  - {on: {timer: alarm}, do: {addVar: alarms}}
  - {on: animationDone, do: {addVar: laps}}
  - {on: {pressed: button1}, do: [{setState: {entity: b, state: dying}}, {destroy: {type: egg}}]}`)
	g.Run(135)
	g.Expect("beats == 4", "alarms == 1", "count(fuse) == 0", "laps == 2", "b.frame == 1", "count(egg) == 3")
	g.Tap("button1")
	g.Expect("b.frame == 4")
	g.Run(120)
	g.Expect("count(bird) == 0", "laps == 3", "alarms == 1", "count(egg) == 2", "nest.spawned == 5")
}

func TestHealth(t *testing.T) {
	g := play(t, `
types:
  orc: {behaviours: [{health: {max: 5, grace: 0.5}}, {sound: {death: a.wav}}]}
  ghost: {}
rooms: [{name: a, entities: [{type: orc, id: o, x: 7}]}]
rules:
  - {on: {pressed: button1}, each: orc, do: {damage: 3}}
  - {on: {pressed: button2}, do: {heal: {entity: o, amount: 9}}}
  - {on: death, each: orc, do: [{wait: 0.2}, {spawn: {type: ghost, id: g}}]}
  - {on: {soundDone: a.wav}, do: {say: quiet}}`)
	g.Tap("button1", "button1")
	g.Expect("o.health == 2")
	g.Tap("button2")
	g.Expect("o.health == 5")
	for range 2 {
		g.Run(30)
		g.Tap("button1")
	}
	g.Run(30)
	g.Expect("count(orc) == 0", "g.x == 7")
	g.Said("quiet")
}

func TestContact(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		var boxes []view.Rect
		description := "vars: {n: 0, near: 0}\ntypes: {a: {vars: {w: 0, h: 0}, look: {none: {w: self.w, h: self.h}}, behaviours: {trigger: a}}}\n" +
			"rules: [{on: collision, do: {addVar: n}}, {on: frame, each: a, when: {touching: a}, do: {addVar: near}}]\nrooms:\n- name: r\n  entities:\n"
		for range rapid.IntRange(1, 40).Draw(r, "count") {
			number := func(most int) float64 { return float64(rapid.IntRange(1, most).Draw(r, "n")) }
			x, y, w, h := number(300)-100, number(3000), 2*number(60), 2*number(200)
			boxes = append(boxes, view.Rect{X: x - w/2, Y: y - h/2, W: w, H: h})
			description += "  - {type: a, x: " + engine.Num(x).String() + ", y: " + engine.Num(y).String() + ", vars: {w: " + engine.Num(w).String() + ", h: " + engine.Num(h).String() + "}}\n"
		}
		pairs, near := 0, map[int]bool{}
		for i, a := range boxes {
			for j, b := range boxes {
				if i != j && a.X < b.X+b.W && b.X < a.X+a.W && a.Y < b.Y+b.H && b.Y < a.Y+a.H {
					pairs, near[i] = pairs+1, true
				}
			}
		}
		g := play(t, description)
		if g.Run(1); g.Eval("n") != engine.Num(pairs) || g.Eval("near") != engine.Num(len(near)) {
			r.Fatalf("found %v pairs of %d", g.Eval("n"), pairs)
		}
	})
}

func TestScreenEffectsAndOutputs(t *testing.T) {
	g := play(t, `
vars: {n: 0}
types: {b: {look: {box: {color: blue}}}}
rooms: [{name: a, entities: [{type: b, x: 16, y: 16}]}]
rules:
  - {on: {pressed: button1}, do: [{fade: {color: red, seconds: 1}}, {say: {text: dark, seconds: 1}}, {fade: {to: 0, seconds: 0}}]}
  - {on: {pressed: button2}, do: [{flash: red}, shake, rumble, {tickets: 5000}, {meanwhile: {tween: {name: n, to: 60, seconds: 1}}}, {if: {when: n == 0, then: {say: now}, else: {say: later}}}]}`)
	g.Tap("button1")
	g.Run(59)
	same(t, g.Picture().Boxes(red), "0,0 960x540")
	holds(t, g.Picture().Shows("dark"), "the line shows")
	g.Run(61)
	holds(t, len(g.Picture().Quads) == 1 && g.Picture().Texts == nil, "only the box is left")
	g.Tap("button2")
	holds(t, len(g.Picture().Quads) == 3 && g.Picture().Boxes(blue)[0] != "0,0 32x32", "it flashes and shakes")
	g.Run(29)
	g.Expect("n == 30")
	same(t, g.Picture().Boxes(blue), "0,0 32x32")
	g.Said("dark", "now")
	same(t, g.Cabinet.Outputs, output.Request{Kind: output.Rumble, Player: 1}, output.Request{Kind: output.Tickets, Value: output.MaxTickets})
}

func TestSoundAndMusic(t *testing.T) {
	g := play(t, `
layers: {music: {file: [a.wav, b.wav]}}
types: {far: {}}
rooms: [{name: a, entities: [{type: far, x: 580, y: 270}]}, {name: b, music: b.wav}]
rules:
  - {on: {pressed: button1}, each: far, do: {playSound: {file: a.wav, loop: true, range: 400}}}
  - {on: {pressed: button2}, do: [stopSound, {setVolume: {to: 0.5, seconds: 1}}]}
  - {on: {pressed: button3}, do: {stopMusic: 0.2}}
  - {on: {pressed: button4}, do: {playMusic: {file: a.wav, loop: false}}}
  - {on: {pressed: button5}, do: {goTo: b}}`)
	var tunes []string
	for range 3 {
		tunes = append(tunes, g.Mixer.Tune())
		g.Run(30)
	}
	same(t, tunes, "a.wav", "b.wav", "a.wav")
	g.Tap("button1")
	g.Run(100)
	holds(t, len(g.Mixer.Voices) == 2 && g.Mixer.Voices[1].Volume.Now == 0.75, "the loop plays on, quieter for its distance", g.Mixer.Voices)
	g.Tap("button2")
	g.Run(28)
	holds(t, len(g.Mixer.Voices) == 1 && math.Abs(g.Mixer.Volumes[engine.Music].Now-0.75) < 1e-9, "the music is half way down")
	g.Tap("button3")
	g.Run(12)
	holds(t, len(g.Mixer.Voices) == 0, "it has faded out")
	g.Tap("button4")
	holds(t, g.Mixer.Tune() == "a.wav", "the piece plays")
	g.Run(30)
	holds(t, g.Mixer.Tune() == "", "it plays once")
	g.Tap("button5")
	holds(t, g.Mixer.Tune() == "b.wav", "the room has its own")
}

const withDisc = "disc: disc.mkv\nclips: {one: {from: 100, to: 129}, two: {from: 300, to: 309}, either: {choose: [one, two]}}\n"

func TestClipsEndAsTheySay(t *testing.T) {
	g := play(t, withDisc+`
rooms: [a]
rules:
  - {on: {pressed: button1}, do: [{playClip: one}, {playClip: two}, {say: "held on {frame}"}]}
  - {on: {pressed: button2}, do: {playClip: {clip: two, then: loop}}}
  - {on: {pressed: button3}, do: {playClip: {clip: one, then: resume}}}
  - {on: {pressed: button4}, do: {playClip: {clip: two, then: continue}}}
  - {on: {clipDone: one}, do: {say: {text: one done, wait: false}}}`)
	var frames []int
	g.Watch = func([]input.Event) { frames = append(frames, g.Disc.Frame) }
	g.Tap("button1")
	g.Run(100)
	frames = slices.Compact(frames)
	holds(t, len(frames) == 40 && frames[29] == 129 && frames[30] == 300 && frames[39] == 309, "every frame shows, and none between the clips", frames)
	g.Said("one done", "held on 309")
	g.Tap("button2")
	g.Run(45)
	g.Expect("frame == 303")
	g.Tap("button3")
	g.Run(58)
	g.Expect("frame == 303")
	g.Run(20)
	g.Expect("frame == 303")
	g.Tap("button4")
	g.Run(38)
	g.Expect("frame == 320")
	same(t, g.Cabinet.Seeks, 100, 300, 300, 300, 300, 100, 303, 300, 300)
}

func TestDiscControlsAndTracks(t *testing.T) {
	g := play(t, withDisc+`
vars: {within: 0}
types: {bat: {}}
rooms:
  - name: a
    tracks:
      lines: {clip: one, subtitles: [{at: 5, text: five}, {at: 0, text: zero}]}
      bats: {by: time, waves: [{at: 0.5, spawn: {type: bat, id: last, x: 10}, count: 3, offset: [20, 0]}]}
rules:
  - {on: {pressed: button1}, do: {discTo: {frame: 100, play: false}}}
  - {on: {pressed: button2}, do: [discPlay, {discSpeed: 4}]}
  - {on: {frameReached: 111}, do: [discPause, {say: "at {event.frame}"}]}
  - {on: frame, when: [{discBetween: one}, {pictureAt: {x: 5, y: 5, color: "#640000", tolerance: 0.001}}], do: {addVar: within}}`)
	g.Tap("button1")
	g.Run(8)
	g.Tap("button2")
	g.Run(30)
	g.Said("zero", "five", "at 111")
	g.Expect("frame == 112", "count(bat) == 3", "last.x == 50", "within == 10")
}

// live gives a game a player that it must drive in real time. The test plays the part of mpv.
func live(_ *playtest.Game, s *stage.Stage, _ *engine.Options) { s.Drive.LockStep = false }

func TestTheDiscIsToldWhatComesNext(t *testing.T) {
	g := play(t, withDisc+`
rooms: [a]
rules:
  - {on: roomStart, do: [{playClip: one}, {wait: 0}, {playClip: either}, {playClip: {clip: two, then: loop}}]}
  - {on: {pressed: button1}, do: {expect: 777}}`, live)
	player := &g.Cabinet.Player
	for seeks := 1; seeks < 5; {
		expected := player.Expected.Picture
		player.At.Picture++
		g.Run(1)
		if len(g.Cabinet.Seeks) > seeks {
			holds(t, player.At.Picture == expected && player.Speed == 1, "the jump was expected", g.Cabinet.Seeks, expected)
			seeks++
		}
	}
	g.Tap("button1")
	holds(t, player.Expected.Picture == 777, "a rule can say what is next")
}

const saving = `
disc: disc.mkv
vars: {n: 0, kept: {value: 0, saved: true}, ending: 0, name: ""}
types:
  bug: {vars: {hp: 0}, behaviours: [{drift: {vx: "random(90)", edges: wrap}}, {timer: {seconds: 2, destroy: true}}, {frames: 3}]}
  nest: {behaviours: {spawner: {spawn: {type: bug, id: newest}, every: 0.3}}}
rooms: [{name: a, clip: {clip: {from: 10, to: 50}, then: loop}, entities: [nest]}, {name: b, entities: [nest]}]
rules:
  - {on: {pressed: start}, do: saveGame}
  - {on: {pressed: reload}, do: {loadGame: {else: {say: empty}}}}
  - {on: {pressed: trigger}, do: {saveGame: {keep: progress}}}
  - {on: {pressed: button1}, each: bug, when: once, do: [destroy, {wait: 0.7}, {addVar: {name: n, amount: self.x}}, {playSound: a.wav}]}
  - {on: {pressed: button2}, do: [{fade: {to: 0.5}}, {goTo: {choose: [a, b]}}, {tween: {name: kept, to: n + 5, seconds: 0.5}}]}
  - {on: {pressed: button3}, do: [{timerStart: 0.4}, {spend: {name: n, then: [{say: "{n}"}, {addVar: kept}]}}]}
  - {on: [timer, soundDone], do: {setVar: {name: ending, value: {choose: [1, 2, 3, 4, 5, 6, 7, 8], per: game}}}}
  - {on: {frameReached: 20}, do: {setVar: {name: name, text: "{random(99)}"}}}
`

func TestASaveAtAnyTickHasTheSameFuture(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		moves := rapid.SliceOfN(rapid.SampledFrom([]string{"button1", "button2", "button3", "up"}), 1, 6)
		act := func(g *playtest.Game, names []string, gap int) {
			for _, name := range names {
				g.Tap(name)
				g.Run(gap)
			}
		}
		first := play(t, saving, playtest.Seed(rapid.Uint64().Draw(r, "seed")))
		act(first, moves.Draw(r, "before"), rapid.IntRange(0, 40).Draw(r, "gap"))
		first.Tap("start")
		second := play(t, saving, playtest.After(first))
		second.Tap("reload")
		after := moves.Draw(r, "after")
		act(first, after, 25)
		act(second, after, 25)
		_, want := first.Inspect()
		_, got := second.Inspect()
		for name := range want {
			if string(got[name]) != string(want[name]) || first.Fingerprint() != second.Fingerprint() {
				r.Fatalf("loaded, it came to %s, and otherwise to %s", got, want)
			}
		}
	})
}

func TestProgressOutlastsAChangedDescriptionAndDamageIsRefused(t *testing.T) {
	first := play(t, saving)
	first.Tap("button3", "button2")
	first.Run(90)
	first.Tap("trigger")
	second := play(t, saving, playtest.After(first), playtest.Seed(5))
	second.Tap("reload", "button3")
	second.Run(30)
	second.Expect("kept == 5", "ending == "+first.Var("ending"))
	first.Tap("start")
	changed := play(t, strings.Replace(saving, "  bug:", "  extra: {}\n  bug:", 1), playtest.After(first))
	changed.Tap("reload")
	changed.Expect("kept == 5", "room == '"+first.Var("room")+"'")
	first.Saves[1][len(first.Saves[1])/2]++
	damaged := play(t, saving, playtest.After(first))
	damaged.Tap("reload")
	damaged.Said("slot 1 is damaged, or from another version of Upright", "empty")
}

func TestAGameWithNoShellCanRestartAndEnd(t *testing.T) {
	g := play(t, `
vars: {n: 0}
rules:
  - {on: {pressed: button1}, do: {addVar: n}}
  - {on: {pressed: button2}, do: restart}
  - {on: {pressed: button3}, do: {endGame: true}}
  - {on: gameOver, do: {say: "won: {event.won}"}}`)
	g.Tap("button1", "button2", "button1")
	g.Expect("n == 1")
	g.MayEnd = true
	g.Tap("button3")
	g.Said("won: true")
	holds(t, errors.Is(g.Err, stage.ErrQuit), "it quits", g.Err)
}

func TestAnAbandonedGameWithNoShellLeaves(t *testing.T) {
	g := play(t, "", func(g *playtest.Game, _ *stage.Stage, o *engine.Options) { g.MayEnd, o.Solo = true, false })
	patience := g.Stage.Settings.Play.IdleSeconds * stage.TickRate
	g.Run(patience - 1)
	g.Tap("up")
	g.Run(patience)
	holds(t, g.Err == nil, "a touch keeps it", g.Err)
	g.Aim(1, 5, 5)
	g.Run(1)
	holds(t, errors.Is(g.Err, stage.ErrQuit), "it quits", g.Err)
}

func TestWidgets(t *testing.T) {
	g := play(t, `
vars: {n: 3, line: one}
types:
  all:
    look:
      - digits: {bind: -n, pad: 3}
      - digits: {bind: n * 11, file: sheet.png, size: 8, color: "#000001"}
      - icons: {bind: n, max: 5, tint: red, w: 10, gap: 0, toward: down}
      - bar: {bind: n, max: 4, w: 100, h: 10, color: blue, toward: left}
      - gauge: {bind: n, max: 3, file: sheet.png, columns: 10, tint: "#000002"}
      - console: {text: "{line}", lines: 2}
  news: {look: {ticker: {text: ab, w: 200, speed: 60}}}
layers: {hud: {entities: [all, {type: news, x: 100}]}}
rules: [{on: {pressed: button1}, do: {setVar: {name: line, text: "at {time}"}}}]`)
	p := g.Picture()
	same(t, p.Texts, "-003", "one")
	same(t, p.Boxes(draw.Color{B: 1, A: 255}), "0,-4 8x8", "8,-4 8x8")
	same(t, p.Boxes(red), "-5,-5 10x10", "-5,5 10x10", "-5,15 10x10")
	same(t, p.Boxes(blue), "-25,-5 75x10")
	holds(t, p.Quads[len(p.Quads)-1].Source.X == 0.9, "a full gauge shows its last cell")
	g.Run(60)
	g.Tap("button1")
	g.Run(58)
	g.Tap("button1")
	same(t, g.Picture().Texts, "-003", "at 1", "at 2", "a", "b")
}

func TestNotesNeedNoFile(t *testing.T) {
	g := play(t, `rules: [{on: {pressed: button1}, do: {playNotes: {notes: c4 - . f#4, seconds: 0.01}}}]`)
	g.Tap("button1")
	// The fake speaker takes a tick for each byte: a header, and four steps of 220 samples.
	holds(t, len(g.Mixer.Voices) == 1 && g.Mixer.Voices[0].Left == 44+4*440-2, "the notes play", g.Mixer.Voices)
	_, err := playtest.Compile(playtest.Files(`rules: [{on: frame, do: {playNotes: h4}}]`))
	holds(t, err != nil, "what is not a note is refused")
}
