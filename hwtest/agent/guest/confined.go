package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
	"upright/appliance/storage"
)

// checkConfined reports any socket that listens, and anything that the running
// kiosk could reach and should not. It checks too that it can see what is allowed.
func checkConfined() error {
	kiosk, err := findKiosk()
	if err != nil {
		return err
	}
	status, err := os.ReadFile(kiosk + "/status")
	if err != nil {
		return err
	}
	id := strconv.Itoa(layout.KioskID)
	for _, want := range []string{`Uid:(\s+` + id + `){4}`, `Gid:(\s+` + id + `){4}`, `Groups:\s*`, `CapPrm:\s+0+`, `NoNewPrivs:\s+1`} {
		if !regexp.MustCompile("(?m)^" + want + "$").Match(status) {
			err = errors.Join(err, fmt.Errorf("the kiosk's status lacks %s", want))
		}
	}
	data := storage.Data(layout.DataDir)
	var secrets []string
	for _, pattern := range []string{data.Books() + "/*", "/dev/input/event*", layout.BootDir + "/*", "/dev/tty*[0-9]", "/dev/[vsm][dm][a-z]*"} {
		files, _ := filepath.Glob(pattern) // The patterns are sound.
		if secrets = append(secrets, files...); len(files) == 0 {
			err = errors.Join(err, fmt.Errorf("nothing matches %s, so it cannot be checked", pattern))
		}
	}
	inherited, _ := filepath.Glob(kiosk + "/fd/*")
	for _, fd := range inherited {
		if file, _ := os.Readlink(fd); slices.Contains(secrets, file) {
			err = errors.Join(err, fmt.Errorf("the kiosk has %s open", file))
		}
	}
	if err = errors.Join(err, checkSockets("/proc/1"), checkSockets(kiosk), become(kiosk)); err != nil {
		return err
	}
	if err := checkReach(data, secrets); err != nil {
		return err
	}
	fmt.Printf("confined: nothing listens, and the kiosk is refused the network and %d files and devices\n", len(secrets))
	return nil
}

func findKiosk() (string, error) {
	programs, _ := filepath.Glob("/proc/[0-9]*/exe") // The pattern is sound.
	for _, program := range programs {
		if file, _ := os.Readlink(program); file == layout.Kiosk {
			return filepath.Dir(program), nil
		}
	}
	return "", errors.New("no kiosk is running")
}

// checkSockets looks at a process's network namespace, which should have no Internet socket at all.
func checkSockets(process string) (err error) {
	const acceptsConnections = " 00010000 "
	for _, table := range []string{"tcp", "tcp6", "udp", "udp6", "raw", "raw6", "packet", "unix"} {
		text, unread := os.ReadFile(process + "/net/" + table)
		if unread != nil && !strings.HasSuffix(table, "6") {
			return unread
		}
		_, sockets, _ := strings.Cut(string(text), "\n")
		for line := range strings.Lines(sockets) {
			if table != "unix" || strings.Contains(line, acceptsConnections) {
				err = errors.Join(err, fmt.Errorf("%s has a %s socket: %s", process, table, line))
			}
		}
	}
	return err
}

// become gives this thread a process's namespaces and the kiosk's user.
func become(process string) error {
	runtime.LockOSThread()
	network, badNetwork := os.Open(process + "/ns/net")
	mounts, badMounts := os.Open(process + "/ns/mnt")
	root, badRoot := os.Open(process + "/root")
	if err := errors.Join(badNetwork, badMounts, badRoot, unix.Unshare(unix.CLONE_FS)); err != nil {
		return err
	}
	return errors.Join(unix.Setns(int(network.Fd()), 0), unix.Setns(int(mounts.Fd()), 0), root.Chdir(), unix.Chroot("."),
		syscall.Setgroups(nil), syscall.Setgid(layout.KioskID), syscall.Setuid(layout.KioskID))
}

func checkReach(data storage.Data, secrets []string) (err error) {
	for _, file := range secrets {
		if _, refusal := os.OpenFile(file, os.O_RDONLY|unix.O_NONBLOCK, 0); !errors.Is(refusal, fs.ErrPermission) && !errors.Is(refusal, fs.ErrNotExist) {
			err = errors.Join(err, fmt.Errorf("the kiosk is not refused %s", file))
		}
	}
	for dir, allowed := range map[string]bool{data.Saves(): true, "/tmp": true, string(data): false, data.Books(): false, data.Games(): false, "/run": false, "/": false} {
		if refusal := unix.Access(dir, unix.W_OK); (refusal == nil) != allowed {
			err = errors.Join(err, fmt.Errorf("writing to %s: allowed is %v", dir, !allowed))
		}
	}
	links, failure := net.Interfaces()
	if len(links) != 1 || links[0].Flags&(net.FlagLoopback|net.FlagUp) != net.FlagLoopback {
		err = errors.Join(err, failure, fmt.Errorf("the kiosk's network is not one loopback that is down: %v", links))
	}
	return err
}
