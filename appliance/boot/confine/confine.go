// Package confine starts the kiosk as an unprivileged user that has the screen
// and sound, a private /tmp, and no network. File ownership does the rest: the
// user owns the saves alone, and every other device belongs to root.
package confine

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
)

// When processors run out, coins and sound come first, then an install, then the picture of
// its progress. Each has three times the share of the next.
var niceness = map[int]int{layout.WorkerID: 5, layout.KioskID: 10}

// Command runs a program, which is to call Exec, in namespaces of its own.
// Two steps are needed because os/exec can neither mount nor set no_new_privs.
func Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"PATH=/usr/bin", "HOME=/tmp"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWNET | unix.CLONE_NEWNS | unix.CLONE_NEWIPC}
	return cmd
}

// Exec waits for a screen, gives up root and becomes the kiosk, which keeps
// the inherited files. It returns only on failure.
func Exec(kiosk string) error {
	// no_new_privs is a thread's, so this thread must be the one that execs.
	runtime.LockOSThread()
	// This namespace's copies would keep an update from mounting them afresh.
	for _, dir := range []string{layout.BootDir, layout.EFIDir} {
		_ = unix.Unmount(dir, unix.MNT_DETACH) // Only a PC has both.
	}
	if err := chooseCard(awaitScreen()); err != nil {
		return err
	}
	awaitSound()
	if err := grantDevices(); err != nil {
		return fmt.Errorf("granting devices: %w", err)
	}
	// A drive of games that is plugged in later still appears, and nothing mounted here leaks out.
	if err := errors.Join(unix.Mount("", "/", "", unix.MS_SLAVE|unix.MS_REC, ""), mountTemporary()); err != nil {
		return fmt.Errorf("mounting /tmp: %w", err)
	}
	return become(layout.KioskID, []string{kiosk})
}

func mountTemporary() error {
	return unix.Mount("tmpfs", "/tmp", "tmpfs", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, "mode=1777,size=25%")
}

// become runs a command as a user, in place of this process. The thread must be locked.
func become(user int, command []string) error {
	for _, step := range []struct {
		what string
		do   func() error
	}{
		// When memory runs out, the kiosk goes and the core stays.
		{"setting the OOM score", func() error { return os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0) }},
		{"lowering the priority", func() error { return unix.Setpriority(unix.PRIO_PROCESS, 0, niceness[user]) }},
		{"dropping groups", func() error { return syscall.Setgroups(nil) }},
		{"changing group", func() error { return syscall.Setgid(user) }},
		{"changing user", func() error { return syscall.Setuid(user) }},
		{"setting no_new_privs", func() error { return unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) }},
	} {
		if err := step.do(); err != nil {
			return fmt.Errorf("%s: %w", step.what, err)
		}
	}
	return fmt.Errorf("starting %s: %w", command[0], syscall.Exec(command[0], command, os.Environ()))
}
