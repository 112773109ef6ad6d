package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"upright/appliance/boot/layout"
	"upright/image/host"
)

const (
	firmware     = "/usr/share/OVMF/OVMF_CODE_4M.fd"
	firmwareVars = "/usr/share/OVMF/OVMF_VARS_4M.fd"
	screenID     = "screen"
	soundID      = "sound"
)

var (
	pcEmulator = host.Need{Name: "qemu-system-x86_64", Package: "qemu-system-x86"}
	piEmulator = host.Need{Name: "qemu-system-aarch64", Package: "qemu-system-arm"}
	mcopy      = host.Need{Name: "mcopy", Package: "mtools"}
)

func (e *emulator) needs() []host.Need {
	if e.Image.PC {
		return []host.Need{pcEmulator, {Name: firmware, Package: "ovmf"}}
	}
	return []host.Need{piEmulator, mcopy}
}

// fetchFirmware gives a PC variables of its own. QEMU has no Pi that can run
// this, so for one it does the firmware's job of loading the kernel.
func (e *emulator) fetchFirmware() error {
	if e.Image.PC {
		return host.Run(host.Command(e.ctx, "cp", "--no-preserve=mode", firmwareVars, filepath.Join(e.home, "variables")))
	}
	return e.Image.CopyKernel(e.ctx, e.home)
}

var serialConsole = regexp.MustCompile(`console=(serial|tty[A-Z]+)[0-9]+`)

// command describes a machine with no network that waits, paused, for QMP.
// Descriptors 3, 4 and 5 are QMP, the disk and the serial console.
func (e *emulator) command() (program string, args []string, err error) {
	// An openable /dev/kvm does not mean one that works, so KVM is never assumed.
	accelerator := "tcg"
	if e.KVM {
		accelerator = "kvm"
	}
	// Emulated processors that must take turns on the host spend those turns waiting for each other.
	processors := fmt.Sprint(min(2, max(1, runtime.NumCPU()/2)))
	home := func(name string) string { return filepath.Join(e.home, name) }
	args = []string{
		"-S", "-name", "Upright", "-nodefaults", "-accel", accelerator, "-smp", processors, "-m", "1024", "-nic", "none",
		"-chardev", "socket,id=qmp,fd=3", "-mon", "chardev=qmp,mode=control",
		"-blockdev", "driver=nbd,node-name=disk,server.type=fd,server.str=4",
		"-chardev", "socket,id=console,fd=5", "-serial", "chardev:console",
		"-device", "virtio-blk-pci,drive=disk,werror=report,bootindex=1",
		"-device", fmt.Sprintf("qemu-xhci,id=usb,p2=%d,p3=%[1]d", Ports),
	}
	// QEMU's EDID offers this size only at 75 Hz, and raylib looks for 60.
	screen := fmt.Sprintf("virtio-gpu-pci,id=%s,edid=off,xres=1280,yres=720", screenID)
	if e.Window {
		args = append(args, "-display", "gtk,show-cursor=on", "-device", screen, "-audiodev", "sdl,id="+soundID)
	} else {
		// QEMU routes injected input by screen, so each port has a dark one of its own.
		args = append(args, "-display", "none", "-device", fmt.Sprintf("%s,max_outputs=%d", screen, Ports),
			"-audiodev", fmt.Sprintf("wav,id=%s,out.frequency=48000,path=%s", soundID, escape(e.SoundFile())))
	}
	if e.Image.PC {
		// With no PS/2 or VMware devices, all input arrives over USB. The chipset's watchdog is allowed to reset.
		return pcEmulator.Name, append(args, "-machine", "q35,i8042=off,vmport=off", "-global", "ICH9-LPC.noreboot=off",
			"-drive", "if=pflash,format=raw,readonly=on,file="+firmware,
			"-drive", "if=pflash,format=raw,file="+escape(home("variables"))), nil
	}
	cmdline, err := os.ReadFile(home(layout.SlotA + "/cmdline.txt"))
	return piEmulator.Name, append(args, "-machine", "virt", "-cpu", "cortex-a72", "-device", "i6300esb",
		"-kernel", home(layout.SlotA+"/vmlinuz"), "-initrd", home(layout.SlotA+"/initrd"),
		"-append", serialConsole.ReplaceAllString(strings.TrimSpace(string(cmdline)), "console=ttyAMA0")), err
}

// escape keeps text from being read as more of QEMU's options.
func escape(text string) string { return strings.ReplaceAll(text, ",", ",,") }
