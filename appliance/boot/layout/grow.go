package layout

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"slices"
)

// Disk is a whole disk, whose writes last once it has been synced.
type Disk interface {
	io.ReaderAt
	io.WriterAt
	Sync() error
}

const (
	alignment = 1 << 20 / Sector
	// The MBR's first entry says its type, and how many sectors it covers.
	mbrTypeAt, mbrSizeAt = 446 + 4, 446 + 12
	protective           = 0xee
	// guidTailAt is where an entry has the last four bytes of its GUID.
	guidTailAt = 28
)

// Grow stretches the last partition to the end of a disk of that many bytes.
//
// Firmware and Linux both reject a table whose header and entries disagree, and
// the two lie in different sectors. Nor can the entries move: a Pi's bootloader
// from before October 2024 looks in the usual place alone. So the partition's
// GUID, which nothing refers to, changes in a way that keeps the entries' checksum.
func Grow(disk Disk, size int64) error {
	header, err := readHeader(disk)
	if err != nil {
		return err
	}
	entries := make([]tableEntry, header.Count)
	length := int64(binary.Size(entries))
	if len(entries) == 0 || length != int64(header.Count)*int64(header.EntrySize) {
		return errors.New("the partition table is not the image's own")
	}
	if err := binary.Read(io.NewSectionReader(disk, int64(header.EntriesAt)*Sector, length), binary.LittleEndian, entries); err != nil {
		return err
	}
	last := 0
	for i := range entries {
		if entries[i].Last > entries[last].Last {
			last = i
		}
	}
	lastSector := uint64(size/Sector - 1)
	backupAt := lastSector - uint64(length+Sector-1)/Sector
	end := max(entries[last].Last, backupAt/alignment*alignment-1)
	// Windows moves the backup to the end of a disk by itself, and grows nothing.
	if header.OtherAt >= lastSector && entries[last].Last == end {
		return nil
	}
	header.OtherAt, header.LastUsable, entries[last].Last = lastSector, backupAt-1, end
	table := encode(entries)
	restoreChecksum(table, last*int(header.EntrySize)+guidTailAt, header.EntriesCRC)

	mbr := make([]byte, Sector)
	if _, err := disk.ReadAt(mbr, 0); err != nil {
		return err
	}
	if mbr[mbrTypeAt] == protective {
		binary.LittleEndian.PutUint32(mbr[mbrSizeAt:], uint32(min(lastSector, math.MaxUint32)))
	}
	backup := header
	backup.At, backup.OtherAt, backup.EntriesAt = header.OtherAt, header.At, backupAt
	for _, w := range []struct {
		data   []byte
		offset uint64
	}{
		{mbr, 0},
		{table, backup.EntriesAt * Sector},
		{backup.sector(), backup.At * Sector},
		{header.sector(), header.At * Sector},
		{table, header.EntriesAt * Sector}, // Only one of its sectors differs.
	} {
		if _, err := disk.WriteAt(w.data, int64(w.offset)); err != nil {
			return err
		}
		if err := disk.Sync(); err != nil {
			return err
		}
	}
	return nil
}

// restoreChecksum alters the four bytes at an offset so that data has a given CRC-32.
func restoreChecksum(data []byte, at int, sum uint32) {
	needed := ^sum
	for _, b := range slices.Backward(data[at:]) {
		for range 8 {
			carry := needed >> 31
			needed = (needed^carry*crc32.IEEE)<<1 | carry
		}
		needed ^= uint32(b)
	}
	binary.LittleEndian.PutUint32(data[at:], binary.LittleEndian.Uint32(data[at:])^needed^^crc32.ChecksumIEEE(data[:at]))
}

func (h tableHeader) sector() []byte {
	h.CRC = 0
	h.CRC = crc32.ChecksumIEEE(encode(h))
	sector := make([]byte, Sector)
	copy(sector, encode(h))
	return sector
}

func encode[T tableHeader | []tableEntry](record T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, record) // Both have a fixed size.
	return data
}
