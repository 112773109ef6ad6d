package scenario

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"strings"
)

//go:embed cuts/*.txtar
var cutScripts embed.FS

// activities are what the power is cut in, in turn. The disk stalls at a random one of
// the first so many writes and flushes, which is about half again as many as each makes.
var activities = []struct {
	name   string
	writes int
}{
	{"coin", 12}, {"high-score", 12}, {"setting", 30}, {"calibration", 40}, {"update-write", 80}, {"install", 120}, {"saved-score", 40},
	{"coin", 12}, {"high-score", 12}, {"setting", 30}, {"calibration", 40}, {"update-write", 80}, {"install", 120}, {"update-keep", 8},
}

// firstBootWrites is likewise. A sixth of the cuts are of first boots, each on a newly flashed card.
const firstBootWrites = 150

// PowerCuts writes a scenario that cuts the power so many times.
func PowerCuts(cuts int, seed uint64) Script {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	add := func(name string) {
		part, _ := cutScripts.ReadFile("cuts/" + name + extension) // The test of this function names any that is missing.
		text.Write(part)
	}
	add("start")
	for n, firstBoots := 0, cuts/6; n < cuts; n++ {
		name, writes := "first-boot", firstBootWrites
		if n == firstBoots {
			add("furnish")
		}
		if n >= firstBoots {
			activity := activities[(n-firstBoots)%len(activities)]
			name, writes = activity.name, activity.writes
		}
		fmt.Fprintf(&text, "\n# Cut %d: %s\nenv N=%[1]d STALL=%[3]d CENTRE=%.3f\n", n+1, name, 1+random.IntN(writes), 0.49+0.02*random.Float64())
		add(name)
		add("recover")
	}
	return Script{"power-cuts", []byte(text.String())}
}
