package acceptance

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

// stopwatch gathers the figures of one feature at one size.
type stopwatch struct {
	*testing.B
	readings map[string][]float64
}

func (w *stopwatch) note(measure string, value float64) {
	w.readings[measure] = append(w.readings[measure], value)
}

func (w *stopwatch) time(step string, work func()) {
	began := time.Now()
	work()
	w.note(step+"_ms", 1000*time.Since(began).Seconds())
}

// report gives the median of each measure.
func report(b *testing.B, name string, run func(*stopwatch)) {
	b.Run(name, func(b *testing.B) {
		w := &stopwatch{b, map[string][]float64{}}
		for b.Loop() {
			run(w)
		}
		b.ReportMetric(0, "ns/op")
		for measure, values := range w.readings {
			slices.Sort(values)
			b.ReportMetric(values[len(values)/2], measure)
		}
	})
}

// atTwoSizes reports on so many of a thing, and then on ten times as many.
func atTwoSizes(b *testing.B, things string, usual int, run func(w *stopwatch, count int)) {
	for _, count := range []int{usual, 10 * usual} {
		report(b, fmt.Sprint(things, "=", count), func(w *stopwatch) { run(w, count) })
	}
}

// usedCabinet has unpacked the built-in games, which is timed once by itself.
func usedCabinet(t testing.TB, env ...string) *cabinet {
	c := newCabinet(t, env...)
	c.output("games", "list")
	return c
}
