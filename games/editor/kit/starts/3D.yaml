format: 1
title: TITLE
size: [960, 540]

vars:
  score: 0
  lives: 3

shell: {}

types:
  status: {look: {text: {text: "SCORE {score}   LIVES {lives}", size: 24}}}

layers:
  hud: {entities: [{type: status, x: 20, y: 24}]}
  scene3d: {sky: "#4a90e0", fog: {color: "#d0e8f8", from: 30, to: 160}}

rooms:
  - name: main
