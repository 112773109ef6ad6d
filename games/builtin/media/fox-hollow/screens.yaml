# The twenty screens. Each is a file of the legend's letters, 30 by 15.
types:
  wood:
    look:
      - sprite: {file: wood.png, x: 256, y: 160, tint: {byLevel: [&day "#ffffff", *day, *day, *day, *day, &gold "#ffd9a0", *gold, *gold, *gold, *gold, &dusk "#e090b8", *dusk, *dusk, *dusk, *dusk, "#6070d0"]}}
      - tiles:
          rows: screens/walls.txt
          file: tiles.png
          legend: &legend
            "#": {type: solid, cell: 0, auto: true}
            "=": {type: oneWay, cell: 16}
            H: {type: ladder, cell: 17}
            /: {type: slopeUp, cell: 18}
            L: {type: slopeDown, cell: 19}
            c: {type: crumbling, cell: 20, frames: 4, seconds: 0.6}
            ">": {type: conveyor, cell: 24, frames: 4, speed: 32}
            "<": {type: conveyor, cell: 24, frames: 4, speed: -32, fps: -8}
            x: {type: hazard, cell: 28, frames: 4, fps: 6}
            "~": {type: water, cell: 32, frames: 4, fps: 3}
            K: {type: water, cell: 32, frames: 4, fps: 3, spawn: key}
            k: {spawn: key}
            E: {spawn: {type: burrow, y: -3}}
            F: {spawn: {type: fox, id: fox, y: 1, z: 2}}
            ^: {spawn: {type: thorn, y: 5}}
            b: {spawn: {type: beetle, y: 4}}
            w: {spawn: wasp}
            o: {spawn: owl}
            s: {spawn: {type: toadstool, y: 4}}
            m: {spawn: {type: log, x: 8, y: -5}}
  screen1: {look: {tiles: {rows: screens/01.txt, file: tiles.png, legend: *legend}}}
  screen2: {look: {tiles: {rows: screens/02.txt, file: tiles.png, legend: *legend}}}
  screen3: {look: {tiles: {rows: screens/03.txt, file: tiles.png, legend: *legend}}}
  screen4: {look: {tiles: {rows: screens/04.txt, file: tiles.png, legend: *legend}}}
  screen5: {look: {tiles: {rows: screens/05.txt, file: tiles.png, legend: *legend}}}
  screen6: {look: {tiles: {rows: screens/06.txt, file: tiles.png, legend: *legend}}}
  screen7: {look: {tiles: {rows: screens/07.txt, file: tiles.png, legend: *legend}}}
  screen8: {look: {tiles: {rows: screens/08.txt, file: tiles.png, legend: *legend}}}
  screen9: {look: {tiles: {rows: screens/09.txt, file: tiles.png, legend: *legend}}}
  screen10: {look: {tiles: {rows: screens/10.txt, file: tiles.png, legend: *legend}}}
  screen11: {look: {tiles: {rows: screens/11.txt, file: tiles.png, legend: *legend}}}
  screen12: {look: {tiles: {rows: screens/12.txt, file: tiles.png, legend: *legend}}}
  screen13: {look: {tiles: {rows: screens/13.txt, file: tiles.png, legend: *legend}}}
  screen14: {look: {tiles: {rows: screens/14.txt, file: tiles.png, legend: *legend}}}
  screen15: {look: {tiles: {rows: screens/15.txt, file: tiles.png, legend: *legend}}}
  screen16: {look: {tiles: {rows: screens/16.txt, file: tiles.png, legend: *legend}}}
  screen17: {look: {tiles: {rows: screens/17.txt, file: tiles.png, legend: *legend}}}
  screen18: {look: {tiles: {rows: screens/18.txt, file: tiles.png, legend: *legend}}}
  screen19: {look: {tiles: {rows: screens/19.txt, file: tiles.png, legend: *legend}}}
  screen20: {look: {tiles: {rows: screens/20.txt, file: tiles.png, legend: *legend}}}

