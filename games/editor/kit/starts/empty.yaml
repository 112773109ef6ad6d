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

rooms:
  - name: main
