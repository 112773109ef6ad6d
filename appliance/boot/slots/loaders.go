package slots

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"unicode/utf16"

	"upright/appliance/boot/layout"
	"upright/appliance/storage"
)

// loader is a board's way of choosing a slot.
type loader interface {
	kept() (Slot, error)
	// try makes the next boot, and no other, use a slot. It gives any words that the restart must pass to the firmware.
	try(Slot) (restart string, err error)
	keep(Slot) error
}

// rootOnly has the initramfs choose, so both slots share one kernel.
type rootOnly struct{ node string }

func (l rootOnly) kept() (Slot, error) {
	r, err := readRecord(l.node)
	return r.kept, err
}

func (l rootOnly) try(s Slot) (string, error) {
	return "", overwriteSector(l.node, record{s.Other(), s}.sector())
}

func (l rootOnly) keep(s Slot) error { return overwriteSector(l.node, record{s, s}.sector()) }

// selector is a firmware's text file that names the kept slot, within its first sector.
type selector string

func (f selector) kept() (Slot, error) {
	text, err := os.ReadFile(string(f))
	if err != nil {
		return "", err
	}
	head := text[:min(len(text), layout.Sector)]
	for _, s := range []Slot{A, B} {
		if n := bytes.Count(head, []byte(s)); n > 0 && n == bytes.Count(text, []byte(s)) && !bytes.Contains(text, []byte(s.Other())) {
			return s, nil
		}
	}
	return "", fmt.Errorf("%s must name one slot, in its first %d bytes; add lines of your own at its end", f, layout.Sector)
}

// naming gives the file as it would be with another slot kept.
func (f selector) naming(s Slot) ([]byte, error) {
	text, err := os.ReadFile(string(f))
	return bytes.ReplaceAll(text, []byte(s.Other()), []byte(s)), err
}

func (f selector) keep(s Slot) error {
	text, err := f.naming(s)
	if err != nil {
		return err
	}
	return overwriteSector(string(f), text[:min(len(text), layout.Sector)])
}

// tryboot is the Raspberry Pi's firmware, which reads tryboot.txt in place of config.txt once.
type tryboot struct{ selector }

func (l tryboot) try(s Slot) (string, error) {
	text, err := l.naming(s)
	if err != nil {
		return "", err
	}
	dir := filepath.Dir(string(l.selector))
	return "0 tryboot", errors.Join(os.WriteFile(filepath.Join(dir, "tryboot.txt"), text, 0o644), storage.SyncAll(dir))
}

// uefi is systemd-boot, which deletes this variable as it obeys it.
type uefi struct {
	selector
	variables string
}

const oneShotVariable = "LoaderEntryOneShot-4a67b082-0a4c-41cf-b6c7-440b29bb8c4f"

func (l uefi) try(s Slot) (string, error) {
	const nonVolatileAndVisible = 7
	value := binary.LittleEndian.AppendUint32(nil, nonVolatileAndVisible)
	for _, unit := range utf16.Encode([]rune(string(s) + ".conf\x00")) {
		value = binary.LittleEndian.AppendUint16(value, unit)
	}
	return "", os.WriteFile(filepath.Join(l.variables, oneShotVariable), value, 0o644)
}
