// Package boot is a cabinet's first process once the root is mounted. It does
// what systemd and udev would: drivers, disks, and keeping the core running.
package boot

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/confine"
	"upright/appliance/boot/layout"
	"upright/appliance/boot/modules"
	"upright/appliance/boot/uevent"
	"upright/appliance/storage"
)

const (
	searchPath = "PATH=/usr/sbin:/usr/bin"
	// restartPause keeps a core that dies at once from taking the whole CPU.
	restartPause = 500 * time.Millisecond
)

// Init brings the machine up and runs the command core for ever. It does not
// wait for the screen. It returns only if the machine cannot run at all.
func Init(data storage.Data, core ...string) error {
	if os.Getpid() != 1 {
		return errors.New("this program is a cabinet's first process; on a desktop, use upright run")
	}
	_, err := os.Stat(layout.TestMarker)
	test := err == nil
	slog.Info("boot", "test", test)

	if err := mountMemory("/run", unix.MS_NOEXEC, "mode=755,size=16m"); err != nil {
		return err
	}
	if err := mountMemory("/tmp", 0, "mode=1777,size=25%"); err != nil {
		return err
	}
	cmdline, err := os.ReadFile("/proc/cmdline")
	if err != nil {
		return err
	}
	loader, err := modules.NewLoader(string(cmdline))
	if err != nil {
		return err
	}
	children := reap()
	if err := muteConsole(); err != nil {
		slog.Warn("the console still takes keys", "error", err)
	}
	if err := uevent.Watch(func(d uevent.Device) {
		loader.Load(d.Modalias)
		if err := confine.Grant(d.Node); err != nil {
			slog.Warn("the kiosk cannot use a device", "error", err)
		}
		unmute(children, d)
	}); err != nil {
		return err
	}
	if test {
		go loader.Load("uinput") // It has no device to ask for it.
	}
	loader.Load("ext4")
	if err := mountStorage(children, data); err != nil {
		return err
	}
	for env := coreEnvironment(os.Environ(), test); ; time.Sleep(restartPause) {
		status, err := children.run(env, core...)
		slog.Error("the core ended and will restart", "status", status.ExitStatus(), "signal", int(status.Signal()), "error", err)
		// What it left behind would keep the screen or a port from its successor.
		_ = unix.Kill(-1, unix.SIGKILL)
	}
}

// coreEnvironment passes on settings from the kernel's command line, which the
// kernel has made into variables, in a test image alone.
func coreEnvironment(inherited []string, test bool) []string {
	env := []string{searchPath}
	for _, variable := range inherited {
		if test && strings.HasPrefix(variable, "UPRIGHT_") {
			env = append(env, variable)
		}
	}
	return env
}

// muteConsole keeps the kernel from acting on keys: a keyboard encoder sends
// Ctrl and Alt as buttons.
func muteConsole() error {
	const setKeyboardMode, off = 0x4B45, 4 // KDSKBMODE and K_OFF, in linux/kd.h
	console, err := os.OpenFile("/dev/tty1", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		return err
	}
	defer console.Close()
	return unix.IoctlSetInt(int(console.Fd()), setKeyboardMode, off)
}

// unmute sets a sound card's mixer, which most drivers leave silent.
func unmute(children *reaper, d uevent.Device) {
	card, isMixer := strings.CutPrefix(d.Node, "snd/controlC")
	if !isMixer {
		return
	}
	// The status is no guide: alsactl gives 99 whenever it used its generic rules.
	if _, err := children.run([]string{searchPath}, "/usr/sbin/alsactl", "--no-ucm", "init", card); err != nil {
		slog.Warn("a sound card may be silent", "card", card, "error", err)
	}
}

func mountMemory(dir string, flags uintptr, options string) error {
	if err := unix.Mount("tmpfs", dir, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV|flags, options); err != nil {
		return fmt.Errorf("mounting %s: %w", dir, err)
	}
	return nil
}
