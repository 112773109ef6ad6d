package words_test

import "testing"

// Three made-up games, none of which has a word of its own.

func TestBirdsAreCollectedByVisitingScenes(t *testing.T) {
	g := play(t, `
disc: disc.mkv
vars: {score: 0, lives: 3, birds: {value: 0, min: 0, max: 10}}
types:
  story: {behaviours: qte}
  flock: {look: {icons: {bind: birds, tint: red}}}
layers: {hud: {entities: [story, flock]}}
shell: {retry: onward}
order: {next: [{level: aviary, when: birds == 10}]}
levels:
  - scenes:
      - {name: oak, clip: {from: 100, to: 130}}
      - {name: cliff, clip: {from: 200, to: 230}, moves: [{from: 10, to: 20, press: up}]}
      - {name: marsh, clip: {from: 300, to: 330}, moves: [{from: 10, to: 20, missed: harmless, path: {left: elm}}]}
      - {name: elm, clip: {from: 400, to: 430}, branch: true}
  - {name: aviary, secret: true, scenes: [{clip: {from: 900, to: 930}}]}
rules:
  - {on: {sceneStart: [oak, marsh, elm]}, do: {addVar: {name: birds, amount: 4}}}
  - {on: death, do: {addVar: {name: birds, amount: -1}}}`)
	g.Start()
	reach(g, 310)
	holds(t, len(g.Picture().Boxes(red)) == 7, "one of eight birds was lost in the fall")
	g.Await("screen", "ending")
	g.Await("screen", "title")

	g.Start()
	reach(g, 310)
	g.Tap("left")
	reach(g, 900)
	g.Expect("birds == 10", "levelName == 'aviary'")
}

func TestCiviliansPayToBeSpared(t *testing.T) {
	g := play(t, `
disc: disc.mkv
vars: {cash: {value: 0, min: 0}}
types:
  pistol: {behaviours: gun}
  banker: {vars: {reward: {choose: [50]}}, behaviours: [hitbox, {target: {class: civilian}}]}
shell: {score: cash}
rooms:
  - name: street
    clip: {clip: {from: 0, to: 100}}
    entities: [pistol]
    tracks:
      first: {type: banker, shapes: [{at: 10, x: 99, y: 99, r: 30}, {at: 20, x: 99, y: 99, r: 30}]}
      second: {type: banker, shapes: [{at: 30, x: 99, y: 99, r: 30}, {at: 40, x: 99, y: 99, r: 30}]}
rules:
  - {on: {windowMissed: civilian}, do: {addVar: {name: cash, amount: self.reward}}}
  - {on: {hit: civilian}, do: {addVar: {name: cash, amount: -20}}}`)
	g.Start()
	reach(g, 35)
	g.Expect("cash == 50")
	g.Shoot(1, 99, 99)
	reach(g, 50)
	g.Expect("cash == 30")
}

func TestAShopSellsExtraLives(t *testing.T) {
	g := play(t, `
vars: {lives: 1, gold: 25}
types:
  pistol: {behaviours: gun}
  offer: {vars: {price: 10}, look: box, behaviours: {target: {after: again}}}
  door: {look: box, behaviours: {target: {after: again}}}
layers: {hud: {entities: [pistol]}}
shell: {screens: {shop: {room: shop}}}
levels: [{}, {}]
rooms:
  - name: field
  - name: shop
    entities: [{type: offer, x: 100, y: 100}, {type: door, x: 300, y: 100}]
    rules:
      - {on: hit, each: offer, do: {spend: {name: gold, amount: self.price, then: giveLife, else: {say: No credit here.}}}}
      - {on: hit, each: door, do: {showScreen: play}}
rules:
  - {on: {pressed: up}, do: endLevel}
  - {on: levelDone, do: {showScreen: shop}}`)
	g.Start()
	g.Tap("up")
	g.Await("screen", "shop")
	for _, x := range []float64{100, 100, 100, 300} {
		g.Shoot(1, x, 100)
	}
	g.Said("No credit here.")
	g.Await("screen", "play")
	g.Expect("lives == 3", "gold == 5", "level == 2")
}
