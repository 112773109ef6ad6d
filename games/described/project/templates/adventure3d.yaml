# yaml-language-server: $schema=game.schema.json
# An adventure in modelled rooms. story.yaml is that of The Tide Clock, unchanged.
format: 1
title: <<printf "%q" .Title>>
size: [400, 260]
include: story.yaml

shell: {retry: onward}
levels: [{title: "", room: shore, seconds: 600}]

layers:
  scene3d: {sky: {color: "#4a4f9a", horizon: "#f7a56b"}, fog: {color: "#f7a56b", from: 40, to: 260}, sun: {color: "#c09060", from: [-1, 0.7, 0.8]}}
  parser: {panel: 72, verbs: {use: {words: [ring, wind, enter, climb, descend]}, look: {words: [search]}}}

types:
  eye: {behaviours: {camera: {fov: 50}}}
  hero:
    look: {model: {file: docker.glb, shadow: 0.4}}
    behaviours: [{walker: {hero: true, speed: 3.5}}, {animator: {states: {idle: idle, walk: run}}}]
  keeper:
    look: {model: {file: docker.glb, animation: idle, tint: cadetblue, shadow: 0.4}}
    behaviours: {hotspot: {synonyms: man, verb: talk, stand: [-1.2, 0, 0.3], description: "The keeper of the clock, with nothing to keep."}}
  boat:
    look:
      - mesh: {w: 3.6, h: 0.8, d: 1.4, y: 0.3 + rung * 0.3, color: "#8c3f3f"}
      - mesh: {w: 0.12, h: 4, y: 2.4, color: saddlebrown}
      - mesh: {shape: ramp, w: 0.05, h: 3, d: 1.7, x: 0.95, y: 2.7, ry: 90, color: ivory}
    behaviours: {hotspot: {stand: [1, 0, 2], description: "Your boat, the Patience."}}
  crank:
    look: [{mesh: {w: 0.16, h: 0.7, y: 0.3, rz: 15, color: silver}}, {mesh: {w: 0.6, h: 0.16, d: 0.16, x: 0.15, y: 0.65, color: silver}}]
    behaviours: {hotspot: {label: iron crank, verb: take, stand: [-0.8, 0, 0.5], description: Something iron sticks out of the mud.}}
  gull:
    look: {model: {file: gull.glb, animation: fly, y: 3, shadow: 0.4}}
    behaviours: {hotspot: {synonyms: bird, stand: [-1, 0, 1], description: It is waiting for the fish to come back.}}
  net:
    look: [{mesh: {w: 2.4, h: 1.6, d: 0.05, y: 1.1, color: "#3f6b5ec0"}}, {mesh: {w: 0.12, h: 2, x: -1.2, y: 1, color: saddlebrown}}, {mesh: {w: 0.12, h: 2, x: 1.2, y: 1, color: saddlebrown}}]
    behaviours: {hotspot: {stand: [0, 0, 1], description: "A fishing net, more hole than string."}}
  door:
    look: {mesh: {w: 1.3, h: 2.3, d: 0.2, y: 1.15, color: "#7a4a2b"}}
    behaviours: {hotspot: {label: tower door, verb: use, stand: [0, 0, 1.2], description: The door of the clock tower.}}
  stairs:
    look: {mesh: {shape: ramp, w: 2, h: 1, y: 0.5, ry: 90, color: "#4a3226"}}
    behaviours: {hotspot: {verb: use, stand: [1.6, 0, 0], description: They lead down to the square.}}
  clockwork:
    look:
      - mesh: {w: 2.6, h: 3, d: 0.6, y: 1.5, color: "#2c2438"}
      - mesh: {w: 1.1, d: 0.2, x: -0.4, y: 2, z: 0.4, rz: wound * time * 60, color: goldenrod}
      - mesh: {w: 1.1, d: 0.2, x: -0.4, y: 2, z: 0.4, rz: wound * time * 60 + 45, color: goldenrod}
      - mesh: {w: 0.7, d: 0.2, x: 0.6, y: 1.1, z: 0.4, rz: wound * time * -90, color: silver}
    behaviours: {hotspot: {synonyms: [clock, gears], verb: use, stand: [1, 0, 1.5], description: "Wheels within wheels, and a square shaft for winding."}}
  bell:
    look: [{mesh: {shape: cone, w: 1.8, h: 2, y: 3.4, color: goldenrod}}, {mesh: {shape: sphere, w: 1.1, y: 3.7, color: goldenrod}}, {mesh: {w: 0.08, h: 1.6, y: 1.7, color: wheat}}]
    behaviours: {hotspot: {synonyms: rope, verb: use, stand: [-0.8, 0, 1], description: The tide bell.}}
  beach:
    look:
      - mesh: {shape: plane, w: 60, d: 14, z: 4.5, color: "#d8b078"}
      - mesh: {shape: plane, w: 300, y: -0.1, color: "#6e5560", showWhen: not rung}
      - mesh: {shape: plane, w: 300, y: -0.1, color: "#4f99c8", showWhen: rung}
      - terrain: {file: hills.png, w: 200, d: 200, h: 22, y: -1, colors: ["#3d3a5c"]}
  town:
    look:
      - mesh: {shape: plane, w: 200, color: "#857a8a"}
      - mesh: {w: 4, h: 9, y: 4.5, z: -5, color: "#a8a0b0"}
      - mesh: {shape: cylinder, w: 1.8, h: 0.2, rx: 90, y: 3.9, z: -3, color: ivory, unlit: true}
      - mesh: {w: 0.08, h: 0.8, d: 0.05, y: 4.2, z: -2.8, color: black}
      - mesh: {w: 0.9, h: 0.9, d: 0.1, x: -7.6, y: 1.9, z: -4.5, color: "#ffd86b", unlit: true}
      - mesh: {w: 0.9, h: 0.9, d: 0.1, x: 5.4, y: 1.9, z: -4.5, color: "#ffd86b", unlit: true}
      - mesh: {w: 0.9, h: 0.9, d: 0.1, x: 7.6, y: 1.9, z: -4.5, color: "#ffd86b", unlit: true}
      - mesh: {w: 5, h: 3, x: -6.5, y: 1.5, z: -7, color: "#d9c3a0"}
      - mesh: {shape: ramp, w: 5.6, h: 1.8, x: -6.5, y: 3.9, z: -7, color: "#8c3f3f"}
      - mesh: {w: 5, h: 3, x: 6.5, y: 1.5, z: -7, color: "#a8b0b8"}
      - mesh: {shape: ramp, w: 5.6, h: 1.8, x: 6.5, y: 3.9, z: -7, color: "#3f5470"}
  loft:
    look:
      - mesh: {shape: plane, w: 30, color: "#8b6442"}
      - mesh: {shape: panel, w: 30, z: -3.5, color: "#5a5068"}
      - mesh: {shape: cylinder, w: 2.6, h: 0.1, rx: 90, y: 3.2, z: -3.4, color: "#f7c98b", unlit: true}
      - light: {y: 3, z: -1.5, color: "#f7c98b"}

rooms:
  - name: shore
    exits: {east: square, margin: 0.4}
    walk: {plane: xz, areas: [-6, -2, 6, -2, 6, 2, -6, 2]}
    entities: [beach, &eye {type: eye, y: 3.6, z: 10, rx: -15}, {type: boat, x: -3, z: -4}, {type: crank, x: 2, z: -2}, {type: gull, x: 5, z: -3, ry: -40}, {type: hero, x: -3}]
  - name: square
    exits: {west: shore, margin: 0.4}
    walk: {plane: xz, areas: [-6, -2, 6, -2, 6, 2, -6, 2]}
    entities: [town, *eye, {type: door, z: -3}, {type: net, x: -4.5, z: -2.6}, {type: keeper, x: 4, z: -1, ry: -40}, {type: hero, x: -5}]
  - name: tower
    walk: {plane: xz, areas: [-4.5, -2, 6, -2, 6, 2, -4.5, 2]}
    entities: [loft, *eye, {type: stairs, x: -5.8}, {type: clockwork, x: -3.5, z: -3}, {type: bell, x: 3.5, z: -2}, {type: hero, x: -4}]
