package acceptance

import (
	"errors"
	"image"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"upright/hwtest/drive"
	"upright/runtime/xvfb"
)

// window is a run on a display of its own, worked with real X events.
type window struct {
	*cabinet
	process  *exec.Cmd
	in       io.Writer
	out, log drive.Log
	seen     int
}

func (c *cabinet) window(args ...string) *window {
	runtime.LockOSThread() // the display ends with its thread
	display, err := xvfb.Start(image.Pt(1280, 720))
	must(c.t, err)
	c.t.Cleanup(display.Close)
	c.env = append(c.env, display.Env()...)
	w := &window{cabinet: c, process: c.command(args...)}
	w.process.Stdout, w.process.Stderr = &w.out, &w.log
	w.in, err = w.process.StdinPipe()
	must(c.t, errors.Join(err, w.process.Start()))
	c.t.Cleanup(func() {
		if _ = w.process.Wait(); c.t.Failed() {
			c.t.Log(&w.out, &w.log)
		}
	})
	return w
}

// await waits for a line of the log that has not been awaited before.
func (w *window) await(text string) {
	w.t.Helper()
	eventually(w.t, "the log says "+text, func() bool {
		at := strings.Index(w.log.String()[w.seen:], text)
		if at >= 0 {
			w.seen += at + len(text)
		}
		return at >= 0
	})
}

func (w *window) do(actions string) {
	w.t.Helper()
	w.doEach(strings.Fields(actions)...)
}

func (w *window) doEach(actions ...string) {
	w.t.Helper()
	cmd := exec.Command("xdotool", actions...)
	cmd.Env = append(os.Environ(), w.env...)
	must(w.t, cmd.Run())
}

func TestADeadOrFrozenKioskBringsBackTheMenuAndTheCredit(t *testing.T) {
	c := newCabinet(t, priced)
	w := c.window("run")
	w.await("name=menu")
	w.do("mousemove 10 10 key 5")
	w.await("chute=1 credits=1")
	for i, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP} {
		eventually(t, "a game starts", func() bool { // the first presses may only put a notice away
			w.do("key 1 sleep 0.5")
			return strings.Contains(w.log.String()[w.seen:], "name=game")
		})
		w.await("name=game")
		if audit := c.audit(); audit.Credits != 0 {
			t.Fatalf("in play: %+v", audit)
		}
		must(t, syscall.Kill(kioskOf(t, w.process), signal))
		w.await("name=menu")
		if audit := c.audit(); audit.Credits != 1 || audit.Refunds != i+1 || len(audit.Faults) != i+1 {
			t.Fatalf("after %v: %+v", signal, audit)
		}
	}
}

func TestInAWindowSeeksAreExactAndTheMouseIsAGun(t *testing.T) {
	const script = `
	local function picture()
		local n = 0
		for column = 19, 0, -1 do n = 2 * n + (vldpGetPixel(8 * column + 4, 6) > 127 and 1 or 0) end
		return n
	end
	local targets, arrived = {17, 290, 14, 15, 0, 17, 290, 14, 15}, {}
	function onMouseMoved(x, y) at = x .. "," .. y end
	function onInputPressed(code)
		for i, target in ipairs(targets) do
			discSearch(target)
			arrived[i] = picture()
			discPlay()
		end
		debugPrint(code .. " at " .. at .. ": " .. table.concat(arrived, " "))
		singeQuit()
	end`
	c := newCabinet(t)
	w := c.window("play", c.title("seeks", script))
	w.await("name=game")
	w.do("mousemove 400 540 click 1")
	must(t, w.process.Wait())
	if strings.Contains(w.log.String(), "ALSA lib") {
		t.Error("ALSA's search for a device was printed")
	}
	if got := w.out.String(); got != "8 at 40,90: 17 290 14 15 0 17 290 14 15\n" {
		t.Fatalf("printed %q", got)
	}
}

func TestWithNoDisplayRunSaysSo(t *testing.T) {
	if out, err := newCabinet(t).command("run").CombinedOutput(); err == nil || !strings.Contains(string(out), "no display") {
		t.Fatalf("%v: %s", err, out)
	}
}
