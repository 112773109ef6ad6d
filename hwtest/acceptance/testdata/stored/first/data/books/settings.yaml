format: 1
free_play: false
pricing:
    continue: 3
games:
    - id: gallery
      hidden: true
