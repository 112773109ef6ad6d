version: 1
title: Raspberry Pi 4
imager_device: pi4-64bit
parts: [common, pi]

boot:
  # Handed a GPT by a bootloader from February 2025 or after, firmware as old as Debian's finds no kernel.
  hide_gpt: true
  files:
    # The bootloader takes a partition for bootable only if it has these.
    start4.elf: usr/lib/raspi-firmware/start4.elf
    fixup4.dat: usr/lib/raspi-firmware/fixup4.dat
    "{slot}/": usr/lib/modules/*/dtb/broadcom/bcm2711-rpi-*.dtb

kernels:
  debian:
    parts: [pi-debian]
    boot:
      texts:
        config.txt: |
          upstream_kernel=1
      test_console: console=ttyS1,115200 quiet
  raspberrypi:
    parts: [pi-raspberrypi]
    boot:
      files:
        "{slot}.elf": usr/lib/raspi-firmware/start4.elf
        "{slot}.dat": usr/lib/raspi-firmware/fixup4.dat
      texts:
        config.txt: |
          start_file={slot}.elf
          fixup_file={slot}.dat
