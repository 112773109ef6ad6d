# yaml-language-server: $schema=game.schema.json
# Eat every dot, and keep away from the ghosts. A star turns the tables.
format: 1
title: <<printf "%q" .Title>>
size: [1000, 560]

vars: {score: 0, lives: 3, brave: false}
shell: {retry: onward}
levels:
  - {title: THE MAZE, until: count(dot) == 0}

layers:
  overlay: {background: "#0d1024"}
  hud: [{type: status, x: 36, y: 22}]

types:
  status: {look: {text: {text: "SCORE {score}     LIVES {lives}", size: 30, font: headline, spacing: 2}}}
  maze:
    look:
      tiles:
        size: 40
        legend:
          "#": {type: solid, color: "#4a3a78"}
          o: {spawn: dot}
          "*": {spawn: star}
          G: {spawn: {type: ghost, z: 1, vars: {pace: "{random(70, 95)}"}}}
          P: {spawn: {type: eater, id: eater, z: 2}}
        rows: |
          #####################
          #*oooooooo#oooooooo*#
          #o###o###o#o###o###o#
          #ooooooooooooooooooo#
          #o###o#o##.##o#o###o#
          #ooooo#o#G.G#o#ooooo#
          #o###o#o#####o#o###o#
          #oooooooooPooooooooo#
          #o###o###o#o###o###o#
          #*oooooooo#oooooooo*#
          #####################
  dot: {look: {shape: {r: 5, color: wheat}}, behaviours: {collectible: {by: eater, add: {score: 10}, do: [playNotes: {notes: g4, seconds: 0.03}]}}}
  star:
    look: {shape: {r: 11, color: lime, blink: 0.5}}
    behaviours: {collectible: {by: eater, do: [setVar: {name: brave, value: true}, timerStart: 6, playNotes: c5 e5 g5 c6]}}
  eater:
    look:
      - shape: {r: 16, color: aquamarine}
      - shape: {r: 3, x: 3 * self.facing, y: -8, color: black}
      - shape: {r: 2 + 6 * abs(sin(time * 600)), x: 10 * self.facing, y: 4, color: "#0d1024"}
    behaviours: [keys, topDown: {speed: 170, lanes: 40}, trigger: ghost]
    rules:
      - on: enter
        do:
          - moveTo: {entity: other, x: 500, y: 300}
          - if: {when: brave, then: [addVar: {name: score, amount: 200}], else: [moveTo: {x: 500, y: 380}, die]}
  ghost:
    vars: {pace: 80}
    look:
      - shape: {kind: polygon, points: &sheet [-14, 16, -14, -4, -10, -12, 0, -16, 10, -12, 14, -4, 14, 16], color: sienna}
      - shape: {kind: polygon, points: *sheet, color: lightgray, showWhen: brave}
      - shape: {r: 5, x: -6, y: -3}
      - shape: {r: 5, x: 6, y: -3}
      - shape: {r: 2.5, x: "-6 + min(max((eater.x - self.x) / 40, -2), 2)", y: -3, color: navy}
      - shape: {r: 2.5, x: "6 + min(max((eater.x - self.x) / 40, -2), 2)", y: -3, color: navy}
    behaviours: {seek: {type: eater, speed: self.pace * (1 - brave / 2), path: square}}

rooms:
  - {name: maze, entities: [{type: maze, x: 80, y: 80}]}

rules:
  - {on: timer, do: [setVar: {name: brave, value: false}]}
