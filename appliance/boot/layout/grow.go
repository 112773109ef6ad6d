package layout

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math"
)

// Disk is a whole disk, whose writes last once it has been synced.
type Disk interface {
	io.ReaderAt
	io.WriterAt
	Sync() error
}

const (
	usualEntriesAt = 2
	alignment      = 1 << 20 / Sector
	// protectiveSizeAt is where the MBR's one entry says how many sectors it covers.
	protectiveSizeAt = 446 + 12
)

// Grow stretches the last partition to the end of a disk of that many bytes.
//
// Firmware and Linux both reject a table whose header and entries disagree, and
// the two lie in different sectors. So the entries in force are never written:
// the header, one sector, moves to a finished copy and later back.
func Grow(disk Disk, size int64) error {
	header, err := readHeader(disk)
	if err != nil {
		return err
	}
	lastSector := uint64(size/Sector - 1)
	if header.OtherAt >= lastSector && header.EntriesAt == usualEntriesAt {
		return nil
	}
	entries := make([]tableEntry, header.Count)
	length := int64(binary.Size(entries))
	sectors := uint64(length+Sector-1) / Sector
	spareAt := usualEntriesAt + sectors
	if len(entries) == 0 || length != int64(header.Count)*int64(header.EntrySize) || spareAt+sectors > header.FirstUsable {
		return errors.New("the partition table is not the image's own")
	}
	if err := binary.Read(io.NewSectionReader(disk, int64(header.EntriesAt)*Sector, length), binary.LittleEndian, entries); err != nil {
		return err
	}
	header.OtherAt, header.LastUsable = lastSector, lastSector-sectors-1
	last := &entries[0]
	for i := range entries {
		if entries[i].Last > last.Last {
			last = &entries[i]
		}
	}
	last.Last = max(last.Last, (header.LastUsable+1)/alignment*alignment-1)

	backup := header
	backup.At, backup.OtherAt = header.OtherAt, header.At
	covered := binary.LittleEndian.AppendUint32(nil, uint32(min(lastSector, math.MaxUint32)))
	if err := errors.Join(writeSynced(disk, covered, protectiveSizeAt), writeTable(disk, backup, entries, lastSector-sectors)); err != nil {
		return err
	}
	if header.EntriesAt == usualEntriesAt {
		if err := writeTable(disk, header, entries, spareAt); err != nil {
			return err
		}
	}
	return writeTable(disk, header, entries, usualEntriesAt)
}

func writeTable(disk Disk, header tableHeader, entries []tableEntry, entriesAt uint64) error {
	table := encode(entries)
	if err := writeSynced(disk, table, int64(entriesAt)*Sector); err != nil {
		return err
	}
	header.EntriesAt, header.EntriesCRC, header.CRC = entriesAt, crc32.ChecksumIEEE(table), 0
	header.CRC = crc32.ChecksumIEEE(encode(header))
	sector := make([]byte, Sector)
	copy(sector, encode(header))
	return writeSynced(disk, sector, int64(header.At)*Sector)
}

func encode[T tableHeader | []tableEntry](record T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, record) // Both have a fixed size.
	return data
}

func writeSynced(disk Disk, data []byte, offset int64) error {
	if _, err := disk.WriteAt(data, offset); err != nil {
		return err
	}
	return disk.Sync()
}
