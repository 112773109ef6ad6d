# A rail shooter for two guns. cast.yaml holds what is in it, and places.yaml its rails and waves.
format: 1
title: Tin Tide
cover: cover.png
include: [cast.yaml, places.yaml]
players: 2

settings:
  difficulty: {values: [Easy, Normal, Hard], default: Normal}
  lives: {values: [2, 3, 4, 5], default: 3}
  reload: {values: [Off screen, Automatic], group: Gun}
  sights: {label: Crosshairs, values: [Shown, Hidden], group: Gun}

vars:
  score: {value: 0, min: 0, max: 999999, perPlayer: true}
  lives: {value: "{settings.lives}", max: 9, perPlayer: true}
  shots: {value: 0, perPlayer: true, resetOn: levelStart}
  hits: {value: 0, perPlayer: true, resetOn: levelStart}
  heads: {value: 0, perPlayer: true, resetOn: levelStart}
  foes: {value: 0, resetOn: levelStart}
  rescued: {value: 0, resetOn: levelStart}
  way: ""
  # How fast the machines take aim.
  pace: 1

shell:
  color: "#ffc53d"
  title: {room: front, text: "", music: theme.ogg}
  attract:
    - {demo: routes/win.route, seconds: 30}
    - {board: score, room: harbour, seconds: 7}
  ready: {room: harbour, seconds: 1.5}
  levelEnd: {text: ""}
  ending: {room: dawn, text: THE HARBOUR IS SAFE, music: theme.ogg, seconds: 6}
  nameEntry: {style: shoot, room: harbour}
  rankings: {room: harbour, seconds: 6}
  lives: {grace: 2, extraAt: 40000, sound: bonus.wav}
  retry: onward
  boards:
    - by: score
      seed: |
        name,value
        TIN,70000
        COG,50000
        KEY,30000
        OIL,15000
        NUT,5000

levels:
  - {name: quay, title: THE QUAY, room: quay, seconds: 180, music: battle.ogg, vars: {pace: {byDifficulty: [0.7, 0.9, 1.15]}}}
  - {name: market, title: LANTERN MARKET, room: market, seconds: 180, music: battle.ogg, when: way == 'market', vars: {pace: {byDifficulty: [0.8, 1, 1.3]}}}
  - {name: foundry, title: THE FOUNDRY, room: foundry, seconds: 180, music: battle.ogg, when: way == 'foundry', vars: {pace: {byDifficulty: [0.8, 1.05, 1.35]}}}
  - {name: beacon, title: THE BEACON, room: beacon, seconds: 200, music: boss.ogg, vars: {pace: {byDifficulty: [0.85, 1.1, 1.4]}}}

layers:
  scene3d: {far: 260}
  bezel: {score: score, lives: lives, show: false}
  hud:
    entities:
      - {type: status, player: 1, x: 110, y: 34}
      - {type: status, player: 2, x: 850, y: 34}
      - {type: advice, x: 480, y: 30}
      - {type: rounds1, player: 1, x: 30, y: 496}
      - {type: rounds2, player: 2, x: 930, y: 496}
      - {type: pistol, id: gun1, player: 1}
      - {type: pistol, id: gun2, player: 2}

rules:
  - on: gameStart
    do: {playSound: bonus.wav}
  - on: fired
    do: {addVar: shots}
  - on: hit
    do: [{addVar: hits}, {emit3d: {type: sparks, at: shot, count: 12}}]
  - on: miss
    do: {emit3d: {type: dust, at: shot, count: 6}}
  - on: fired
    each: pistol
    when: self.weapon != 'pistol' and self.ammo == 0
    do: {equip: pistol}

  - on: {spawn: {type: [trooper, lancer, brute, gull]}}
    do: {addVar: foes}
  - on: {death: {type: [trooper, lancer, brute, gull]}}
    do:
      - addVar: {name: foes, amount: -1}
      - addVar: {name: score, amount: self.worth}
      - emit3d: {type: cogs, count: 14}
      - playSound: clank.wav
  - on: {hit: {class: enemy, part: head}}
    do:
      - addVar: heads
      - addVar: {name: score, amount: 300}
      - playSound: bell.wav
      - spawn: {type: notice, x: event.x, y: event.y - 24, z: 1, vars: {label: HEAD SHOT}}

  - on: {hit: civilian}
    do:
      - addVar: {name: score, amount: -1000}
      - spawn: {type: notice, x: event.x, y: event.y, z: 1, vars: {label: NOT THE DOCKERS!}}
      - loseLife: civilian
  - on: lifeLost
    do: [{playSound: hurt.wav}, {flash: "#ff203090"}, shake]

  - on: levelDone
    each: status
    when: playing
    do:
      - tally:
          title: PLAYER {player}
          sound: bell.wav
          seconds: 0.35
          lines:
            - {label: "ACCURACY {min(100, floor(100 * hits / shots))}%", value: "30 * min(100, floor(100 * hits / shots))"}
            - {label: "HEAD SHOTS {heads}", value: 100 * heads}
            - {label: "RESCUED {rescued}", value: 500 * rescued, when: rescued > 0}
