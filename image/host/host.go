// Package host finds and runs the programs that building and emulating an image need.
package host

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Need is a program, or a file's absolute path, and the Debian package that has it.
type Need struct{ Name, Package string }

// XZ packs and unpacks images.
var XZ = Need{"xz", "xz-utils"}

// Check names everything that is missing, and how to get it.
func Check(needs ...Need) error {
	var names, packages []string
	for _, need := range needs {
		if locate(need.Name) == "" {
			names = append(names, need.Name)
			packages = append(packages, need.Package)
		}
	}
	if len(names) == 0 {
		return nil
	}
	slices.Sort(packages)
	return fmt.Errorf("this machine lacks %s; on Debian or Ubuntu, run: sudo apt-get install %s",
		strings.Join(names, ", "), strings.Join(slices.Compact(packages), " "))
}

// locate also looks in /usr/sbin, which Debian leaves out of a user's PATH.
func locate(name string) string {
	if found, err := exec.LookPath(name); err == nil {
		return found
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join("/usr/sbin", name)
	}
	if _, err := os.Stat(name); err != nil {
		return ""
	}
	return name
}

// Command prepares a program that, if ctx ends, is given time to clean up.
func Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	if found := locate(program); found != "" {
		program = found
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 30 * time.Second
	return cmd
}

// Run runs a command quietly. If it fails, the error has its last words.
func Run(cmd *exec.Cmd) error {
	var output bytes.Buffer
	cmd.Stderr = &output
	if cmd.Stdout == nil {
		cmd.Stdout = &output
	}
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, LastLines(output.String()))
	}
	return nil
}

// LastLines gives as much of the end of a log as belongs in an error.
func LastLines(log string) string {
	lines := strings.Split(strings.TrimSpace(log), "\n")
	return strings.Join(lines[max(0, len(lines)-20):], "\n")
}
