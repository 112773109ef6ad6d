package layout

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"testing"
)

// sampleDisk has an empty first entry, then the one that the test expects.
func sampleDisk() []byte {
	disk := make([]byte, 3*Sector)
	header, entry := disk[Sector:], disk[2*Sector+128:]
	copy(header, "EFI PART")
	binary.LittleEndian.PutUint64(header[72:], 2)
	binary.LittleEndian.PutUint32(header[80:], 2)
	binary.LittleEndian.PutUint32(header[84:], 128)
	entry[0] = 1
	copy(entry[16:], "\x28\x73\x2a\xc1\x1f\xf8\xd2\x11\xba\x4b\x00\xa0\xc9\x3e\xc9\x3b")
	binary.LittleEndian.PutUint64(entry[32:], 2048)
	binary.LittleEndian.PutUint64(entry[40:], 4095)
	copy(entry[56:], "d\x00a\x00t\x00a\x00")
	return disk
}

func TestEntriesKeepTheirNumbersAndMixedEndianGUIDs(t *testing.T) {
	got, err := Partitions(bytes.NewReader(sampleDisk()))
	want := []Partition{{Number: 2, GUID: "c12a7328-f81f-11d2-ba4b-00a0c93ec93b", Name: Data, Offset: 1 << 20, Size: 1 << 20}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestOtherDisksHaveNoTable(t *testing.T) {
	for _, size := range []int{0, 4096} {
		if _, err := Partitions(bytes.NewReader(make([]byte, size))); !errors.Is(err, ErrNoTable) {
			t.Errorf("%d blank bytes: %v", size, err)
		}
	}
}

// Early boot reads every disk that is attached, whatever is on it.
func FuzzPartitions(f *testing.F) {
	f.Add(sampleDisk())
	f.Fuzz(func(t *testing.T, disk []byte) {
		table, _ := Partitions(bytes.NewReader(disk))
		for _, p := range table {
			if len(p.GUID) != 36 || p.Number < 1 || p.Number > mostEntries {
				t.Errorf("malformed: %+v", p)
			}
		}
	})
}
