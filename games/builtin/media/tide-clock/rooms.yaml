types:
  hero:
    look: {sprite: {file: people.png, columns: 6, y: -22, scale: 2, flip: self.facing < 0}}
    behaviours: [walker: {hero: true, speed: 90}, frames: {states: {walk: {from: 1, to: 4, fps: 9}}}]
  keeper:
    behaviours: {hotspot: {synonyms: [man, old man], verb: talk, stand: [-30, 4], description: "The keeper of the clock, with nothing to keep."}}
    look:
      - sprite: {file: people.png, columns: 6, frame: 5, y: -20, scale: 1.8}
  boat:
    behaviours: {hotspot: {stand: [30, 14], description: "Your boat, the Patience. She is running out of it."}}
    look: &patience
      - paint:
          size: [84, 76]
          x: -42
          y: -76 - rung * (5 + sin(time * 120) * 2)
          strokes:
            - {rect: [40, 0, 2, 60], color: "#4a3226"}
            - {polygon: [44, 2, 74, 50, 44, 50], color: "#f5ecd0"}
            - {polygon: [38, 10, 38, 50, 14, 50], color: "#d9c3a0"}
            - {polygon: [0, 54, 84, 52, 72, 75, 12, 75], color: "#8c3f3f"}
            - {line: [3, 57, 80, 55], color: "#f5ecd0", size: 2}
            - {polygon: [8, 68, 76, 67, 72, 75, 12, 75], color: "#5e2a33"}
  sailing: {look: *patience, behaviours: {drift: 36}}
  crank:
    behaviours: {hotspot: {label: iron crank, synonyms: [handle], verb: take, stand: [-14, 8], description: Something iron sticks out of the mud.}}
    look:
      - paint:
          size: [20, 16]
          x: -10
          y: -16
          strokes:
            - {ellipse: [0, 11, 20, 5], color: "#4d3a45"}
            - {line: [6, 13, 9, 5, 15, 6, 17, 1], color: "#c8d0dc", size: 2}
  gull:
    behaviours: {hotspot: {synonyms: [bird], stand: [-20, 14], description: It is waiting for the fish to come back.}}
    look:
      - paint:
          size: [16, 14]
          showWhen: not rung
          x: -8
          y: -14
          strokes:
            - {ellipse: [0, 4, 13, 7], color: "#f5f5ff"}
            - {ellipse: [8, 0, 6, 7], color: "#f5f5ff"}
            - {polygon: [0, 4, 9, 6, 3, 9], color: "#8f96ad"}
            - {rect: [13, 3, 3, 1], color: "#ffb030"}
            - {rect: [11, 2, 1, 1], color: "#101010"}
            - {rect: [6, 11, 1, 3], color: "#ffb030"}
  net:
    behaviours: {hotspot: {synonyms: [nets], stand: [0, 10], description: "A fishing net, more hole than string."}}
    look:
      - paint:
          size: [56, 44]
          x: -28
          y: -44
          strokes:
            - {rect: [0, 0, 3, 44], color: "#4a3226"}
            - {rect: [53, 0, 3, 44], color: "#4a3226"}
            - {polygon: [3, 4, 28, 9, 53, 4, 53, 30, 36, 40, 14, 36, 3, 28], color: "#3f6b5e", dither: true}
            - {line: [2, 4, 28, 9, 54, 4], color: "#e8d8b0"}
            - {ellipse: [12, 5, 5, 5], color: "#e0603f"}
            - {ellipse: [38, 5, 5, 5], color: "#e0603f"}
      - shape: {kind: glow, x: 6, y: -12, r: 6, color: gold, blink: 1, showWhen: not has(key) and not unlocked}
  door:
    behaviours: {hotspot: {label: tower door, synonyms: [tower, lock], verb: use, stand: [0, 8], description: The door of the clock tower.}}
    look:
      - paint:
          size: [22, 44]
          x: -11
          y: -44
          strokes:
            - {ellipse: [0, 0, 22, 20], color: "#7a4a2b"}
            - {rect: [0, 10, 22, 34], color: "#7a4a2b"}
            - {line: [7, 1, 7, 43], color: "#4a3226"}
            - {line: [14, 1, 14, 43], color: "#4a3226"}
            - {rect: [0, 13, 22, 2], color: "#2c2438"}
            - {rect: [0, 34, 22, 2], color: "#2c2438"}
            - {rect: [17, 23, 3, 4], color: "#8fd0a0"}
  lamp:
    behaviours: {hotspot: {synonyms: [lamppost], stand: [14, 4], description: It keeps the moths in work.}}
    look:
      - paint:
          size: [14, 78]
          x: -7
          y: -78
          strokes:
            - {rect: [6, 12, 3, 66], color: "#1f1a2b"}
            - {rect: [3, 72, 9, 6], color: "#1f1a2b"}
            - {polygon: [0, 5, 7, 0, 14, 5], color: "#1f1a2b"}
            - {rect: [3, 5, 9, 10], color: "#ffe9a8"}
      - shape: {kind: glow, y: -68, r: 34, color: "#ffd76b90"}
  stairs:
    behaviours: {hotspot: {synonyms: [down, steps], verb: use, stand: [40, 0], description: They lead down to the square.}}
    look:
      - none: {w: 60, h: 34}
  clockwork:
    behaviours: {hotspot: {synonyms: [clock, gears, wheels, shaft], verb: use, stand: [30, 12], description: "Wheels within wheels, and a square shaft for winding."}}
    look:
      - paint:
          size: [84, 84]
          x: -42
          y: -84
          strokes:
            - {rect: [0, 0, 84, 84], color: "#1f1a2b"}
            - {rect: [0, 0, 84, 4], color: "#8c6a48"}
            - {rect: [0, 0, 4, 84], color: "#8c6a48"}
            - {rect: [80, 0, 4, 84], color: "#8c6a48"}
            - {rect: [0, 78, 84, 6], color: "#8c6a48"}
            - {rect: [60, 60, 7, 7], color: "#c8d0dc"}
      - shape: {kind: ring, x: -12, y: -50, r: 21, width: 5, color: "#e0a83f"}
      - shape: {x: -12 + sin(time * 60 * wound) * 15, y: -50 + sin(time * 60 * wound + 90) * 15, r: 3, color: "#e0a83f"}
      - shape: {kind: ring, x: 20, y: -62, r: 12, width: 5, color: "#c87f3f"}
      - shape: {x: 20 + sin(time * -110 * wound) * 6, y: -62 + sin(time * -110 * wound + 90) * 6, r: 3, color: "#c87f3f"}
      - shape: {kind: ring, x: -2, y: -19, r: 10, width: 5, color: "#a8b0b8"}
      - shape: {x: -2 + sin(time * -130 * wound) * 4, y: -19 + sin(time * -130 * wound + 90) * 4, r: 3, color: "#a8b0b8"}
  bell:
    behaviours: {hotspot: {synonyms: [rope], verb: use, stand: [-14, 8], description: "The tide bell. The rim says: COME IN, PLEASE."}}
    look:
      - paint:
          size: [52, 130]
          x: -26
          y: -130
          strokes:
            - {rect: [24, 0, 4, 10], color: "#2c2438"}
            - {ellipse: [10, 6, 32, 30], color: "#e0a83f"}
            - {polygon: [10, 20, 42, 20, 45, 40, 52, 50, 0, 50, 7, 40], color: "#e0a83f"}
            - {polygon: [32, 9, 42, 20, 45, 40, 52, 50, 36, 50], color: "#a8702b"}
            - {rect: [0, 48, 52, 3], color: "#ffd76b"}
            - {line: [16, 14, 13, 36], color: "#fff0b8", size: 2}
            - {ellipse: [22, 50, 8, 7], color: "#2c2438"}
            - {line: [26, 57, 26, 116], color: "#d9c3a0"}
            - {rect: [24, 112, 5, 14], color: "#c0453f"}
  sea:
    look:
      - box: {w: 400, h: 44, color: "#4f79a8", lower: "#6fb0d0", showWhen: rung}
      - box: {w: 400, h: 2, y: 22 + sin(time * 120) * 1.5, showWhen: rung}

