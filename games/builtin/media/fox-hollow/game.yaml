format: 1
title: Fox Hollow
size: [512, 288]
pixels: 1
cover: cover.png
include: screens.yaml

settings:
  lives: {values: [3, 5, 7], default: 5, label: Lives a credit}

vars:
  score: 0
  lives: 5
  pace: 28

layers:
  bezel: {score: score, lives: lives, show: false}
  hud: [{type: panel, y: 16}]

shell:
  color: "#ffb347"
  title: {room: front, text: "", music: tune.ogg}
  attract:
    - {demo: routes/win.route, seconds: 30}
    - {board: score, room: backdrop}
  ready: {room: backdrop, seconds: 1.2}
  death: {sound: hurt.wav}
  levelEnd: {text: SAFE HOME, sound: home.wav, seconds: 1.5}
  continue: {room: backdrop}
  gameOver: {room: backdrop}
  ending: {room: backdrop, text: SUPPER AT LAST, music: tune.ogg}
  nameEntry: {room: backdrop}
  rankings: {room: backdrop}
  lives: {perCredit: settings.lives, extraEvery: 10000, sound: home.wav}
  retry: level
  boards:
    - by: score
      seed: |
        name,value
        VIX,20000
        TOD,12000
        KIT,8000
        REY,4000
        CUB,1000

types:
  fox:
    look:
      - none: {w: 12, h: 14}
      - sprite: {file: fox.png, columns: 8, x: -3 * self.facing, y: -2, flip: self.facing < 0}
    behaviours:
      - platformer: {speed: 80, jump: 38, gravity: 560, climb: 60, swim: 52}
      - frames:
          {to: 1, fps: 2, states: {run: {from: 2, to: 5}, jump: {from: 6, to: 6}, fall: {from: 7, to: 7}, swim: {from: 2, to: 5, fps: 6}, climb: {from: 6, to: 7, fps: 5}}}
      - trigger: [thorn, beetle, wasp, owl, toadstool, burrow]
      - sound: {jumped: jump.wav}
    rules:
      - on: [{collision: {with: [thorn, beetle, wasp, owl]}}, {tile: hazard}]
        do: [setState: hurt, emit: {type: fur}, shake: 5, die]
      - on: {collision: {with: toadstool}}
        when: self.vy >= 0
        do: [launch: {y: -318}, playSound: spring.wav]
      - on: {collision: {with: burrow}}
        when: count(key) == 0 and self.state != 'hurt'
        do: [addVar: {name: score, amount: countdown * 10}, endLevel]
  key:
    look: [none: {w: 12, h: 12}, sprite: {file: things.png, columns: 13, frame: time * 4 % 2, y: sin(time * 200 + self.x) * 1.5}]
    behaviours: {collectible: {by: fox, add: {score: 100}, sound: key.wav, do: [emit: {type: sparkle, count: 12}]}}
  beetle:
    look: [none: {w: 10, h: 8}, sprite: {file: things.png, columns: 13, y: -4, flip: self.facing < 0}]
    behaviours: [groundWalker: pace, frames: {from: 2, to: 3, fps: 6}]
  wasp:
    look: [none: {w: 8, h: 8}, sprite: {file: things.png, columns: 13}]
    behaviours: [patrol: {y: 64, speed: pace}, frames: {from: 4, to: 5, fps: 16}]
  owl:
    look: [none: {w: 10, h: 10}, sprite: {file: things.png, columns: 13}]
    behaviours: [patrol: {x: 128, speed: pace * 1.5}, frames: {from: 6, to: 7, fps: 5}]
  thorn: {look: [none: {w: 8, h: 6}, sprite: {file: things.png, columns: 13, frame: 8, y: -5}]}
  toadstool: {look: [none: {w: 12, h: 8}, sprite: {file: things.png, columns: 13, frame: 9, y: -4}]}
  burrow:
    look:
      - none: {w: 10, h: 20}
      - shape: {kind: glow, r: 30, color: gold, opacity: 0.7 + sin(time * 300) * 0.3, showWhen: count(key) == 0}
      - sprite: {file: things.png, columns: 13, frame: 10 + (count(key) == 0), scale: 1.4}
  log:
    look: [none: {w: 32, h: 6}, sprite: {file: things.png, columns: 13, frame: 12, x: -8, y: 5}, sprite: {file: things.png, columns: 13, frame: 12, x: 8, y: 5, flip: true}]
    behaviours: [solid: {oneWay: true}, patrol: {x: 112, speed: 40, pause: 0.5}]
  sparkle: {look: {particles: {size: 1.5, speed: 70, colors: [white, gold]}}}
  fur: {look: {particles: {size: 2, speed: 110, gravity: 200, colors: [white, darkorange]}}}
  panel:
    look:
      - box: {x: 256, w: 530, h: 34, y: -1, color: "#1b1426"}
      - digits: {bind: score, pad: 6, x: 12, size: 20, font: headline, color: "#ffb347"}
      - icons: {bind: lives, file: life.png, x: 76, gap: 1, max: 7}
      - text: {text: "SCREEN {level}", x: 256, size: 20, font: headline, align: center}
      - text: {text: AIR, x: 372, size: 16, font: headline, color: "#9fd8ff", showWhen: screen == 'play'}
      - bar: {bind: countdown, max: 100, x: 448, w: 104, h: 8, color: "#5cc8ff", back: "#ffffff20", showWhen: screen == 'play'}
  scenery: {look: {sprite: {file: wood.png, x: 256, y: 144, w: 576, tint: "#505880"}}}
  poster: {look: {sprite: {file: title.png, x: 256, y: 144, w: 512}}}
  mascot:
    look: {sprite: {file: fox.png, columns: 8, scale: 3}}
    behaviours: [frames: {from: 2, to: 5}, drift: {vx: 110, edges: wrap}]

rooms:
  - {name: front, entities: [poster, {type: mascot, x: 120, y: 168}]}
  - {name: backdrop, entities: [scenery]}
