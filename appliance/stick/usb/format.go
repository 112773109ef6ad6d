package usb

import (
	"fmt"
	"io"

	"upright/appliance/boot/layout"
)

// format is a kind of file system, as its first sectors show it.
type format struct {
	name string
	// magic stands at an offset, and so does the serial number, of so many bytes.
	magic               string
	at                  int
	serialAt, serialLen int
	// driver is the kernel's name for one that can be mounted. Any other has a remedy.
	driver, options, remedy string
}

const (
	reformat = "Copy its files to a computer, format it as exFAT, and copy them back."
	onAMac   = "Copy its files to the Mac. In Disk Utility, erase it as ExFAT with a Master Boot Record, then copy them back."
	unlock   = "Use a stick that is not encrypted."
)

// owned gives a file system that keeps no owners to the worker, which writes to a drive of games.
var owned = fmt.Sprintf("uid=%d,gid=%[1]d,fmask=133,dmask=022", layout.WorkerID)

// formats is in the order to try: a later one's magic can outlive a reformatting.
var formats = []format{
	{name: "exFAT", magic: "EXFAT   ", at: 3, serialAt: 100, serialLen: 4, driver: "exfat", options: owned},
	{name: "NTFS", magic: "NTFS    ", at: 3, serialAt: 72, serialLen: 8, driver: "ntfs3", options: owned + ",iocharset=utf8"},
	{name: "BitLocker", magic: "-FVE-FS-", at: 3, remedy: unlock},
	{name: "FAT32", magic: "FAT32   ", at: 82, serialAt: 67, serialLen: 4, driver: "vfat", options: owned + ",utf8"},
	{name: "FAT", magic: "FAT1", at: 54, serialAt: 39, serialLen: 4, driver: "vfat", options: owned + ",utf8"},
	{name: "LUKS", magic: "LUKS\xba\xbe", remedy: unlock},
	{name: "APFS, for a Mac", magic: "NXSB", at: 32, remedy: onAMac},
	{name: "ext4", magic: "\x53\xef", at: 1080, serialAt: 1128, serialLen: 16, driver: "ext4"},
	{name: "Mac OS Extended", magic: "H+\x00\x04", at: 1024, remedy: onAMac},
	{name: "Mac OS Extended", magic: "HX\x00\x05", at: 1024, remedy: onAMac},
}

var unknown = format{name: "something other than FAT32, exFAT, NTFS or ext4", remedy: reformat}

const headSize = 4096

// identify gives the format and serial number of a volume.
func identify(device io.Reader) (format, string, error) {
	head := make([]byte, headSize)
	if _, err := io.ReadFull(device, head); err != nil {
		return unknown, "", err
	}
	for _, f := range formats {
		if string(head[f.at:][:len(f.magic)]) == f.magic {
			return f, fmt.Sprintf("%s-%x", f.driver, head[f.serialAt:][:f.serialLen]), nil
		}
	}
	return unknown, "", nil
}

const unreadable = "This stick cannot be read. Plug it in again, or try another."

// ProblemWith says why a volume cannot be used and what to do, or is empty.
func ProblemWith(volume io.Reader) string {
	f, _, err := identify(volume)
	if err != nil {
		return unreadable
	}
	return f.problem()
}

func (f format) problem() string {
	if f.driver != "" {
		return ""
	}
	return fmt.Sprintf("This stick is formatted as %s. %s", f.name, f.remedy)
}
