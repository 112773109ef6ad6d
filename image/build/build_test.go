package build

import (
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestAStageRunsOnlyWhenItMust(t *testing.T) {
	c := cache(t.TempDir())
	for i, step := range []struct {
		inputs            string
		again, fails, ran bool
	}{
		{inputs: "a", ran: true},
		{inputs: "a"},
		{inputs: "a", again: true, fails: true, ran: true},
		{inputs: "b", fails: true, ran: true},
		{inputs: "a"}, // The failures left it.
		{inputs: "b", ran: true},
		{inputs: "a"}, // Another checkout may still want it.
	} {
		ran := false
		dir, err := c.stage("root", step.inputs, step.again, func(dir string) error {
			ran = true
			if step.fails {
				return errors.New("no network")
			}
			return os.WriteFile(filepath.Join(dir, step.inputs), nil, 0o644)
		})
		if err == nil {
			_, err = os.Stat(filepath.Join(dir, step.inputs))
		}
		if ran != step.ran || (err != nil) != step.fails {
			t.Errorf("step %d: ran %v, error %v", i, ran, err)
		}
	}
}

func TestBuildsThatShareACacheMakeAStageOnce(t *testing.T) {
	c := cache(t.TempDir())
	var made atomic.Int32
	var builds sync.WaitGroup
	for range 4 {
		builds.Go(func() {
			dir, err := c.stage("root", "a", false, func(dir string) error {
				made.Add(1)
				time.Sleep(50 * time.Millisecond)
				return os.WriteFile(filepath.Join(dir, "whole"), nil, 0o644)
			})
			if _, missing := os.Stat(filepath.Join(dir, "whole")); err != nil || missing != nil {
				t.Error(err, missing)
			}
		})
	}
	if builds.Wait(); made.Load() != 1 {
		t.Errorf("it was made %d times", made.Load())
	}
}

func TestTheOutputMustBeAnOrdinaryFile(t *testing.T) {
	if _, err := filesBeside(t.TempDir()).reserve(); err == nil {
		t.Error("a folder was accepted")
	}
}
