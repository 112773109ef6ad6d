// Package checkup keeps the results of a cabinet's guided check and burn-in.
package checkup

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/tabwriter"
	"time"

	"upright/appliance/storage"
	"upright/runtime/disc/exercise"
)

// Verdict is how one thing did.
type Verdict string

// The verdicts. Noted is for a figure that is neither good nor bad.
const (
	Passed  Verdict = "Passed"
	Failed  Verdict = "FAILED"
	Skipped Verdict = "Skipped"
	Noted   Verdict = ""
)

// PassedIf gives Passed or Failed.
func PassedIf(good bool) Verdict {
	if good {
		return Passed
	}
	return Failed
}

// Line is one result.
type Line struct {
	What    string
	Verdict Verdict
	Detail  string
}

// Kind is which test a report is of, and names its file.
type Kind string

// The kinds.
const (
	Check  Kind = "guided-check"
	BurnIn Kind = "burn-in"
)

func file(data storage.Data, kind Kind) string {
	return filepath.Join(string(data), "logs", string(kind)+".txt")
}

// Save replaces the last report of that kind.
func Save(data storage.Data, kind Kind, heading string, lines []Line) error {
	var text bytes.Buffer
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s\r\n\r\n", heading)
	for _, line := range lines {
		fmt.Fprintf(table, "%s\t%s\t%s\r\n", line.What, line.Verdict, line.Detail)
	}
	_ = table.Flush() // It writes to memory.
	return storage.WriteFile(file(data, kind), text.Bytes())
}

// Saved gives the last report of each kind, or nothing if there is none.
func Saved(data storage.Data) []byte {
	var all [][]byte
	for _, kind := range []Kind{Check, BurnIn} {
		if text, err := os.ReadFile(file(data, kind)); err == nil {
			all = append(all, text)
		}
	}
	return bytes.Join(all, []byte("\r\n"))
}

const (
	// slowestSeek is the last of the histogram's milliseconds, and slowSeek the 99th percentile at which a branch is seen to stall.
	slowestSeek, slowSeek = 7000, 250
	// mostDropped is the share of pictures that may be dropped.
	mostDropped = 0.02
)

// Disc adds up rounds in a fixed space, however long a burn-in runs.
type Disc struct {
	Rounds     int
	seeks      int
	histogram  [slowestSeek + 1]int
	due, shown int
	faults     int
	lastFault  string
}

// Add takes a round from a kiosk.
func (d *Disc) Add(r exercise.Round) {
	if d.Rounds++; r.Fault != "" {
		d.faults, d.lastFault = d.faults+1, fmt.Sprintf("%.200s", r.Fault)
	}
	for _, seek := range r.Seeks {
		d.seeks++
		d.histogram[min(max(0, seek.Round(time.Millisecond).Milliseconds()), slowestSeek)]++
	}
	d.due, d.shown = d.due+r.Due, d.shown+r.Shown
}

func (d *Disc) percentile(percent int) (milliseconds int) {
	for below := d.histogram[0]; below*100 < d.seeks*percent; below += d.histogram[milliseconds] {
		milliseconds++
	}
	return milliseconds
}

// Lines gives the results so far.
func (d *Disc) Lines() (lines []Line) {
	if d.seeks > 0 && d.due > 0 {
		dropped := d.due - d.shown
		lines = []Line{
			{"Seeks", PassedIf(d.percentile(99) <= slowSeek), fmt.Sprintf("%d ms usual, %d ms slow, in %d", d.percentile(50), d.percentile(99), d.seeks)},
			{"Dropped frames", PassedIf(float64(dropped) <= mostDropped*float64(d.due)), fmt.Sprintf("%d of %d", dropped, d.due)},
		}
	}
	if d.faults > 0 {
		lines = append(lines, Line{"Video", Failed, fmt.Sprintf("%d faults, the last: %s", d.faults, d.lastFault)})
	}
	return lines
}

// TryStorage writes a mebibyte to the data partition, and reads it back from the disk.
func TryStorage(ctx context.Context, data storage.Data) error {
	if err := storage.MakeDir(data.Cache()); err != nil {
		return err
	}
	f, err := os.Create(filepath.Join(data.Cache(), "burn-in"))
	if err != nil {
		return err
	}
	_, _, err = storage.CopyToDevice(ctx, f, io.LimitReader(rand.Reader, 1<<20), func(int64) {})
	return errors.Join(err, f.Close(), os.Remove(f.Name()))
}
