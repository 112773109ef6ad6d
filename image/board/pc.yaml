# Any 64-bit PC that boots through UEFI.
version: 1
goarch: amd64

debian:
  architecture: amd64
  suite: trixie
  sources:
    - deb http://deb.debian.org/debian trixie main non-free-firmware
    - deb http://deb.debian.org/debian trixie-updates main non-free-firmware
    - deb http://deb.debian.org/debian-security trixie-security main non-free-firmware
  packages: [
    # The kernel depends on an initramfs tool. This is the smallest, and goes unused.
    linux-image-amd64, tiny-initramfs, systemd-boot-efi, kmod, e2fsprogs,
    firmware-intel-graphics, firmware-amd-graphics,
    libgles2, libegl1, libegl-mesa0, libgbm1, libgl1-mesa-dri, alsa-utils,
    libmpv2, ffmpeg, liblua5.1-0,
    # For the Sinden gun's daemon.
    mono-runtime, libmono-system-core4.0-cil, libmono-system-configuration4.0-cil,
    libmono-system-drawing4.0-cil, libmono-system-xml4.0-cil,
  ]

root:
  kernel: boot/vmlinuz-*
  loader: usr/lib/systemd/boot/efi/systemd-bootx64.efi
  drop: [
    boot, dev/*, var/*, vmlinuz*, initrd.img*,
    etc/apt, etc/dpkg, etc/hostname, etc/resolv.conf, etc/pam.d, etc/security, etc/systemd,
    usr/bin/perl*, usr/bin/dpkg*, usr/bin/deb*, usr/bin/x86_64-linux-gnu-*, usr/bin/ffplay,
    usr/bin/su, usr/bin/login, usr/sbin/agetty, usr/sbin/getty, usr/sbin/sulogin, usr/sbin/runuser,
    usr/lib/systemd, usr/lib/udev, usr/lib/*/gconv, usr/lib/*/perl-base, usr/lib/*/security,
    usr/lib/*/ldscripts, usr/lib/*/gprofng, usr/lib/*/libgprofng*, usr/lib/*/libbfd*, usr/lib/*/libopcodes*,
    # Cameras, and accelerators with no screen.
    usr/lib/firmware/intel/ipu, usr/lib/firmware/intel/ipu3*, usr/lib/firmware/intel/irci*,
    usr/lib/firmware/intel/vsc, usr/lib/firmware/amdnpu,
    usr/share/X11, usr/share/bash-completion, usr/share/doc, usr/share/info, usr/share/lintian,
    usr/share/locale, usr/share/man, usr/share/mime, usr/share/perl5, usr/share/sounds,
  ]
  keep: [usr/share/doc, usr/share/doc/*, usr/share/doc/*/copyright]
  boot_modules: [
    squashfs, sd_mod, ahci, ata_piix, ata_generic, nvme, vmd, virtio_blk,
    mmc_block, sdhci-pci, sdhci-acpi,
    xhci-pci, ehci-pci, ohci-pci, uhci-hcd, usb-storage, uas,
  ]
  modules: [
    ext4, vfat, exfat, ntfs3, nls_cp437, nls_ascii, nls_utf8, efivarfs,
    i915, xe, amdgpu, radeon, nouveau, virtio-gpu, bochs, vmwgfx,
    sound/pci/hda/, snd-usb-audio, snd-hdmi-lpe-audio,
    evdev, uinput, drivers/hid/, xpad, usbtouchscreen,
    ftdi_sio, ch341, cp210x, pl2303, cdc-acm, uvcvideo,
    drivers/cpufreq/, drivers/pinctrl/, drivers/thermal/,
  ]

boot:
  loader_path: EFI/BOOT/BOOTX64.EFI
  # dsp_driver=1 picks Intel's plain HD Audio driver, which needs no firmware.
  parameters: >-
    ro panic=5 oops=panic logo.nologo vt.global_cursor_default=0 consoleblank=0
    sysctl.kernel.sysrq=0 sysctl.user.max_user_namespaces=0 snd_intel_dspcfg.dsp_driver=1
  # The second virtual terminal is never shown.
  console: console=tty2 loglevel=0
  test_console: console=ttyS0,115200 quiet

mebibytes:
  boot: 128
  slot: 640
  books: 64
  data: 1024
