# yaml-language-server: $schema=game.schema.json
# A story told in choices. Pick with the stick, a gun or the number keys.
format: 1
title: <<printf "%q" .Title>>
size: [960, 540]

vars: {name: "", kind: 0, smiling: false}
shell: {gameOver: {text: THE TRAIN LEAVES}, ending: {text: TWO TICKETS}}

layers:
  parser: {bar: [], panel: 190}

types:
  lights:
    look: [shape: {kind: glow, r: 260, color: "#ffd08060"}, shape: {r: 14, color: lightyellow}]
  guard:
    look:
      - shape: {kind: polygon, points: [-70, 70, 70, 70, 110, 220, -110, 220], color: "#30487c"}
      - shape: {r: 70, color: burlywood}
      - box: {w: 150, h: 44, y: -58, color: "#30487c", outline: gold}
      - shape: {r: 7, x: -24, y: -4, color: black}
      - shape: {r: 7, x: 24, y: -4, color: black}
      - shape: {kind: line, points: [-20, 36, 20, 36], color: black, showWhen: not smiling}
      - shape: {kind: line, points: [-26, 28, -12, 40, 12, 40, 26, 28], color: black, showWhen: smiling}

rooms:
  - {name: platform, background: "#1b2140", entities: [{type: lights, x: 200, y: 70}, {type: guard, x: 640, y: 150}]}
  - {name: carriage, background: "#54303a", entities: [{type: lights, x: 760, y: 70}, {type: guard, x: 320, y: 150}]}

dialogues:
  ticket:
    - says: "\"The last train, {name}, and you have no ticket.\""
      choices:
        - {text: You look cold. Take my scarf., do: [addVar: kind], goto: again}
        - {text: "Do you know who I am?", goto: again}
    - name: again
      says: The whistle blows.
      choices:
        - {text: "Is there nothing that you can do?", when: kind > 0, do: [setVar: {name: smiling, value: true}]}
        - I will walk.

rules:
  - on: levelStart
    do:
      - ask: {text: "\"Name, please.\"", name: name, offers: [Robin, Sam]}
      - talk: ticket
      - if: {when: not smiling, then: [say: It is a long way home., endGame]}
      - fade
      - goTo: carriage
      - fade: 0
      - say: {text: "\"Somebody seems to have left a spare ticket in this scarf.\"", seconds: 4}
      - endLevel
