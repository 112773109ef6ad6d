package released

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"upright/appliance/boot/layout"
	"upright/hwtest/rig"
	"upright/hwtest/testkit"
	"upright/image/cpio"
	"upright/image/host"
)

const mostDownload = 350e6

func releaseDir(t *testing.T) string {
	dir := os.Getenv("UPRIGHT_RELEASE")
	if dir == "" {
		t.Skip("set UPRIGHT_RELEASE to the folder that make release filled")
	}
	return dir
}

var must = testkit.Must

func shell(t *testing.T, dir, script string, args ...string) {
	t.Helper()
	cmd := exec.Command("sh", append([]string{"-ec", script, "sh"}, args...)...)
	cmd.Dir = dir
	must(t, host.Run(cmd))
}

func TestEachDownloadIsSmallEnoughAndMatchesItsChecksum(t *testing.T) {
	dir := releaseDir(t)
	shell(t, dir, "sha256sum --check SHA256SUMS")
	for _, name := range []string{"pc", "pi4", "pi5"} {
		info, err := os.Stat(filepath.Join(dir, "upright-"+name+".img.xz"))
		if must(t, err); info.Size() > mostDownload {
			t.Errorf("%s takes %d bytes", info.Name(), info.Size())
		}
	}
}

// A production image has no agent, so one rides in beside the initramfs. It
// leaves the boot to the real first process, and only looks on.
func TestAProductionImageListensToNothingAndConfinesItsKiosk(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "card.img")
	shell(t, ".", `xz -dc "$1/upright-pc.img.xz" > "$2/card.img"; CGO_ENABLED=0 go build -o "$2/agent" upright/hwtest/agent/guest`, releaseDir(t), dir)
	agent, err := os.ReadFile(filepath.Join(dir, "agent"))
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, "agent.cpio"), cpio.Archive(map[string][]byte{"agent": agent}), 0o644))
	card, err := os.Open(file)
	must(t, err)
	defer card.Close()
	table, err := layout.Partitions(card)
	must(t, err)
	efi, _ := layout.Find(table, layout.EFI)
	shell(t, dir, `mcopy -i "$1" ::loader/entries/slot-a.conf .
		printf 'initrd /agent.cpio\noptions rdinit=/agent console=ttyS0\n' >> slot-a.conf
		mcopy -o -i "$1" slot-a.conf ::loader/entries/; mcopy -i "$1" agent.cpio ::`, fmt.Sprint("card.img@@", efi.Offset))

	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
	defer cancel()
	image, err := rig.Open(ctx, file)
	must(t, err)
	defer image.Close()
	must(t, image.Configure(ctx, "deadline_scale: 20"))
	log, console := io.Pipe()
	machine := rig.New(ctx, rig.Config{Image: image, Console: console, Dir: dir})
	defer machine.Close()
	defer context.AfterFunc(ctx, func() { log.Close() })()
	defer log.Close()
	must(t, machine.Plug(1, rig.Plugged{Device: rig.Keyboard}))
	must(t, machine.On())
	for lines := bufio.NewScanner(log); lines.Scan() && !strings.Contains(lines.Text(), "agent:"); {
		if t.Log(lines.Text()); strings.Contains(lines.Text(), "confined: nothing listens") {
			return
		}
	}
	t.Error("the agent did not find the kiosk confined")
}
