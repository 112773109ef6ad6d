version: 1
title: 64-bit UEFI PC
goarch: amd64
parts: [common]

debian:
  architecture: amd64
  packages: [
    linux-image-amd64, systemd-boot-efi,
    firmware-intel-graphics, firmware-amd-graphics, mesa-va-drivers, intel-media-va-driver,
  ]

root:
  # Cameras, and accelerators with no screen.
  drop: [
    usr/lib/firmware/intel/ipu, usr/lib/firmware/intel/ipu3*, usr/lib/firmware/intel/irci*,
    usr/lib/firmware/intel/vsc, usr/lib/firmware/amdnpu,
  ]
  boot_modules: [
    ahci, ata_piix, ata_generic, vmd, sdhci-pci, sdhci-acpi, ehci-pci, ohci-pci, uhci-hcd,
    lpc_ich, i2c-i801, iTCO_wdt, sp5100_tco, wdat_wdt,
  ]
  modules: [
    ntfs3, efivarfs, rtc-cmos, coretemp, k10temp,
    i915, xe, amdgpu, radeon, nouveau, bochs, vmwgfx,
    sound/pci/hda/, snd-hdmi-lpe-audio,
    drivers/cpufreq/, drivers/pinctrl/, drivers/thermal/,
  ]

boot:
  loader: uefi
  files:
    EFI/BOOT/BOOTX64.EFI: usr/lib/systemd/boot/efi/systemd-bootx64.efi
    "{slot}/vmlinuz": boot/vmlinuz-*
  texts:
    # Space is a button on a keyboard encoder, and must not open the loader's menu.
    loader/loader.conf: |
      default {slot}.conf
      timeout menu-disabled
      editor no
      auto-entries no
      auto-firmware no
    "loader/entries/{slot}.conf": |
      title Upright
      linux /{slot}/vmlinuz
      initrd /{slot}/initrd
      options {parameters}
  # This picks Intel's plain HD Audio driver, which needs no firmware.
  parameters: [snd_intel_dspcfg.dsp_driver=1]
  test_console: console=ttyS0,115200 quiet

mebibytes:
  boot: 34
  efi: 128
