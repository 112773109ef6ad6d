# yaml-language-server: $schema=game.schema.json
# Press left, down or right as each note crosses the line.
format: 1
title: <<printf "%q" .Title>>
size: [960, 540]

vars: {score: 0, combo: 0, missed: 0, lane: 0}
shell: {}
levels:
  - {title: FIRST BEAT, until: time > 13 and count(note) == 0, vars: {missed: 0, combo: 0}}

layers:
  overlay: {background: "#0d1024"}
  hud: [{type: status, x: 36, y: 70}]

types:
  status: {look: {text: {text: "SCORE {score}\nCOMBO {combo}\nMISSES {missed} OF 5", size: 30, font: headline, spacing: 2}}}
  lanes:
    look:
      - box: {x: 480, y: 270, w: 360, h: 540, color: "#11163a", lower: "#2b3270"}
      - box: {x: 480, y: 460, w: 360, h: 4, opacity: 1 - time % 0.5}
      - shape: {kind: ring, x: 360, y: 460, r: 34, color: gold}
      - shape: {kind: glow, x: 360, y: 460, r: 70, color: gold, showWhen: {keyHeld: left}}
      - text: {text: LEFT, x: 360, y: 518, size: 16, align: center}
      - shape: {kind: ring, x: 480, y: 460, r: 34, color: gold}
      - shape: {kind: glow, x: 480, y: 460, r: 70, color: gold, showWhen: {keyHeld: down}}
      - text: {text: DOWN, x: 480, y: 518, size: 16, align: center}
      - shape: {kind: ring, x: 600, y: 460, r: 34, color: gold}
      - shape: {kind: glow, x: 600, y: 460, r: 70, color: gold, showWhen: {keyHeld: right}}
      - text: {text: RIGHT, x: 600, y: 518, size: 16, align: center}
  note:
    look: [shape: {r: 28, color: deeppink}, particles: {colors: [white, deeppink], speed: 320}]
    # It takes two seconds to reach the line, which is four beats.
    behaviours: {drift: {vy: 240}}
    rules:
      - on: {pressed: [left, down, right]}
        when: ["self.x == 480 - 120 * (event.switch == 'left') + 120 * (event.switch == 'right')", abs(self.y - 460) < 30]
        do:
          - addVar: combo
          - addVar: {name: score, amount: 100 + 10 * combo}
          - if: {when: self.x < 480, then: [playNotes: c5 -], else: [if: {when: self.x > 480, then: [playNotes: g5 -], else: [playNotes: e5 -]}]}
          - emit
          - destroy
      - {on: frame, when: self.y > 500, do: [destroy, setVar: {name: combo, value: 0}, addVar: missed]}

rooms:
  - name: stage
    entities: [lanes]
    tracks:
      song:
        waves:
          - {at: 0.5, spawn: {type: note, x: 360, y: -20}}
          - {at: 1, spawn: {type: note, x: 480, y: -20}}
          - {at: 1.5, spawn: {type: note, x: 600, y: -20}}
          - {at: 2, spawn: {type: note, x: 480, y: -20}}
          - {at: 2.5, spawn: {type: note, x: 360, y: -20}}
          - {at: 3, spawn: {type: note, x: 360, y: -20}}
          - {at: 3.5, spawn: {type: note, x: 600, y: -20}}
          - {at: 4, spawn: {type: note, x: 600, y: -20}}
          - {at: 5, spawn: {type: note, x: 480, y: -20}}
          - {at: 5.5, spawn: {type: note, x: 360, y: -20}}
          - {at: 6, spawn: {type: note, x: 480, y: -20}}
          - {at: 6.5, spawn: {type: note, x: 600, y: -20}}
          - {at: 7, spawn: {type: note, x: 600, y: -20}}
          - {at: 7.5, spawn: {type: note, x: 480, y: -20}}
          - {at: 8, spawn: {type: note, x: 360, y: -20}}
          - {at: 8.5, spawn: {type: note, x: 360, y: -20}}
          - {at: 9.5, spawn: {type: note, x: 480, y: -20}}
          - {at: 10, spawn: {type: note, x: 600, y: -20}}
          - {at: 10.5, spawn: {type: note, x: 360, y: -20}}
          - {at: 11, spawn: {type: note, x: 600, y: -20}}

rules:
  - {on: frame, when: {every: {seconds: 0.5, from: room}}, do: [playNotes: {notes: c3 -, wave: triangle}]}
  - {on: {varReached: {name: missed, value: 5}}, do: [die]}
