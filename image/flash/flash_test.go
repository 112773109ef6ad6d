package flash

import (
	"bytes"
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"upright/hwtest/testkit"
	"upright/image/board"
	"upright/image/disk"
)

const laptop = `{"blockdevices": [
 {"path":"/dev/nvme0n1","type":"disk","size":512000000000,"mountpoints":[null],"children":[
  {"path":"/dev/nvme0n1p1","type":"part","size":512000000000,"mountpoints":[null],"children":[{"path":"/dev/mapper/root","type":"crypt","mountpoints":["/"]}]}]},
 {"path":"/dev/sda","type":"disk","model":"Card Reader","size":32000000000,"rm":true,"mountpoints":[null],"children":[{"path":"/dev/sda1","type":"part","mountpoints":[null]}]},
 {"path":"/dev/sdb","type":"disk","size":32000000000,"hotplug":true,"mountpoints":[null],"children":[{"path":"/dev/sdb1","type":"part","mountpoints":["/media/photos"]}]},
 {"path":"/dev/sdc","type":"disk","size":32000000000,"rm":true,"ro":true,"mountpoints":[null]},
 {"path":"/dev/sdd","type":"disk","size":1000,"rm":true,"mountpoints":[null]},
 {"path":"/dev/sde","type":"disk","size":32000000000,"mountpoints":[null],"children":[{"path":"/dev/md0","type":"raid1","mountpoints":[null]}]},
 {"path":"/dev/sda1","type":"part","size":32000000000,"rm":true,"mountpoints":[null]}]}`

func TestOnlyAWholeIdleDiskIsWritten(t *testing.T) {
	devices, err := parse(laptop)
	must(t, err)
	for i, want := range []struct {
		refusal   string
		removable bool
	}{{"own system", false}, {"", true}, {"mounted at /media/photos", true}, {"read-only", true}, {"too small", true}, {"in use by /dev/md0", false}, {"not a whole disk", false}} {
		err := devices[i].Refusal(1e9)
		if (err == nil) != (want.refusal == "") || err != nil && !strings.Contains(err.Error(), want.refusal) || devices[i].removable() != want.removable {
			t.Errorf("%v: got %v", devices[i], err)
		}
	}
}

var must = testkit.Must

// sample gives a small image, packed and not.
func sample(t *testing.T) (raw, packed string) {
	raw = filepath.Join(t.TempDir(), "a.img")
	d, err := disk.Create(t.Context(), raw, board.Sizes{Boot: 1, Slot: 1, Books: 1}, -110<<20, false)
	must(t, err)
	root := filepath.Join(t.TempDir(), "root")
	must(t, os.WriteFile(root, []byte(rand.Text()), 0o644))
	must(t, d.WriteRoot(root))
	must(t, exec.Command("xz", "-0", "-k", raw).Run())
	return raw, raw + ".xz"
}

func TestAnImageIsWrittenAsItIsUnpacked(t *testing.T) {
	raw, packed := sample(t)
	want, _ := os.ReadFile(raw)
	for _, file := range []string{raw, packed} {
		card := filepath.Join(t.TempDir(), "card")
		must(t, os.WriteFile(card, bytes.Repeat([]byte{0xff}, len(want)), 0o644))
		image, err := Open(t.Context(), file)
		must(t, err)
		var done int64
		must(t, image.Write(t.Context(), card, func(n int64) { done = n }))
		must(t, image.Close())
		if got, _ := os.ReadFile(card); !bytes.Equal(got, want) || done != 2*image.Size {
			t.Errorf("%s: the card differs, or progress ended at %d", file, done)
		}
	}
}

func TestABadImageIsRefusedBeforeAnythingIsErased(t *testing.T) {
	raw, packed := sample(t)
	notes := filepath.Join(t.TempDir(), "notes.img")
	must(t, os.WriteFile(notes, []byte("hello"), 0o644))
	must(t, os.Truncate(raw, 3<<20))
	must(t, os.Truncate(packed, 500))
	for file, want := range map[string]string{raw: "incomplete", packed: "incomplete", notes: "not an Upright image"} {
		if _, err := Open(t.Context(), file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", file, err)
		}
	}
	if _, err := Lookup(t.Context(), notes); err == nil || !strings.Contains(err.Error(), "not a disk") {
		t.Errorf("got %v", err)
	}
}

func TestACardThatForgetsIsFoundOut(t *testing.T) {
	raw, _ := sample(t)
	card := filepath.Join(t.TempDir(), "card")
	must(t, os.WriteFile(card, nil, 0o644))
	image, err := Open(t.Context(), raw)
	must(t, err)
	defer image.Close()
	err = image.Write(t.Context(), card, func(done int64) {
		if done < image.Size {
			must(t, os.Truncate(card, 0))
		}
	})
	if err == nil || !strings.Contains(err.Error(), "read back") {
		t.Errorf("got %v", err)
	}
}
