package build

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAStageRunsOnlyWhenItMust(t *testing.T) {
	c, err := openCache(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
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
		{inputs: "a", ran: true}, // Only the latest is kept.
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

func TestTwoBuildsDoNotShareACache(t *testing.T) {
	dir := t.TempDir()
	first, err := openCache(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	if _, err := openCache(dir); err == nil {
		t.Error("the second was let in")
	}
}

func TestTheOutputMustBeAnOrdinaryFile(t *testing.T) {
	if _, err := reserve(t.TempDir()); err == nil {
		t.Error("a folder was accepted")
	}
}
