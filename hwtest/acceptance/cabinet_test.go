package acceptance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"upright/appliance/storage"
	"upright/hwtest/barcode"
	"upright/hwtest/drive"
	"upright/hwtest/testkit"
	"upright/runtime/draw"
	"upright/service/books"
)

// scratch holds the program, and a disc of 300 numbered pictures at 4:3.
var scratch string

func TestMain(m *testing.M) {
	if err := setUp(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

func setUp() (err error) {
	if scratch, err = os.MkdirTemp("", "upright-acceptance-"); err != nil {
		return err
	}
	if out, err := exec.Command("go", "build", "-o", scratch, "upright").CombinedOutput(); err != nil {
		return fmt.Errorf("building: %w\n%s", err, out)
	}
	return barcode.Video{Width: 320, Height: 240, Pictures: 300, Rate: "30", Encoding: barcode.MPEG2}.Write(filepath.Join(scratch, "disc.m2v"))
}

var must = testkit.Must

// eventually waits far longer than any machine needs.
var eventually = testkit.Eventually

const priced = "UPRIGHT_FREE_PLAY=false"

// cabinet is a data directory, and the variables that its commands get.
type cabinet struct {
	t    testing.TB
	data string
	env  []string
}

func newCabinet(t testing.TB, env ...string) *cabinet { return &cabinet{t, t.TempDir(), env} }

// command runs outside the checkout, with no display, in a process group of its own.
func (c *cabinet) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(c.t.Context(), filepath.Join(scratch, "upright"), append(args, "--data", c.data)...)
	cmd.Dir, cmd.Env = c.data, append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + c.data, "MESA_SHADER_CACHE_DISABLE=true"}, c.env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

func (c *cabinet) output(args ...string) []byte {
	c.t.Helper()
	var log bytes.Buffer
	cmd := c.command(args...)
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err != nil {
		c.t.Fatalf("upright %v: %v\n%s", args, err, &log)
	}
	return out
}

func (c *cabinet) headless(args ...string) *drive.Run {
	c.t.Helper()
	run, err := drive.Start(c.command(append(args, "--headless")...))
	must(c.t, err)
	c.t.Cleanup(func() {
		if _ = run.Finish(); c.t.Failed() {
			c.t.Log(&run.Log)
		}
	})
	return run
}

func (c *cabinet) audit() (audit books.Audit) {
	c.t.Helper()
	must(c.t, json.Unmarshal(c.output("audit", "--json"), &audit))
	return audit
}

// title writes a game that plays the numbered disc, and gives its folder.
func (c *cabinet) title(id, script string) string {
	c.t.Helper()
	dir := filepath.Join(c.t.TempDir(), id)
	must(c.t, storage.WriteFile(filepath.Join(dir, id+".singe"), []byte(script)))
	must(c.t, storage.WriteFile(filepath.Join(dir, id+".txt"), []byte(".\n0 disc.m2v\n")))
	must(c.t, os.Link(filepath.Join(scratch, "disc.m2v"), filepath.Join(dir, "disc.m2v")))
	return dir
}

func (c *cabinet) install(id, script string) {
	c.t.Helper()
	c.output("games", "install", c.title(id, script))
}

func (c *cabinet) screenshot(run *drive.Run) *image.NRGBA {
	c.t.Helper()
	path := filepath.Join(c.data, "shot.png")
	run.Screenshot(path)
	file, err := os.ReadFile(path)
	must(c.t, err)
	picture, err := draw.Decode(file)
	must(c.t, err)
	return picture
}

// kioskOf gives the newest child of a core.
func kioskOf(t testing.TB, core *exec.Cmd) (pid int) {
	t.Helper()
	out, err := exec.Command("pgrep", "--newest", "--parent", strconv.Itoa(core.Process.Pid)).Output()
	must(t, err)
	pid, err = strconv.Atoi(strings.TrimSpace(string(out)))
	must(t, err)
	return pid
}
