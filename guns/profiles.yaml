# Every profile starts as a copy of "pointer" and lists only what differs.
# docs/guns.md explains the fields, and says which values are unconfirmed.
version: 1
guns:
  - id: pointer
    name: Absolute pointer
    calibration: host
    off_screen: {edge: at}
    buttons:
      BTN_LEFT: trigger
      BTN_TOUCH: trigger
      BTN_RIGHT: reload
      BTN_MIDDLE: button1
      BTN_SIDE: button2
      BTN_EXTRA: button3
      # Start is 1 to 4 and Select is 5 to 8, by the gun's own player number.
      KEY_1: start
      KEY_2: start
      KEY_3: start
      KEY_4: start
      KEY_5: button4
      KEY_6: button4
      KEY_7: button4
      KEY_8: button4
      KEY_UP: up
      KEY_DOWN: down
      KEY_LEFT: left
      KEY_RIGHT: right
      ABS_HAT0Y-: up
      ABS_HAT0Y+: down
      ABS_HAT0X-: left
      ABS_HAT0X+: right

  - id: openfire
    name: OpenFIRE
    usb: ["f143:0000-ffff"]
    names: ["OpenFIRE"]
    player_one: ["f143:0001"]
    feedback: openfire
    calibration: crosshair
    off_screen: {shots_while_away: [BTN_RIGHT]}

  - id: gun4ir
    name: GUN4IR
    # 2341 is Arduino's vendor number, and other boards use these products, so the name decides.
    names: ['GUN4IR.* P(\d)', "GUN4IR"]
    feedback: gun4ir
    calibration: crosshair
    off_screen: {shots_while_away: [BTN_RIGHT]}

  - id: sinden
    name: Sinden
    usb: ["16c0:0f01-0f02", "16c0:0f38-0f39"]
    border: true
    # The daemon is configured to send key 0 for a shot that misses the screen.
    off_screen: {shots: [KEY_0], shots_while_away: [BTN_RIGHT]}

  - id: aimtrak
    name: AimTrak
    usb: ["d209:1601-1608"]
    player_one: ["d209:1601"]
    off_screen: {shots: [BTN_THUMB]}
    buttons: {BTN_TRIGGER: start}

  - id: blamcon
    name: Blamcon
    usb: ["3673:0100-0103", "3673:0200-0203"]
    names: ['Blamcon.* P(\d)']
    feedback: blamcon
    off_screen: {shots_while_away: [BTN_RIGHT]}
    # This one is the semi/auto selector, which stays where it is put.
    buttons: {BTN_EXTRA: none}

  - id: retroshooter
    name: Retro Shooter
    # Its USB ids are the chip maker's samples, which other devices use too.
    names: ['Retro Shooter (\d)']
    feedback: rs3
    bind_serial: true
    calibration: stepped
    # Each player's stick sends different keys. Esc, from a held Select, is left unbound.
    buttons:
      KEY_Q: button2
      KEY_U: up
      KEY_V: down
      KEY_W: left
      KEY_X: right
      KEY_R: up
      KEY_F: down
      KEY_D: left
      KEY_G: right
      KEY_I: up
      KEY_K: down
      KEY_J: left
      KEY_L: right

  - id: xgunner
    name: X-Gunner
    names: ['XGUNNER-P(\d)']
    feedback: xgunner
    buttons:
      KEY_KPENTER: reload
      KEY_Q: button2
      KEY_E: button3
      KEY_W: up
      KEY_S: down
      KEY_A: left
      KEY_D: right

  - id: guncon2
    name: GunCon 2
    usb: ["0b9a:016a"]
    off_screen: {edge: past, hold_ms: 50}
    # A, B and C also arrive as BTN_RIGHT and BTN_MIDDLE.
    buttons: {BTN_START: start, BTN_SELECT: button4}

  - id: dolphinbar
    name: Wiimote on a DolphinBar
    usb: ["0079:1802"]
    buttons: {KEY_ENTER: start}
