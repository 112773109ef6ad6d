# Each place is a lane along -z. Machines come in by gaps in its sides, at z = -11, -33 and -55.
rooms:
  - name: quay
    reset: true
    atmosphere: &dusk
      sky: {color: "#4a4fa0", horizon: "#ffb07a"}
      fog: {color: "#f0a888", from: 25, to: 230}
      ambient: "#8c88b0"
      bounce: "#6a5858"
      sun: {color: "#d8a068", from: [-0.8, 0.55, 0.45]}
    tracks:
      quay:
        rail:
          - {at: 0, place: [0, 1.7, 8], look: [0, 1.7, -8]}
          - {at: 2.5, place: [0, 1.65, -3], look: [0, 1.6, -12], stop: first, cover: [0, -0.8, 0]}
          - {at: 3.5, place: [1.9, 1.65, -4.2], look: [1, 1.7, -16]}
          - {at: 5, place: [1.2, 1.65, -14], look: [-3, 2.4, -28]}
          - {at: 7, place: [0, 1.65, -25], look: [0, 2, -34], stop: second, cover: [0, -0.8, 0]}
          - {at: 8, place: [-1.9, 1.65, -26.2], look: [-1, 1.8, -38]}
          - {at: 9.5, place: [-1.2, 1.65, -36], look: [3, 2.4, -50]}
          - {at: 11.5, place: [0, 1.65, -47], look: [0, 2, -56], stop: third, cover: [0, -0.8, 0]}
          - {at: 12.5, place: [1.9, 1.65, -48.2], look: [1, 1.8, -60]}
          - at: 14.5
            place: [0, 1.65, -58]
            look: [0, 2.2, -68]
            stop: fork
            seconds: 8
            forks: [{track: toFoundry, when: way == 'foundry'}, {track: toMarket}]
      toMarket: {rail: [{at: 1.6, place: [-6, 1.65, -63], look: [-8, 1.8, -74]}, {at: 3, place: [-7, 1.65, -73], look: [-12, 1.8, -82]}]}
      toFoundry: {rail: [{at: 1.6, place: [6, 1.65, -63], look: [8, 1.8, -74]}, {at: 3, place: [7, 1.65, -73], look: [12, 1.8, -82]}]}
    entities:
      - {type: quayside}
      - {type: rider, id: eye, track: quay}
      - {type: sunset, x: -70, y: 24, z: -200}
      - {type: barrier, z: -4.5}
      - {type: barrier, z: -26.5}
      - {type: barrier, z: -48.5}
      - {type: barrel, x: 2.6, z: -35}
      - {type: supplies, x: -3, y: 0.7, z: -32}
      - {type: barrel, x: -3.2, z: -57}
      - {type: signpost, x: -3.2, z: -66.5, ry: 15}
      - {type: signpost, x: 3.2, z: -66.5, ry: -15, vars: {leads: foundry, label: FOUNDRY}}
    rules:
      - on: {stopped: first}
        do:
          - spawn: {type: trooper, x: 9.5, y: 0, z: -11, vars: {goalX: 1.5, goalZ: -10}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: trooper, x: -9.5, y: 0, z: -11, vars: {goalX: -2.5, goalZ: -10}}
          - spawn: {type: trooper, x: 9.5, y: 0, z: -11, vars: {goalX: 3, goalZ: -11}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: docker, x: 8, y: 0, z: -10, vars: {goalX: -9, goalZ: -10}}
          - wait: 1.2
          - spawn: {type: trooper, x: 9.5, y: 0, z: -11, vars: {goalX: 0, goalZ: -12}}
          - wait: 0.8
          - spawn: {type: trooper, x: -9.5, y: 0, z: -11, vars: {goalX: -3.5, goalZ: -11}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - wait: 0.6
          - pathNext
      - on: {stopped: second}
        do:
          - spawn: {type: trooper, x: 9.5, y: 0, z: -33, vars: {goalX: 1.2, goalZ: -34}}
          - spawn: {type: trooper, x: 9.5, y: 0, z: -33, vars: {goalX: 4, goalZ: -34}}
          - wait: 0.5
          - spawn: {type: trooper, x: 9.5, y: 0, z: -33, vars: {goalX: 2.5, goalZ: -36}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: lancer, x: -8, y: 0, z: -33}
          - wait: 1.2
          - spawn: {type: gull, x: 6, y: 8, z: -35, vars: {goalX: 2, goalY: 3.4, goalZ: -31}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: docker, x: -8, y: 0, z: -32, vars: {goalX: 9, goalZ: -32}}
          - wait: 1
          - spawn: {type: trooper, x: -9.5, y: 0, z: -33, vars: {goalX: -2, goalZ: -33}}
          - spawn: {type: lancer, x: 8, y: 0, z: -33}
          - wait: 0.5
          - wait: {until: foes == 0}
          - wait: 0.6
          - pathNext
      - on: {stopped: third}
        do:
          - spawn: {type: gull, x: -6, y: 8, z: -57, vars: {goalX: -2, goalY: 3, goalZ: -53}}
          - spawn: {type: gull, x: 6, y: 8, z: -57, vars: {goalX: 2.4, goalY: 3.8, goalZ: -53}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: brute, x: 8.5, y: 0, z: -55, vars: {goalX: 1, goalZ: -55}}
          - wait: 2
          - spawn: {type: trooper, x: -9.5, y: 0, z: -55, vars: {goalX: -2, goalZ: -56}}
          - wait: 0.5
          - wait: {until: foes <= 1}
          - spawn: {type: lancer, x: -8, y: 0, z: -55}
          - wait: 0.5
          - wait: {until: foes == 0}
          - wait: 0.6
          - pathNext
      - on: {railEnd: toMarket}
        do: [{setVar: {name: way, text: market}}, endLevel]
      - on: {railEnd: toFoundry}
        do: endLevel

  - name: market
    reset: true
    atmosphere:
      sky: {color: "#141a48", horizon: "#8a4a8c"}
      fog: {color: "#4a3868", from: 12, to: 110}
      ambient: "#6868a0"
      bounce: "#584458"
      sun: {color: "#484870", from: [0.4, 1, 0.8]}
    tracks:
      market:
        rail: &lane
          - {at: 0, place: [0, 1.7, 8], look: [0, 1.7, -8]}
          - {at: 2.5, place: [0, 1.65, -3], look: [0, 1.6, -12], stop: first, cover: [0, -0.8, 0]}
          - {at: 3.5, place: [1.9, 1.65, -4.2], look: [1, 1.7, -16]}
          - {at: 5, place: [1.2, 1.65, -14], look: [-3, 2.4, -28]}
          - {at: 7, place: [0, 1.65, -25], look: [0, 2, -34], stop: second, cover: [0, -0.8, 0]}
          - {at: 8, place: [-1.9, 1.65, -26.2], look: [-1, 1.8, -38]}
          - {at: 9.5, place: [-1.2, 1.65, -36], look: [3, 2.4, -50]}
          - {at: 11.5, place: [0, 1.65, -47], look: [0, 2, -56], stop: third, cover: [0, -0.8, 0]}
          - {at: 12.5, place: [1.9, 1.65, -48.2], look: [1, 1.8, -60]}
          - {at: 15, place: [0, 1.65, -60], look: [0, 4, -70]}
    entities:
      - {type: street}
      - {type: rider, id: eye, track: market}
      - {type: barrier, z: -4.5}
      - {type: barrier, z: -26.5}
      - {type: barrier, z: -48.5}
      - {type: lamp, y: 4.5, z: -10}
      - {type: lamp, y: 4.5, z: -21}
      - {type: lamp, y: 4.5, z: -32}
      - {type: lamp, y: 4.5, z: -43}
      - {type: lamp, y: 4.5, z: -54}
      - {type: supplies, x: 3.2, y: 0.7, z: -10, vars: {holds: scattergun, label: SCATTERGUN}}
      - {type: supplies, x: -4, y: 4.4, z: -38, vars: {holds: life, label: EXTRA LIFE}}
      - {type: barrel, x: 3, z: -56}
    rules:
      - on: {stopped: first}
        do:
          - spawn: {type: docker, x: -8, y: 0, z: -10, vars: {goalX: 9, goalZ: -10}}
          - wait: 0.8
          - spawn: {type: trooper, x: -9.5, y: 0, z: -11, vars: {goalX: -2, goalZ: -11}}
          - spawn: {type: trooper, x: 9.5, y: 0, z: -11, vars: {goalX: 1.5, goalZ: -10}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: trooper, x: 6.5, y: 3.6, z: -17, vars: {goalX: 2, goalZ: -17}}
          - wait: 0.6
          - spawn: {type: trooper, x: -6.5, y: 3.6, z: -17, vars: {goalX: -3, goalZ: -17}}
          - wait: 0.5
          - wait: {until: foes <= 1}
          - spawn: {type: lancer, x: 8, y: 0, z: -11}
          - wait: 0.8
          - spawn: {type: lancer, x: -8, y: 0, z: -11}
          - wait: 0.5
          - wait: {until: foes == 0}
          - wait: 0.6
          - pathNext
      - on: {stopped: second}
        do:
          - spawn: {type: trooper, x: -6.5, y: 3.6, z: -39, vars: {goalX: -1, goalZ: -39}}
          - spawn: {type: docker, x: 8, y: 0, z: -32, vars: {goalX: -9, goalZ: -32}}
          - wait: 1
          - spawn: {type: trooper, x: 9.5, y: 0, z: -33, vars: {goalX: 3, goalZ: -33}}
          - spawn: {type: docker, x: -8, y: 0, z: -32, vars: {goalX: 9, goalZ: -32}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: gull, x: -6, y: 8, z: -35, vars: {goalX: -2.5, goalY: 2.8, goalZ: -31}}
          - spawn: {type: gull, x: 6, y: 8, z: -35, vars: {goalX: 0, goalY: 3.6, goalZ: -31}}
          - spawn: {type: gull, x: 6, y: 8, z: -35, vars: {goalX: 2.5, goalY: 2.6, goalZ: -31}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: lancer, x: -8, y: 0, z: -33}
          - spawn: {type: lancer, x: 8, y: 0, z: -33}
          - wait: 1
          - spawn: {type: trooper, x: 6.5, y: 3.6, z: -39, vars: {goalX: 3, goalZ: -39}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - wait: 0.6
          - pathNext
      - on: {stopped: third}
        do:
          - spawn: {type: brute, x: -8.5, y: 0, z: -55, vars: {goalX: -2, goalZ: -55}}
          - wait: 1.5
          - spawn: {type: trooper, x: 6.5, y: 3.6, z: -61, vars: {goalX: 2, goalZ: -61}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: docker, x: 8, y: 0, z: -54, vars: {goalX: -9, goalZ: -54}}
          - wait: 0.6
          - spawn: {type: trooper, x: 9.5, y: 0, z: -55, vars: {goalX: 1.5, goalZ: -56}}
          - spawn: {type: trooper, x: 9.5, y: 0, z: -55, vars: {goalX: 4, goalZ: -56}}
          - spawn: {type: trooper, x: -9.5, y: 0, z: -55, vars: {goalX: -3, goalZ: -55}}
          - wait: 0.5
          - wait: {until: foes <= 1}
          - spawn: {type: lancer, x: -8, y: 0, z: -55}
          - spawn: {type: gull, x: 6, y: 8, z: -57, vars: {goalX: 1, goalY: 3.2, goalZ: -53}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - wait: 0.6
          - pathNext
      - {on: railEnd, do: endLevel}

  - name: foundry
    reset: true
    atmosphere:
      sky: {color: "#201820"}
      fog: {color: "#40241c", from: 10, to: 75}
      ambient: "#68788c"
      bounce: "#80503c"
      sun: {color: "#485868", from: [0.3, 1, 0.9]}
    tracks: {foundry: {rail: *lane}}
    entities:
      - {type: works}
      - {type: rider, id: eye, track: foundry}
      - {type: barrier, z: -4.5}
      - {type: barrier, z: -26.5}
      - {type: barrier, z: -48.5}
      - {type: heat, y: 0.8, z: -14}
      - {type: heat, y: 0.8, z: -36}
      - {type: heat, y: 0.8, z: -58}
      - {type: window, x: -3.2, z: -9.4}
      - {type: window, x: 3.2, z: -31.4}
      - {type: barrel, x: 2.4, z: -12.5}
      - {type: barrel, x: -2.6, z: -35}
      - {type: supplies, x: 3, y: 0.7, z: -53}
    rules:
      - on: {stopped: first}
        do:
          - spawn: {type: trooper, x: -9.5, y: 0, z: -11, vars: {goalX: -3, goalZ: -11}}
          - spawn: {type: trooper, x: 6.5, y: 3.6, z: -17, vars: {goalX: 1, goalZ: -17}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: trooper, x: 9.5, y: 0, z: -11, vars: {goalX: 1, goalZ: -12}}
          - spawn: {type: trooper, x: 9.5, y: 0, z: -11, vars: {goalX: 3.6, goalZ: -12}}
          - wait: 0.6
          - spawn: {type: trooper, x: -6.5, y: 3.6, z: -17, vars: {goalX: -2, goalZ: -17}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: lancer, x: -8, y: 0, z: -11}
          - spawn: {type: docker, x: 8, y: 0, z: -10, vars: {goalX: -9, goalZ: -10}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - wait: 0.6
          - pathNext
      - on: {stopped: second}
        do:
          - spawn: {type: brute, x: -8.5, y: 0, z: -33, vars: {goalX: -1, goalZ: -34}}
          - spawn: {type: trooper, x: -9.5, y: 0, z: -33, vars: {goalX: -4, goalZ: -34}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: trooper, x: 9.5, y: 0, z: -33, vars: {goalX: 3, goalZ: -33}}
          - spawn: {type: trooper, x: 6.5, y: 3.6, z: -39, vars: {goalX: 3, goalZ: -39}}
          - spawn: {type: trooper, x: -6.5, y: 3.6, z: -39, vars: {goalX: -2, goalZ: -39}}
          - wait: 0.5
          - wait: {until: foes <= 1}
          - spawn: {type: lancer, x: 8, y: 0, z: -33}
          - wait: 0.7
          - spawn: {type: lancer, x: -8, y: 0, z: -33}
          - wait: 0.5
          - wait: {until: foes == 0}
          - wait: 0.6
          - pathNext
      - on: {stopped: third}
        do:
          - spawn: {type: trooper, x: -6.5, y: 3.6, z: -61, vars: {goalX: -3, goalZ: -61}}
          - spawn: {type: trooper, x: 6.5, y: 3.6, z: -61, vars: {goalX: 0, goalZ: -61}}
          - wait: 0.8
          - spawn: {type: docker, x: -8, y: 0, z: -54, vars: {goalX: 9, goalZ: -54}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: brute, x: 8.5, y: 0, z: -55, vars: {goalX: 2, goalZ: -55}}
          - wait: 2
          - spawn: {type: brute, x: -8.5, y: 0, z: -55, vars: {goalX: -2.4, goalZ: -55}}
          - wait: 0.5
          - wait: {until: foes <= 1}
          - spawn: {type: gull, x: -6, y: 8, z: -57, vars: {goalX: -1, goalY: 3.2, goalZ: -53}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - wait: 0.6
          - pathNext
      - {on: railEnd, do: endLevel}

  - name: beacon
    reset: true
    atmosphere:
      sky: {color: "#0c1438", horizon: "#3c6090"}
      fog: {color: "#34547c", from: 25, to: 200}
      ambient: "#7888b0"
      bounce: "#485068"
      sun: {color: "#9098a8", from: [0.5, 0.7, 0.8]}
    tracks:
      beacon:
        rail:
          - {at: 0, place: [0, 1.7, 10], look: [9, 16, -52]}
          - {at: 3, place: [0, 1.65, -3], look: [0, 1.9, -12], stop: first, cover: [0, -0.8, 0]}
          - {at: 4, place: [1.9, 1.65, -4.2], look: [1, 2, -16]}
          - {at: 7.5, place: [0, 1.65, -25], look: [0, 3.2, -40], stop: boss, cover: [0, -0.8, 0]}
    entities:
      - {type: pier}
      - {type: hills, z: -50}
      - {type: rider, id: eye, track: beacon}
      - {type: barrier, z: -4.5}
      - {type: barrier, z: -26.3}
      - {type: lamp, x: 4.1, y: 4.2, z: -12}
      - {type: lamp, x: -4.1, y: 4.2, z: -12}
      - {type: supplies, x: -4, y: 0.7, z: -34}
    rules:
      - on: {stopped: first}
        do:
          - spawn: {type: gull, x: -6, y: 8, z: -13, vars: {goalX: -2, goalY: 2.6, goalZ: -9}}
          - spawn: {type: gull, x: 6, y: 8, z: -13, vars: {goalX: 2, goalY: 3.2, goalZ: -9}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - spawn: {type: lancer, x: -2, y: 0, z: -20}
          - spawn: {type: lancer, x: 2, y: 0, z: -23}
          - spawn: {type: trooper, y: 0, z: -26, vars: {goalX: 2.5, goalZ: -12}}
          - wait: 0.5
          - wait: {until: foes == 0}
          - wait: 0.6
          - pathNext
          - spawn: {type: harbourmaster, id: boss, y: 0, z: -41, scale: 3.6}
      - on: {stopped: boss}
        do:
          - spawn: {type: bossBar, x: 480, y: 66, z: 0}
          - say: {text: The Harbourmaster! Shoot what glows., wait: false}

  - name: front
    reset: true
    atmosphere: *dusk
    tracks: {front: {rail: [{place: [-3, 1, -20], look: [0, 4.4, -36]}, {at: 12, place: [2.5, 1.2, -21], look: [0, 4.4, -36]}]}}
    entities:
      - {type: quayside}
      - {type: drifter, track: front}
      - {type: giant, z: -42, scale: 3.6}
      - {type: extra, x: -3.2, z: -29, ry: 12}
      - {type: extra, x: 3, z: -28, ry: -14}
      - {type: logo, x: 480, y: 120}
  - name: harbour
    reset: true
    atmosphere: *dusk
    tracks: {harbour: {rail: [{place: [-34, 7, 20], look: [-4, 5, -36]}, {at: 40, place: [-6, 9, 16], look: [-4, 5, -36]}]}}
    entities: [{type: quayside}, {type: drifter, track: harbour}]
  - name: dawn
    reset: true
    atmosphere: {sky: {color: "#5a9ae0", horizon: "#ffe0b0"}, fog: {color: "#ffe0b0", from: 30, to: 240}, ambient: "#a0a8c0", sun: "#b09870"}
    tracks: {dawn: {rail: [{place: [0, 1.5, -26], look: [2, 3, -44]}, {at: 8, place: [-3, 3, -18], look: [4, 7, -48]}]}}
    entities:
      - {type: pier}
      - {type: hills, z: -50}
      - {type: drifter, track: dawn}
      - {type: reveller, x: -2, z: -34}
      - {type: reveller, x: 0.5, z: -35}
      - {type: reveller, x: 3, z: -33.5, ry: -20}
