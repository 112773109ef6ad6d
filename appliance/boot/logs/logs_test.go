package logs

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFloodTakesBoundedRoomAndTheNewestLinesSurvive(t *testing.T) {
	var log Log
	dir := t.TempDir()
	for n := range 200 {
		fmt.Fprintf(&log, "line %d\n%s", n, strings.Repeat("x", 100_000))
		if err := log.Flush(dir); err != nil {
			t.Fatal(err)
		}
	}
	files, _ := filepath.Glob(dir + "/*")
	all := ""
	for _, file := range files {
		text, _ := os.ReadFile(file)
		all += string(text)
	}
	if len(all) > 2*mostInFile || !strings.Contains(all, "line 199\n") || !strings.Contains(all, "line 170\n") || !strings.Contains(all, "bytes left out") {
		t.Errorf("%d bytes in %v", len(all), files)
	}
}
