# yaml-language-server: $schema=game.schema.json
# Two laps against the clock. Steer with the stick, and drive with the button.
format: 1
title: <<printf "%q" .Title>>
size: [960, 540]

vars: {score: 0, laps: 0, halfway: false}
shell: {}
levels:
  - {title: TWO LAPS, seconds: 45, until: laps == 2, vars: {laps: 0, halfway: false}}

layers:
  overlay: {background: "#0d1024"}
  hud: [{type: status, x: 36, y: 22}]
  world2d: {follow: car, smooth: 0.3}

types:
  status: {look: {text: {text: "LAPS {laps} OF 2     TIME {countdown}", size: 30, font: headline, spacing: 2}}}
  circuit:
    look:
      tiles:
        size: 80
        legend:
          "#": {type: solid, color: "#24583a"}
          g: {type: grass, color: "#3f8a4f"}
          "=": {type: road, color: "#464b5c"}
          S: {type: line, color: "#c8ccd8"}
          H: {type: half, color: "#5a6074"}
          c: {type: road, color: "#464b5c", spawn: cone}
          "-": {type: road, color: "#464b5c", spawn: {type: dash, y: 40}}
          "|": {type: road, color: "#464b5c", spawn: {type: dash, x: 40, rotation: 90}}
          t: {type: solid, color: "#24583a", spawn: tree}
        rows: |
          #t#t##t##t##t##t##t#
          tgggggggg#ggggggggg#
          #g==-----S-------=gt
          #g=======S===c====g#
          tg|=gg#t##t##tgg|=g#
          #g|=g#t##t##t##g|=gt
          #g|=gt##t##t##tg|=g#
          tg|=gg#t##t##tgg|=g#
          #g==--c---H-----==gt
          #g========H=======g#
          tggggggggg#gggggggg#
          #t##t##t##t##t##t##t
  dash: {look: {box: {w: 36, h: 5, color: "#d8dce8"}}}
  tree: {look: [shape: {r: 32, x: 5, y: 6, color: "#173d28"}, shape: {r: 30, color: "#2f7a45"}, shape: {r: 17, x: -6, y: -7, color: "#45965a"}]}
  cone: {look: {shape: {r: 12, color: orange}}, behaviours: [topDown: {drag: 3, bounce: 0.5}]}
  car:
    look:
      - none: {w: 28, h: 28}
      - box: {w: 32, h: 10, y: -12, color: black}
      - box: {w: 32, h: 10, y: 13, color: black}
      - box: {w: 24, h: 42, color: tomato, lower: firebrick}
      - box: {w: 18, h: 10, y: -5, color: lightcyan}
      - particles: {rate: "(abs(self.vx) + abs(self.vy)) / 12", speed: 20, size: 7, colors: ["#c8ccd850", "#c8ccd800"]}
    behaviours:
      - thrust: {power: 520, reverse: 300, turn: 190, drag: "1 + 3 * (tileAt(self.x, self.y) == 'grass')", grip: 7, max: 480, button: button1}
      - trigger: cone
    rules:
      - {on: enter, do: [launch: {entity: other, x: self.vx * 1.4, y: self.vy * 1.4}]}
      - {on: {tile: half}, do: [setVar: {name: halfway, value: true}]}
      - on: {tile: line}
        when: halfway
        do: [setVar: {name: halfway, value: false}, addVar: laps, addVar: {name: score, amount: countdown * 100}, playNotes: c5 g5 c6]

rooms:
  - {name: circuit, entities: [circuit, {type: car, id: car, x: 660, y: 230, z: 1, rotation: 90}]}
