# yaml-language-server: $schema=game.schema.json
# Stop the creeps. Aim with a gun or the stick, and fire to build a tower for 50 gold.
format: 1
title: <<printf "%q" .Title>>
size: [960, 540]

vars: {score: 0, lives: 5, gold: 150}
shell: {continue: {seconds: 0}}
levels:
  - {title: THE PASS, until: time > 22 and count(creep) == 0}

layers:
  overlay: {background: "#0d1024"}
  hud: [{type: status, x: 36, y: 22}]

types:
  status: {look: {text: {text: "GOLD {gold}     LIVES {lives}     SCORE {score}", size: 30, font: headline, spacing: 2}}}
  land:
    look:
      tiles:
        size: 60
        legend: {"#": {type: solid, color: "#2f6b45"}, "=": {type: road, color: "#b39463"}}
        rows: |
          ################
          ====####=====###
          ###=####=###=###
          ###=####=###=###
          ###=####=###=###
          ###======###====
          ################
          ################
  sight:
    look: {shape: {kind: crosshair, color: player}}
    behaviours: {pointer: {stick: 500}}
    rules:
      - on: {pressed: [trigger, button1]}
        when: ["tileAt(aimX, aimY) == 'solid'", {not: {touching: tower}}]
        do: [spend: {name: gold, amount: 50, then: [spawnAtPointer: {type: tower, snap: 60}, playNotes: g4 c5], else: [playNotes: c3]}]
  tower:
    look: [shape: {r: 20, color: slategray}, box: {w: 8, h: 30, y: -14}, shape: {r: 10, color: skyblue}]
    behaviours: {turret: {shot: arrow, at: creep, range: 170, every: 0.4, turn: 400, muzzle: 24}}
  arrow: {look: {shape: {r: 4, color: yellow}}, behaviours: {projectile: {speed: 800, hits: creep, walls: false, seconds: 0.3}}}
  creep:
    look: [shape: {r: 16, color: crimson}, bar: {bind: self.health, max: self.maxHealth, w: 34, h: 4, y: -24}]
    behaviours: [health: 3 + floor(time / 4), seek: {x: 950, y: 390, speed: 90, path: square}]
    rules:
      - {on: death, do: [addVar: {name: gold, amount: 15}, addVar: {name: score, amount: 100}, playNotes: {notes: c6 c5, wave: noise}]}
      - {on: arrived, do: [destroy, shake, loseLife]}
  gate: {behaviours: {spawner: {spawn: creep, every: 1.1, total: 20}}}

rooms:
  - {name: pass, entities: [{type: land, y: 60}, {type: gate, x: 10, y: 150}, {type: sight, z: 5}]}
