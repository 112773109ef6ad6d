# yaml-language-server: $schema=game.schema.json
# Eat every dot, and keep away from the ghosts. A star turns the tables.
format: 1
title: <<printf "%q" .Title>>
size: [960, 540]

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
          "#": {type: solid, color: "#2c3ca8"}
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
    look: [shape: {r: 16, color: gold}, shape: {r: 3, x: 6 * self.facing, y: -6, color: black}]
    behaviours: [keys, topDown: {speed: 170, lanes: 40}, trigger: ghost]
    rules:
      - on: enter
        do:
          - moveTo: {entity: other, x: 500, y: 300}
          - if: {when: brave, then: [addVar: {name: score, amount: 200}], else: [moveTo: {x: 500, y: 380}, die]}
  ghost:
    vars: {pace: 80}
    look: [box: {w: 28, h: 16, y: 8, color: hotpink}, shape: {r: 14, color: hotpink}, shape: {r: 17, color: dodgerblue, showWhen: brave}, shape: {r: 4, x: -6}, shape: {r: 4, x: 6}]
    behaviours: {seek: {type: eater, speed: self.pace * (1 - brave / 2), path: square}}

rooms:
  - {name: maze, entities: [{type: maze, x: 80, y: 80}]}

rules:
  - {on: timer, do: [setVar: {name: brave, value: false}]}
