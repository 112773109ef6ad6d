# yaml-language-server: $schema=game.schema.json
# Bowling: the stick lines the ball up, and button 1 rolls it. Fell twenty pins in five rolls.
format: 1
title: <<printf "%q" .Title>>

vars: {score: 0, lives: 1, felled: 0, rolls: 0}
shell: {}
levels: [{title: TWENTY PINS, vars: {felled: 0, rolls: 0}}]

layers:
  scene3d: {sky: "#0c0820", fog: {color: "#180c30", from: 14, to: 40}, ambient: "#9890b0"}
  hud: [{type: status, x: 24, y: 30}]

types:
  lane:
    look:
      - mesh: {w: 2.6, h: 0.4, d: 17, y: -0.2, z: -6.5, color: "#e0b070"}
      - mesh: {w: 4, h: 0.4, d: 20, y: -0.6, z: -7, color: "#302848"}
      - mesh: {w: 0.2, h: 0.9, d: 20, x: -2, y: -0.2, z: -7, color: deeppink, glow: "#601040"}
      - mesh: {w: 0.2, h: 0.9, d: 20, x: 2, y: -0.2, z: -7, color: deeppink, glow: "#601040"}
      - mesh: {w: 4.2, h: 4, d: 0.4, y: 1.4, z: -17, color: "#201838"}
      - light: {y: 2.5, z: -11, range: 9}
      - text3d: {text: "{felled} PINS", font: headline, size: 1, y: 2.4, z: -16.7, color: cyan}
    behaviours: solid3d
  pin:
    look:
      - mesh: {shape: cylinder, w: 0.22, h: 0.42, y: 0.21, shadow: 0.12}
      - mesh: {shape: cone, w: 0.22, h: 0.3, y: 0.57}
      - mesh: {shape: cylinder, w: 0.14, h: 0.04, y: 0.55, color: red}
      - mesh: {shape: sphere, w: 0.14, y: 0.7}
    behaviours: {body3d: {mass: 1.2, friction: 0.3, bounce: 0.5}}
    rules:
      on: frame
      when: [{any: [abs(self.rx) > 45, abs(self.rotation) > 45, self.y < -0.2]}, once]
      do: [{addVar: felled}, {addVar: {name: score, amount: 100}}, {playSound: clank.wav}]
  ball:
    look: [{mesh: {shape: sphere, w: 0.5, color: royalblue, shadow: 0.25}}, {mesh: {shape: sphere, w: 0.1, y: 0.2, z: 0.07, color: black}}]
    behaviours: [keys, {body3d: {shape: sphere, mass: 7, friction: 0.2, spinDrag: 0}}]
    rules:
      - on: frame
        when: {not: {inState: rolling}}
        do: {moveTo: {x: "min(1, max(-1, self.x + self.dx / 60))", z: 0}}
      - on: {pressed: button1}
        do:
          - setState: rolling
          - setVar: {name: self.vz, value: -11}
          - setVar: {name: self.vx, value: self.dx * 0.6}
          - addVar: rolls
          - wait: 0.6
          - cameraCut: {camera: deck, seconds: 0.6}
          - wait: 3.4
          - if:
              when: felled >= 20
              then: endLevel
              else: {if: {when: rolls == 5, then: die, else: {goTo: alley}}}
  eye: {behaviours: {camera: {fov: 40}}}
  status: {look: {text: {text: "PINS {felled} / 20     ROLLS LEFT {5 - rolls}", font: headline, size: 36, showWhen: screen == 'play'}}}

rooms:
  - name: alley
    reset: true
    entities:
      - lane
      - {type: eye, y: 1.5, z: 3.6, rx: -7}
      - {type: eye, id: deck, x: 1.2, y: 1.6, z: -8, rx: -9, ry: 13}
      - {type: ball, id: ball, x: 0.8, y: 0.25}
      - {type: pin, z: -12}
      - {type: pin, x: -0.3, z: -12.5}
      - {type: pin, x: 0.3, z: -12.5}
      - {type: pin, x: -0.6, z: -13}
      - {type: pin, z: -13}
      - {type: pin, x: 0.6, z: -13}
      - {type: pin, x: -0.9, z: -13.5}
      - {type: pin, x: -0.3, z: -13.5}
      - {type: pin, x: 0.3, z: -13.5}
      - {type: pin, x: 0.9, z: -13.5}
