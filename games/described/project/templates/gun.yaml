# yaml-language-server: $schema=game.schema.json
# Shoot each target before it shoots you. Shoot off the screen to reload.
format: 1
title: <<printf "%q" .Title>>
include: footage.yaml
players: 2

settings:
  boxes: {label: Show targets, values: [Shown, Hidden]}

vars:
  score: {value: 0, perPlayer: true}
  lives: {value: 3, perPlayer: true}

shell:
  title: {clip: <<(index .Clips 0).Name>>}
  retry: onward

levels:
<<- range .Clips>>
  - {room: <<.Name>>}
<<- end>>

types:
  pistol:
    behaviours: [pointer, {gun: {ammo: 6}}]
    look: {shape: {kind: crosshair, r: <<.Size 3>>, color: player}}
  enemy:
    behaviours: [hitbox, target]
    look: {box: {w: self.w, h: self.h, color: none, outline: red, border: 3, showWhen: settings.boxes == 'Shown'}}
  sparks: {look: particles}
  status:
    look: {text: {text: "{score}   LIVES {lives}", size: <<.Size 5>>, align: center, color: player, showWhen: playing}}
  rounds1: {look: {icons: {bind: gun1.ammo, tint: player, showWhen: playing}}}
  rounds2: {look: {icons: {bind: gun2.ammo, tint: player, toward: left, showWhen: playing}}}

layers:
  bezel: {score: score, lives: lives, show: false}
  hud:
    entities:
      - {type: pistol, id: gun1, player: 1}
      - {type: pistol, id: gun2, player: 2}
      - {type: status, player: 1, x: <<.X 22>>, y: <<.Y 6>>}
      - {type: status, player: 2, x: <<.X 78>>, y: <<.Y 6>>}
      - {type: rounds1, player: 1, x: <<.X 5>>, y: <<.Y 92>>}
      - {type: rounds2, player: 2, x: <<.X 95>>, y: <<.Y 92>>}

# One room for each clip. A track's frames count from the start of its clip, and x and y
# are the middle of the box, on a picture of <<.Width>> by <<.Height>>. Boxes move from key to key.
rooms:
<<- range .Clips>>
  - name: <<.Name>>
    clip: <<.Name>>
    tracks:
      <<.Name>>_enemy:
        type: enemy
        clip: <<.Name>>
        shapes:
          - {at: <<.Frame 20>>, x: <<$.X 40>>, y: <<$.Y 50>>, w: <<$.Size 25>>, h: <<$.Size 35>>}
<<- if lt (.Frame 20) (.Frame 80)>>
          - {at: <<.Frame 80>>, x: <<$.X 60>>, y: <<$.Y 50>>, w: <<$.Size 25>>, h: <<$.Size 35>>}
<<- end>>
<<- end>>

rules:
  - on: hit
    do:
      - addVar: {name: score, amount: 500}
      - emit: {type: sparks, x: event.x, y: event.y}
  - on: windowMissed
    do: [{flash: red}, {die: shot}]
  - on: clipDone
    do: endLevel
