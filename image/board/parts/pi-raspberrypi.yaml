# Raspberry Pi's kernel, with its video decoders, HDMI sound on the Pi 5, and tryboot.
debian:
  kernel_source: http://archive.raspberrypi.com/debian trixie main
  kernel_keyring: /usr/share/keyrings/raspberrypi-archive-keyring.pgp
  packages: [linux-image-rpi-v8]

root:
  skip_missing_modules: true
  boot_modules: [rp1]
  modules: [ntfs3, raspberrypi-hwmon, bcm2835-codec, rpi-hevc-dec, snd-bcm2835, rtc-rpi, pwm-rp1, rp1-adc]

boot:
  loader: tryboot
  files:
    "{slot}/vmlinuz": boot/vmlinuz-*
    "{slot}/overlays/": usr/lib/modules/*/dtb/overlays/*
  texts:
    config.txt: |
      dtoverlay=vc4-kms-v3d
      dtparam=audio=on
  test_console: console=serial0,115200 quiet
