# A branching quick-time game. footage.yaml names the clips.
format: 1
title: The Last Lantern
id: last-lantern
cover: cover.png
include: footage.yaml
players: 2

settings:
  difficulty: {values: [Easy, Normal, Hard], default: Normal}
  lives: {values: [2, 3, 4, 5], default: 3}
  retry: {label: After a death, values: [The move, The scene]}
  mode: {values: [Game, Film]}

vars:
  score: {value: 0, max: 999999, perPlayer: true}
  lives: {value: "{settings.lives}", max: 9, perPlayer: true}
  embers: {value: 0, min: 0, max: 30, perPlayer: true}
  pace: 1

shell:
  color: "#ffb04a"
  turns: true
  movie: settings.mode == 'Film'
  title: {clip: title, text: ""}
  attract:
    - {demo: routes/win.route, seconds: 30}
    - {board: score, clip: vigil, seconds: 7}
  ready: {seconds: 1.2}
  death: {clip: cloisterFail4}
  levelEnd: {text: THE FLAME BURNS ON}
  continue: {clip: vigil}
  gameOver: {clip: vigil, seconds: 3, text: THE FLAME IS OUT}
  ending: {clip: dawn, text: THE VALLEY HAS ITS DAWN}
  nameEntry: {clip: vigil}
  rankings: {clip: vigil, seconds: 6}
  lives: {sound: gift.wav}
  retry: {bySetting: {retry: [move, scene]}}
  boards:
    - by: score
      seed: |
        name,value
        AKI,40000
        REN,30000
        MEI,20000
        JUN,12000
        KAI,6000
        SUE,3000

levels:
  - name: road
    title: THE BAMBOO ROAD
    room: stage
    seconds: 120
    vars: {pace: {byDifficulty: [0.9, 1, 1]}}
    scenes:
      - clip: setOut
        moves:
          - {from: 24, to: 134, skip: {}}
          - {from: 164, to: 194, death: setOutFail2, press: up}
          - {from: 242, to: 272, death: setOutFail3, press: down}
          - {from: 322, to: 352, death: setOutFail4, press: up}

      - clip: grove
        moves:
          - {from: 32, to: 62, death: groveFail1, press: button1}
          - {from: 110, to: 140, death: groveFail2, press: up}
          - {from: 188, to: 218, death: groveFail3, press: down}
          - {from: 266, to: 296, death: groveFail4, press: button1}
          - {from: 362, to: 446, caption: "WHICH WAY?", missed: right,
             path: {up: {label: THE RIDGE, scene: ridge}, down: {label: THE MARSH, scene: marsh}}}

      - clip: ridge
        branch: true
        moves:
          - {from: 34, to: 64, death: ridgeFail1, press: up}
          - {from: 112, to: 148, death: ridgeFail2, chord: [up, button1], simple: {press: up}, points: 500, hint: Up and button 1 together.}
          - {from: 210, to: 240, death: ridgeFail3, press: button1}
          - {from: 284, to: 330, death: ridgeFail4, hold: {input: up, seconds: 0.9}, points: 500, hint: Keep the stick up until the ring is full.}
          - {from: 331, to: 382, death: ridgeFail4, letGo: {input: up, grace: 1}, wrong: right}

      - clip: marsh
        branch: true
        moves:
          - {from: 32, to: 62, death: marshFail1, press: down}
          - {from: 106, to: 156, death: marshFail2, sequence: [up, right, up], simple: {press: up}, points: 750}
          - {from: 232, to: 278, death: marshFail3, count: {input: button1, times: 3}, caption: THREE TIMES, points: 500}
          - {from: 340, to: 370, death: marshFail4, press: up}

  - name: temple
    title: THE OLD TEMPLE
    room: stage
    seconds: 120
    vars: {pace: {byDifficulty: [0.9, 1, 1.1]}}
    scenes:
      - clip: gatehouse
        moves:
          - {from: 50, to: 110, death: gatehouseFail1, circle: {from: left, turn: half}, simple: {mash: button1}, points: 750, hint: "Roll the stick: left, up, right."}
          - {from: 192, to: 222, death: gatehouseFail2, press: button1}
          - {from: 286, to: 352, death: gatehouseFail3, mash: {inputs: button1, rate: {byDifficulty: [2, 3, 4.5]}}, points: 750, hint: Tap button 1 as fast as you can.}
          - {from: 420, to: 524, caption: "GIVE 8 EMBERS FOR A LIFE?", points: 0,
             yesNo: {default: no, yes: {do: {spend: {name: embers, amount: 8, then: giveLife, else: {say: You have too few embers.}}}}}}

      - clip: cloister
        moves:
          - {from: 50, to: 110, death: cloisterFail1, timed: {input: right, from: 0.55}, points: 750, hint: Wait until the ring is full.}
          - {from: 158, to: 204, death: cloisterFail2, count: {input: button1, times: 3}, caption: THREE TIMES, points: 500}
          - {from: 264, to: 294, death: cloisterFail3, press: down}
          - {from: 362, to: 466, death: cloisterFail4, caption: RING THE DEEPEST BELL, points: 1000,
             choose: {options: [{label: GREAT, scene: rooftops}, {label: MIDDLE, end: true}, {label: SMALL, end: true}]}}

      - clip: rooftops
        branch: true
        moves:
          - {from: 32, to: 68, death: rooftopsFail1, chord: [up, button1], simple: {press: up}, points: 500, hint: Up and button 1 together.}
          - {from: 130, to: 160, death: rooftopsFail2, press: button1}
          - {from: 202, to: 252, death: rooftopsFail3, sequence: [up, right, up], simple: {press: up}, points: 750}

  - name: peak
    title: THE STORM PEAK
    room: stage
    seconds: 120
    vars: {pace: {byDifficulty: [0.9, 1.05, 1.2]}}
    scenes:
      - clip: ascent
        moves:
          - {from: 34, to: 64, death: ascentFail1, press: up}
          - {from: 112, to: 142, death: ascentFail2, press: button1}
          - {from: 186, to: 232, death: ascentFail3, hold: {input: up, seconds: 0.9}, points: 500, hint: Keep the stick up until the ring is full.}
          - {from: 233, to: 284, death: ascentFail3, letGo: {input: up, grace: 1}, wrong: right}
          - {from: 328, to: 358, death: ascentFail4, press: down}

      - clip: serpent
        moves:
          - {from: 30, to: 76, death: serpentFail1, count: {input: button1, times: 3}, caption: THREE TIMES, points: 500}
          - {from: 136, to: 172, death: serpentFail2, chord: [up, button1], simple: {press: up}, points: 500, hint: Up and button 1 together.}
          - {from: 234, to: 264, death: serpentFail3, press: button1}
          - {from: 312, to: 342, death: serpentFail4, press: up}
          - {from: 410, to: 492, death: serpentFail5, mash: {inputs: [left, right], rate: {byDifficulty: [2, 3, 4.5]}}, caption: FAN THE FLAME, points: 2000}

