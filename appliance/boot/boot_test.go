package boot

import (
	"fmt"
	"slices"
	"sync"
	"testing"
)

func TestOnlyATestImageTakesSettingsFromTheCommandLine(t *testing.T) {
	inherited := []string{"HOME=/", "UPRIGHT_FREE_PLAY=true", "LD_PRELOAD=x"}
	if got := coreEnvironment(inherited, false); !slices.Equal(got, []string{searchPath}) {
		t.Errorf("production: %q", got)
	}
	if got := coreEnvironment(inherited, true); !slices.Equal(got, []string{searchPath, "UPRIGHT_FREE_PLAY=true"}) {
		t.Errorf("test: %q", got)
	}
}

// A process has one reaper, however often the tests run.
var children = sync.OnceValue(reap)

func TestEachChildsStatusReachesItsOwnCaller(t *testing.T) {
	var all sync.WaitGroup
	for want := range 30 {
		all.Go(func() {
			status, err := children().run(nil, "/bin/sh", "-c", fmt.Sprint("exit ", want))
			if err != nil || status.ExitStatus() != want {
				t.Errorf("got %d, %v; want %d", status.ExitStatus(), err, want)
			}
		})
	}
	all.Wait()
}

func TestAMissingProgramIsAnError(t *testing.T) {
	if _, err := children().run(nil, "/no/such/program"); err == nil {
		t.Error("it ran")
	}
}
