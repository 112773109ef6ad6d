# yaml-language-server: $schema=game.schema.json
# A 3D race: two laps against two rivals. Button 1 goes and button 2 brakes.
format: 1
title: <<printf "%q" .Title>>

vars: {score: 0, lives: 1}
shell: {}
levels: [{title: VALLEY RING, seconds: 90}]

layers:
  scene3d: {sky: "#4a90e0", fog: {color: "#d0e8f8", from: 60, to: 300}, far: 350}
  hud: [{type: status, x: 24, y: 30}]

types:
  valley:
    look: {terrain: {file: hills.png, w: 260, d: 260, h: 40, colors: ["#62b04a", "#3f8a4a", "#8a8478", white]}}
    behaviours: solid3d
  # One side of the ring, with the corner at its end.
  straight:
    look:
      - mesh: {w: 18, h: 0.1, d: 100, x: -50, color: "#50505a"}
      - mesh: {shape: cylinder, w: 18, h: 0.1, x: -50, z: 50, color: "#50505a"}
      - mesh: {w: 0.3, h: 0.16, d: 80, x: -50, color: white}
      - mesh: {w: 1, h: 0.2, d: 82, x: -41, color: crimson}
      - mesh: {w: 1, h: 0.2, d: 100, x: -59, color: crimson}
      - mesh: {shape: cone, w: 5, h: 11, x: -66, y: 5.5, z: -25, color: seagreen}
      - mesh: {shape: cone, w: 6, h: 13, x: -68, y: 6.5, z: 20, color: darkgreen}
      - mesh: {shape: cone, w: 5, h: 10, x: -32, y: 5, z: 10, color: seagreen}
  gantry:
    look:
      - mesh: {w: 0.6, h: 7, x: -10, y: 3.5}
      - mesh: {w: 0.6, h: 7, x: 10, y: 3.5}
      - mesh: {w: 21, h: 2, d: 0.4, y: 7, color: crimson}
      - text3d: {text: START, font: headline, size: 2, y: 7, z: -0.4, ry: 180}
  cone: {look: {mesh: {shape: cone, w: 0.8, h: 1.1, y: 0.55, color: orange}}, behaviours: {body3d: {mass: 3}}}
  car:
    vars: {skill: 1, paint: 0}
    look:
      - mesh: {w: 1.8, h: 0.5, d: 3.8, color: red, shadow: 1.5, showWhen: self.paint == 0}
      - mesh: {w: 1.8, h: 0.5, d: 3.8, color: gold, shadow: 1.5, showWhen: self.paint == 1}
      - mesh: {w: 1.4, h: 0.45, d: 1.7, y: 0.45, z: -0.3, color: "#203040"}
      - mesh: {w: 1.9, h: 0.08, d: 0.5, y: 0.6, z: -1.7}
      - mesh: {shape: cylinder, w: 0.75, h: 2.1, rz: 90, y: -0.15, z: 1.2, color: "#181818"}
      - mesh: {shape: cylinder, w: 0.75, h: 2.1, rz: 90, y: -0.15, z: -1.2, color: "#181818"}
    behaviours: [{body3d: {mass: 900, friction: 0.1}}, {vehicle: {top: 30 * self.skill, ride: 0.12}}, {racer: {gate: 13}}]
  chase: {behaviours: {camera: {mode: follow, target: car, distance: 8, pitch: 12, lag: 0.05, recentre: 240, fov: 60}}}
  status:
    look: {text: {text: "LAP {min(2, car.lap + 1)} / 2     PLACE {car.place}     {floor(car.speed * 3.6)} KM/H", font: headline, size: 36, showWhen: screen == 'play'}}

rooms:
  - name: ring
    reset: true
    tracks:
      ring: {rail: [{place: [-50, 0, -8]}, {place: [-50, 0, 50]}, {place: [50, 0, 50]}, {place: [50, 0, -50]}, {place: [-50, 0, -50]}]}
    entities:
      - valley
      - {type: straight}
      - {type: straight, ry: 90}
      - {type: straight, ry: 180}
      - {type: straight, ry: 270}
      - {type: gantry, x: -50, z: -20}
      - {type: cone, x: -42, z: 42}
      - {type: cone, x: 42, z: 42}
      - {type: car, id: car, player: 1, x: -50, y: 1, z: -38, track: ring}
      - {type: car, x: -54, y: 1, z: -30, track: ring, vars: {skill: 0.8, paint: 1}}
      - {type: car, x: -46, y: 1, z: -26, track: ring, vars: {skill: 0.7, paint: 1}}
      - {type: chase}

rules:
  - on: {lapped: {lap: 2, id: car}}
    do: [{addVar: {name: score, amount: 100 * countdown + 3000 * (3 - car.place)}}, endLevel]
