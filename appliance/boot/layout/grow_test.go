package layout_test

import (
	"encoding/binary"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"upright/appliance/boot/layout"
	"upright/hwtest/sim/card"
)

const flashedSize, cardSize = 8 << 20, 61<<20 + 512

func sfdisk(t *testing.T, script string, args ...string) string {
	t.Helper()
	cmd := exec.Command("/usr/sbin/sfdisk", args...)
	cmd.Stdin = strings.NewReader(script)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

func flashedCard(t *testing.T) *os.File {
	f, err := os.Create(filepath.Join(t.TempDir(), "card"))
	if err != nil || f.Truncate(flashedSize) != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.Close() })
	sfdisk(t, "label: gpt\nfirst-lba: 34\nstart=1MiB, size=2MiB, name=books\nstart=3MiB, size=2MiB, name=data\n", "--no-reread", "--no-tell-kernel", f.Name())
	if err := f.Truncate(cardSize); err != nil {
		t.Fatal(err)
	}
	return f
}

// bootable checks the primary table's two checksums, as firmware does. An older Pi's takes the entries to follow the header.
func bootable(f *os.File) bool {
	header, entries := make([]byte, 92), make([]byte, 128*128)
	_, _ = f.ReadAt(header, layout.Sector)
	_, _ = f.ReadAt(entries, 2*layout.Sector)
	sum := binary.LittleEndian.Uint32(header[16:])
	clear(header[16:20])
	return sum == crc32.ChecksumIEEE(header) && binary.LittleEndian.Uint32(header[88:]) == crc32.ChecksumIEEE(entries)
}

func TestTheTableSurvivesACutAtEveryStepOfGrowing(t *testing.T) {
	for step, finished := 1, false; !finished; step++ {
		f := flashedCard(t)
		disk, random := card.New(f), rand.New(rand.NewPCG(uint64(step), 0))
		for cuts := range 3 {
			disk.StallAt(step)
			if err := layout.Grow(disk, cardSize); cuts == 0 {
				finished = err == nil
			}
			if _, err := disk.Cut(random); err != nil || !bootable(f) {
				t.Fatalf("a cut at step %d leaves no table: %v", step, err)
			}
		}
		if err := layout.Grow(disk, cardSize); err != nil {
			t.Fatal(err)
		}
		table, err := layout.Partitions(f)
		if err != nil || table[0].Size != 2<<20 || table[1].Offset+table[1].Size != 60<<20 {
			t.Errorf("step %d: %+v, %v", step, table, err)
		}
		if report := sfdisk(t, "", "--verify", f.Name()); !strings.Contains(report, "No errors") || strings.Contains(report, "GPT") {
			t.Errorf("step %d: %s", step, report)
		}
		if disk.StallAt(1); layout.Grow(disk, cardSize) != nil {
			t.Errorf("step %d: a grown table was written again", step)
		}
	}
}

func TestADiskWhoseBackupTableWasMovedToItsEndStillGrows(t *testing.T) {
	f := flashedCard(t)
	sfdisk(t, "", "--no-reread", "--no-tell-kernel", "--relocate", "gpt-bak-std", f.Name())
	if err := layout.Grow(f, cardSize); err != nil {
		t.Fatal(err)
	}
	if table, err := layout.Partitions(f); err != nil || table[1].Offset+table[1].Size != 60<<20 || !bootable(f) {
		t.Errorf("%+v, %v", table, err)
	}
}
