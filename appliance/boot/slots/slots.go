// Package slots chooses between a cabinet's two systems. One is kept, and boots
// by default. The other can be tried, which lasts for one boot: any reset, and
// the wall switch, bring the kept one back. Keeping it rewrites a single sector.
package slots

import (
	"bytes"
	"errors"
	"fmt"
	"os"

	"upright/appliance/boot/layout"
)

// Slot is the name of a root's partition, and of the folder that holds its kernel.
type Slot string

// The slots. A new image fills A.
const (
	A Slot = layout.SlotA
	B Slot = layout.SlotB
)

// Other gives the slot that s is not.
func (s Slot) Other() Slot {
	if s == A {
		return B
	}
	return A
}

// record is the first sector of the Slots partition. A blank one keeps A.
type record struct{ kept, next Slot }

const recordForm = "upright-slots 1 kept %s next %s\n"

func readRecord(node string) (record, error) {
	f, err := os.Open(node)
	if err != nil {
		return record{}, err
	}
	defer f.Close()
	sector := make([]byte, layout.Sector)
	if _, err := f.ReadAt(sector, 0); err != nil {
		return record{}, err
	}
	for _, r := range []record{{A, B}, {B, A}, {B, B}} {
		if bytes.Equal(sector, r.sector()) {
			return r, nil
		}
	}
	return record{A, A}, nil
}

func (r record) sector() []byte {
	sector := make([]byte, layout.Sector)
	copy(sector, fmt.Sprintf(recordForm, r.kept, r.next))
	return sector
}

// overwriteSector changes the start of a file in place, which a power cut cannot leave half done.
func overwriteSector(file string, sector []byte) error {
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_SYNC, 0)
	if err != nil {
		return err
	}
	_, err = f.Write(sector)
	return errors.Join(err, f.Close())
}

// Choose gives the slot to boot from the Slots partition, using up a try.
func Choose(node string) (Slot, error) {
	r, err := readRecord(node)
	if err != nil {
		return "", err
	}
	// A try that cannot be struck off would be repeated for ever.
	if r.next != r.kept && overwriteSector(node, record{r.kept, r.kept}.sector()) == nil {
		return r.next, nil
	}
	return r.kept, nil
}
