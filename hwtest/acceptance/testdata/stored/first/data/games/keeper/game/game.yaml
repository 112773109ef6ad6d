format: 1
title: Keeper
vars: {gold: 0}
rooms:
  - name: vault
    rules:
      - {on: {pressed: {switch: button1}}, do: [{addVar: {name: gold, amount: 7}}, saveGame]}
      - {on: {pressed: {switch: button2}}, do: [loadGame]}
