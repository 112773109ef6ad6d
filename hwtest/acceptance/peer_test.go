package acceptance

import (
	"bufio"
	"image"
	"io"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"upright/hwtest/drive"
	"upright/runtime/xvfb"
)

// peerVariable names a Hypseus Singe binary, with its pics, fonts and sound
// folders beside it or one folder up.
const peerVariable = "UPRIGHT_PEER"

// contest is a folder of games in the plain layout, which both runtimes can play.
type contest struct {
	t   testing.TB
	dir string
	// window is the size of the display.
	window image.Point
}

// alone is a contest with no peer.
func alone(t testing.TB) contest { return contest{t, t.TempDir(), image.Pt(1280, 720)} }

func newContest(t testing.TB) contest {
	binary := os.Getenv(peerVariable)
	if binary == "" {
		t.Skipf("NOT TESTED: set %s to compare with Hypseus Singe", peerVariable)
	}
	binary, err := filepath.Abs(binary)
	must(t, err)
	c, home := alone(t), filepath.Dir(binary)
	if _, err := os.Stat(filepath.Join(home, "pics")); err != nil {
		home = filepath.Dir(home)
	}
	// Hypseus works in the folder that it was started from.
	must(t, os.Symlink(binary, c.path("hypseus")))
	for _, name := range []string{"pics", "fonts", "sound", "midi"} {
		must(t, os.Symlink(filepath.Join(home, name), c.path(name)))
	}
	must(t, os.Mkdir(c.path("singe"), 0o755))
	return c
}

func (c contest) path(name string) string { return filepath.Join(c.dir, name) }

// A contestant gives the command that plays a script, in a window.
type contestant func(script, framefile string) *exec.Cmd

func (c contest) peer(script, framefile string) *exec.Cmd {
	cmd := exec.CommandContext(c.t.Context(), c.path("hypseus"), "singe", "vldp", "-noserversend", "-nosplash",
		"-x", strconv.Itoa(c.window.X), "-y", strconv.Itoa(c.window.Y), "-homedir", c.dir, "-framefile", framefile, "-script", script)
	cmd.Dir, cmd.Env = c.dir, []string{"SDL_AUDIODRIVER=dummy", "HOME=" + c.dir}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

// upright keeps one data folder for all its runs.
func (c contest) upright() contestant {
	cabinet := newCabinet(c.t)
	return func(script, framefile string) *exec.Cmd {
		cmd := cabinet.command("play", c.path(script), "--framefile", c.path(framefile))
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + c.dir}
		return cmd
	}
}

// display gives the variables of a new private display.
func (c contest) display() []string {
	runtime.LockOSThread() // the display ends with its thread
	display, err := xvfb.Start(c.window)
	must(c.t, err)
	c.t.Cleanup(display.Close)
	return display.Env()
}

// lines runs a command, and gives what follows a marker in each line that it prints.
func (c contest) lines(cmd *exec.Cmd, display []string, marker string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var log drive.Log
		cmd.Env, cmd.Stderr = append(cmd.Env, display...), &log
		out, err := cmd.StdoutPipe()
		must(c.t, err)
		must(c.t, cmd.Start())
		defer func() {
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // it may have ended already
			_ = cmd.Wait()
			c.t.Cleanup(func() {
				if text := log.String(); c.t.Failed() {
					c.t.Log(text[max(0, len(text)-2000):])
				}
			})
		}()
		for scanner := bufio.NewScanner(io.TeeReader(out, &log)); scanner.Scan(); {
			if _, text, ok := strings.Cut(scanner.Text(), marker+" "); ok && !yield(strings.TrimSpace(text)) {
				return
			}
		}
	}
}

func ffmpegCommand(env []string, args ...string) *exec.Cmd {
	cmd := exec.Command("ffmpeg", append([]string{"-nostdin", "-v", "error", "-y"}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), os.Stderr
	return cmd
}

func (c contest) ffmpeg(env []string, args ...string) { must(c.t, ffmpegCommand(env, args...).Run()) }
