package acceptance

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"upright/appliance/storage"
)

// imageVariable names a test image.
const imageVariable = "UPRIGHT_BENCH_IMAGE"

var timedPhase = regexp.MustCompile(`(?m)^# (\w+) \(([\d.]+s)\)$`)

func testImage(b *testing.B) string {
	image := os.Getenv(imageVariable)
	if image == "" {
		b.Skipf("NOT MEASURED: set %s to a test image", imageVariable)
	}
	return image
}

// BenchmarkFlash writes to a loop device over a file of its own.
func BenchmarkFlash(b *testing.B) {
	image, card := testImage(b), filepath.Join(b.TempDir(), "card")
	must(b, os.WriteFile(card, nil, 0o644), os.Truncate(card, 4e9))
	made, err := exec.Command("losetup", "--find", "--show", card).Output()
	if err != nil {
		b.Skip("NOT MEASURED: making a loop device needs root:", err)
	}
	device := strings.TrimSpace(string(made))
	defer func() { must(b, exec.Command("losetup", "--detach", device).Run()) }()
	report(b, "image", func(w *stopwatch) { w.command("flash", newCabinet(w), "image", "flash", image, device, "--yes") })
}

// BenchmarkBootedImage installs a title of a tenth as many megabytes as there are games, and then copies it, in QEMU.
func BenchmarkBootedImage(b *testing.B) {
	image := testImage(b)
	script, err := os.ReadFile("testdata/bench.txtar")
	must(b, err)
	atTwoSizes(b, "installed", 100, func(w *stopwatch, games int) {
		c := newCabinet(w)
		fill := strings.NewReplacer("GAMES", fmt.Sprint(games), "MEGABYTES", fmt.Sprint(games/10))
		must(w, storage.WriteFile(filepath.Join(c.data, "bench.txtar"), []byte(fill.Replace(string(script)))))
		out, err := c.command("hwtest", image, "bench.txtar", "-o", "results", "--patience", "2m").CombinedOutput()
		if err != nil {
			w.Fatalf("%v\n%s", err, out)
		}
		log, err := os.ReadFile(filepath.Join(c.data, "results", "bench", "script.log"))
		must(w, err)
		for _, phase := range timedPhase.FindAllStringSubmatch(string(log), -1) {
			took, err := time.ParseDuration(phase[2])
			must(w, err)
			w.note(phase[1]+"_s", took.Seconds())
		}
	})
}
