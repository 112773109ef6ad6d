types:
  rider:
    behaviours:
      camera:
        mode: rail
        fov: 44
        # Either player's pedal ducks, and so does everyone pointing below the screen.
        cover:
          - count(harbourmaster) == 0 or boss.core > 0   # nobody should miss his fall
          - any:
              - {keyHeld: {switch: button2, player: 1}}
              - {keyHeld: {switch: button2, player: 2}}
              - {keyHeld: {switch: reload, player: 1}}
              - {keyHeld: {switch: reload, player: 2}}
              - (p1.aimY > 540 or not p1.playing) and (p2.aimY > 540 or not p2.playing)
    look: {light: {color: "#ffe6c0", range: 16, strength: 0.7}}
  drifter: {behaviours: {camera: {mode: rail, fov: 44}}}

  pistol:
    behaviours:
      - pointer: {stick: 620}
      - gun: &pistol
          ammo: 8
          reload: [offscreen, button, auto]
          reloadWhen: {auto: settings.reload == 'Automatic'}
          reloadSeconds: 0.15
          sounds: {fire: shot.wav, empty: empty.wav, reload: reload.wav}
    look: {shape: {kind: crosshair, r: 14, color: player, showWhen: settings.sights == 'Shown'}}
  repeater: {behaviours: {gun: {<<: *pistol, ammo: 30, auto: 0.1, reload: [], reloadWhen: {}}}}
  scattergun: {behaviours: {gun: {<<: *pistol, ammo: 8, pellets: 6, spread: 34, reload: [], reloadWhen: {}}}}

  # A machine runs to its goal and takes aim. When its heat reaches 1, it attacks.
  trooper:
    vars: {worth: 200, heat: 0, fuse: 2.6}
    behaviours:
      - walker3d: {way: straight, speed: 4.2}
      - &poses {animator: {states: {run: run, aim: aim}}}
      - &skull {zones: [{part: head, bone: head, at: [0, 0.15, 0], r: 0.22}, {part: body, bone: chest, at: [0, 0.15, 0], r: 0.34}]}
      - &foe {target: {parts: {head: 3}}}
      - health: {max: 2, keep: true}
      - &limp {ragdoll: {bones: [hips, chest, head, armL, foreL, armR, foreR, thighL, shinL, thighR, shinR], r: 0.11, knock: 5, seconds: 2.2}}
    look:
      - model: &figure {file: trooper.glb, shadow: 0.4, opacity: (2.2 - self.limp) * 3}
      - &warning
        label3d:
          y: 1.25
          showWhen: [{inState: aim}, self.heat > 0.15]
          look:
            - shape: {kind: ring, r: 20 + 60 * (1 - self.heat), width: 3, color: gold, showWhen: self.heat < 0.7}
            - shape: {kind: ring, r: 20 + 60 * (1 - self.heat), width: 6, color: red, showWhen: self.heat >= 0.7}
      - &muzzle {billboard: {on: handR, y: -0.45, w: 1.6, tint: "#ffd070", additive: true, showWhen: [{inState: aim}, self.heat < -0.25]}}
    rules: &attacker
      - on: arrived
        do: [{setState: aim}, {lookAt: {target: eye, seconds: 0.2}}]
      - on: frame
        when: {inState: aim}
        do: {addVar: {name: self.heat, amount: pace / self.fuse / 60}}
      - on: frame
        when: [{inState: aim}, self.heat >= 1]
        do: &attack
          - setVar: {name: self.heat, value: -0.3}
          - playSound: zap.wav
          - if: &wound
              when: eye.cover < 0.5
              then: {loseLife: {cause: shot, player: "1 + (p2.playing and (not p1.playing or random(2) == 2))"}}
              else: [{shake: 5}, {playSound: clank.wav}]
      - on: hit
        when: self.health > 0
        do: [{setVar: {name: self.heat, value: "max(0, self.heat - 0.3)"}}, {playAnimation: {clip: flinch, bone: chest, wait: false}}]
  lancer:
    vars: {worth: 300, heat: 0, fuse: 1.2, goalX: "{(self.x > 0) * 1.6 - 0.8}", goalZ: "{eye.z - 3.6}"}
    behaviours:
      - walker3d: {way: straight, speed: 3.4 * pace}
      - animator: {states: {run: run, aim: {clip: aim, end: hold}}}
      - *skull
      - *foe
      - health: {max: 2, keep: true}
      - *limp
    look: [{model: {<<: *figure, file: lancer.glb}}, *warning]
    rules: *attacker
  brute:
    vars: {worth: 800, heat: 0, fuse: 3}
    behaviours: [{walker3d: {way: straight, speed: 2.4}}, *poses, *skull, *foe, {health: {max: 9, keep: true}}, *limp]
    look:
      - model: {<<: *figure, file: brute.glb, scale: 1.15, shadow: 0.7}
      - *warning
      - *muzzle
      - label3d: {y: 2.45, showWhen: self.health > 0, look: {bar: {bind: self.health, max: self.maxHealth, w: 60, h: 6, color: tomato}}}
    rules: *attacker
  gull:
    vars: {worth: 400, heat: 0, fuse: 2.8}
    behaviours: [{walker3d: {way: fly, speed: 6}}, target, health, {zones: {part: body, r: 0.45}}]
    look:
      - model: {file: gull.glb, animation: fly, shadow: 0.4}
      - label3d:
          showWhen: [{inState: aim}, self.heat > 0.15]
          look: {shape: {kind: ring, r: 20 + 60 * (1 - self.heat), width: 4, color: tomato}}
    rules:
      - on: arrived
        do: [{setState: aim}, {lookAt: {target: eye, seconds: 0.2}}]
      - on: frame
        when: {inState: aim}
        do: [{addVar: {name: self.heat, amount: pace / self.fuse / 60}}, {if: {when: self.heat >= 1, then: *attack}}]

  docker:
    behaviours: [{walker3d: {way: straight, speed: 3.2}}, {target: {class: civilian}}, {health: {keep: true}}, *limp]
    look:
      - model: {<<: *figure, file: docker.glb, animation: flee}
      - label3d: {y: 2.3, showWhen: self.health > 0, look: {text: {text: HELP!, font: headline, size: 24, align: center, color: palegreen, blink: 0.5}}}
    rules: {on: arrived, do: [{addVar: rescued}, destroy]}

  # Its furnace opens once both shoulders are broken.
  harbourmaster:
    vars: {heat: 0, left: {byDifficulty: [8, 10, 14]}, right: {byDifficulty: [8, 10, 14]}, core: {byDifficulty: [14, 20, 28]}, full: "{self.left + self.right + self.core}"}
    behaviours:
      - walker3d: {way: straight, speed: 1.6, wander: 3.5, turn: 0, when: {not: {inState: aim}}}
      - animator: {states: {idle: idle, aim: aim}, fade: 0.4}
      - zones:
          - {part: left, bone: armL, r: 0.26, when: self.left > 0}
          - {part: right, bone: armR, r: 0.26, when: self.right > 0}
          - {part: core, bone: chest, at: [0, 0.26, 0.26], r: 0.24, when: self.left + self.right <= 0}
      - target: {class: boss, after: again}
      - timer: {seconds: 1, repeat: true}
      - ragdoll: {bones: [hips, chest, head, armL, foreL, armR, foreR, thighL, shinL, thighR, shinR], r: 0.17, knock: 6, seconds: 30}
    look:
      - model: {file: boss.glb, shadow: 0.7}
      - mesh: &valve {shape: sphere, on: armL, z: 0.1, w: 0.34, color: "#ff7a24", glow: gold, bright: 0.3 + 0.3 * sin(time * 500), unlit: true, showWhen: self.left > 0}
      - mesh: {<<: *valve, on: armR, showWhen: self.right > 0}
      - mesh: {<<: *valve, on: chest, y: 0.26, z: 0.24, color: "#30c8ff", showWhen: [self.left + self.right <= 0, self.core > 0]}
      - particles3d: &fumes {on: armL, rate: 14, style: smoke, size: 0.5, grow: 3, speed: 0.6, drift: [0, 2, 0], seconds: 1.4, colors: ["#50505890", "#30303800"], showWhen: self.left <= 0}
      - particles3d: {<<: *fumes, on: armR, showWhen: self.right <= 0}
      - billboard: {on: handR, y: -0.45, w: 1.1 * self.heat, tint: "#ff5030", additive: true, showWhen: {inState: aim}}
    rules:
      - on: {hit: {part: [left, right, core]}}
        do:
          - addVar: {name: score, amount: 150}
          - addVar: {name: self.left, amount: -(event.part == 'left')}
          - addVar: {name: self.right, amount: -(event.part == 'right')}
          - addVar: {name: self.core, amount: -(event.part == 'core')}
          - playSound: bell.wav
          - if:
              when: event.part == 'left' and self.left == 0 or event.part == 'right' and self.right == 0
              then: [{playSound: blast.wav}, shake, {emit3d: {type: flames, at: shot, count: 40}}, {playAnimation: {clip: flinch, speed: 0.4, wait: false}}]
      - on: hit
        when: self.core <= 0
        do:
          - setState: dead
          - addVar: {name: score, amount: 10000}
          - destroy: {type: bomb}
          - destroy: {type: gull}
          - playSound: blast.wav
          - flash: white
          - emit3d: {type: flames, count: 120}
          - emit3d: {type: cogs, count: 120}
          - timeScale: {to: 0.3, seconds: 2.5}
          - wait: 3
          - endLevel
      - on: timer
        when: self.core > 0 and eye.stop == 'boss'
        do:
          - playAnimation: {clip: throw, bone: chest, wait: false}
          - wait: 0.6
          - spawn: {type: bomb, x: self.x + 2, y: 7, when: self.core > 0}
          - wait: 3 / pace
          - if: {when: self.core > 0, then: [{setState: aim}, {tween: {name: self.heat, to: 1, seconds: 2.4 / pace}}]}
          - if: {when: self.core > 0, then: [{playSound: blast.wav}, {if: *wound}, {setVar: {name: self.heat, value: 0}}, {setState: idle}]}
          - wait: 1.5
  bomb:
    behaviours: [{walker3d: {way: fly, speed: 5 * pace, follow: eye, stopAt: 1.8}}, target, {zones: {part: body, r: 0.6}}]
    look:
      - mesh: {shape: sphere, w: 0.7, color: "#30343f", shadow: 0.3}
      - particles3d: {y: 0.4, rate: 50, size: 0.12, speed: 1.5, seconds: 0.4}
      - label3d: {look: {shape: {kind: ring, r: 40, width: 4, color: red, blink: 0.3}}}
    rules:
      - {on: hit, do: [{addVar: {name: score, amount: 200}}, {emit3d: flames}, {playSound: blast.wav}]}
      - {on: arrived, do: [{emit3d: flames}, {if: *wound}, destroy]}
  bossBar:
    look:
      - bar: {bind: boss.left + boss.right + boss.core, max: boss.full, w: 360, h: 12, color: tomato, showWhen: boss.core > 0}
      - text: {text: TAKE COVER!, font: headline, size: 54, align: center, y: 340, color: gold, blink: 0.3, showWhen: [boss.heat > 0.1, boss.core > 0]}

  barrel:
    behaviours: {target: {class: prop}}
    look: {model: {file: barrel.glb, shadow: 0.4}}
    rules: {on: hit, do: [{spawn: blast}, {playSound: blast.wav}, {emit3d: {type: flames, count: 60}}, shake, {timeScale: {to: 0.3, seconds: 0.9}}]}
  blast:
    behaviours: [{trigger3d: {with: [trooper, lancer, brute], size: [8, 4, 8]}}, {timer: {seconds: 0.25, destroy: true}}]
    look: {light: {y: 1, color: orange, range: 14, strength: 4}}
    rules: {on: enter, do: {damage: {entity: other, amount: 9}}}
  supplies:
    vars: {holds: repeater, label: REPEATER}
    behaviours: [{target: {class: prize}}, {spin: {speed: 0, ry: 90}}, {zones: {part: body, r: 0.45}}]
    look:
      - model: {file: crate.glb, shadow: 0.3}
      - billboard: {w: 2, tint: "#ffd05080", additive: true}
      - label3d: {y: 0.6, showWhen: "distance(self, eye) < 13", look: {text: {text: "{self.label}", font: headline, size: 22, align: center, color: gold}}}
    rules:
      on: hit
      do:
        - playSound: bonus.wav
        - if: {when: self.holds == 'repeater', then: {equip: repeater}}
        - if: {when: self.holds == 'scattergun', then: {equip: scattergun}}
        - if: {when: self.holds == 'life', then: giveLife}
  signpost:
    vars: {leads: market, label: MARKET}
    behaviours: {target: {class: sign, after: again, when: eye.stop == 'fork'}}
    look:
      - mesh: {w: 3.6, h: 1.1, d: 0.12, y: 2.4, color: "#1f6f64", glow: teal, bright: 0.3 + 0.3 * sin(time * 400)}
      - mesh: {w: 0.14, h: 2, y: 1, color: "#30343f"}
      - text3d: {text: "{self.label}", font: headline, size: 0.85, y: 2.4, z: 0.1}
    rules: {on: hit, do: [{setVar: {name: way, value: self.leads}}, {playSound: bell.wav}, pathNext]}

  barrier: {behaviours: solid3d, look: {model: barrier.glb}}
  window:
    behaviours: {solid3d: {seeThrough: true}}
    look:
      - mesh: {w: 4, h: 2.6, d: 0.06, y: 1.3, color: "#90e0ff30"}
      - mesh: &rail {w: 4.1, h: 0.1, d: 0.12, y: 2.6, color: "#3a4450"}
      - mesh: {<<: *rail, h: 0.24, y: 0.12}
      - mesh: {<<: *rail, w: 0.1, h: 2.6, x: -2, y: 1.3}
      - mesh: {<<: *rail, w: 0.1, h: 2.6, x: 2, y: 1.3}
  lamp: {look: [{light: {color: "#ffc070", range: 13, strength: 1.7}}, {billboard: {w: 2.6, tint: "#ffb05070", additive: true}}]}
  heat: {look: [{light: {color: "#ff6a20", range: 15, strength: 2.4}}, {particles3d: {rate: 14, size: 0.05, speed: 3, drift: [0, 1.5, 0], seconds: 1.5}}]}
  sunset: {look: {mesh: {shape: sphere, w: 22, color: white, glow: "#ffe0a0", unlit: true}}}
  quayside: {behaviours: solid3d, look: {model: quay.glb}}
  street: {behaviours: solid3d, look: {model: market.glb}}
  works: {behaviours: solid3d, look: {model: foundry.glb}}
  pier:
    behaviours: solid3d
    look: [{model: beacon.glb}, {billboard: {x: 9, y: 19.4, z: -49, w: 16, tint: "#ffe0a0c0", additive: true}}]
  hills: {look: {terrain: {file: hills.png, w: 330, d: 330, h: 46, y: -4, colors: ["#3c4a5c", "#4a6658", "#8088a0"]}}}
  extra: {look: {model: {file: trooper.glb, animation: aim, shadow: 0.4}}}
  giant: {look: {model: {file: boss.glb, animation: idle, shadow: 0.7}}}
  reveller: {look: {model: {file: docker.glb, animation: flee, shadow: 0.4}}}

  sparks: {look: {particles3d: {seconds: 0.3, speed: 5, size: 0.07, gravity: 9}}}
  dust: {look: {particles3d: {style: smoke, seconds: 0.5, speed: 0.9, size: 0.12, grow: 2.5, colors: ["#e0d8c8c0"]}}}
  cogs: {look: {particles3d: {style: chip, seconds: 0.9, speed: 4, drift: [0, 2, 0], size: 0.05, grow: 1, gravity: 12, colors: ["#e0a63c", "#aebccb"]}}}
  flames: {look: {particles3d: {seconds: 0.7, speed: 5, drift: [0, 2, 0], size: 0.55, grow: 1.6, colors: ["#fff0c0", "#ff9020", "#a02000"]}}}
  notice:
    vars: {label: ""}
    look: {text: {text: "{self.label}", font: headline, size: 28, align: center, color: white, lower: player, opacity: 2.5 - self.age * 3}}
    behaviours: [{drift: {vy: -60}}, {timer: {seconds: 0.8, destroy: true}}]

  status:
    look:
      - digits: {bind: score, pad: 6, font: headline, size: 44, spacing: 3, align: center, color: white, lower: player, showWhen: playing}
      - icons: {bind: lives, file: cog.png, w: 26, gap: 2, tint: player, x: 14 - lives * 14, y: 38, showWhen: playing}
  rounds1:
    look:
      - icons: {bind: gun1.ammo, max: gun1.magazine, file: round.png, w: 160 / (gun1.magazine + 1), h: 36, gap: 2, empty: 0.25, tint: player, showWhen: playing}
      - text: {text: RELOAD, font: headline, size: 46, y: -50, color: tomato, blink: 0.4, showWhen: [playing, gun1.ammo == 0]}
  rounds2:
    look:
      - icons: {bind: gun2.ammo, max: gun2.magazine, file: round.png, w: 160 / (gun2.magazine + 1), h: 36, gap: 2, empty: 0.25, tint: player, toward: left, showWhen: playing}
      - text: {text: RELOAD, font: headline, size: 46, y: -50, align: right, color: tomato, blink: 0.4, showWhen: [playing, gun2.ammo == 0]}
  advice:
    look:
      - text: {text: "TIME {countdown}", font: headline, size: 34, align: center, showWhen: screen == 'play'}
      - text: {text: POINT BELOW THE SCREEN TO DUCK, font: headline, size: 28, spacing: 2, align: center, y: 50, color: gold, showWhen: [screen == 'play', room == 'quay', time < 9]}
      - text: {text: SHOOT OFF THE SCREEN TO RELOAD, font: headline, size: 28, spacing: 2, align: center, y: 82, color: gold, showWhen: [screen == 'play', room == 'quay', time < 9]}
      - text: {text: "SHOOT YOUR WAY  {floor(eye.timeLeft) + 1}", font: headline, size: 44, align: center, y: 70, color: gold, showWhen: [screen == 'play', eye.stop == 'fork']}
  logo:
    look:
      - text: {text: TIN TIDE, font: headline, size: 170, spacing: 8, align: center, color: "#fff2c8", lower: "#ff9a2e"}
      - text: {text: "HIGH SCORE {best}", font: headline, size: 30, spacing: 2, align: center, y: 375, color: gold}
