rooms:
  - name: belt
    entities: [{type: sky, z: -2}, {type: berth, player: 1, x: 140, y: 220}, {type: berth, player: 2, x: 140, y: 320}]
    tracks:
      beltWaves:
        waves:
          - {at: 1, spawn: {type: dart, x: 1010, y: 150}, count: 5, offset: [60, 0]}
          - {at: 3, spawn: {type: dart, x: 1010, y: 390}, count: 5, offset: [60, 0]}
          - {at: 5, spawn: {type: raider, x: 1010, y: 270}}
          - {at: 7, spawn: {type: weaver, x: 1010, y: 140}, count: 6, offset: [60, 0]}
          - {at: 9, spawn: {type: rock, x: 1010, y: 90}, count: 4, offset: [110, 120]}
          - {at: 12, spawn: {type: dart, x: 1010, y: 80}, count: 7, offset: [45, 60]}
          - {at: 14, spawn: {type: weaver, x: 1010, y: 380}, count: 6, offset: [60, 0]}
          - {at: 16, spawn: {type: raider, x: 1010, y: 150}}
          - {at: 18, spawn: {type: rock, x: 1010, y: 470}, count: 5, offset: [90, -95]}
          - {at: 21, spawn: {type: dart, x: 1010, y: 460}, count: 7, offset: [45, -60]}
          - {at: 23, spawn: {type: raider, x: 1010, y: 400}}
          - {at: 25, spawn: {type: weaver, x: 1010, y: 240}, count: 8, offset: [60, 0]}
          - {at: 27, spawn: {type: rock, x: 1010, y: 120}, count: 3, offset: [40, 150]}
          - {at: 32, spawn: [{type: leader, x: 1120, y: 270}, gate]}
  - name: trench
    entities: [{type: sky, z: -2}, {type: hull, x: 664, z: -1}, {type: berth, player: 1, x: 140, y: 220}, {type: berth, player: 2, x: 140, y: 320}]
    tracks:
      trenchWaves:
        waves:
          - {at: 2, spawn: {type: dart, x: 1010, y: 270}, count: 6, offset: [60, 0]}
          - {at: 5, spawn: {type: raider, x: 1010, y: 270}}
          - {at: 8, spawn: {type: weaver, x: 1010, y: 250}, count: 6, offset: [60, 0]}
          - {at: 12, spawn: {type: dart, x: 1010, y: 200}, count: 5, offset: [50, 35]}
          - {at: 15, spawn: {type: raider, x: 1010, y: 240}}
          - {at: 18, spawn: {type: weaver, x: 1010, y: 280}, count: 7, offset: [60, 0]}
          - {at: 22, spawn: {type: dart, x: 1010, y: 340}, count: 5, offset: [50, -35]}
          - {at: 25, spawn: {type: raider, x: 1010, y: 300}}
          - {at: 28, spawn: {type: dart, x: 1010, y: 270}, count: 8, offset: [60, 0]}
          - {at: 36, spawn: [{type: leader, x: 1120, y: 270}, gate]}
  - name: lair
    entities: [{type: sky, z: -2}, {type: berth, player: 1, x: 140, y: 220}, {type: berth, player: 2, x: 140, y: 320}]
    tracks:
      lairWaves:
        waves:
          - {at: 1, spawn: {type: dart, x: 1010, y: 70}, count: 7, offset: [0, 66]}
          - {at: 3, spawn: {type: raider, x: 1010, y: 140}, count: 2, offset: [0, 260]}
          - {at: 6, spawn: {type: weaver, x: 1010, y: 120}, count: 6, offset: [60, 0]}
          - {at: 7, spawn: {type: weaver, x: 1010, y: 400}, count: 6, offset: [60, 0]}
          - {at: 10, spawn: {type: dart, x: 1010, y: 70}, count: 7, offset: [0, 66]}
          - {at: 14, spawn: [{type: warden, x: 1120, y: 270}, gate]}
  - {name: front, entities: [sky, poster]}
  - {name: backdrop, entities: [sky]}
