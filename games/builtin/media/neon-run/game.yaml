# A two-player light-gun game over video. footage.yaml holds the clips, and a room for each
# sector with a track for each craft in it.
format: 1
title: Neon Run
cover: cover.png
include: footage.yaml
players: 2

settings:
  difficulty: {values: [Easy, Normal, Hard], default: Normal}
  lives: {values: [2, 3, 4, 5], default: 3}
  reload: {values: [Off screen, Automatic], group: Gun}
  sights: {label: Crosshairs, values: [Shown, Hidden], group: Gun}

vars:
  score: {value: 0, min: 0, max: 999999, perPlayer: true}
  lives: {value: "{settings.lives}", max: 9, perPlayer: true}
  streak: {value: 0, max: 8, perPlayer: true, resetOn: [miss, lifeLost]}
  shots: {value: 0, perPlayer: true, resetOn: levelStart}
  hits: {value: 0, perPlayer: true, resetOn: levelStart}
  downed: 0
  reactors: {value: 0, resetOn: levelStart}
  quota: 0
  pace: 1

shell:
  color: "#ff7ad0"
  title: {clip: title, text: "", room: front}
  attract:
    - {demo: routes/win.route, seconds: 25}
    - {board: score, clip: road, seconds: 7}
  ready: {clip: road, seconds: 0.75}
  death: {clip: crash}
  levelEnd: {text: "", clip: {byLevel: [downtownClear, canyonClear, skywayClear, victory]}}
  continue: {clip: stranded}
  gameOver: {clip: stranded, seconds: 3}
  ending: {clip: ending, text: ""}
  nameEntry: {style: shoot, clip: road}
  rankings: {clip: road, seconds: 6}
  lives: {grace: 2, extraAt: 100000, sound: bonus.wav}
  retry: onward
  boards:
    - by: score
      seed: |
        name,value
        NEO,250000
        RUN,180000
        SUN,120000
        ARC,70000
        ION,30000
        ZAP,10000

# A sector's clip loops until its quota of drones is down.
levels:
  - {name: downtown, title: DOWNTOWN, room: launch, seconds: 150, vars: {downed: 0, quota: 12, pace: {byDifficulty: [0.85, 1, 1.15]}}}
  - {name: canyon, title: GLASS CANYON, room: canyon, seconds: 110, vars: {downed: 0, quota: 16, pace: {byDifficulty: [0.85, 1, 1.2]}}}
  - {name: skyway, title: THE SKYWAY, room: skyway, seconds: 110, vars: {downed: 0, quota: 18, pace: {byDifficulty: [0.85, 1, 1.2]}}}
  - name: wasteland
    title: THE WASTELAND
    room: wasteland
    seconds: 200
    when: beatenAll(canyon, skyway)
    vars: {downed: 0, quota: 18, pace: {byDifficulty: [0.9, 1, 1.25]}}

order:
  next:
    - {level: downtown}
    - {level: wasteland, when: "beatenAll(canyon, skyway)"}

map:
  clip: road
  text: SHOOT YOUR ROUTE
  seconds: 10
  nodes:
    - {level: canyon, x: 290, y: 250, w: 290, h: 120}
    - {level: skyway, x: 670, y: 250, w: 290, h: 120}
    - {level: wasteland, x: 480, y: 410, w: 290, h: 80}

