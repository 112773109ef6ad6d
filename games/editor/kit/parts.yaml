# Each part is merged into a description, and leaves what that already has. Its own type comes first.
highway:
  help: Footage of drones over a night road, for a gun game.
  footage: |
    disc:
      - {file: kit/highway.mkv}
    clips:
      patrol: {from: 198, to: 362}
      downtown: {from: 198, to: 1157}
      canyon: {from: 1266, to: 2225}
      crash: {from: 5070, to: 5117}
      road: {from: 5178, to: 5273}
lantern:
  help: Footage of a runner who must leap and duck, for a quick-time game.
  footage: |
    disc:
      - {file: kit/lantern.mkv}
    clips:
      opening: {from: 0, to: 191}
      run: {from: 318, to: 500}
      trip: {from: 4244, to: 4287}
      bump: {from: 4294, to: 4337}
pistol:
  help: A light gun with six rounds and a crosshair. It goes in the hud by itself.
  types:
    pistol:
      behaviours: [pointer, {gun: {ammo: 6, sounds: {fire: kit/shot.wav, reload: kit/reload.wav}}}]
      look: {shape: {kind: crosshair, r: 16, color: player}}
  layers: {hud: {entities: [{type: pistol, id: gun}]}}
target:
  help: Something in the footage to shoot. A track of boxes says where it is.
  types:
    target: {behaviours: [hitbox, target]}
prompts:
  help: Plays a level's scenes, and shows each move's prompt. It goes in the hud by itself.
  types:
    prompts: {behaviours: [{qte: {points: {move: 250}}}], look: prompt}
  layers: {hud: {entities: [{type: prompts, x: 480, y: 140}]}}
jumper:
  help: A box that runs with the stick and jumps with button 1. The view follows it.
  types:
    jumper:
      behaviours: [{platformer: {speed: 110, jump: 56, gravity: 700}}]
      look: {box: {w: 12, h: 14, color: orange}}
  layers: {world2d: {follow: jumper}}
map:
  help: A map of tiles to paint, with ground, planks, ladders, thorns and water.
  types:
    map:
      look:
        tiles:
          file: kit/tiles.png
          legend:
            "#": {type: solid, cell: 0, auto: true}
            "=": {type: oneWay, cell: 16}
            H: {type: ladder, cell: 17}
            x: {type: hazard, cell: 28, frames: 4, fps: 6}
            "~": {type: water, cell: 32, frames: 4, fps: 3}
          rows: |
            .
coin:
  help: A key that the jumper collects, for 100 points.
  types:
    coin:
      behaviours: [{collectible: {by: jumper, add: {score: 100}, sound: kit/coin.wav}}]
      look: {sprite: {file: kit/things.png, columns: 13}}
  needs: [jumper]
door:
  help: A door that raises a collision when the jumper reaches it.
  types:
    door:
      behaviours: [{trigger: {with: jumper}}]
      look: {sprite: {file: kit/things.png, columns: 13, frame: 11}}
  needs: [jumper]
ship:
  help: A ship that flies with the stick and fires to the right with button 1.
  types:
    ship:
      behaviours: [keys, {mover: 340}, {shooter: {shot: bolt, button: button1, every: 0.15, angle: 90, sound: kit/laser.wav}}, {trigger: {with: raider}}]
      look: {sprite: {file: kit/ships.png, columns: 2, w: 72}}
    bolt:
      behaviours: [{projectile: {speed: 800, hits: raider}}]
      look: {box: {w: 5, h: 22, color: deepskyblue}}
  needs: [raider]
raider:
  help: An enemy that drifts to the left, and dies at one hit.
  types:
    raider:
      behaviours: [health, {drift: {vx: -160, edges: destroy}}]
      look: {sprite: {file: kit/foes.png, columns: 5, w: 64}}
sparks:
  help: A burst of particles, for the emit action.
  types:
    sparks: {look: particles}
walker:
  help: The hero of an adventure, with a bar of verbs under the picture.
  types:
    walker:
      behaviours: [{walker: {hero: true, speed: 110}}, {frames: {states: {walk: {from: 1, to: 4, fps: 9}}}}]
      look: {sprite: {file: kit/people.png, columns: 6, y: -22, scale: 2, flip: self.facing < 0}}
  layers: {parser: {panel: 72}}
keeper:
  help: Someone in an adventure to look at and talk to.
  types:
    keeper:
      behaviours: [{hotspot: {verb: talk, stand: [-30, 4], description: He looks as if he knows the way.}}]
      look: {sprite: {file: kit/people.png, columns: 6, frame: 5, y: -20, scale: 1.8}}
  layers: {parser: {panel: 72}}
ground:
  help: A solid field in 3D, 40 on a side.
  types:
    ground:
      behaviours: [solid3d]
      look: {mesh: {w: 40, h: 1, d: 40, y: -0.5, color: "#62b04a"}}
  layers: {scene3d: {}}
crate:
  help: A solid crate in 3D.
  types:
    crate: {behaviours: [solid3d], look: {model: {file: kit/crate.glb}}}
  layers: {scene3d: {}}
runner:
  help: A figure in 3D that runs with the stick and jumps with button 1.
  types:
    runner:
      behaviours:
        - character: {speed: 7, jump: 2.2, gravity: 32}
        - animator: {states: {idle: idle, run: run, jump: {clip: jump, end: hold}}}
      look: {model: {file: kit/docker.glb, shadow: 0.4}}
  layers: {scene3d: {}}
gem:
  help: A turning gem in 3D that raises enter when the runner touches it.
  types:
    gem:
      behaviours: [{spin: {speed: 0, ry: 120}}, {trigger3d: {with: runner, size: [1.6, 1.6, 1.6]}}]
      look: {mesh: {w: 0.5, y: 0.6, rx: 45, rz: 45, color: deeppink, glow: "#501030", shadow: 0.3}}
  needs: [runner]
quay:
  help: A harbour street in 3D, which runs along -z.
  types:
    quay: {behaviours: [solid3d], look: {model: {file: kit/quay.glb}}}
  layers: {scene3d: {}}
rider:
  help: A camera that rides the rail of its entity's track.
  types:
    rider: {behaviours: [{camera: {mode: rail}}]}
  layers: {scene3d: {}}
trooper:
  help: A machine in 3D to shoot. Its head counts as a part of its own.
  types:
    trooper:
      behaviours: [target, {zones: [{part: head, bone: head, at: [0, 0.15, 0], r: 0.22}]}]
      look: {model: {file: kit/trooper.glb, animation: aim, shadow: 0.4}}
  layers: {scene3d: {}}
