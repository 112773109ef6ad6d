package checkup

import (
	"slices"
	"testing"
	"time"

	"upright/runtime/disc/exercise"
)

func TestRoundsAddUpToPercentilesAndDrops(t *testing.T) {
	var d Disc
	for n := range 100 {
		d.Add(exercise.Round{Seeks: []time.Duration{time.Duration(n+1) * time.Millisecond}, Due: 90, Shown: 89})
	}
	if want := []Line{{"Seeks", Passed, "50 ms usual, 99 ms slow, in 100"}, {"Dropped frames", Passed, "100 of 9000"}}; !slices.Equal(d.Lines(), want) {
		t.Errorf("got %v", d.Lines())
	}
	d.Add(exercise.Round{Seeks: []time.Duration{time.Hour, time.Hour, -1}, Due: 900, Fault: "no picture"})
	if lines := d.Lines(); len(lines) != 3 || slices.ContainsFunc(lines, func(l Line) bool { return l.Verdict != Failed }) {
		t.Errorf("got %v", lines)
	}
}
