package board

import (
	"path"
	"slices"
	"strings"
	"testing"
)

func TestEveryProfileIsSound(t *testing.T) {
	for _, name := range Names() {
		p, err := Load(name)
		if err != nil || p.Version != 1 {
			t.Fatalf("%s: version %d, %v", name, p.Version, err)
		}
		for _, pattern := range slices.Concat(p.Root.Drop, p.Root.Keep, []string{p.Root.Kernel, p.Root.Loader}) {
			if _, err := path.Match(pattern, ""); err != nil || path.IsAbs(pattern) || path.Clean(pattern) != pattern {
				t.Errorf("%s: %q can match nothing", name, pattern)
			}
		}
	}
}

func TestAnUnknownBoardListsTheKnown(t *testing.T) {
	if _, err := Load("amiga"); err == nil || !strings.Contains(err.Error(), "pc") {
		t.Errorf("got %v", err)
	}
}
