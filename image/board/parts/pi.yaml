# What the Pi 4 and Pi 5 share. They have the same root.
goarch: arm64

debian:
  architecture: arm64
  packages: [raspi-firmware]

root:
  drop: [usr/lib/raspi-firmware]
  boot_modules: [
    sdhci-iproc, sdhci-brcmstb, gpio-brcmstb, pinctrl-brcmstb-bcm2712, fixed, gpio-regulator,
    reset-raspberrypi, irq-bcm2712-mip, rp1_pci, clk-rp1, pinctrl-rp1, dwc3, dwc3-generic-plat, xhci-plat-hcd,
    bcm2835_wdt,
  ]
  modules: [
    vc4, v3d, snd-soc-hdmi-codec, i2c-bcm2835, i2c-brcmstb, i2c-designware-platform, i2c-mux-pinctrl,
    raspberrypi-cpufreq, cpufreq-dt, bcm2711_thermal, pwm-fan, gpio_keys, leds-gpio,
    rtc-ds1307, rtc-pcf8523,
  ]

boot:
  # A pin would otherwise stay as it was when the core died, with a motor running or the lockout open.
  parameters: [pinctrl_bcm2835.persist_gpio_outputs=0, pinctrl_rp1.persist_gpio_outputs=0]
  texts:
    # The firmware looks for overlays beside the kernel only if this file is there.
    "{slot}/overlays/README": "Overlays for this slot's kernel.\n"
    "{slot}/cmdline.txt": "{parameters}\n"
    config.txt: |
      arm_64bit=1
      os_prefix={slot}/
      kernel=vmlinuz
      initramfs initrd followkernel
      disable_splash=1
      disable_overscan=1
      disable_fw_kms_setup=1
      enable_uart=1

mebibytes:
  boot: 192
