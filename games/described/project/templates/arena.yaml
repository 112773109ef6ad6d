# yaml-language-server: $schema=game.schema.json
# A first-person arena: the stick walks and turns, and the gun or button 1 fires. Break eight machines.
format: 1
title: <<printf "%q" .Title>>

vars: {score: 0, lives: 3, broken: 0}
shell: {lives: {grace: 2}, retry: onward}
levels: [{title: THE PIT, seconds: 120, until: broken >= 8, vars: {broken: 0}}]

layers:
  scene3d: {sky: "#101840", fog: {color: "#503860", from: 12, to: 60}, ambient: "#8080a8"}
  hud: [{type: status, x: 24, y: 30}, {type: pistol, id: gun, player: 1}]

types:
  block:
    vars: {w: 3, h: 3, d: 3}
    look:
      - mesh: {w: self.w, h: self.h, d: self.d, y: self.h / 2, color: "#8890a8"}
      - mesh: {w: self.w + 0.06, h: 0.12, d: self.d + 0.06, y: self.h - 0.5, color: cyan, unlit: true}
    behaviours: solid3d
  floor: {look: [{mesh: {w: 32, h: 1, y: -0.5, color: "#585868"}}, {light: {y: 4, color: orange, range: 20}}], behaviours: solid3d}
  crate: {look: {mesh: {y: 0.5, color: peru, shadow: 0.6}}, behaviours: {body3d: {knock: 4}}}
  hero: {behaviours: {character: {stick: turn, speed: 5, turn: 120, jump: 1.2, gravity: 24, button: button3}}}
  eyes: {behaviours: {camera: {mode: first, target: hero, height: 1.6}}}
  pistol:
    behaviours: [pointer, {gun: {ammo: 12, reload: [offscreen, button, auto], reloadSeconds: 0.5, sounds: {fire: shot.wav}}}]
    look: {shape: {kind: crosshair, r: 14, color: player}}
  gate: {behaviours: {spawner: {spawn: hunter, every: 5, total: 4}}}
  # It hunts round the blocks, and stops to shoot once it can see the hero.
  hunter:
    look: {model: {file: trooper.glb, shadow: 0.4}}
    behaviours:
      - walker3d: {follow: hero, speed: 2.6, stopAt: 2, apart: 1.2, when: {not: {inState: aim}}}
      - animator: {states: {run: run, aim: aim}}
      - zones: {part: head, bone: head, at: [0, 0.15, 0], r: 0.22}
      - target: {parts: {head: 3}}
      - health: {max: 3, keep: true}
      - ragdoll: {bones: [hips, chest, head, armL, armR, thighL, shinL, thighR, shinR]}
    rules:
      - on: frame
        when: [self.health > 0, {canSee: {target: eyes, range: 9}}]
        do:
          - setState: aim
          - lookAt: {target: hero, seconds: 0.3}
          - wait: 1.7
          - if: {when: [self.health > 0, {canSee: eyes}], then: [{flash: "#ff203080"}, loseLife]}
          - if: {when: self.health > 0, then: {setState: run}}
          - wait: 1
      - {on: hit, do: {emit3d: {type: sparks, at: shot}}}
      - {on: death, do: [{addVar: broken}, {addVar: {name: score, amount: 500}}]}
  sparks: {look: {particles3d: {seconds: 0.3, speed: 5, size: 0.07}}}
  status: {look: {text: {text: "BROKEN {broken} / 8     LIVES {lives}     AMMO {gun.ammo}", font: headline, size: 36, showWhen: screen == 'play'}}}

rooms:
  - name: pit
    reset: true
    entities:
      - floor
      - {type: hero, id: hero, z: 12, ry: 180}
      - {type: eyes, id: eyes}
      - {type: block, z: -15.5, vars: {w: 32, h: 4, d: 1}}
      - {type: block, z: 15.5, vars: {w: 32, h: 4, d: 1}}
      - {type: block, x: -15.5, vars: {w: 1, h: 4, d: 30}}
      - {type: block, x: 15.5, vars: {w: 1, h: 4, d: 30}}
      - {type: block, x: -6, z: -5, vars: {w: 7}}
      - {type: block, x: 6, z: -5, vars: {w: 7}}
      - {type: block, x: -7, z: 4, vars: {h: 5}}
      - {type: block, x: 7, z: 4, vars: {h: 5}}
      - {type: crate, x: -3.5, z: 3}
      - {type: crate, x: -3.4, y: 1.01, z: 3, ry: 20}
      - {type: gate, x: -5, z: -10}
      - {type: gate, x: 7, z: -13}
