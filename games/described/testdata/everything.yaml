# Most of the language in one description, for fuzzing to start from.
format: 1
title: Everything
players: 2
size: [960, 540]
disc: [{file: disc.mkv, start: 0}]
settings:
  difficulty: {values: [Easy, Hard], default: Easy, forces: {Hard: {language: French}}}
  language: [English, French]
texts: {French: {GET READY: PRET}}
vars:
  score: {value: 900, min: 0, max: 99999, perPlayer: true}
  lives: {value: 2, perPlayer: true}
  bar: {value: {choose: [1, 2], weights: [1, 3], per: game, key: k}, saved: true, resetOn: miss}
  strays: 0
clips: {a: {from: 100, to: 140}, b: {from: 200, to: 220}, c: {choose: [a, b], noRepeat: true}}
shell:
  title: {clip: a, seconds: 1}
  ready: {seconds: 0}
  death: {seconds: 0.1}
  levelEnd: {seconds: 0.1}
  continue: {seconds: 0.3}
  gameOver: {seconds: 0.1, music: a.wav}
  ending: {seconds: 0.1, picture: sheet.png}
  nameEntry: {style: grid, letters: AB, length: 2, seconds: 1}
  screens: {shop: {room: shop, seconds: 0.3}}
  lives: {perCredit: 2, extraEvery: 500, grace: 0.1}
  retry: {choose: [level, checkpoint, scene, move, onward]}
  turns: true
  slots: 1
  boards: [{by: score, size: 3, seed: [{name: AAA, value: 10}]}]
levels:
  - name: one
    seconds: 4
    vars: {strays: {byLevel: [0, 1]}}
    scenes:
      - clip: a
        mirror: {offset: 100, deaths: 10, percent: 50}
        moves:
          - {from: 0, to: 5, skip: {}}
          - {from: 6, to: 12, mash: {inputs: [up, down], rate: 1}, death: b, simple: {count: {input: up, times: 2}}}
          - {from: 13, to: 18, choose: {options: [{label: x, scene: b}, {frame: 30}], default: 1}}
          - {from: 19, to: 24, circle: {turn: half, then: button1}, missed: right}
          - {from: 25, to: 30, sequence: [up, left], missed: harmless, then: {level: two}}
          - {from: 31, to: 40, path: {up: {scene: b, now: true}, down: {death: c}}, missed: right}
      - {clip: b, next: {end: true}}
  - {name: two, room: field, failure: once, tier: 1, until: score > 1200}
order: {mode: tiers, last: two, counts: [[one]], unlocks: {u: beaten(1)}, next: [{level: 2, when: unlocked(u)}]}
map: {seconds: 0.2, nodes: [{level: 1, x: 480, y: 270, right: 2}, {level: 2, x: 700, y: 270, clip: b}], reveals: [{unlock: u, clip: b}]}
deaths: [{clip: c, when: event.cause == 'time', after: {clip: b}}]
types:
  story: {behaviours: {qte: {points: {move: 100}, delay: 1, leadIn: 1, bar: {var: bar, regain: 2}, tilt: {var: strays, limit: 9}}}}
  pistol:
    behaviours: [{pointer: {stick: 99}}, {gun: {ammo: 3, auto: 0.2, spread: 9, pellets: 2, jam: 5, reload: [auto, button], later: {seconds: 0.1}}}, {lightSensor: {spot: [1, 1]}}]
    look: {shape: {kind: crosshair, r: 9}}
  foe:
    behaviours: [hitbox, {target: {hold: 0.1, parts: {head: 2}}}, {health: {max: 2}}, {frames: {to: 3, fps: 9}}, {typing: {word: abc, points: 5}}]
    look: [{sprite: {file: sheet.png, columns: 10, rows: 1}}, {particles: {rate: 9, colors: [red]}}, {gauge: {bind: self.threat, max: 1}}]
  moth:
    behaviours: [keys, {mover: {speed: 9}}, {drift: {vx: 5, edges: wrap}}, {spin: 9}, {trigger: {with: moth}}, {timer: {seconds: 1, destroy: true}}, {sound: {spawn: a.wav}}]
    look: {box: {w: 20, h: 20, blink: 1}}
  lamp: {behaviours: {spawner: {spawn: {type: moth, track: rail}, every: 0.2, max: 5}}}
  panel:
    look:
      - digits: {bind: score, pad: 3}
      - icons: {bind: lives, max: 5}
      - bar: {bind: bar, max: 2}
      - prompt: {r: 30, pictures: {up: [sheet.png]}}
      - ticker: {text: news, w: 99, speed: 9}
      - console: {text: "{scene}", lines: 2}
      - text: {text: "{hint} {p2.score}", width: 50, size: 12}
      - video: {part: [0, 0, 1, 1]}
      - shape: {kind: polygon, points: [0, 0, 9, 0, 9, 9]}
layers: {hud: {entities: [story, panel, {type: pistol, id: gun, player: 1}]}, bezel: {score: score, lives: lives}, music: {file: [a.wav, b.wav]}}
rooms:
  - name: field
    entities: [{type: lamp, x: 9, scale: 1}]
    tracks:
      foe: {type: foe, clip: a, window: [1, 30], shapes: [{at: 0, x: 480, y: 270, r: 50, part: head}, {at: 35, x: 480, y: 270, r: 90, part: head}, {at: 0, points: [0, 0, 9, 0, 9, 9]}]}
      rail: {by: time, points: [{at: 0, stop: 0.1}, {at: 1, x: 50, ease: out}], waves: [{at: 0.1, spawn: moth, count: 2, offset: [5, 5]}], subtitles: [{at: 1, text: hi}]}
      task: {moves: [{from: 105, to: 110, hold: {input: up, seconds: 0.1}}]}
  - {name: shop, reset: true, clip: {clip: b, then: loop}, background: {color: "#123"}}
rules:
  - {on: hit, when: {any: [{hitPart: head}, {chance: 50}]}, do: [{addVar: {name: score, amount: 100}}, {emit: {type: foe, count: 3}}]}
  - {on: windowMissed, do: loseLife}
  - {on: collision, each: moth, when: [once, {every: 1}], do: [{tween: {name: self.x, to: 9, seconds: 0.2}}, destroy]}
  - {on: {pressed: button2}, do: [checkpoint, {saveGame: {slot: 2}}]}
  - {on: {pressed: button3}, do: {loadGame: {slot: 2}}}
  - {on: {pressed: button4}, do: [{showScreen: shop}, {giveLife: 1}]}
  - {on: {pressed: button5}, controls: false, do: [{playClip: {clip: c, then: resume}}, {discSpeed: 2}, {fade: {to: 0.5, seconds: 0.1}}]}
  - {on: {pressed: button6}, do: {judge: {seconds: 0.3, yesNo: {yes: {scene: b}, no: {end: true}}, wrong: die}}}
  - {on: {pressed: button7}, do: [{goScene: b}, skipMove, {equip: pistol}]}
  - {on: {pressed: button8}, do: {if: {when: {chance: 50}, then: endLevel, else: {restart: game}}}}
  - {on: levelDone, do: [{tally: {seconds: 0.05, lines: [{label: x, value: 5}]}}, submitScore]}
