package acceptance

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// processPaths matches a pattern under /proc, for each process in a command's group.
func processPaths(t testing.TB, cmd *exec.Cmd, pattern string) (paths []string) {
	pids, err := exec.Command("pgrep", "--pgroup", strconv.Itoa(cmd.Process.Pid)).Output()
	must(t, err)
	for pid := range strings.FieldsSeq(string(pids)) {
		found, err := filepath.Glob(filepath.Join("/proc", pid, pattern))
		must(t, err)
		paths = append(paths, found...)
	}
	return paths
}

func processFiles(t testing.TB, cmd *exec.Cmd, pattern string) map[string]string {
	files := map[string]string{}
	for _, path := range processPaths(t, cmd, pattern) {
		if text, err := os.ReadFile(path); err == nil { // threads come and go
			files[path] = string(text)
		}
	}
	return files
}

// sumOver adds up the number that follows a label, in one file of each process.
func sumOver(t testing.TB, cmd *exec.Cmd, file, label string) (sum float64) {
	for _, text := range processFiles(t, cmd, file) {
		if _, rest, found := strings.Cut(text, label); found { // one that has just ended has no memory
			var n float64
			_, err := fmt.Sscan(rest, &n)
			must(t, err)
			sum += n
		}
	}
	return sum
}

func mebibytes(t testing.TB, cmd *exec.Cmd, label string) float64 {
	return sumOver(t, cmd, "status", label) / 1024
}

// processorTime leaves out the threads of software GL, which stand in for a graphics chip.
func processorTime(t testing.TB, cmd *exec.Cmd) (total time.Duration) {
	names := processFiles(t, cmd, "task/*/comm")
	for path, text := range processFiles(t, cmd, "task/*/schedstat") {
		if !strings.HasPrefix(names[filepath.Join(filepath.Dir(path), "comm")], "llvmpipe") {
			var spent time.Duration
			_, err := fmt.Sscan(text, &spent)
			must(t, err)
			total += spent
		}
	}
	return total
}
