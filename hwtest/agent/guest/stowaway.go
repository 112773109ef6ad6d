package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"time"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
)

// ownProc outlasts the initramfs's mounts, which move to the real root.
const ownProc = "/agent-proc"

// stowAway is the first process of a production image that is being inspected. It leaves a watcher behind, and becomes the real one.
func stowAway() error {
	watcher := exec.Command(os.Args[0], "watch")
	watcher.Stdin, watcher.Stdout, watcher.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := errors.Join(os.Mkdir(ownProc, 0o700), unix.Mount("proc", ownProc, "proc", 0, ""), watcher.Start()); err != nil {
		return err
	}
	return unix.Exec("/init", []string{"/init"}, os.Environ())
}

// watch follows the first process into its root, and checks the kiosk once that has opened its screen and sound.
func watch() error {
	const root = ownProc + "/1/root"
	for unix.Access(root+layout.Cabinet, unix.F_OK) != nil {
		time.Sleep(time.Second)
	}
	if err := errors.Join(unix.Chroot(root), os.Chdir("/")); err != nil {
		return err
	}
	if unix.Access(layout.Agent, unix.F_OK) == nil {
		return errors.New("this is a test image")
	}
	for ; ; time.Sleep(time.Second) {
		if log, _ := os.ReadFile(layout.DataDir + "/logs/upright.log"); bytes.Contains(log, []byte("msg=picture")) {
			return checkConfined()
		}
	}
}
