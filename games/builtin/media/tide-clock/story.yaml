# The whole story. It names verbs and things, and never a position, so it runs over any rooms that have them.
vars:
  score: 0
  lives: 1
  unlocked: false
  wound: false
  trusted: false
  rung: false

items:
  key: {label: brass key, description: "A brass key, green with salt. The tag says TOWER."}
  crank: {label: iron crank, synonyms: [handle], description: A crank with a square socket.}

dialogues:
  keeper:
    - name: start
      says: "\"Clock's stopped, so the tide's stopped. And nobody rings my bell.\""
      choices:
        - {text: "How can a clock stop the tide?", goto: tide}
        - {text: "Where is the tower key?", when: not has(key) and not unlocked, goto: key}
        - text: Listen. Your clock is ticking again.
          when: wound and not trusted
          do: [setVar: {name: trusted, value: true}, addVar: {name: score, amount: 1000}, playSound: good.wav]
          goto: thanks
        - Goodbye.
    - name: tide
      says: "\"The sea has always gone by our clock. It is too polite to come in early.\""
      choices: [{text: I see., goto: start}]
    - name: key
      says: "\"Dropped it mending the net. My back won't go down that far.\""
      choices: [{text: Something else., goto: start}, I will look.]
    - name: thanks
      says: "\"So it is! Go on, then. You have earned a pull at the bell.\""

rules:
  - on: levelStart
    do:
      - say: {text: "The tide went out on Tuesday, and has not come back. Your boat lies in the mud.", wait: false}
  - on: {verb: {verb: [look, take, use], noun: net}}
    when: not has(key) and not unlocked
    do: [give: key, addVar: {name: score, amount: 500}, playSound: good.wav, say: {text: A brass key drops out of the net. You take it., wait: false}]
  - on: {verb: {verb: use, noun: door}}
    do: [say: {text: Locked. The keyhole is green with salt., wait: false}]
  - on: {verb: {verb: use, noun: door}}
    when: has(key) or unlocked
    do:
      - if:
          when: not unlocked
          then: [take: key, setVar: {name: unlocked, value: true}, addVar: {name: score, amount: 500}, say: The key turns with a squeal.]
      - playSound: door.wav
      - goTo: tower
  - on: {verb: {verb: use, noun: stairs}}
    do: [playSound: door.wav, goTo: square]
  - on: {verb: {verb: take, noun: crank}}
    when: not has(crank)
    do: [give: crank, destroy, addVar: {name: score, amount: 500}, playSound: good.wav, say: {text: You work the crank out of the mud., wait: false}]
  - on: {verb: {verb: use, noun: clockwork}}
    when: not wound
    do: [say: {text: "There is a square shaft, and nothing to turn it with.", wait: false}]
  - on: {verb: {verb: use, noun: clockwork, using: [crank, none]}}
    when: has(crank)
    controls: false
    do:
      - take: crank
      - say: You fit the crank, and wind until your arms ache.
      - setVar: {name: wound, value: true}
      - addVar: {name: score, amount: 1000}
      - shake: 4
      - playSound: good.wav
      - say: {text: Tick. Tock. The great wheels turn., wait: false}
  - on: {verb: {verb: talk, noun: keeper}}
    do: [talk: keeper]
  - on: {verb: {verb: use, noun: bell}}
    do: [say: {text: "\"Hands off!\" The keeper has very good ears.", wait: false}]
  - on: {verb: {verb: use, noun: bell}}
    when: trusted
    controls: false
    do:
      - playSound: bell.wav
      - shake: {amount: 6, seconds: 1}
      - say: The bell rolls out across the bay.
      - fade
      - setVar: {name: rung, value: true}
      - goTo: shore
      - fade: 0
      - say: {text: "The sea clears its throat, and comes in. Your boat lifts.", seconds: 4}
      - addVar: {name: score, amount: 2000 + countdown * 5}
      - endLevel
  - on: {verb: {verb: talk, noun: gull}}
    do: [say: {text: The gull has no comment., wait: false}]
  - on: {verb: {verb: use, noun: boat}}
    do: [say: {text: Boats work best on water., wait: false}]
