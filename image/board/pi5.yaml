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
      # On the newer chip the firmware loads the older one's tree all the same, and applies this.
      overlays:
        "{slot}/overlays/bcm2712d0.dtbo": {from: "{slot}/bcm2712-rpi-5-b.dtb", to: "{slot}/bcm2712-d-rpi-5-b.dtb"}
      test_console: console=ttyAMA10,115200 quiet
  raspberrypi:
    parts: [pi-raspberrypi]
