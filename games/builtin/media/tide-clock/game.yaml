format: 1
title: The Tide Clock
id: tide-clock
size: [400, 260]
pixels: 1
cover: cover.png
include: [story.yaml, rooms.yaml]

layers:
  bezel: {score: score, show: false}
  parser:
    panel: 72
    verbs: {use: {words: [ring, wind, enter, climb, descend]}, look: {words: [search]}}
    sound: blip.wav
    refusal: no.wav
  hud: [{type: clock, x: 394, y: 8}]

shell:
  title: {room: front, text: "", music: tune.ogg}
  attract:
    - {demo: routes/win.route, seconds: 22}
    - {board: score, room: backdrop}
  ready: {room: backdrop, text: "STICK WALKS, BUTTON ACTS", seconds: 2}
  death: {text: NIGHT FALLS}
  levelEnd: {text: HIGH TIDE}
  continue: {room: backdrop}
  gameOver: {room: backdrop}
  ending: {room: voyage, text: YOU SAIL FOR HOME, music: tune.ogg}
  nameEntry: {room: backdrop}
  rankings: {room: backdrop}
  retry: onward
  boards:
    - by: score
      seed: |
        name,value
        EBB,6000
        NEP,4000
        SAL,2000
        MUD,400

levels:
  - {title: "", room: shore, seconds: 600, music: tune.ogg}

types:
  clock: {look: {text: {text: "{score} POINTS    DUSK IN {floor((countdown + 59) / 60)} MIN", size: 9, align: right, showWhen: screen == 'play'}}}
  poster: {look: {sprite: {file: title.png, x: 200, y: 130, w: 400}}}
