package words_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"upright/bezel/output"
	"upright/games/described/playtest"
	"upright/input"
)

// shootingRange has a board at the middle that is always there to hit.
func shootingRange(t *testing.T, gun string, more ...string) *playtest.Game {
	t.Helper()
	return play(t, withDisc+fmt.Sprintf(`
vars: {struck: 0, wide: 0, bangs: 0}
types:
  pistol: {behaviours: {gun: {%s}}}
  cannon: {behaviours: {gun: {ammo: 1, damage: 7}}}
  board: {look: {none: {w: 100, h: 100}}, behaviours: {target: {after: again}}}
rooms: [{name: a, clip: {clip: {from: 1000, to: 9000}}, entities: [{type: pistol, id: g}, {type: board, x: 480, y: 270}]}]
rules:
  - {on: hit, do: {addVar: {name: struck, amount: event.damage}}}
  - {on: miss, do: {addVar: wide}}
  - {on: fired, do: {addVar: bangs}}
%s`, gun, strings.Join(more, "\n")))
}

func TestEveryWayToReload(t *testing.T) {
	ways := map[string]func(g *playtest.Game){
		"offscreen": func(g *playtest.Game) { g.Shoot(1, 1000, 270) },
		"border":    func(g *playtest.Game) { g.Shoot(1, 10, 270) },
		"bottom":    func(g *playtest.Game) { g.Aim(1, 480, 530); g.Run(1) },
		"button":    func(g *playtest.Game) { g.Tap("reload") },
		"empty":     func(g *playtest.Game) { g.Shoot(1, 200, 270) },
	}
	for mode := range ways {
		for way, try := range ways {
			g := shootingRange(t, "ammo: 2, reload: "+mode)
			g.Shoot(1, 480, 270)
			g.Shoot(1, 480, 270)
			try(g)
			// A shot off the picture is past its border, and any pull will do for an empty gun.
			works := way == mode || mode == "border" && way == "offscreen" || mode == "empty" && (way == "offscreen" || way == "border")
			holds(t, g.Eval("g.ammo == 2").True() == works, fmt.Sprintf("with %s, %s works: %v", mode, way, works))
		}
	}
	g := shootingRange(t, "ammo: 1, reload: auto, reloadSeconds: 0.5")
	g.Shoot(1, 480, 270)
	g.Shoot(1, 480, 270)
	g.Expect("g.reloading", "struck == 1")
	g.Run(30)
	g.Expect("g.ammo == 1")
}

func TestAmmoReachesTheCabinetWithNoRule(t *testing.T) {
	g := shootingRange(t, "ammo: 3, overfill: 7", "  - {on: {pressed: up}, do: {setVar: {name: g.canReload, value: false}}}", "  - {on: {pressed: down}, do: reload}")
	g.Shoot(1, 100, 100)
	g.Tap("reload", "up", "reload")
	g.Expect("g.ammo == 5", "wide == 1", "g.shots == 1", "g.hits == 0")
	g.Tap("down")
	ammo := func(n int) output.Request { return output.Request{Kind: output.Ammo, Player: 1, Value: n} }
	same(t, g.Cabinet.Outputs, ammo(3), output.Request{Kind: output.Recoil, Player: 1}, ammo(2), output.Request{Kind: output.Rumble, Player: 1}, ammo(5), ammo(7))
}

func TestAutoFireJamsSpreadAndWeapons(t *testing.T) {
	g := shootingRange(t, "auto: 0.1")
	g.Aim(1, 480, 270)
	act(g, "+trigger 60 -trigger 60")
	g.Expect("bangs == 10")

	g = shootingRange(t, "jam: 100")
	g.Shoot(1, 480, 270)
	g.Expect("g.jammed", "bangs == 0")
	g.Tap("reload")
	g.Expect("not g.jammed")

	g = shootingRange(t, "spread: 150, pellets: 60", "  - {on: {pressed: up}, do: {equip: cannon}}")
	g.Shoot(1, 480, 270)
	g.Expect("struck > 2 and struck < 20")
	before := g.Var("struck")
	g.Tap("up", "trigger", "trigger")
	g.Expect("struck == 7 + "+before, "g.weapon == 'cannon'")
}

func TestAShotJudgedLaterAndAQuickDraw(t *testing.T) {
	g := shootingRange(t, "later: {seconds: 1}")
	g.Shoot(1, 480, 270)
	g.Shoot(1, 10, 10)
	g.Run(56)
	g.Expect("struck == 0", "bangs == 1")
	g.Run(1)
	g.Expect("struck == 1")

	g = shootingRange(t, "later: {clip: two}, holster: bottom", "  - {on: {pressed: up}, when: holstered, do: {say: {text: holstered, wait: false}}}")
	g.Shoot(1, 480, 270)
	g.Expect("struck == 0", "frame >= 300 and frame <= 309")
	g.Tap("up")
	g.Aim(1, 480, 530)
	g.Tap("up")
	g.Run(20)
	g.Expect("struck == 1", "frame >= 1000")
	g.Said("holstered")
}