types:
  pistol:
    behaviours:
      - pointer: {stick: 620}
      - gun: &pistol
          ammo: 8
          reload: [offscreen, button, auto]
          reloadWhen: {auto: settings.reload == 'Automatic'}
          reloadSeconds: 0.15
          judge: [enemy, prize, friend]
          sounds: {fire: shot.wav, empty: empty.wav, reload: reload.wav}
    look: {shape: {kind: crosshair, r: 17, color: player, showWhen: settings.sights == 'Shown'}}
  repeater:
    behaviours: {gun: {<<: *pistol, ammo: 30, auto: 0.1, damage: 2, reload: []}}

  # The video goes on showing a craft that has been shot, so a wreck is drawn over it.
  hornet: &drone
    vars: {worth: 200}
    behaviours: [hitbox, {target: {after: keep}}, {frames: {to: 7, fps: 20}}]
    look: &locked
      - gauge: {bind: self.threat, file: lock.png, columns: 8, w: 20 + self.w * (1.7 - 0.6 * self.threat), showWhen: self.open}
      - &wreck {sprite: {file: wreck.png, columns: 8, w: self.w * 1.5, showWhen: {inState: dead}}}
  halo: {<<: *drone, vars: {worth: 300}}
  razor: {<<: *drone, vars: {worth: 400}}
  bastion:
    vars: {worth: 500}
    behaviours: [hitbox, {target: {parts: {eye: 3}}}, {health: {max: 3, keep: true}}, {frames: {to: 7, fps: 20}}]
    look: *locked
  reactor:
    vars: {worth: 300}
    behaviours: [hitbox, target, {health: {max: {byDifficulty: [8, 12, 16]}, keep: true}}, {frames: {to: 7, fps: 20}}]
    look:
      - gauge: {bind: self.threat, file: lock.png, columns: 8, w: 20 + self.w * (1.7 - 0.6 * self.threat), showWhen: self.open}
      - bar: {bind: self.health, max: self.maxHealth, w: 80, h: 7, y: -66, color: tomato, showWhen: self.open}
      - *wreck
  medic:
    behaviours: [hitbox, {target: {class: friend, after: keep}}, {frames: {to: 7, fps: 20}}]
    look:
      - text: {text: HOLD FIRE, font: headline, size: 26, align: center, y: -14 - self.h / 2, color: palegreen, blink: 0.5, showWhen: self.open}
      - *wreck
  power: &prize
    vars: {label: RAPID FIRE}
    behaviours: [hitbox, {target: {class: prize, after: keep}}]
    look:
      - text: {text: "{self.label}", font: headline, size: 26, align: center, y: -10 - self.h / 2, color: gold, showWhen: self.open}
      - shape: {kind: ring, r: self.w / 2, color: gold, width: 5, showWhen: {inState: dead}}
  repair: {<<: *prize, vars: {label: EXTRA LIFE}}
  bullseye: {behaviours: [hitbox, {target: {class: mark}}]}

  blast:
    look: {sprite: {file: blast.png, columns: 8, w: 230}}
    behaviours: {frames: {to: 7, fps: 24, end: destroy}}
  bolt:
    look: {sprite: {file: bolt.png, columns: 8, w: 460}}
    behaviours: {frames: {to: 7, fps: 20, end: destroy}}
  sparks: {look: {particles: {seconds: 0.3, speed: 380, size: 4, colors: [white, cyan]}}}
  points:
    vars: {label: ""}
    look: {text: {text: "{self.label}", font: headline, size: 36, align: center, color: white, lower: player, opacity: 2.5 - self.age * 3}}
    behaviours: [{drift: {vy: -70}}, {timer: {seconds: 0.8, destroy: true}}]

  status:
    vars: {side: 1}
    look:
      - digits: {bind: score, pad: 6, font: headline, size: 44, spacing: 3, align: center, color: white, lower: player, showWhen: playing}
      - text: {text: "x{1 + floor(streak / 2)}", font: headline, size: 32, align: center, x: self.side * 96, color: gold, showWhen: [playing, streak >= 2]}
      - icons: {bind: lives, file: shield.png, w: 26, gap: 2, tint: player, x: 14 - lives * 14, y: 38, showWhen: playing}
  rounds1:
    look:
      - icons: {bind: gun1.ammo, max: gun1.magazine, file: round.png, w: 160 / (gun1.magazine + 1), h: 36, gap: 2, empty: 0.25, tint: player, showWhen: playing}
      - text: {text: RELOAD, font: headline, size: 46, y: -50, color: tomato, blink: 0.4, showWhen: [playing, gun1.ammo == 0]}
  rounds2:
    look:
      - icons: {bind: gun2.ammo, max: gun2.magazine, file: round.png, w: 160 / (gun2.magazine + 1), h: 36, gap: 2, empty: 0.25, tint: player, toward: left, showWhen: playing}
      - text: {text: RELOAD, font: headline, size: 46, y: -50, align: right, color: tomato, blink: 0.4, showWhen: [playing, gun2.ammo == 0]}
  mission:
    look:
      - bar: {bind: downed, max: quota, w: 220, h: 10, y: 22, color: "#ff7ad0", showWhen: room == levelName}
      - text: {text: "DRONES {min(downed, quota)} / {quota}", font: headline, size: 26, spacing: 2, align: center, showWhen: room == levelName}
      - text: {text: SHOOT THE LIT REACTOR, font: headline, size: 26, spacing: 2, align: center, showWhen: [room == 'boss', {discBetween: boss}]}
      - text: {text: SHOOT OFF THE SCREEN TO RELOAD, font: headline, size: 30, spacing: 2, align: center, y: 420, showWhen: room == 'launch'}
      - text: {text: "TIME {countdown}", font: headline, size: 40, align: center, y: 62, color: tomato, showWhen: [screen == 'play', countdown <= 15]}
  record: {look: {text: {text: "HIGH SCORE {best}", font: headline, size: 30, spacing: 2, align: center, color: gold}}}