rooms:
  - name: shore
    exits: {east: square}
    walk: {areas: [8, 142, 220, 138, 320, 126, 400, 122, 400, 172, 340, 184, 56, 184, 8, 160], scale: [120, 0.75, 184, 1.1]}
    entities:
      - {type: sea, x: 200, y: 116}
      - {type: boat, x: 150, y: 130, z: 130}
      - {type: crank, x: 250, y: 132, z: 132}
      - {type: gull, x: 374, y: 104, z: 104}
      - {type: hero, x: 100, y: 162}
    paint:
      size: [400, 188]
      strokes:
        - {rect: [0, 0, 400, 110], color: "#3b3f7a"}
        - {rect: [0, 18, 400, 12], color: "#6b5296", dither: true}
        - {rect: [0, 30, 400, 80], color: "#6b5296"}
        - {rect: [0, 42, 400, 12], color: "#c66b8c", dither: true}
        - {rect: [0, 54, 400, 56], color: "#c66b8c"}
        - {rect: [0, 64, 400, 10], color: "#f7a56b", dither: true}
        - {rect: [0, 74, 400, 36], color: "#f7a56b"}
        - {ellipse: [70, 62, 44, 44], color: "#ffe9a8"}
        - {ellipse: [150, 34, 70, 7], color: "#f0b0a8"}
        - {ellipse: [176, 29, 60, 7], color: "#f0b0a8"}
        - {ellipse: [20, 48, 56, 5], color: "#ffd0b0"}
        - {rect: [0, 90, 400, 6], color: "#4f79a8"}
        - {rect: [0, 96, 400, 40], color: "#6e5560"}
        - {rect: [0, 96, 400, 6], color: "#4f79a8", dither: true}
        - {polygon: [230, 96, 280, 70, 330, 62, 400, 44, 400, 110, 250, 104], color: "#3d3a5c"}
        - {rect: [346, 22, 14, 36], color: "#2c2a47"}
        - {polygon: [343, 22, 353, 8, 363, 22], color: "#2c2a47"}
        - {ellipse: [349, 27, 8, 8], color: "#ffe9a8"}
        - {ellipse: [60, 104, 70, 4], color: "#f7a56b", dither: true}
        - {ellipse: [190, 114, 50, 5], color: "#8fa0c0"}
        - {ellipse: [20, 120, 40, 4], color: "#8fa0c0"}
        - {polygon: [0, 140, 90, 132, 220, 134, 320, 118, 400, 108, 400, 188, 0, 188], color: "#c9a26b"}
        - {polygon: [0, 140, 90, 132, 220, 134, 320, 118, 400, 108, 400, 114, 322, 124, 220, 141, 90, 139, 0, 148], color: "#a9835a", dither: true}
        - {polygon: [200, 188, 300, 150, 400, 128, 400, 160, 330, 170, 300, 188], color: "#e0bf85"}
        - {rect: [0, 178, 400, 10], color: "#a9835a", dither: true}
        - {ellipse: [22, 166, 22, 10], color: "#5c5468"}
        - {ellipse: [25, 165, 14, 5], color: "#857c8f"}
        - {ellipse: [364, 174, 26, 12], color: "#5c5468"}
        - {ellipse: [368, 173, 15, 5], color: "#857c8f"}
        - {rect: [372, 104, 3, 24], color: "#4a3226"}
        - {polygon: [358, 104, 386, 104, 393, 109, 386, 114, 358, 114], color: "#e8d8b0"}
        - {line: [363, 109, 385, 109, 382, 106], color: "#4a3226"}
  - name: square
    exits: {west: shore}
    walk: {areas: [0, 138, 392, 138, 392, 184, 0, 184], holes: [112, 164, 128, 164, 128, 174, 112, 174], scale: [130, 0.8, 184, 1.1]}
    entities:
      - {type: door, x: 200, y: 134, z: 134}
      - {type: net, x: 62, y: 140, z: 140}
      - {type: lamp, x: 120, y: 170, z: 170}
      - {type: keeper, x: 300, y: 152, z: 152}
      - {type: hero, x: 20, y: 160}
    paint:
      size: [400, 188]
      strokes:
        - {rect: [0, 0, 400, 110], color: "#3b3f7a"}
        - {rect: [0, 18, 400, 12], color: "#6b5296", dither: true}
        - {rect: [0, 30, 400, 80], color: "#6b5296"}
        - {rect: [0, 42, 400, 12], color: "#c66b8c", dither: true}
        - {rect: [0, 54, 400, 56], color: "#c66b8c"}
        - {rect: [0, 64, 400, 10], color: "#f7a56b", dither: true}
        - {rect: [0, 74, 400, 36], color: "#f7a56b"}
        - {polygon: [0, 96, 60, 84, 130, 92, 130, 130, 0, 130], color: "#3d3a5c"}
        - {rect: [20, 70, 84, 62], color: "#d9c3a0"}
        - {polygon: [12, 72, 34, 46, 92, 46, 112, 72], color: "#8c3f3f"}
        - {rect: [80, 36, 9, 16], color: "#6e5560"}
        - {rect: [32, 84, 16, 18], color: "#4a3226"}
        - {rect: [34, 86, 12, 14], color: "#ffd76b"}
        - {rect: [74, 84, 16, 18], color: "#4a3226"}
        - {rect: [76, 86, 12, 14], color: "#ffd76b"}
        - {line: [20, 110, 103, 110], color: "#4a3226"}
        - {rect: [290, 62, 110, 70], color: "#a8b0b8"}
        - {polygon: [280, 64, 304, 36, 400, 36, 400, 64], color: "#3f5470"}
        - {rect: [310, 80, 18, 20], color: "#4a3226"}
        - {rect: [312, 82, 14, 16], color: "#ffd76b"}
        - {rect: [362, 80, 18, 20], color: "#4a3226"}
        - {rect: [364, 82, 14, 16], color: "#34406b"}
        - {rect: [104, 108, 190, 24], color: "#6b6478"}
        - {line: [104, 108, 290, 108], color: "#8f8899", size: 2}
        - {rect: [160, 0, 80, 134], color: "#8f8899"}
        - {rect: [222, 0, 18, 134], color: "#6b6478"}
        - {rect: [210, 0, 12, 134], color: "#6b6478", dither: true}
        - {line: [160, 72, 221, 72], color: "#7a7388"}
        - {line: [160, 84, 221, 84], color: "#7a7388"}
        - {line: [160, 96, 221, 96], color: "#7a7388"}
        - {line: [160, 108, 221, 108], color: "#7a7388"}
        - {line: [160, 120, 221, 120], color: "#7a7388"}
        - {rect: [156, 62, 88, 5], color: "#b5aebd"}
        - {ellipse: [174, 8, 50, 50], color: "#3a3048"}
        - {ellipse: [177, 11, 44, 44], color: "#f5ecd0"}
        - {line: [199, 16, 199, 33, 210, 40], color: "#3a3048", size: 2}
        - {rect: [0, 132, 400, 56], color: "#756a7a"}
        - {rect: [0, 132, 400, 5], color: "#4d455c"}
        - {line: [0, 143, 400, 143], color: "#61586b"}
        - {line: [0, 153, 400, 153], color: "#61586b"}
        - {line: [0, 166, 400, 166], color: "#61586b"}
        - {line: [0, 182, 400, 182], color: "#61586b"}
        - {line: [18, 137, -164, 188], color: "#61586b"}
        - {line: [44, 137, -112, 188], color: "#61586b"}
        - {line: [70, 137, -60, 188], color: "#61586b"}
        - {line: [96, 137, -8, 188], color: "#61586b"}
        - {line: [122, 137, 44, 188], color: "#61586b"}
        - {line: [148, 137, 96, 188], color: "#61586b"}
        - {line: [174, 137, 148, 188], color: "#61586b"}
        - {line: [200, 137, 200, 188], color: "#61586b"}
        - {line: [226, 137, 252, 188], color: "#61586b"}
        - {line: [252, 137, 304, 188], color: "#61586b"}
        - {line: [278, 137, 356, 188], color: "#61586b"}
        - {line: [304, 137, 408, 188], color: "#61586b"}
        - {line: [330, 137, 460, 188], color: "#61586b"}
        - {line: [356, 137, 512, 188], color: "#61586b"}
        - {line: [382, 137, 564, 188], color: "#61586b"}
        - {ellipse: [186, 86, 28, 24], color: "#3a3048"}
        - {rect: [186, 98, 28, 36], color: "#3a3048"}
  - name: tower
    walk: {areas: [70, 140, 390, 140, 390, 184, 62, 184], scale: [130, 0.85, 184, 1.1]}
    entities:
      - {type: stairs, x: 32, y: 165}
      - {type: clockwork, x: 100, y: 134, z: 134}
      - {type: bell, x: 316, y: 140, z: 140}
      - {type: hero, x: 76, y: 166}
    paint:
      size: [400, 188]
      strokes:
        - {rect: [0, 0, 400, 188], color: "#3a3048"}
        - {line: [0, 12, 400, 12], color: "#2c2438"}
        - {line: [0, 26, 400, 26], color: "#2c2438"}
        - {line: [0, 40, 400, 40], color: "#2c2438"}
        - {line: [0, 54, 400, 54], color: "#2c2438"}
        - {line: [0, 68, 400, 68], color: "#2c2438"}
        - {line: [0, 82, 400, 82], color: "#2c2438"}
        - {line: [0, 96, 400, 96], color: "#2c2438"}
        - {line: [0, 110, 400, 110], color: "#2c2438"}
        - {line: [0, 124, 400, 124], color: "#2c2438"}
        - {line: [40, 26, 40, 39], color: "#2c2438"}
        - {line: [120, 26, 120, 39], color: "#2c2438"}
        - {line: [280, 26, 280, 39], color: "#2c2438"}
        - {line: [360, 26, 360, 39], color: "#2c2438"}
        - {line: [20, 68, 20, 81], color: "#2c2438"}
        - {line: [100, 68, 100, 81], color: "#2c2438"}
        - {line: [260, 68, 260, 81], color: "#2c2438"}
        - {line: [340, 68, 340, 81], color: "#2c2438"}
        - {line: [40, 110, 40, 123], color: "#2c2438"}
        - {line: [120, 110, 120, 123], color: "#2c2438"}
        - {line: [280, 110, 280, 123], color: "#2c2438"}
        - {line: [360, 110, 360, 123], color: "#2c2438"}
        - {ellipse: [160, 14, 84, 84], color: "#1f1a2b"}
        - {ellipse: [164, 18, 76, 76], color: "#f7c98b"}
        - {line: [202, 26, 202, 56, 184, 68], color: "#1f1a2b", size: 3}
        - {rect: [0, 130, 400, 58], color: "#6b4a32"}
        - {line: [20, 130, -136, 188], color: "#4a3226"}
        - {line: [50, 130, -80, 188], color: "#4a3226"}
        - {line: [80, 130, -24, 188], color: "#4a3226"}
        - {line: [110, 130, 32, 188], color: "#4a3226"}
        - {line: [140, 130, 88, 188], color: "#4a3226"}
        - {line: [170, 130, 144, 188], color: "#4a3226"}
        - {line: [200, 130, 200, 188], color: "#4a3226"}
        - {line: [230, 130, 256, 188], color: "#4a3226"}
        - {line: [260, 130, 312, 188], color: "#4a3226"}
        - {line: [290, 130, 368, 188], color: "#4a3226"}
        - {line: [320, 130, 424, 188], color: "#4a3226"}
        - {line: [350, 130, 480, 188], color: "#4a3226"}
        - {line: [380, 130, 536, 188], color: "#4a3226"}
        - {polygon: [176, 134, 228, 134, 262, 182, 150, 182], color: "#c9975e", dither: true}
        - {rect: [0, 0, 400, 9], color: "#4a3226"}
        - {rect: [0, 9, 400, 2], color: "#1f1a2b"}
        - {rect: [0, 128, 400, 3], color: "#1f1a2b"}
        - {polygon: [10, 150, 62, 150, 54, 180, 0, 180], color: "#1f1a2b"}
        - {line: [10, 158, 58, 158], color: "#8c6a48", size: 2}
        - {line: [6, 167, 55, 167], color: "#6b4a32", size: 2}
        - {line: [3, 175, 52, 175], color: "#4a3226", size: 2}
  - {name: front, entities: [poster]}
  - name: voyage
    entities: [{type: sailing, x: 90, y: 225}]
    paint:
      size: [400, 260]
      strokes:
        - {rect: [0, 0, 400, 180], color: "#3b3f7a"}
        - {rect: [0, 70, 400, 16], color: "#6b5296", dither: true}
        - {rect: [0, 86, 400, 94], color: "#6b5296"}
        - {rect: [0, 108, 400, 14], color: "#c66b8c", dither: true}
        - {rect: [0, 122, 400, 58], color: "#c66b8c"}
        - {rect: [0, 140, 400, 12], color: "#f7a56b", dither: true}
        - {rect: [0, 152, 400, 28], color: "#f7a56b"}
        - {ellipse: [290, 146, 56, 56], color: "#ffe9a8"}
        - {polygon: [0, 132, 36, 146, 70, 164, 104, 180, 0, 180], color: "#3d3a5c"}
        - {rect: [0, 180, 400, 80], color: "#4f79a8"}
        - {rect: [0, 222, 400, 38], color: "#3b3f7a", dither: true}
        - {ellipse: [280, 184, 76, 4], color: "#ffe9a8", dither: true}
        - {ellipse: [292, 194, 52, 4], color: "#f7a56b", dither: true}
        - {ellipse: [304, 205, 30, 3], color: "#f7a56b", dither: true}
  - name: backdrop
    paint:
      size: [400, 260]
      strokes:
        - {rect: [0, 0, 400, 260], color: "#1c1a38"}
        - {rect: [0, 176, 400, 20], color: "#2c2a57", dither: true}
        - {rect: [0, 196, 400, 30], color: "#2c2a57"}
        - {ellipse: [34, 24, 26, 26], color: "#d8d0b0"}
        - {ellipse: [42, 21, 24, 24], color: "#1c1a38"}
        - {polygon: [270, 226, 310, 208, 350, 202, 400, 186, 400, 226], color: "#121126"}
        - {rect: [364, 164, 12, 34], color: "#121126"}
        - {polygon: [361, 164, 370, 151, 379, 164], color: "#121126"}
        - {ellipse: [367, 168, 6, 6], color: "#ffe9a8"}
        - {rect: [0, 226, 400, 34], color: "#17223f"}
        - {ellipse: [20, 232, 56, 3], color: "#4f79a8", dither: true}
        - {ellipse: [32, 242, 32, 3], color: "#4f79a8", dither: true}
