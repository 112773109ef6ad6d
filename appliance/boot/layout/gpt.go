package layout

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
)

// Sector is the block size that images are laid out for.
const Sector = 512

// ErrNoTable means that a disk has no GUID partition table.
var ErrNoTable = errors.New("no GUID partition table")

// Partition is one entry of a GUID partition table.
type Partition struct {
	// Number counts from 1, as the kernel does.
	Number int
	// GUID is in lower case.
	GUID string
	Name string
	// Offset and Size are in bytes.
	Offset, Size int64
}

// The records of the UEFI specification, section 5.3.
type (
	tableHeader struct {
		Signature               [8]byte
		Revision, Size, CRC, _  uint32
		At, OtherAt             uint64
		FirstUsable, LastUsable uint64
		Disk                    guid
		EntriesAt               uint64
		Count, EntrySize        uint32
		EntriesCRC              uint32
	}
	tableEntry struct {
		Type, GUID  guid
		First, Last uint64
		Attributes  uint64
		Name        [36]uint16
	}
	guid struct {
		A    uint32
		B, C uint16
		D    [8]byte
	}
)

const mostEntries = 1024

// Partitions reads a disk's primary table.
func Partitions(disk io.ReaderAt) ([]Partition, error) {
	header, err := readHeader(disk)
	if err != nil {
		return nil, err
	}
	var found []Partition
	for i := range int64(header.Count) {
		var entry tableEntry
		if err := readAt(disk, int64(header.EntriesAt)*Sector+i*int64(header.EntrySize), &entry); err != nil {
			return nil, fmt.Errorf("reading the partition table: %w", err)
		}
		if entry.Type == (guid{}) {
			continue
		}
		name, _, _ := strings.Cut(string(utf16.Decode(entry.Name[:])), "\x00")
		id := entry.GUID
		found = append(found, Partition{
			Number: int(i) + 1,
			GUID:   fmt.Sprintf("%08x-%04x-%04x-%x-%x", id.A, id.B, id.C, id.D[:2], id.D[2:]),
			Name:   name,
			Offset: int64(entry.First) * Sector,
			Size:   int64(entry.Last-entry.First+1) * Sector,
		})
	}
	return found, nil
}

func readHeader(disk io.ReaderAt) (header tableHeader, err error) {
	if err := readAt(disk, Sector, &header); err != nil {
		return header, errors.Join(ErrNoTable, err)
	}
	if string(header.Signature[:]) != "EFI PART" || header.Count > mostEntries {
		return header, ErrNoTable
	}
	return header, nil
}

// Find gives the partition of that name.
func Find(table []Partition, name string) (Partition, bool) {
	for _, p := range table {
		if p.Name == name {
			return p, true
		}
	}
	return Partition{}, false
}

func readAt[T tableHeader | tableEntry](disk io.ReaderAt, offset int64, record *T) error {
	if offset < 0 {
		return io.ErrUnexpectedEOF
	}
	return binary.Read(io.NewSectionReader(disk, offset, Sector), binary.LittleEndian, record)
}
