# Debian's kernel. Only the one in backports drives a Pi 5, and neither can ask for tryboot.
debian:
  sources:
    - deb http://deb.debian.org/debian trixie-backports main
  packages: [linux-image-arm64/trixie-backports]

root:
  modules: [ntfs]

boot:
  loader: root-only
  files:
    "{slot}/vmlinuz": usr/lib/modules/*/vmlinuz
  parameters: [cma=256M]
