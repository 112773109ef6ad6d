# yaml-language-server: $schema=game.schema.json
# A 3D platformer: gather five gems. Button 1 jumps, twice if need be, and button 2 dashes.
format: 1
title: <<printf "%q" .Title>>

vars: {score: 0, lives: 3, gems: 0}
shell: {}
levels: [{title: GEM VALLEY, seconds: 120, until: gems == 5, vars: {gems: 0}}]

layers:
  scene3d: {sky: "#4a90e0", fog: {color: "#d0e8f8", from: 25, to: 120}}
  hud: [{type: status, x: 24, y: 30}]

types:
  valley:
    look: {terrain: {file: hills.png, w: 110, d: 110, h: 18, colors: ["#62b04a", "#3f8a4a", "#8a8478", white]}}
    behaviours: solid3d
  pillar:
    vars: {h: 1}
    look: [{mesh: {w: 3.6, h: self.h, y: self.h / 2 - 0.2, color: "#b08860"}}, {mesh: {w: 4, h: 0.4, y: self.h - 0.2, color: "#84d05c"}}]
    behaviours: solid3d
  ferry:
    look: {mesh: {w: 4, h: 0.4, y: -0.2, color: orange, shadow: 1.6}}
    behaviours: [{solid3d: {moves: true}}, {mover: {loop: true}}]
  tree:
    look: [{mesh: {shape: cylinder, w: 0.5, h: 2, y: 1, color: saddlebrown, shadow: 1.2}}, {mesh: {shape: cone, w: 3, h: 4.5, y: 4, color: seagreen}}]
    behaviours: solid3d
  gem:
    look: [{mesh: {w: 0.5, rx: 45, rz: 45, color: deeppink, glow: "#501030", shadow: 0.3}}, {particles3d: {rate: 8, speed: 1, size: 0.08}}]
    behaviours: [{spin: {speed: 0, ry: 120}}, {trigger3d: {with: hero, size: [1.2, 1.2, 1.2]}}]
    rules: {on: enter, do: [{addVar: gems}, {addVar: {name: score, amount: 500}}, {emit3d: {count: 40}}, {playSound: bonus.wav}, destroy]}
  guard:
    look: {model: {file: trooper.glb, animation: run, shadow: 0.4}}
    behaviours: [{walker3d: {way: straight, speed: 2.5, wander: 4}}, {trigger3d: {with: hero}}]
    rules: {on: enter, do: die}
  hero:
    look: {model: {file: docker.glb, shadow: 0.4}}
    behaviours:
      - character: {speed: 7, accel: 0.15, decel: 0.1, jump: 2.2, gravity: 32, jumpCut: 0.5, airJumps: 1, dash: 18, pound: 24}
      - animator:
          states: {idle: idle, run: {clip: walk, with: run, mix: self.speed / 7}, dash: run, jump: {clip: jump, end: hold}, fall: {clip: jump, end: hold, speed: 9}}
  chase: {behaviours: {camera: {mode: follow, target: hero, distance: 8, pitch: 20, lag: 0.15, recentre: 50}}}
  status: {look: {text: {text: "GEMS {gems} / 5     LIVES {lives}     TIME {countdown}", font: headline, size: 36, showWhen: screen == 'play'}}}

rooms:
  - name: valley
    reset: true
    tracks:
      crossing: {by: time, points: [{at: 0, x: 4, y: 4.5, z: -14, stop: 1.5}, {at: 3, x: 14, y: 4.5, z: -14, ease: inOut, stop: 1.5}, {at: 6, x: 4, y: 4.5, z: -14, ease: inOut}]}
    entities:
      - valley
      - {type: hero, id: hero, z: 12, ry: 180}
      - {type: chase, id: eye}
      - {type: pillar, z: -2, vars: {h: 1.5}}
      - {type: pillar, x: -2, z: -8, vars: {h: 3}}
      - {type: pillar, z: -14, vars: {h: 4.5}}
      - {type: ferry, id: ferry, track: crossing}
      - {type: pillar, x: 18, z: -14, vars: {h: 4.5}}
      - {type: gem, y: 1, z: 5}
      - {type: gem, y: 2.5, z: -2}
      - {type: gem, x: -2, y: 4, z: -8}
      - {type: gem, y: 5.5, z: -14}
      - {type: gem, x: 18, y: 5.5, z: -14}
      - {type: guard, x: 9, z: -8}
      - {type: guard, x: -9, z: -2}
      - {type: tree, x: -8, z: 6}
      - {type: tree, x: 8, z: 2}
      - {type: tree, x: -10, z: -16}
      - {type: tree, x: 8, z: -24}
      - {type: tree, x: 25, z: -8}
