version: 1
title: Raspberry Pi 5
imager_device: pi5-64bit
parts: [common, pi]

# The firmware is in the board's EEPROM.
boot:
  files:
    "{slot}/": usr/lib/modules/*/dtb/broadcom/bcm2712*-rpi-*.dtb

kernels:
  debian:
    parts: [pi-debian]
    boot:
      texts:
        config.txt: |
          # On a board marked Rev 1.1, or with 2 or 16 GB, remove the # from the next line.
          #device_tree=bcm2712-d-rpi-5-b.dtb
      test_console: console=ttyAMA10,115200 quiet
  raspberrypi:
    parts: [pi-raspberrypi]
