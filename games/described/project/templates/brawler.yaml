# yaml-language-server: $schema=game.schema.json
# Clear the street. The stick walks, and the button punches.
format: 1
title: <<printf "%q" .Title>>
size: [960, 540]

vars: {score: 0, lives: 2}
shell: {retry: level}
levels:
  - {title: CANAL STREET, until: count(thug) == 0}

layers:
  overlay: {background: "#0d1024"}
  hud: [{type: status, x: 36, y: 22}]
  world2d: {follow: hero, deadZone: [200, 600], bounds: [0, 0, 1920, 540]}

types:
  status: {look: {text: {text: "SCORE {score}     LIVES {lives}", size: 30, font: headline, spacing: 2}}}
  street:
    look:
      - tiles: {size: 80, parallax: 0.4, repeat: true, legend: {b: {color: "#1d2347"}}, rows: "......\n.b....\nbb.b..\nbbbb.b\n......\n......\n......\n"}
      - box: {x: 960, y: 430, w: 1920, h: 220, color: "#3a3f55", lower: "#5a6078"}
  spark: {look: {particles: {size: 4, seconds: 0.25}}}
  kerb: {look: {none: {w: 4000, h: 20}}, behaviours: solid}
  lamp: {look: [box: {w: 8, h: 200, y: -100, color: slategray}, shape: {kind: glow, r: 60, y: -200, color: gold}]}
  hero:
    vars: {stride: 0}
    look:
      - none: {w: 44, h: 24}
      - shape: {kind: glow, r: 30, color: black}
      - box: {w: 12, h: 40, x: 7 - self.stride, y: -20, color: "#1f2540"}
      - box: {w: 12, h: 40, x: self.stride - 7, y: -20, color: "#30385c"}
      - box: {w: 36, h: 42, y: -58, color: dodgerblue}
      - shape: {r: 15, x: 3 * self.facing, y: -94, color: burlywood}
      - shape: {r: 2.5, x: 10 * self.facing, y: -97, color: black}
      - box: {w: 50, h: 12, x: 36 * self.facing, y: -66, color: burlywood, showWhen: {inState: punch}}
      - bar: {bind: self.health, max: self.maxHealth, w: 50, h: 5, y: -120}
    behaviours: [keys, topDown: {speed: 220, drag: 8}, health: {max: 8, grace: 0.5}]
    rules:
      - &walk {on: frame, do: [setVar: {name: self.stride, value: 16 * abs(sin((self.x + self.y) * 2.5))}]}
      - {on: frame, do: [moveTo: {x: "min(max(self.x, 20), 1900)", z: self.y}]}
      - on: {pressed: button1}
        do: [setState: punch, spawn: {type: fist, x: self.x + 48 * self.facing}, wait: 0.15, setState: idle]
      - {on: death, do: [die]}
  fist: {look: {none: {w: 50, h: 24}}, behaviours: {projectile: {speed: 0, hits: thug, pierce: true, walls: false, seconds: 0.1}}}
  thug:
    vars: {stride: 0}
    look:
      - none: {w: 44, h: 24}
      - shape: {kind: glow, r: 30, color: black}
      - box: {w: 12, h: 40, x: 7 - self.stride, y: -20, color: "#1f2540"}
      - box: {w: 12, h: 40, x: self.stride - 7, y: -20, color: "#30385c"}
      - box: {w: 36, h: 42, y: -58, color: indianred}
      - shape: {r: 15, x: 3 * self.facing, y: -94, color: burlywood}
      - shape: {r: 2.5, x: 10 * self.facing, y: -97, color: black}
      - box: {w: 50, h: 12, x: 36 * self.facing, y: -66, color: burlywood, showWhen: {inState: punch}}
      - bar: {bind: self.health, max: self.maxHealth, w: 50, h: 5, y: -120}
    behaviours: [seek: {type: hero, speed: 110, within: 56, range: 520}, topDown: {drag: 6}, health: {max: 3, grace: 0.2}]
    rules:
      - *walk
      - {on: frame, do: [moveTo: {z: self.y}]}
      - on: frame
        when: distance(self, hero) < 60
        do:
          - wait: 0.6
          - setState: punch
          - if: {when: "self.alive and distance(self, hero) < 60", then: [damage: {entity: hero}, shake: 6]}
          - wait: 0.2
          - setState: idle
      - {on: death, do: [addVar: {name: score, amount: 500}]}

rooms:
  - name: street
    entities:
      - street
      - {type: kerb, x: 960, y: 318}
      - {type: kerb, x: 960, y: 545}
      - {type: lamp, x: 300, y: 326}
      - {type: lamp, x: 900, y: 326}
      - {type: lamp, x: 1500, y: 326}
      - {type: hero, id: hero, x: 120, y: 440}
      - {type: thug, x: 700, y: 380}
      - {type: thug, x: 860, y: 490}
      - {type: thug, x: 1300, y: 420}
      - {type: thug, x: 1600, y: 360}
      - {type: thug, x: 1760, y: 500}

rules:
  - {on: {collision: {type: fist}}, do: [launch: {entity: other, x: 400 * hero.facing}, emit: {type: spark, y: self.y - 66}, playNotes: {notes: c5, wave: noise}]}
