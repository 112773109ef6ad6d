package sinden

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// runDaemon runs one gun's daemon until it ends or ctx does, and says why it ended.
func runDaemon(ctx context.Context, o Options, mono string, gun Gun, started func()) error {
	folder := filepath.Join(o.RunDir, fmt.Sprintf("%.8x", sha256.Sum256([]byte(gun.ID))))
	defer os.RemoveAll(folder)
	if err := prepare(o, folder, gun); err != nil {
		return err
	}
	var output tail
	cmd := exec.CommandContext(ctx, mono, program)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = folder, &output, &output, 200*time.Millisecond
	cmd.Env = []string{"PATH=/usr/bin:/bin:/usr/sbin:/sbin", "HOME=" + folder, "TMPDIR=" + folder, "MONO_DISABLE_SHARED_AREA=1"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: o.Credential, Setpgid: true, Pdeathsig: syscall.SIGKILL}
	if o.Credential != nil {
		cmd.SysProcAttr.Cloneflags = syscall.CLONE_NEWNET | syscall.CLONE_NEWIPC
	}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	// A console program that waits for a key must not see the end of its input.
	if _, err := cmd.StdinPipe(); err != nil {
		return err
	}

	begun, ended := make(chan error), make(chan error)
	go func() {
		// The thread is confined for good, so it is never unlocked and ends with this goroutine.
		runtime.LockOSThread()
		err := confineThread(mono, folder, gun)
		if errors.Is(err, errNoLandlock) {
			slog.Warn("the Sinden daemon is confined only by its user", "reason", err)
			err = nil
		}
		if err == nil {
			err = cmd.Start()
		}
		begun <- err
		if err == nil {
			ended <- cmd.Wait()
		}
	}()
	if err := <-begun; err != nil {
		return fmt.Errorf("the daemon cannot start: %w", err)
	}
	started()
	err := cmp.Or(<-ended, errors.New("exit status 0"))
	_ = cmd.Cancel() // ends any children that it left, and there may be none
	return fmt.Errorf("the daemon stopped (%w) %s", err, output.lastLine())
}

// prepare gives a gun a fresh copy of the daemon, since the daemon reads the
// configuration that lies beside it, and writes there too.
func prepare(o Options, folder string, gun Gun) error {
	config, err := configure(driverDir(o.Data), gun, o.Recoil)
	if err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(folder), os.CopyFS(folder, os.DirFS(driverDir(o.Data)))); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, configFile), config, 0o644); err != nil || o.Credential == nil {
		return err
	}
	names, _ := fs.Glob(os.DirFS(folder), "*") // the pattern is well formed
	owned := []string{gun.SerialPort, gun.Camera}
	for _, name := range names {
		owned = append(owned, filepath.Join(folder, name))
	}
	// The folder comes last, so the daemon's user cannot change it meanwhile.
	for _, path := range append(owned, folder) {
		if err := os.Lchown(path, int(o.Credential.Uid), int(o.Credential.Gid)); err != nil {
			return err
		}
	}
	return nil
}

// tail keeps the end of a program's output.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	const kept = 8 << 10
	t.text = append(t.text, p...)
	t.text = t.text[max(0, len(t.text)-kept):]
	return len(p), nil
}

// lastLine passes over the stack trace that Mono prints after an exception's message.
func (t *tail) lastLine() string {
	last := ""
	for line := range strings.Lines(strings.ToValidUTF8(string(t.text), "")) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "at ") {
			last = line
		}
	}
	return fmt.Sprintf("%.200s", last)
}
