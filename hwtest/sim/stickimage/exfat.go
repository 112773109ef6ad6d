package stickimage

import (
	"encoding/binary"
	"errors"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"
)

const entrySize = 32

var order = binary.LittleEndian

// addToExFAT puts files at the top of a new exFAT volume, which no Debian tool does without mounting it.
func addToExFAT(path string, files []string) error {
	volume, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	sector := 1 << volume[108]
	clusterSize, heap, root := sector<<volume[109], volume[int(order.Uint32(volume[88:]))*sector:], int(order.Uint32(volume[96:]))
	cluster := func(number int) []byte { return heap[(number-2)*clusterSize:] }
	directory := cluster(root)[:clusterSize]
	var bitmap []byte
	for ; directory[0] != 0; directory = directory[entrySize:] {
		if directory[0] == 0x81 {
			bitmap = cluster(int(order.Uint32(directory[20:])))
		}
	}
	next := root + 1 // the root is the last thing that mkfs.exfat makes
	for _, file := range files {
		contents, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		entries := exFATEntries(filepath.Base(file), next, len(contents))
		if copy(cluster(next), contents) < len(contents) || copy(directory, entries) < len(entries) {
			return errors.New("the files do not fit")
		}
		directory = directory[len(entries):]
		for range (len(contents) + clusterSize - 1) / clusterSize {
			bitmap[(next-2)/8] |= 1 << ((next - 2) % 8)
			next++
		}
	}
	return os.WriteFile(path, volume, 0o644)
}

// exFATEntries describes a file that lies in one piece.
func exFATEntries(name string, firstCluster, size int) []byte {
	const lettersInEntry, archive, inOnePiece, newYear2020 = 15, 0x20, 3, (40<<9 | 1<<5 | 1) << 16
	letters := utf16.Encode([]rune(name))
	set := make([]byte, 2*entrySize)
	for part := range slices.Chunk(letters, lettersInEntry) {
		entry, _ := binary.Append([]byte{0xc1, 0}, order, part)
		set = append(set, append(entry, make([]byte, entrySize-len(entry))...)...)
	}
	file, stream := set, set[entrySize:]
	file[0], file[1], file[4] = 0x85, byte(len(set)/entrySize-1), archive
	for _, at := range []int{8, 12, 16} {
		order.PutUint32(file[at:], newYear2020)
	}
	stream[0], stream[1], stream[3] = 0xc0, 1, byte(len(letters))
	capitals, _ := binary.Append(nil, order, utf16.Encode([]rune(strings.ToUpper(name))))
	order.PutUint16(stream[4:], exFATSum(capitals))
	if size > 0 {
		stream[1] = inOnePiece
		order.PutUint64(stream[8:], uint64(size))
		order.PutUint32(stream[20:], uint32(firstCluster))
		order.PutUint64(stream[24:], uint64(size))
	}
	order.PutUint16(file[2:], exFATSum(slices.Concat(set[:2], set[4:])))
	return set
}

func exFATSum(data []byte) (sum uint16) {
	for _, b := range data {
		sum = bits.RotateLeft16(sum, -1) + uint16(b)
	}
	return sum
}
