format: 1
title: TITLE
size: [480, 272]
pixels: 1

vars:
  score: 0
  lives: 3

shell: {}

types:
  status: {look: {text: {text: "SCORE {score}   LIVES {lives}", size: 12}}}

layers:
  hud: {entities: [{type: status, x: 10, y: 12}]}
  overlay: {background: "#5c94d8"}

rooms:
  - name: main
