package rig

import (
	"fmt"
	"strings"

	"upright/image/host"
)

const (
	qemu         = "qemu-system-x86_64"
	firmware     = "/usr/share/OVMF/OVMF_CODE_4M.fd"
	firmwareVars = "/usr/share/OVMF/OVMF_VARS_4M.fd"
	screenID     = "screen"
)

var needs = []host.Need{{Name: qemu, Package: "qemu-system-x86"}, {Name: firmware, Package: "ovmf"}}

// qemuArgs describes a PC with no network that waits, paused, for QMP on descriptor 3.
func (c Config) qemuArgs() []string {
	// An openable /dev/kvm does not mean one that works, so KVM is never assumed.
	accelerator := "tcg"
	if c.KVM {
		accelerator = "kvm"
	}
	// With no PS/2 or VMware devices, all input arrives over USB.
	args := []string{
		"-S", "-name", "Upright", "-machine", "q35,i8042=off,vmport=off", "-accel", accelerator, "-smp", "2", "-m", "1024",
		"-nic", "none", "-vga", "none", "-monitor", "none", "-parallel", "none", "-serial", "stdio",
		"-chardev", "socket,id=qmp,fd=3", "-mon", "chardev=qmp,mode=control",
		"-drive", "if=pflash,format=raw,readonly=on,file=" + firmware,
		"-drive", "if=pflash,format=raw,snapshot=on,file=" + firmwareVars,
		"-drive", fmt.Sprintf("if=none,id=disk,format=raw,snapshot=%s,file=%s", onOff(!c.Write), escape(c.Image.file)),
		"-device", "virtio-blk-pci,drive=disk,bootindex=0",
		"-device", fmt.Sprintf("qemu-xhci,id=usb,p2=%d,p3=%[1]d", Ports),
		"-device", "ich9-intel-hda",
	}
	// QEMU's EDID offers this size only at 75 Hz, and raylib looks for 60.
	screen := fmt.Sprintf("virtio-gpu-pci,id=%s,edid=off,xres=1280,yres=720", screenID)
	if c.Window {
		args = append(args, "-display", "gtk,show-cursor=on", "-device", screen, "-device", "hda-output")
	} else {
		// QEMU routes injected input by screen, so each port has a dark one of its own.
		args = append(args, "-display", "none", "-nodefaults", "-device", fmt.Sprintf("%s,max_outputs=%d", screen, Ports),
			"-audiodev", "none,id=sound", "-device", "hda-output,audiodev=sound")
	}
	if len(c.Settings) > 0 {
		// systemd-boot adds this string to the kernel's command line.
		words := make([]string, len(c.Settings))
		for i, setting := range c.Settings {
			words[i] = `"` + setting + `"`
		}
		args = append(args, "-smbios", "type=11,value=io.systemd.boot.kernel-cmdline-extra="+escape(strings.Join(words, " ")))
	}
	return args
}

// escape keeps text from being read as more of QEMU's options.
func escape(text string) string { return strings.ReplaceAll(text, ",", ",,") }

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
