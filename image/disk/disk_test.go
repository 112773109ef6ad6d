package disk

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"upright/appliance/boot/layout"
	"upright/appliance/boot/slots"
	"upright/image/board"
	"upright/image/host"
)

func TestTheKernelGetsEveryPartitionThatAPlainMBRHides(t *testing.T) {
	file := filepath.Join(t.TempDir(), "card")
	d, err := Create(t.Context(), file, board.Sizes{Boot: 1, Slot: 1, Books: 1}, -110<<20, false)
	if err != nil || d.HideGPT() != nil || os.Truncate(file, 40<<20+512) != nil {
		t.Fatal(err)
	}
	out, err := host.Command(t.Context(), "losetup", "--find", "--show", "--partscan", file).Output()
	if err != nil {
		t.Skipf("this needs a loop device, and so root: %v", err)
	}
	loop := strings.TrimSpace(string(out))
	t.Cleanup(func() { _ = exec.Command("/usr/sbin/losetup", "--detach", loop).Run() })
	_ = exec.Command("partx", "--add", loop).Run() // For a kernel that reads no MBR itself.
	if _, err := os.Stat(loop + "p1"); err != nil {
		t.Skipf("this kernel or container shows no partitions of a loop device: %v", err)
	}
	if _, err := slots.Find(filepath.Base(loop), "another disk's"); err == nil {
		t.Error("another disk was taken")
	}
	if _, err := os.Stat(loop + "p2"); err == nil {
		t.Error("the GPT is not hidden, or another disk's partitions were added")
	}
	for range 2 { // Once in the initramfs, and once in the root.
		nodes, err := slots.Find(filepath.Base(loop), d.GUID())
		if err != nil || len(nodes) != 6 || nodes[layout.Boot] != loop+"p1" || nodes[layout.Data] != loop+"p6" {
			t.Fatalf("%v, %v", nodes, err)
		}
	}
	before, _ := os.ReadFile(file)
	size, err := (&slots.Machine{Disk: loop}).GrowData()
	after, _ := os.ReadFile(file)
	if data, _ := os.ReadFile(loop + "p6"); err != nil || size != 33<<20 || len(data) != 33<<20 {
		t.Errorf("the data grew to %d, and to %d for the kernel: %v", size, len(data), err)
	}
	if !bytes.Equal(before[:layout.Sector], after[:layout.Sector]) {
		t.Error("growing the data changed the MBR")
	}
}
