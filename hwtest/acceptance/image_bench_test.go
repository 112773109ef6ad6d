package acceptance

import (
	"fmt"
	"os"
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

// BenchmarkBootedImage installs a tenth as many megabytes as there are games, in QEMU.
func BenchmarkBootedImage(b *testing.B) {
	image := os.Getenv(imageVariable)
	if image == "" {
		b.Skipf("NOT MEASURED: set %s to a test image", imageVariable)
	}
	script, err := os.ReadFile("testdata/bench.txtar")
	must(b, err)
	atTwoSizes(b, "installed", 100, func(w *stopwatch, games int) {
		c := newCabinet(w)
		c.stock(games)
		fill := strings.NewReplacer("LIBRARY", storage.Data(c.data).Games(), "MEGABYTES", fmt.Sprint(games/10))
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
