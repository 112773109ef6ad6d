// Package scenario runs hardware-in-loop tests. Each is a testscript file whose
// verbs work a rig from outside.
package scenario

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"golang.org/x/sync/errgroup"

	"upright/hwtest/rig"
)

//go:embed scripts/*.txtar
var builtin embed.FS

const extension = ".txtar"

// Script is one scenario.
type Script struct {
	Name string
	Text []byte
}

// Names lists the built-in scenarios.
func Names() []string {
	names, _ := fs.Glob(builtin, "scripts/*") // The pattern is sound.
	for i, file := range names {
		names[i] = strings.TrimSuffix(path.Base(file), extension)
	}
	return names
}

// Load reads the built-in scenario of that name, or else a file.
func Load(name string) (Script, error) {
	text, err := builtin.ReadFile("scripts/" + name + extension)
	if err != nil {
		text, err = os.ReadFile(name)
	}
	if err != nil {
		return Script{}, fmt.Errorf("%w; the built-in scenarios are: %s", err, strings.Join(Names(), ", "))
	}
	clean := strings.NewReplacer("\ufeff", "", "\r\n", "\n").Replace(string(text))
	return Script{strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)), []byte(clean)}, nil
}

// Options says what to test.
type Options struct {
	// Rig's Dir gets junit.xml, and a folder of logs and screenshots for each scenario.
	Rig     rig.Config
	Scripts []Script
	// Patience is how long a check waits.
	Patience time.Duration
	// Jobs is how many emulators run at once.
	Jobs   int
	Report io.Writer
}

// Run runs each script on a fresh machine, and fails if any does.
func Run(ctx context.Context, o Options) error {
	if !o.Rig.Image.Test {
		return errors.New("scenarios need an image that was built with --test")
	}
	var (
		mu      sync.Mutex
		failed  []string
		running errgroup.Group
	)
	suite, began := junitSuite{Name: filepath.Base(o.Rig.Image.Source)}, time.Now()
	if running.SetLimit(max(1, o.Jobs)); o.Rig.Serial != "" {
		running.SetLimit(1)
	}
	for _, script := range o.Scripts {
		running.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			start, config := time.Now(), o.Rig
			config.Dir = filepath.Join(config.Dir, script.Name)
			mu.Lock()
			fmt.Fprintf(o.Report, "RUN  %s\n", script.Name)
			mu.Unlock()
			result, err := runScript(ctx, config, script, cmp.Or(o.Patience, UsualPatience))
			if err = errors.Join(err, ctx.Err()); err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			seconds, note := time.Since(start).Round(time.Second).Seconds(), "logs and screenshots in "+config.Dir
			switch result.verdict {
			case fail:
				failed = append(failed, script.Name)
				fmt.Fprint(o.Report, result.log.String())
			case skip:
				note = result.reason
			}
			fmt.Fprintf(o.Report, "%s %s (%.0f s), %s\n", result.verdict, script.Name, seconds, note)
			screenshots, _ := filepath.Glob(filepath.Join(config.Dir, "*.png")) // They are a courtesy.
			suite.add(script.Name, result, seconds, screenshots)
			return suite.write(filepath.Join(o.Rig.Dir, "junit.xml"))
		})
	}
	if err := running.Wait(); err != nil {
		return err
	}
	fmt.Fprintf(o.Report, "%d passed, %d failed, %d skipped in %.0f s\n", suite.Tests-suite.Failures-suite.Skipped, suite.Failures, suite.Skipped, time.Since(began).Seconds())
	if len(failed) > 0 {
		return fmt.Errorf("these scenarios failed: %s", strings.Join(failed, ", "))
	}
	return nil
}

func runScript(ctx context.Context, config rig.Config, script Script, patience time.Duration) (*result, error) {
	file := filepath.Join(config.Dir, "ran"+extension)
	if err := errors.Join(clearResults(config.Dir), os.WriteFile(file, script.Text, 0o644)); err != nil {
		return nil, err
	}
	console, err := os.Create(filepath.Join(config.Dir, "console.log"))
	if err != nil {
		return nil, err
	}
	defer console.Close()
	config.Console = console
	s := &session{ctx: ctx, config: config, patience: patience, console: console, machine: rig.New(ctx, config)}
	for _, setting := range usualSettings {
		err = errors.Join(err, s.machine.Set(setting))
	}
	r := &result{verdict: pass, reason: "the script says so"}
	r.Run(script.Name, func(t testscript.T) {
		testscript.RunT(t, testscript.Params{Files: []string{file}, Cmds: s.verbs(), Condition: s.condition})
	})
	if s.skipped != nil {
		r.verdict, r.reason = skip, s.skipped.Error()
	}
	if r.verdict == fail && s.machine.IsOn() {
		_ = s.screenshot([]string{"failure"}) // The failure may be that the machine has gone.
	}
	if failure := errors.Join(s.machine.Close(), s.surprise()); failure != nil {
		r.verdict = fail
		r.Log(failure)
	}
	return r, errors.Join(err, os.WriteFile(filepath.Join(config.Dir, "script.log"), []byte(r.log.String()), 0o644))
}

func (s *session) condition(name string) (bool, error) {
	switch name {
	case "pc":
		return s.config.Image.PC, nil
	case "qemu":
		return s.config.Serial == "", nil
	}
	return false, fmt.Errorf("there is no condition %q; there are pc and qemu", name)
}

// clearResults removes an earlier run's files, which could be taken for this
// one's. A folder that no run has marked with its script is left alone.
func clearResults(dir string) error {
	entries, _ := os.ReadDir(dir) // If it cannot be read, making it says why.
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "ran"+extension }) {
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
	}
	return os.MkdirAll(dir, 0o755)
}

type verdict string

const (
	pass verdict = "PASS"
	fail verdict = "FAIL"
	skip verdict = "SKIP"
)

// result stands in for testing.T outside go test.
type result struct {
	verdict verdict
	// reason is why it was skipped.
	reason string
	log    strings.Builder
}

func (r *result) Parallel()       {}
func (r *result) Verbose() bool   { return false }
func (r *result) Log(args ...any) { fmt.Fprintln(&r.log, args...) }
func (r *result) FailNow()        { r.stop(fail) }

func (r *result) Fatal(args ...any) {
	r.Log(args...)
	r.stop(fail)
}

func (r *result) Skip(args ...any) {
	r.Log(args...)
	r.stop(skip)
}

func (r *result) stop(v verdict) {
	r.verdict = v
	runtime.Goexit()
}

func (r *result) Run(_ string, test func(testscript.T)) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		test(r)
	}()
	<-done
}
