package boot

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"

	"upright/appliance/soundcard"
)

func TestSoundGoesWhereItIsSentOrElseToTheUsualOutputs(t *testing.T) {
	outputs := []soundcard.Output{{Name: "PCH,0", Usual: true}, {Name: "PCH,3", Usual: true}, {Name: "PCH,7"}}
	for wanted, want := range map[string][]soundcard.Output{"": outputs[:2], "PCH,7": outputs[2:], "Unplugged,0": nil} {
		if got := choose(outputs, wanted); !slices.Equal(got, want) {
			t.Errorf("%q: got %v", wanted, got)
		}
	}
}

// A process has one reaper, however often the tests run.
var children = sync.OnceValue(func() *reaper { return reap(os.Stderr) })

func TestEachChildsStatusReachesItsOwnCaller(t *testing.T) {
	var all sync.WaitGroup
	for want := range 30 {
		all.Go(func() {
			status, err := children().run("/bin/sh", "-c", fmt.Sprint("exit ", want))
			if err != nil || status.ExitStatus() != want {
				t.Errorf("got %d, %v; want %d", status.ExitStatus(), err, want)
			}
		})
	}
	all.Wait()
}

func TestAMissingProgramIsAnError(t *testing.T) {
	if _, err := children().run("/no/such/program"); err == nil {
		t.Error("it ran")
	}
}
