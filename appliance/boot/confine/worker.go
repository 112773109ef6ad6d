package confine

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
)

// WorkerCommand runs a program, which is to call ExecWorker, in namespaces of
// its own. Nothing that it starts can outlive it.
func WorkerCommand(program string, args ...string) *exec.Cmd {
	cmd := Command(program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWPID, Unshareflags: unix.CLONE_NEWNET | unix.CLONE_NEWNS | unix.CLONE_NEWIPC}
	return cmd
}

// ExecWorker gives up root and becomes a command that sees nothing of the
// hidden folders but one path to read and one folder to write. Either may be
// empty. It returns only on failure.
func ExecWorker(hidden []string, read, write string, command ...string) error {
	runtime.LockOSThread()
	var grants []func() error
	for _, path := range []string{write, read} {
		if path != "" {
			grant, err := hold(path, path == write)
			if err != nil {
				return err
			}
			grants = append(grants, grant)
		}
	}
	const inert = unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC
	err := errors.Join(unix.Mount("proc", "/proc", "proc", inert, ""), mountTemporary())
	for _, dir := range hidden {
		err = errors.Join(err, unix.Mount("tmpfs", dir, "tmpfs", inert, "mode=755,size=1m"))
	}
	for _, grant := range grants {
		err = errors.Join(err, grant())
	}
	if err != nil {
		return fmt.Errorf("hiding the cabinet's files: %w", err)
	}
	return become(layout.WorkerID, command)
}

// hold keeps a way to a path, and gives a function that puts it back once its parents are hidden.
func hold(path string, writable bool) (func() error, error) {
	held, err := unix.Open(path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	var info unix.Stat_t
	if err == nil {
		err = unix.Fstat(held, &info)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	kind := info.Mode & unix.S_IFMT
	if kind != unix.S_IFDIR && kind != unix.S_IFREG {
		return nil, fmt.Errorf("%s is neither a file nor a folder", path)
	}
	return func() (err error) {
		if kind == unix.S_IFDIR {
			err = os.MkdirAll(path, 0o755)
		} else if _, missing := os.Lstat(path); missing != nil {
			err = errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, nil, 0o644))
		}
		flags := uintptr(unix.MS_REMOUNT | unix.MS_BIND | unix.MS_NOSUID | unix.MS_NODEV | unix.MS_NOEXEC)
		if !writable {
			flags |= unix.MS_RDONLY
		}
		return errors.Join(err, unix.Mount(fmt.Sprint("/proc/self/fd/", held), path, "", unix.MS_BIND, ""), unix.Mount("", path, "", flags, ""))
	}, nil
}
