format: 1
title: Star Lance
size: [960, 540]
players: 2
cover: cover.png
include: waves.yaml

settings:
  difficulty: {values: [Easy, Normal, Hard], default: Normal}

vars:
  score: {value: 0, perPlayer: true}
  lives: {value: 3, perPlayer: true, max: 9}
  guns: {value: 1, perPlayer: true, min: 1, max: 4, resetOn: continued}
  pace: 200
  cleared: 0

layers:
  bezel: {score: score, lives: lives, show: false}
  hud: [{type: panel, player: 1, x: 28, y: 28}, {type: panel, player: 2, x: 820, y: 28}]

shell:
  color: "#7be8ff"
  title: {room: front, text: "", music: tune.ogg}
  attract:
    - {demo: routes/win.route, seconds: 30}
    - {board: score, room: backdrop}
  ready: {room: backdrop}
  levelEnd: {text: SECTOR CLEAR, sound: clear.wav}
  continue: {room: backdrop}
  gameOver: {room: backdrop}
  ending: {room: backdrop, text: THE LANES ARE OPEN, music: tune.ogg}
  nameEntry: {room: backdrop}
  rankings: {room: backdrop}
  lives: {grace: 2.5, extraEvery: 20000, sound: clear.wav}
  retry: onward
  boards:
    - by: score
      seed: |
        name,value
        VEG,24000
        RIG,16000
        ALT,10000
        LYR,5000
        SOL,2000

levels:
  - {title: THE OUTER BELT, room: belt, seconds: 150, music: tune.ogg, until: cleared, vars: {cleared: 0, pace: 200}}
  - {title: THE TRENCH, room: trench, seconds: 150, music: tune.ogg, until: cleared, vars: {cleared: 0, pace: 230}}
  - {title: THE WARDEN, room: lair, seconds: 150, music: tune.ogg, until: cleared, vars: {cleared: 0, pace: 260}}

