// Package boot is a cabinet's first process once the root is mounted. It does
// what systemd and udev would: drivers, disks, and keeping the core running.
package boot

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/confine"
	"upright/appliance/boot/layout"
	"upright/appliance/boot/logs"
	"upright/appliance/boot/modules"
	"upright/appliance/boot/slots"
	"upright/appliance/boot/splash"
	"upright/appliance/boot/uevent"
	"upright/appliance/boot/watchdog"
	"upright/appliance/release"
	"upright/appliance/storage"
	"upright/input/sysfs"
)

const logPeriod = 10 * time.Second

// system is the running machine.
type system struct {
	data     storage.Data
	children *reaper
	loader   *modules.Loader
	machine  *slots.Machine
	dogs     watchdog.Pack
	screen   splash.Screen
	log      logs.Log
	settings settingsFile
}

// Init brings the machine up and runs the core for ever. It does not wait for
// the screen. It returns only if the machine cannot run at all, which resets it.
func Init(data storage.Data) error {
	if os.Getpid() != 1 {
		return errors.New("this program is a cabinet's first process; on a desktop, use upright run")
	}
	// The kernel makes variables of what it does not know on its command line.
	os.Clearenv()
	s := &system{data: data, settings: settingsFile{data: data}}
	mounted := make(chan struct{})
	go s.feedUntil(mounted)
	built, err := release.Read(layout.Release)
	if err = errors.Join(err, os.Setenv("PATH", searchPath), mountMemories(), s.openLog()); err != nil {
		return err
	}
	if s.machine, err = slots.Open(built.Loader); err != nil {
		return err
	}
	if err := s.watchDevices(); err != nil {
		return err
	}
	if built.Test {
		s.meetRig()
	}
	trial, err := s.mountDisk()
	if close(mounted); err != nil {
		return err
	}
	slog.Info("boot", "version", built.Version, "slot", s.machine.Running, "trial", trial)
	go forwardSound(s.children, func() string { return s.settings.get().Sound.Output })
	if trial {
		if err := s.standTrial(); err != nil {
			slog.Error("the update failed its trial", "error", err)
			return s.machine.Restart()
		}
		slog.Info("update kept", "version", built.Version, "slot", s.machine.Running)
	}
	go s.growData()
	go s.keepLog()
	s.superviseCore()
	return nil
}

func mountMemories() error {
	return errors.Join(
		mountMemory("/run", unix.MS_NOEXEC, "mode=755,size=16m"),
		mountMemory("/tmp", unix.MS_NOEXEC, "mode=1777,size=25%"),
		mountMemory(layout.SindenDir, 0, "mode=755,size=25%"))
}

// openLog sends all that is logged to the console, which a production image never shows, and to the log.
func (s *system) openLog() error {
	from, to, err := os.Pipe()
	if err != nil {
		return err
	}
	both := io.MultiWriter(&s.log, os.Stderr)
	slog.SetDefault(slog.New(slog.NewTextHandler(both, nil)))
	s.children = reap(to)
	go func() {
		for {
			_, _ = io.Copy(both, from) // A console that fails must not block the writers.
		}
	}()
	return nil
}

func (s *system) keepLog() {
	for range time.Tick(logPeriod) {
		_ = s.log.Flush(filepath.Join(string(s.data), "logs")) // There is nowhere to report it.
	}
}

func (s *system) watchDevices() error {
	cmdline, err := os.ReadFile("/proc/cmdline")
	if err != nil {
		return err
	}
	if s.loader, err = modules.NewLoader(string(cmdline)); err != nil {
		return err
	}
	if err := muteConsole(); err != nil {
		slog.Warn("the console still takes keys", "error", err)
	}
	go s.screen.Show(splash.Starting, 0)
	// No device asks for these: the loopback card, and the generic driver for a gun's serial port.
	go s.load("snd_aloop", "usbserial")
	var naming sync.Mutex
	namePorts := func(d uevent.Device) {
		if !strings.HasPrefix(d.Node, "tty") {
			return
		}
		naming.Lock()
		defer naming.Unlock()
		if err := sysfs.Root("/").NameSerialPorts(); err != nil {
			slog.Warn("a serial port has no lasting name", "error", err)
		}
	}
	return uevent.Watch(func(d uevent.Device) {
		namePorts(d)
		s.loader.Load(d.Modalias)
		s.dogs.Adopt(d.Node)
		s.screen.Found(d.Node)
		if err := confine.Grant(d.Node); err != nil {
			slog.Warn("the kiosk cannot use a device", "error", err)
		}
	}, namePorts)
}

// load loads modules side by side. The kernel cannot ask for them: there is no modprobe.
func (s *system) load(names ...string) {
	var all sync.WaitGroup
	for _, name := range names {
		all.Go(func() { s.loader.Load(name) })
	}
	all.Wait()
}

// meetRig gives the agent the console, and takes the rig's settings from it.
func (s *system) meetRig() {
	s.load("uinput")
	console := []*os.File{os.Stdin, os.Stdout, os.Stderr}
	if _, err := s.children.runWith(console, layout.Agent, "prepare"); err != nil {
		slog.Warn("the agent cannot run", "error", err)
		return
	}
	text, _ := os.ReadFile(layout.RigSettings) // There may be no rig.
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		_ = os.Setenv(name, value) // The rig has checked it.
	}
	_, _ = s.children.start(console, layout.Agent, "serve") // It has just run.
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

func mountMemory(dir string, flags uintptr, options string) error {
	return mount("tmpfs", dir, "tmpfs", flags, options)
}

func mount(source, dir, kind string, flags uintptr, options string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := unix.Mount(source, dir, kind, unix.MS_NOSUID|unix.MS_NODEV|flags, options); err != nil {
		return fmt.Errorf("mounting %s on %s: %w", source, dir, err)
	}
	return nil
}