const saloon = withDisc + `
players: 2
types:
  pistol: {behaviours: {gun: {judge: [enemy, civilian]}}}
  bandit: {behaviours: [hitbox, {target: {parts: {head: 3}, hold: 0.5}}, {health: 3}]}
  barman: {behaviours: [hitbox, {target: {class: civilian}}]}
rooms:
  - name: a
    clip: {clip: one, then: loop}
    entities: [{type: pistol, player: 1}, {type: pistol, player: 2}]
    tracks:
      runner:
        type: bandit
        clip: one
        window: [2, 20]
        shapes: |
          at,x,y,w,h,r,part
          0,100,80,,,5,head
          25,600,80,,,5,head
          0,100,100,10,40
          25,600,100,10,40
      bar: {type: barman, shapes: [{at: 100, points: [0, 0, 400, 0, 0, 400]}, {at: 129, points: [0, 0, 400, 0, 0, 400]}]}
rules:
  - {on: hit, do: {say: {text: "{player} {event.class}{event.part}", wait: false}}}
  - {on: hit, when: {hitPart: head}, do: {say: {text: headshot, wait: false}}}
  - {on: {windowMissed: enemy}, do: {say: {text: "missed at {frame}", wait: false}}}
  - {on: death, do: {say: {text: "down to {player}", wait: false}}}
`

func TestClassesPartsAndShapes(t *testing.T) {
	g := play(t, saloon)
	reach(g, 101)
	g.Shoot(1, 250, 250)
	reach(g, 105)
	g.Shoot(2, 200, 110)
	g.Shoot(1, 220, 81)
	g.Shoot(1, 190, 190)
	g.Said("2 enemy", "1 enemyhead", "headshot", "down to 1", "1 civilian")
	g.Expect("count(bandit) == 0")
	reach(g, 100)
	g.Expect("count(bandit) == 1")
}

func TestAWindowHoldsForASecondChanceAndThenIsMissed(t *testing.T) {
	g := play(t, saloon)
	reach(g, 120)
	g.Run(31)
	g.Expect("frame == 120")
	g.Said()
	g.Run(1)
	g.Shoot(1, 520, 100)
	g.Said("missed at 121")

	reach(g, 100)
	reach(g, 120)
	g.Run(20)
	g.Shoot(1, 500, 80)
	g.Run(4)
	g.Expect("frame > 120")
	g.Said("1 enemyhead", "headshot", "down to 1")
}

// The bandit is 10 wide and moves 20 a frame, so only one frame's box can be hit.
func TestAShotIsJudgedAgainstTheFrameThatWasOnScreen(t *testing.T) {
	for _, setups := range [][]playtest.Setup{nil, {live}} {
		for ticks := 16; ticks < 24; ticks++ {
			for _, ahead := range []int{-1, 0, 1} {
				g := play(t, strings.Replace(saloon, "{class: civilian}", "{class: civilian, when: false}", 1), setups...)
				player := &g.Cabinet.Player
				for tick := range ticks {
					player.At.Picture = 100 + (tick+1)/2
					g.Run(1)
				}
				shown := g.Disc.Frame
				g.Aim(1, float64(100+20*(shown-100+ahead)), 110)
				g.Press("trigger")
				// The gun swings away, and the next picture arrives, before the tick that hears the trigger.
				g.Aim(1, 900, 500)
				player.At.Picture++
				g.Run(1)
				holds(t, (len(g.Cabinet.Printed) == 1) == (ahead == 0), "only the frame on screen is hit", shown, ahead, g.Cabinet.Printed)
			}
		}
	}
}

func TestShapesOnAnEntitysOwnAnimation(t *testing.T) {
	g := play(t, `
types:
  pistol: {behaviours: gun}
  crab: {behaviours: [{frames: {to: 1, fps: 1}}, {hitbox: claw}, {target: {after: again}}]}
  duck: {look: box, behaviours: {target: {seconds: 0.5}}}
rooms: [{name: a, tracks: {claw: {by: animation, stepped: true, shapes: [{at: 0, x: -50, r: 9}, {at: 1, x: 50, r: 9}]}}, entities: [pistol, {type: crab, x: 200, y: 200}, duck]}]`)
	for range 2 {
		g.Shoot(1, 150, 200)
		g.Shoot(1, 250, 200)
		g.Run(60)
	}
	holds(t, len(g.Heard("hit")) == 2 && strings.Contains(g.Heard("hit")[1], "x=250") && slices.Equal(g.Heard("windowMissed"), []string{"duck class=enemy"}), "each claw is hit in turn", g.Heard("hit"))
}

// The fake disc's red is its frame number.
func TestTheLightSensor(t *testing.T) {
	g := play(t, `
disc: disc.mkv
types: {pistol: {behaviours: [gun, {lightSensor: 0.2}]}, cell: {behaviours: lightSensor}}
rooms: [{name: a, clip: {clip: {from: 0, to: 255}}, entities: [pistol, {type: cell, id: eye}]}]`)
	g.Shoot(1, 9, 9)
	reach(g, 200)
	g.Shoot(1, 9, 9)
	g.Expect("abs(eye.light - 0.299 * 200 / 255) < 0.001")
	holds(t, len(g.Heard("miss")) == 1 && len(g.Heard("hit")) == 1 && strings.Contains(g.Heard("hit")[0], "class=light"), "only the bright picture is hit")
}

func TestTyping(t *testing.T) {
	g := play(t, `
vars: {score: 0}
types:
  ghoul: {behaviours: [target, {typing: {word: {choose: [bone, Bat]}, points: 100 - self.errors * 10}}]}
  child: {behaviours: [{target: {class: civilian}}, {typing: élan}]}
rooms: [{name: a, entities: [{type: ghoul, id: a, vars: {word: bone}}, {type: ghoul, id: b, vars: {word: Bat}}, child]}]`)
	g.Type("zboé\n")
	g.Expect("a.typed == 'bo'", "a.rest == 'ne'", "a.errors == 1", "b.typed == ''")
	g.Send(input.Event{Kind: input.Type, Text: "ne"})
	g.Type("bATÉlan")
	g.Expect("score == 190", "count(ghoul) == 0")
	holds(t, len(g.Heard("miss")) == 2 && strings.Contains(g.Heard("hit")[2], "civilian"), "wrong keys and the wrong word are told")
}
