// Package cpio writes the archives that Linux unpacks as its initramfs.
package cpio

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
)

const (
	folderMode = 0o040755
	fileMode   = 0o100755
)

// Archive packs files, by relative path, in the newc format. All are root's
// and executable. The kernel takes several archives end to end.
func Archive(files map[string][]byte) []byte {
	modes := map[string]int{}
	for name := range files {
		modes[name] = fileMode
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			modes[dir] = folderMode
		}
	}
	var out bytes.Buffer
	// Sorting puts each folder before its contents.
	for i, name := range slices.Sorted(maps.Keys(modes)) {
		writeEntry(&out, i+1, modes[name], name, files[name])
	}
	writeEntry(&out, 0, 0, "TRAILER!!!", nil)
	return out.Bytes()
}

func writeEntry(out *bytes.Buffer, inode, mode int, name string, data []byte) {
	out.WriteString("070701")
	// Inode, mode, user, group, links, time, size, four device numbers, name size, checksum.
	for _, field := range []int{inode, mode, 0, 0, 1, 0, len(data), 0, 0, 0, 0, len(name) + 1, 0} {
		fmt.Fprintf(out, "%08X", field)
	}
	for _, part := range [][]byte{[]byte(name + "\x00"), data} {
		out.Write(part)
		out.Write(make([]byte, -out.Len()&3))
	}
}
