package usb

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"upright/appliance/stick"
)

// device is a volume, and what mounting it takes.
type device struct {
	stick.Volume
	node   string
	format format
}

func attribute(parts ...string) string {
	text, _ := os.ReadFile(filepath.Join(parts...)) // a stick may go at any time
	return strings.TrimSpace(string(text))
}

// Volumes implements stick.Bay. A disk is listed from the second call that
// finds it unchanged, since its partitions appear a moment after it does.
func (b *Bay) Volumes() (volumes []stick.Volume) {
	b.scanning.Lock()
	defer b.scanning.Unlock()
	disks, _ := filepath.Glob(filepath.Join(b.sys, "block", "*"))
	known := map[string][]device{}
	for _, link := range disks {
		disk, err := filepath.EvalSymlinks(link)
		if err != nil || !strings.Contains(disk, "/usb") || disk == b.bootDisk || !hasMedia(disk) {
			continue
		}
		parts, _ := filepath.Glob(filepath.Join(disk, filepath.Base(disk)+"*"))
		state := fmt.Sprint(disk, attribute(disk, "diskseq"), parts)
		devices, seen := b.known[state]
		if seen && devices == nil {
			devices = b.examine(disk, parts)
		}
		known[state] = devices
		for _, d := range devices {
			b.devices.Store(d.ID, d)
			volumes = append(volumes, d.Volume)
		}
	}
	b.known = known
	return volumes
}

func hasMedia(disk string) bool {
	// With no udev, nothing else asks a card reader to notice its card.
	if poll := filepath.Join(disk, "events_poll_msecs"); attribute(poll) == "-1" {
		_ = os.WriteFile(poll, []byte("2000"), 0)
	}
	return cmp.Or(attribute(disk, "size"), "0") != "0"
}

// examine gives a disk's usable volumes, or else one that says what is wrong.
func (b *Bay) examine(disk string, parts []string) []device {
	if len(parts) == 0 {
		parts = []string{disk}
	}
	var usable, others []device
	for _, part := range parts {
		// A Mac puts one of these, empty, before the volume that its owner sees.
		if strings.Contains(strings.ToLower(attribute(part, "uevent")), "partname=efi system partition") {
			continue
		}
		if d := b.describe(disk, part); d.Problem == "" {
			usable = append(usable, d)
		} else {
			others = append(others, d)
		}
	}
	if len(usable) > 0 {
		return usable
	}
	if at := slices.IndexFunc(others, func(d device) bool { return d.format != unknown }); at >= 0 {
		return others[at : at+1]
	}
	d := b.describe(disk, disk)
	d.Problem = cmp.Or(d.Problem, unknown.problem())
	return []device{d}
}

func (b *Bay) describe(disk, part string) device {
	const sectorSize = 512 // sysfs counts in these, whatever the disk's own
	sectors, _ := strconv.ParseUint(attribute(part, "size"), 10, 64)
	maker := strings.Join(strings.Fields(attribute(disk, "device/vendor")+" "+attribute(disk, "device/model")), " ")
	d := device{node: filepath.Join(b.dev, filepath.Base(part)), format: unknown}
	d.ID = filepath.Base(part) + "-" + attribute(disk, "diskseq")
	d.Name = fmt.Sprintf("%s, %s", cmp.Or(maker, "USB stick"), humanize.Bytes(sectors*sectorSize))
	file, err := os.Open(d.node)
	if err == nil {
		defer file.Close()
		d.format, d.Serial, err = identify(file)
	}
	if d.Problem = d.format.problem(); err != nil {
		d.Problem = unreadable
	}
	return d
}