rooms:
  - {name: screen1, entities: [{type: wood, z: -2}, {type: screen1, x: 16, y: 48}]}
  - {name: screen2, entities: [{type: wood, z: -2}, {type: screen2, x: 16, y: 48}]}
  - {name: screen3, entities: [{type: wood, z: -2}, {type: screen3, x: 16, y: 48}]}
  - {name: screen4, entities: [{type: wood, z: -2}, {type: screen4, x: 16, y: 48}]}
  - {name: screen5, entities: [{type: wood, z: -2}, {type: screen5, x: 16, y: 48}]}
  - {name: screen6, entities: [{type: wood, z: -2}, {type: screen6, x: 16, y: 48}]}
  - {name: screen7, entities: [{type: wood, z: -2}, {type: screen7, x: 16, y: 48}]}
  - {name: screen8, entities: [{type: wood, z: -2}, {type: screen8, x: 16, y: 48}]}
  - {name: screen9, entities: [{type: wood, z: -2}, {type: screen9, x: 16, y: 48}]}
  - {name: screen10, entities: [{type: wood, z: -2}, {type: screen10, x: 16, y: 48}]}
  - {name: screen11, entities: [{type: wood, z: -2}, {type: screen11, x: 16, y: 48}]}
  - {name: screen12, entities: [{type: wood, z: -2}, {type: screen12, x: 16, y: 48}]}
  - {name: screen13, entities: [{type: wood, z: -2}, {type: screen13, x: 16, y: 48}]}
  - {name: screen14, entities: [{type: wood, z: -2}, {type: screen14, x: 16, y: 48}]}
  - {name: screen15, entities: [{type: wood, z: -2}, {type: screen15, x: 16, y: 48}]}
  - {name: screen16, entities: [{type: wood, z: -2}, {type: screen16, x: 16, y: 48}]}
  - {name: screen17, entities: [{type: wood, z: -2}, {type: screen17, x: 16, y: 48}]}
  - {name: screen18, entities: [{type: wood, z: -2}, {type: screen18, x: 16, y: 48}]}
  - {name: screen19, entities: [{type: wood, z: -2}, {type: screen19, x: 16, y: 48}]}
  - {name: screen20, entities: [{type: wood, z: -2}, {type: screen20, x: 16, y: 48}]}

levels:
  - {title: THE DEN, room: screen1, seconds: 100, music: tune.ogg, vars: {pace: 28}}
  - {title: BRAMBLE WALK, room: screen2, seconds: 100, music: tune.ogg, vars: {pace: 29}}
  - {title: DRY LEAVES, room: screen3, seconds: 100, music: tune.ogg, vars: {pace: 30}}
  - {title: THE MILL RACE, room: screen4, seconds: 100, music: tune.ogg, vars: {pace: 31}}
  - {title: IVY TOWERS, room: screen5, seconds: 100, music: tune.ogg, vars: {pace: 32}}
  - {title: WASP ORCHARD, room: screen6, seconds: 100, music: tune.ogg, vars: {pace: 33}}
  - {title: TOADSTOOL LEAP, room: screen7, seconds: 100, music: tune.ogg, vars: {pace: 34}}
  - {title: THE POND, room: screen8, seconds: 100, music: tune.ogg, vars: {pace: 35}}
  - {title: ROLLING HILLS, room: screen9, seconds: 100, music: tune.ogg, vars: {pace: 36}}
  - {title: THE FERRY, room: screen10, seconds: 100, music: tune.ogg, vars: {pace: 37}}
  - {title: OWL LIGHT, room: screen11, seconds: 100, music: tune.ogg, vars: {pace: 38}}
  - {title: THE CHIMNEY, room: screen12, seconds: 100, music: tune.ogg, vars: {pace: 39}}
  - {title: BEETLE BARRACKS, room: screen13, seconds: 100, music: tune.ogg, vars: {pace: 40}}
  - {title: AGAINST THE GRAIN, room: screen14, seconds: 100, music: tune.ogg, vars: {pace: 41}}
  - {title: THORN STAIR, room: screen15, seconds: 100, music: tune.ogg, vars: {pace: 42}}
  - {title: THE WELL, room: screen16, seconds: 100, music: tune.ogg, vars: {pace: 43}}
  - {title: ONE CHANCE, room: screen17, seconds: 100, music: tune.ogg, vars: {pace: 44}}
  - {title: THE SAWMILL, room: screen18, seconds: 100, music: tune.ogg, vars: {pace: 45}}
  - {title: NIGHT FLIGHT, room: screen19, seconds: 100, music: tune.ogg, vars: {pace: 46}}
  - {title: THE HENHOUSE, room: screen20, seconds: 100, music: tune.ogg, vars: {pace: 47}}