types:
  # A berth gives its player a ship whenever that player is in the game without one.
  berth:
    vars: {out: false}
    rules:
      - on: frame
        when: playing and not self.out
        do: [setVar: {name: self.out, value: true}, spawn: {type: ship, z: 3}]
      - on: frame
        when: self.out and not playing
        do: [setVar: {name: self.out, value: false}]
  ship:
    vars: {safe: 2.5}
    look:
      - none: {w: 22, h: 12}
      - shape: {kind: glow, x: -34, r: 22 + sin(time * 1500) * 4, color: player}
      - sprite: {file: ships.png, columns: 2, frame: player - 1, w: 72}
      - shape: {kind: ring, r: 42, color: player, blink: 0.2, showWhen: self.age < self.safe}
      - particles: {x: -32, rate: 40, angle: 270, spread: 16, speed: 260, size: 3, seconds: 0.3, colors: [white, deepskyblue, royalblue]}
    behaviours:
      - keys
      - mover: 340
      - shooter: {shot: bolt, button: button1, every: 0.14, angle: 90, count: guns, spread: 5, muzzle: 30, sound: shot.wav}
      - trigger: [dart, weaver, rock, cannon, raider, leader, warden, plasma, missile]
    rules:
      - on: [collision]
        when: self.age >= self.safe
        do: &hurt
          - setVar: {name: self.safe, value: self.age + 2.6}
          - addVar: {name: guns, amount: -1}
          - emit: {type: blast, count: 60}
          - playSound: hurt.wav
          - shake
          - loseLife
      - on: frame
        when: self.age >= self.safe and tileAt(self.x, self.y) == 'solid'
        do: *hurt
      - {on: frame, when: not playing, do: [destroy]}
  bolt:
    # It fades out short of the right edge, so that nothing is shot down before it has been seen.
    look:
      - none: {w: 22, h: 12}
      - shape: {kind: glow, r: 16, color: player, opacity: &fading "min(1, (870 - self.x) / 70)"}
      - box: {w: 4, h: 26, opacity: *fading}
    rules: [{on: frame, when: self.x > 860, do: [destroy]}]
    behaviours: {projectile: {speed: 900, hits: [dart, weaver, rock, cannon, raider, leader, warden, missile]}}
  plasma:
    look: [none: {w: 8, h: 8}, shape: {kind: glow, r: 22, color: orangered}, shape: {r: 6, color: "#ffe9b0"}]
    behaviours: {projectile: {speed: {byDifficulty: [pace * 0.7, pace, pace * 1.3]}}}
  missile:
    vars: {worth: 50}
    look: [none: {w: 14, h: 14}, shape: {kind: glow, y: 12, r: 16, color: gold}, shape: {kind: polygon, points: [0, -13, 6, 9, -6, 9], color: tomato}]
    behaviours: [health, seek: {type: ship, speed: pace * 0.7, turn: 70}, timer: {seconds: 5, destroy: true}]
  dart:
    vars: {worth: 100}
    look: {sprite: {file: foes.png, columns: 5, frame: 0, w: 48}}
    behaviours: [health, drift: {vx: -pace * 1.2, edges: destroy}]
  weaver:
    vars: {worth: 150}
    look: {sprite: {file: foes.png, columns: 5, frame: 1, w: 48}}
    behaviours: [health: 2, drift: {vx: -pace * 0.8, edges: destroy}]
    rules: [{on: frame, do: [setVar: {name: self.vy, value: sin(self.x * 0.8) * 170}]}]
  rock:
    vars: {worth: 80}
    look: [none: {w: 48, h: 48}, sprite: {file: foes.png, columns: 5, frame: 2, w: 70}]
    behaviours: [health: 5, spin: 40, drift: {vx: -pace * 0.55, edges: destroy}]
  cannon:
    vars: {worth: 300}
    look: {sprite: {file: foes.png, columns: 5, frame: 3, w: 56}}
    behaviours: [health: 4, drift: {vx: -120, edges: destroy}, turret: {shot: plasma, at: ship, every: 1.7, turn: 120, muzzle: 26, when: onScreen}]
  raider:
    vars: {worth: 500}
    look: {sprite: {file: foes.png, columns: 5, frame: 4, w: 76}}
    behaviours:
      - health: 10
      - drift: {vx: -70, edges: destroy}
      - turret: {shot: plasma, at: ship, every: 2, count: 3, spread: 18, rotate: false, when: onScreen}
    rules: [{on: death, do: [spawn: {type: {choose: [power, power, gem], noRepeat: true}}]}]
  # The last ship of a sector stays until it is shot down, and then the gate ends the level.
  leader:
    vars: {worth: 1500}
    look: {sprite: {file: foes.png, columns: 5, frame: 4, w: 120, tint: "#ffd0a0"}}
    behaviours:
      - health: 60
      - seek: {x: 820, y: 270 + sin(time * 60) * 110, speed: 150}
      - turret: {shot: plasma, at: ship, every: 1.4, count: 3, spread: 14, rotate: false, when: onScreen}
  gate:
    rules:
      - on: frame
        when: count(leader) + count(warden) == 0
        do: [wait: 1.5, setVar: {name: cleared, value: 1}]
  warden:
    vars: {worth: 10000, struck: -1}
    look:
      - none: {w: 150, h: 170}
      - sprite: {file: warden.png, w: 260}
      - sprite: {file: warden.png, w: 260, tint: "#ff6040", opacity: 0.6, showWhen: self.age < self.struck + 0.04}
      - shape: {kind: glow, r: 50 + sin(time * 400) * 12, color: orangered}
      - bar: {bind: self.health, max: self.maxHealth, x: 480 - self.x, y: 30 - self.y, w: 400, h: 14, color: tomato, showWhen: self.health > 0}
    behaviours:
      - health: {max: {byDifficulty: [400, 600, 800]}, keep: true}
      - seek: {x: 790, y: 270 + sin(time * 45) * 130, speed: 130}
      - turret: {shot: plasma, at: ship, every: 1.5, count: 5, spread: 15, rotate: false, when: [onScreen, self.health > 0]}
      - shooter: {shot: plasma, every: 2.6, count: 14, spread: 360 / 14, angle: time * 20, when: [self.health > 0, self.health < self.maxHealth * 0.6]}
      - shooter: {shot: missile, every: 3, count: 2, spread: 150, angle: 270, muzzle: 90, when: [self.health > 0, self.health < self.maxHealth * 0.35]}
    rules:
      - on: death
        do:
          - destroy: {type: plasma}
          - destroy: {type: missile}
          - shake: {amount: 10, seconds: 2}
          - wait: 2
          - flash
          - shake: {amount: 40, seconds: 1.2}
          - emit: {type: wreck, count: 300}
          - playSound: hurt.wav
          - destroy
      - on: frame
        when: self.health <= 0
        do: [emit: {type: blast, count: 30, x: "self.x + random(-100, 100)", y: "self.y + random(-100, 100)"}, playSound: blast.wav, wait: 0.12]
  power:
    look: [shape: {kind: glow, r: 34, color: lime}, shape: {kind: ring, r: 15, color: lime}, text: {text: P, align: center, size: 22}]
    behaviours: [drift: {vx: -130, edges: destroy}, collectible: {by: ship, add: {guns: 1, score: 200}, sound: power.wav}]
  gem:
    look: [shape: {kind: glow, r: 34, color: gold}, shape: {kind: polygon, points: [0, -14, 10, 0, 0, 14, -10, 0], color: gold}]
    behaviours: [drift: {vx: -130, edges: destroy}, spin, collectible: {by: ship, add: {score: 1000}, sound: power.wav}]
  blast: {look: {particles: {size: 6, speed: 260, seconds: 0.5}}}
  wreck: {look: {particles: {size: 12, speed: 600, seconds: 1.4}}}
  spark: {look: {particles: {size: 2, speed: 200, seconds: 0.2, angle: 270, spread: 120}}}
  sky:
    look:
      - tiles: {file: nebula.png, size: 540, rows: "ab\n", legend: {a: {cell: 0}, b: {cell: 1}}, repeat: true, x: -time * 14}
      - tiles: {file: stars.png, size: 540, rows: "a\n", legend: {a: {cell: 0}}, repeat: true, x: -time * 50}
      - tiles: {file: stars.png, size: 540, rows: "a\n", legend: {a: {cell: 0}}, repeat: true, x: -time * 150, scale: 1.7, opacity: 0.7}
  hull:
    look: {tiles: {rows: trench.txt, file: hull.png, size: 36, legend: {"#": {type: solid, cell: 0, auto: true}, T: {spawn: {type: cannon, z: 1}}}}}
    behaviours: {drift: -120}
  poster: {look: {sprite: {file: title.png, x: 480, y: 230, w: 960}}}
  panel:
    look:
      - digits: {bind: score, pad: 6, size: 36, font: headline, color: player, spacing: 2, showWhen: playing}
      - icons: {bind: lives, file: life.png, y: 30, w: 26, tint: player, showWhen: playing}

rules:
  - on: {death: {cause: damage}}
    do: [addVar: {name: score, amount: self.worth}, emit: {type: blast, count: 26}, playSound: {file: blast.wav, volume: 0.7}]
  - {on: {collision: {type: bolt}}, do: [emit: {type: spark, count: 4}]}
  - {on: {collision: {type: bolt, with: warden}}, when: other.age > other.struck + 0.12, do: [setVar: {name: other.struck, value: other.age}]}
