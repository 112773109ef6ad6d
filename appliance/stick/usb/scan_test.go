package usb

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"upright/appliance/storage"
	"upright/hwtest/testkit"
)

var must = testkit.Must

// plug adds a disk, or a partition such as sda/sda1, whose device a command formats.
func (b *Bay) plug(t *testing.T, bus, name, uevent, format string) {
	dir, node := filepath.Join(b.sys, "devices", bus, name), filepath.Join(b.dev, filepath.Base(name))
	for file, text := range map[string]string{"size": "131072\n", "uevent": uevent, "diskseq": "7", "device/model": "Stick   \n"} {
		must(t, storage.WriteFile(filepath.Join(dir, file), []byte(text)))
	}
	if name == filepath.Base(name) {
		must(t, storage.MakeDir(filepath.Join(b.sys, "block")))
		must(t, os.Symlink(dir, filepath.Join(b.sys, "block", name)))
	}
	script := exec.Command("sh", "-c", `PATH=$PATH:/usr/sbin; truncate -s 64M "$0"; `+format+` "$0"`, node)
	if out, err := script.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", format, err, out)
	}
}

func newBay(t *testing.T) *Bay {
	sys, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	return &Bay{sys: sys, dev: t.TempDir(), bootDisk: filepath.Join(sys, "devices/usb1/sdz")}
}

// listed asks twice, since the first sight of a disk gives nothing.
func (b *Bay) listed(t *testing.T) (summary []string) {
	if early := b.Volumes(); len(early) > 0 {
		t.Fatalf("listed before its partitions could appear: %v", early)
	}
	for _, v := range b.Volumes() {
		driver, serial, _ := strings.Cut(v.Serial, "-")
		if v.Name != "Stick, 67 MB" || v.Problem == "" && strings.Trim(serial, "0") == "" {
			t.Errorf("%+v", v)
		}
		summary = append(summary, v.ID+" "+driver+v.Problem)
	}
	return summary
}

func TestEachFileSystemIsKnownAndNoOtherDiskIsAStick(t *testing.T) {
	b := newBay(t)
	b.plug(t, "usb1", "sda", "", "mkfs.vfat -F 32")
	b.plug(t, "usb1", "sdb", "", "true")
	for i, format := range []string{"mkfs.exfat", "mkntfs -FQq", "true", "mkfs.ext4 -q", "mkfs.vfat -F 16"} {
		b.plug(t, "usb1", fmt.Sprint("sdb/sdb", i+1), "", format)
	}
	b.plug(t, "ata1", "sdc", "", "mkfs.ext4 -q")
	b.plug(t, "usb1", "sdz", "", "mkfs.ext4 -q")
	if got := strings.Join(b.listed(t), ", "); got != "sda-7 vfat, sdb1-7 exfat, sdb2-7 ntfs3, sdb4-7 ext4, sdb5-7 vfat" {
		t.Fatal(got)
	}
}

func TestAStickThatCannotBeUsedGetsItsRemedy(t *testing.T) {
	stamp := func(magic string, at int) string {
		return fmt.Sprintf(`stamp() { printf '%s' | dd of="$1" bs=1 seek=%d conv=notrunc; }; stamp`, magic, at)
	}
	for format, want := range map[string]string{
		stamp(`H+\0\4`, 1024): "Mac OS Extended. Copy its files to the Mac. In Disk Utility",
		stamp("NXSB", 32):     "APFS, for a Mac. Copy its files to the Mac. In Disk Utility",
		"true":                "something other than FAT32, exFAT, NTFS or ext4. Copy",
	} {
		b := newBay(t)
		b.plug(t, "usb1", "sda", "", "true")
		b.plug(t, "usb1", "sda/sda1", "PARTN=1\nPARTNAME=EFI System Partition\n", "mkfs.vfat -F 32")
		b.plug(t, "usb1", "sda/sda2", "", format)
		if got := b.listed(t); len(got) != 1 || !strings.Contains(got[0], "formatted as "+want) {
			t.Errorf("want %q, got %q", want, got)
		}
	}
}
