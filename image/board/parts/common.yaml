# What every board has.
debian:
  suite: trixie
  sources:
    - deb http://deb.debian.org/debian trixie main non-free-firmware
    - deb http://deb.debian.org/debian trixie-updates main non-free-firmware
    - deb http://deb.debian.org/debian-security trixie-security main non-free-firmware
  packages: [
    # A kernel depends on an initramfs tool. This is the smallest, and goes unused.
    tiny-initramfs,
    base-files, e2fsprogs, dosfstools, tzdata,
    libgles2, libegl1, libegl-mesa0, libgbm1, libgl1-mesa-dri, alsa-utils,
    libmpv2, ffmpeg, liblua5.1-0, libode8t64, librecast1,
    # For the Sinden gun's daemon.
    mono-runtime, libmono-system-core4.0-cil, libmono-system-configuration4.0-cil,
    libmono-system-drawing4.0-cil, libmono-system-xml4.0-cil,
    dash, coreutils, grep, libsdl1.2debian, libsdl-image1.2,
  ]
  headers: [
    base-files, libc6-dev, libmpv-dev, liblua5.1-0-dev, libode-dev, librecast-dev, libfreetype-dev, libegl-dev, libgles-dev, libgbm-dev, libdrm-dev,
  ]

root:
  drop: [
    boot/*, dev/*, var/*, etc/apt, etc/dpkg, etc/hostname, etc/resolv.conf, etc/systemd,
    usr/bin/deb*, usr/bin/*-linux-gnu-*, usr/bin/ffplay,
    usr/lib/systemd, usr/lib/udev, usr/lib/*/gconv, usr/lib/modules/*/vmlinuz, usr/lib/modules/*/dtb, usr/lib/linux-image-*,
    usr/lib/*/ldscripts, usr/lib/*/gprofng, usr/lib/*/libgprofng*, usr/lib/*/libbfd*, usr/lib/*/libopcodes*,
    usr/share/X11, usr/share/bash-completion, usr/share/doc, usr/share/info, usr/share/lintian,
    usr/share/locale, usr/share/man, usr/share/mime, usr/share/perl5, usr/share/sounds,
  ]
  keep: [usr/share/doc, usr/share/doc/*, usr/share/doc/*/copyright]
  alternatives: [usr/lib/*/blas/libblas.so.3, usr/lib/*/lapack/liblapack.so.3]
  # virtio and i6300esb are for QEMU.
  boot_modules: [squashfs, softdog, i6300esb, sd_mod, nvme, mmc_block, virtio_blk, xhci-pci, usb-storage, uas]
  modules: [
    ext4, overlay, vfat, exfat, nls_cp437, nls_ascii, nls_utf8,
    virtio-gpu, snd-aloop, snd-usb-audio,
    evdev, uinput, drivers/hid/, xpad, usbtouchscreen,
    ftdi_sio, ch341, cp210x, pl2303, cdc-acm, uvcvideo,
  ]
  texts:
    # A cabinet's clock may be anything, which would otherwise count as damage.
    etc/e2fsck.conf: |
      [options]
      broken_system_clock = true
    # Programs mix into one end of the loopback card, and outputs copy from the other.
    # They convert their own samples: ALSA's plug layer aborts a program whose sound runs dry.
    etc/asound.conf: |
      pcm.!default {
        type dmix
        ipc_key 1
        slave { pcm "hw:Loopback,0,0" format S16_LE rate 48000 channels 2 period_size 384 buffer_size 3072 }
      }
      pcm.tap {
        type dsnoop
        ipc_key 3
        slave { pcm "hw:Loopback,1,0" format S16_LE rate 48000 channels 2 period_size 384 buffer_size 3072 }
      }

boot:
  parameters: [
    ro, panic=5, oops=panic, logo.nologo, vt.global_cursor_default=0, consoleblank=0, cryptomgr.notests,
    sysctl.kernel.sysrq=0, sysctl.user.max_user_namespaces=0, snd_aloop.index=7, snd_aloop.pcm_substreams=1,
  ]
  # The second virtual terminal is never shown.
  console: console=tty2 loglevel=0

mebibytes:
  slot: 512
  books: 64
