# yaml-language-server: $schema=game.schema.json
# Fill four rows. The stick moves the piece, and the button turns it.
format: 1
title: <<printf "%q" .Title>>
size: [960, 540]

# The piece is one block at px and py, and three more at offsets from it.
vars: {score: 0, rows: 0, px: 468, py: 60, ax: 0, ay: 0, bx: 0, by: 0, cx: 0, cy: 0, way: 0, swap: 0, scan: 0}
shell: {continue: {seconds: 0}}
levels:
  - {title: FOUR ROWS, until: rows >= 4}

layers:
  overlay: {background: "#0d1024"}
  hud: [{type: status, x: 36, y: 22}]

types:
  status: {look: {text: {text: "SCORE {score}     ROWS {rows}", size: 30, font: headline, spacing: 2}}}
  well:
    look:
      tiles:
        size: 24
        legend: {"#": {type: solid, color: "#39406e"}, x: {type: block, color: mediumturquoise}}
        rows: |
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          #..........#
          ############
  # A line between the rows and columns parts the blocks that have landed.
  row: {look: {box: {x: 480, w: 240, h: 2, color: "#0d1024"}}}
  column: {look: {box: {y: 264, w: 2, h: 480, color: "#0d1024"}}}
  back: {look: {box: {x: 480, y: 264, w: 240, h: 480, color: "#161b3a", lower: "#232a55"}}}
  piece:
    look:
      - box: {w: 22, h: 22, color: gold, lower: darkorange, x: px, y: py}
      - box: {w: 22, h: 22, color: gold, lower: darkorange, x: px + ax, y: py + ay}
      - box: {w: 22, h: 22, color: gold, lower: darkorange, x: px + bx, y: py + by}
      - box: {w: 22, h: 22, color: gold, lower: darkorange, x: px + cx, y: py + cy}
  # A shape hands its offsets to the piece, and is gone.
  shape:
    vars:
      ax: {choose: [-24, 24, -24, -24, -24, 24, -24], key: shape, per: room, noRepeat: true}
      ay: {choose: [0, 0, 0, 0, 0, 0, 0], key: shape, per: room, noRepeat: true}
      bx: {choose: [24, 0, 24, 24, 24, -24, 0], key: shape, per: room, noRepeat: true}
      by: {choose: [0, 24, 0, 0, 0, 24, 24], key: shape, per: room, noRepeat: true}
      cx: {choose: [48, 24, 0, -24, 24, 0, 24], key: shape, per: room, noRepeat: true}
      cy: {choose: [0, 24, 24, 24, 24, 24, 24], key: shape, per: room, noRepeat: true}
    rules:
      - on: spawn
        do:
          - setVar: {name: ax, value: self.ax}
          - setVar: {name: ay, value: self.ay}
          - setVar: {name: bx, value: self.bx}
          - setVar: {name: by, value: self.by}
          - setVar: {name: cx, value: self.cx}
          - setVar: {name: cy, value: self.cy}
          - setVar: {name: px, value: 468}
          - setVar: {name: py, value: 60}
          - destroy

rooms:
  - name: well
    entities: [back, {type: well, x: 336, y: 24}, {type: piece, z: 1}]
    tracks:
      lines:
        waves:
          - {at: 0, spawn: {type: row, y: 48, when: count(row) < 19}, count: 19, offset: [0, 24]}
          - {at: 0, spawn: {type: column, x: 384, when: count(column) < 9}, count: 9, offset: [24, 0]}

rules:
  # Entering the room again keeps it as it is, and draws a new shape.
  - {on: roomStart, do: [spawn: shape]}
  - {on: {pressed: [left, right]}, do: [setVar: {name: way, value: "24 - 48 * (event.switch == 'left')"}]}
  - on: {pressed: [left, right]}
    when:
      - tileAt(px + way, py) == ''
      - tileAt(px + ax + way, py + ay) == ''
      - tileAt(px + bx + way, py + by) == ''
      - tileAt(px + cx + way, py + cy) == ''
    do: [addVar: {name: px, amount: way}]
  - on: {pressed: button1}
    when:
      - tileAt(px - ay, py + ax) == ''
      - tileAt(px - by, py + bx) == ''
      - tileAt(px - cy, py + cx) == ''
    do:
      - setVar: {name: swap, value: ax}
      - setVar: {name: ax, value: -ay}
      - setVar: {name: ay, value: swap}
      - setVar: {name: swap, value: bx}
      - setVar: {name: bx, value: -by}
      - setVar: {name: by, value: swap}
      - setVar: {name: swap, value: cx}
      - setVar: {name: cx, value: -cy}
      - setVar: {name: cy, value: swap}
  - on: frame
    when: {any: [{every: 0.5}, [{keyHeld: down}, {every: 0.04}]]}
    do:
      - if:
          when:
            - tileAt(px, py + 24) == ''
            - tileAt(px + ax, py + ay + 24) == ''
            - tileAt(px + bx, py + by + 24) == ''
            - tileAt(px + cx, py + cy + 24) == ''
          then: [addVar: {name: py, amount: 24}]
          else:
            - setTile: {x: px, y: py, to: x}
            - setTile: {x: px + ax, y: py + ay, to: x}
            - setTile: {x: px + bx, y: py + by, to: x}
            - setTile: {x: px + cx, y: py + cy, to: x}
            - playNotes: c3
            - if: {when: py <= 60, then: [die], else: [goTo: well]}
  # One row is looked at in each tick.
  - {on: frame, do: [setVar: {name: scan, value: (scan + 1) % 20}]}
  - on: frame
    when: countTiles(block, 360, 24 + scan * 24, 240, 24) == 10
    do:
      - shiftTiles: {x: 360, y: 24, w: 240, h: scan * 24, dy: 1}
      - addVar: rows
      - addVar: {name: score, amount: 500}
      - playNotes: c5 e5 g5 c6
