# yaml-language-server: $schema=game.schema.json
# Catch the stars with the stick before the time runs out.
format: 1
title: <<printf "%q" .Title>>
size: [960, 540]

vars:
  score: 0
  lives: 3
  caught: 0
  quota: 0
  speed: 0

shell: {}

levels:
  - {title: DRIZZLE, seconds: 30, until: caught >= quota, vars: {caught: 0, quota: 8, speed: 140}}
  - {title: DOWNPOUR, seconds: 30, until: caught >= quota, vars: {caught: 0, quota: 16, speed: 240}}

types:
  catcher:
    look: {box: {w: 110, h: 18, color: deepskyblue, lower: royalblue}}
    behaviours:
      - keys: {dx: {minus: left, plus: right, axis: x}}
      - mover: {speed: 620}
      - trigger: {with: star}
  star:
    look: [{shape: {r: 11, color: gold}}, {shape: {kind: glow, r: 36, color: gold}}]
    behaviours: {drift: {vy: speed, edges: destroy}}
  sky:
    behaviours: {spawner: {every: 0.8, spawn: {type: star, x: "random(40, 920)", y: -10}}}
  sparkle: {look: particles}
  status: {look: {text: {text: "SCORE {score}     STARS {caught} / {quota}     LIVES {lives}     TIME {countdown}"}}}

layers:
  overlay: {background: midnightblue}
  hud: {entities: [{type: status, x: 24, y: 28}]}
  bezel: {score: score, lives: lives, show: false}

rooms:
  - name: field
    entities:
      - {type: sky}
      - {type: catcher, x: 480, y: 490}

rules:
  - on: collision
    each: catcher
    do:
      - emit: {type: sparkle, x: other.x, y: other.y}
      - destroy: other
      - addVar: caught
      - addVar: {name: score, amount: 100}
