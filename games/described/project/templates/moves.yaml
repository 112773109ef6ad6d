# yaml-language-server: $schema=game.schema.json
# Make each move while its prompt shows.
format: 1
title: <<printf "%q" .Title>>
include: footage.yaml

settings:
  difficulty: {values: [Easy, Normal, Hard], default: Normal}

vars:
  score: 0
  lives: 3

shell:
  title: {clip: <<(index .Clips 0).Name>>}
  death: {text: TOO LATE}
  retry: move

# One scene for each clip. A move's frames count from the start of its scene.
# Give a move `death:` and a clip to show how it goes wrong.
levels:
  - scenes:
<<- range .Clips>>
      - clip: <<.Name>>
        moves:
          - {from: <<.Frame 30>>, to: <<.Frame 70>>, press: {input: {choose: [left, right, up, button1]}}}
<<- end>>

types:
  story:
    behaviours:
      qte:
        points: {move: 250, scene: 1000}
        delay: {byDifficulty: [0, 2, 6]}
  cue: {look: {prompt: {r: <<.Size 8>>}}}
  status: {look: {text: {text: "{score}   LIVES {lives}", size: <<.Size 5>>}}}

layers:
  bezel: {score: score, lives: lives, show: false}
  hud:
    entities:
      - {type: story}
      - {type: cue, x: <<.X 50>>, y: <<.Y 72>>}
      - {type: status, x: <<.X 4>>, y: <<.Y 6>>}