types:
  story:
    behaviours:
      qte:
        points: {move: 250, scene: 1000}
        delay: {byDifficulty: [0, 0, 5]}
        leadIn: 1
        simple: settings.difficulty == 'Easy'
  cue: {look: {prompt: {r: 44, color: "#ffc53d", button: "#e8402a"}}}
  advice: {look: {text: {text: "{hint}", size: 24, align: center, color: "#fff1cf", showWhen: hint}}}
  status:
    look:
      - digits: {bind: score, pad: 6, font: headline, size: 44, spacing: 3, color: "#fff1cf", lower: "#ffb04a"}
      - icons: {bind: lives, file: lantern.png, w: 28, gap: 2, x: 156}
  purse:
    look:
      - shape: {kind: glow, r: 30, color: "#ffa63a"}
      - shape: {r: 7, color: "#fff1cf"}
      - digits: {bind: embers, font: headline, size: 36, x: 22, color: "#fff1cf"}
  glitter: {look: {particles: {seconds: 0.7, speed: 320, gravity: 260, colors: [white, "#ffd98a", "#ffa63a"]}}}

layers:
  bezel: {score: score, lives: lives, show: false}
  hud:
    entities:
      - {type: status, x: 28, y: 505}
      - {type: purse, x: 480, y: 505}
      - {type: advice, x: 480, y: 462}

rooms:
  - name: stage
    entities:
      - {type: story}
      - {type: cue, x: 480, y: 140}

rules:
  - on: {screenShown: play}
    do: {discSpeed: pace}
  - on: moveOpen
    when: event.judge != 'skip'
    do: {playSound: cue.wav}
  - on: moveRight
    when: event.judge != 'skip'
    do: [{playSound: right.wav}, {emit: {type: glitter, x: 480, y: 140, count: 26}}, {addVar: embers}]
  - on: [moveWrong, moveMissed]
    do: [{playSound: wrong.wav}, shake, {addVar: {name: embers, amount: -3}}]
  - on: levelDone
    do:
      - tally:
          sound: cue.wav
          seconds: 0.4
          lines:
            - {label: "EMBERS x {embers}", value: embers * 100}
            - {label: NOT A STUMBLE, value: 3000, when: deaths == 0}