layers:
  bezel: {score: score, lives: lives, show: false}
  hud:
    entities:
      - {type: status, player: 1, x: 110, y: 34}
      - {type: status, player: 2, x: 850, y: 34, vars: {side: -1}}
      - {type: mission, x: 480, y: 24}
      - {type: rounds1, player: 1, x: 34, y: 472}
      - {type: rounds2, player: 2, x: 926, y: 472}
      - {type: pistol, id: gun1, player: 1}
      - {type: pistol, id: gun2, player: 2}

rooms:
  - {name: front, entities: [{type: record, x: 480, y: 492}]}

rules:
  - on: gameStart
    do: {playSound: start.wav}
  - on: {screenShown: play}
    do: {discSpeed: pace}
  - on: fired
    do: [{addVar: shots}, {emit: {type: sparks, x: event.x, y: event.y, count: 10}}]
  - on: hit
    do: {addVar: hits}

  - on: {roomStart: launch}
    do: {expect: downtown}
  - on: frame
    when: room == 'launch' and time > 45
    do: {goTo: downtown}
  - on: {hit: mark}
    do: [{addVar: {name: score, amount: 100}}, {playSound: blast.wav}, flash, {goTo: downtown}]

  - on: {hit: enemy}
    do:
      - addVar: streak
      - addVar: {name: score, amount: "self.worth * (1 + floor(streak / 2)) * (1 + (event.part == 'eye'))"}
      - if:
          when: {inState: dead}
          then:
            - addVar: downed
            - playSound: blast.wav
            - spawn: blast
            - spawn: {type: points, y: self.y - 70, z: 1, vars: {label: "{self.worth * (1 + floor(streak / 2)) * (1 + (event.part == 'eye'))}"}}
          else: {playSound: ping.wav}
  - on: {windowMissed: enemy}
    do: [{spawn: bolt}, {playSound: hurt.wav}, {flash: "#ff203080"}, shake, {loseLife: shot}]

  - on: {hit: friend}
    do:
      - addVar: {name: score, amount: -1000}
      - spawn: {type: points, y: self.y - 70, z: 1, vars: {label: "-1000"}}
      - playSound: hurt.wav
      - flash: "#ff203080"
      - loseLife: friend
  - on: {hit: {type: power}}
    do: [{playSound: bonus.wav}, {equip: repeater}]
  - on: {hit: {type: repair}}
    do: giveLife
  - on: fired
    each: pistol
    when: self.weapon == 'repeater' and self.ammo == 0
    do: {equip: pistol}

  # Once the quota is met, the disc can get ready for what follows the clip.
  - on: {varReached: {name: downed, value: quota}}
    do: {expect: {byLevel: [downtownClear, canyonClear, skywayClear, warning]}}
  - on: {clipDone: [downtown, canyon, skyway]}
    when: downed >= quota
    do: endLevel
  - on: {clipDone: wasteland}
    when: downed >= quota
    do: [{playClip: {clip: warning, next: boss}}, {goTo: boss}]
  - on: {death: {type: reactor}}
    do: [{addVar: reactors}, shake, flash]
  - on: {varReached: {name: reactors, value: 3}}
    do: [{expect: victory}, {wait: 0.5}, endLevel]

  - on: levelDone
    each: status
    when: playing
    do:
      - tally:
          title: PLAYER {player}
          sound: tally.wav
          seconds: 0.35
          lines:
            - {label: "ACCURACY {floor(100 * hits / shots)}%", value: 50 * floor(100 * hits / shots)}
            - {label: NO DAMAGE, value: 5000, when: deaths == 0}
