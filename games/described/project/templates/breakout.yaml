# yaml-language-server: $schema=game.schema.json
# Clear the wall. The stick moves the bat.
format: 1
title: <<printf "%q" .Title>>
size: [960, 540]

vars: {score: 0, lives: 3}
shell: {retry: onward}
levels:
  - {title: THE WALL, until: count(red) + count(gold) + count(blue) == 0}

layers:
  overlay: {background: "#0d1024"}
  hud: [{type: status, x: 36, y: 22}]

types:
  status: {look: {text: {text: "SCORE {score}     BALLS {lives}", size: 30, font: headline, spacing: 2}}}
  court:
    look:
      tiles:
        size: 40
        legend: {"#": {type: solid, color: "#39406e"}, r: {spawn: {type: red, x: 20}}, g: {spawn: {type: gold, x: 20}}, b: {spawn: {type: blue, x: 20}}}
        rows: |
          ########################
          #......................#
          #...r.r.r.r.r.r.r.r....#
          #....g.g.g.g.g.g.g.....#
          #.....b.b.b.b.b.b......#
          #......................#
          #......................#
          #......................#
          #......................#
          #......................#
          #......................#
          #......................#
          #......................#
          #......................#
  red: {look: {box: {w: 76, h: 30, color: tomato, lower: firebrick}}, behaviours: solid}
  gold: {look: {box: {w: 76, h: 30, color: gold, lower: darkorange}}, behaviours: solid}
  blue: {look: {box: {w: 76, h: 30, color: deepskyblue, lower: royalblue}}, behaviours: solid}
  bat:
    look: {box: {w: 130, h: 16, color: white, lower: silver}}
    behaviours: [keys: {dx: {minus: left, plus: right, axis: x}}, topDown: 620, solid]
  ball:
    vars: {vx: 170, vy: -380}
    look: [shape: {r: 8}, particles: {rate: 50, speed: 10, size: 5, seconds: 0.25, colors: [white, deepskyblue]}]
    behaviours: {topDown: {bounce: 1}}
    rules:
      - on: {bump: {with: [red, gold, blue]}}
        do: [destroy: other, addVar: {name: score, amount: 100}, emit: {count: 12}, playNotes: e5 b5]
      # Where it meets the bat sets its angle.
      - on: {bump: {with: bat}}
        do: [launch: {x: (self.x - other.x) * 6, y: -420}, playNotes: c4]
      - on: frame
        when: self.y > 560
        do: [moveTo: {x: bat.x, y: 480}, launch: {x: 170, y: -380}, die]

rooms:
  - name: court
    entities: [{type: court, y: 44}, {type: bat, id: bat, x: 480, y: 510}, {type: ball, id: ball, x: 480, y: 480}]
