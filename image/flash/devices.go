// Package flash writes an image to a card or disk, and reads it back.
package flash

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"upright/image/host"
)

var lsblk = host.Need{Name: "lsblk", Package: "util-linux"}

// Device is a disk, or something on one, as lsblk describes it.
type Device struct {
	Path        string   `json:"path"`
	Type        string   `json:"type"`
	Model       string   `json:"model"`
	Size        int64    `json:"size"`
	Removable   bool     `json:"rm"`
	Hotplug     bool     `json:"hotplug"`
	ReadOnly    bool     `json:"ro"`
	MountPoints []string `json:"mountpoints"`
	Children    []Device `json:"children"`
}

func (d Device) String() string {
	return fmt.Sprintf("%s (%s)", d.Path, strings.TrimSpace(humanize.Bytes(uint64(d.Size))+" "+d.Model))
}

func list(ctx context.Context, paths ...string) ([]Device, error) {
	if err := host.Check(lsblk); err != nil {
		return nil, err
	}
	var text strings.Builder
	cmd := host.Command(ctx, lsblk.Name, append([]string{"--json", "--tree", "--bytes", "--output=PATH,TYPE,MODEL,SIZE,RM,HOTPLUG,RO,MOUNTPOINTS"}, paths...)...)
	cmd.Stdout = &text
	if err := host.Run(cmd); err != nil {
		return nil, err
	}
	return parse(text.String())
}

func parse(text string) ([]Device, error) {
	var all struct{ BlockDevices []Device }
	err := json.Unmarshal([]byte(text), &all)
	return all.BlockDevices, err
}

// Removable lists the cards and USB disks that are plugged in.
func Removable(ctx context.Context) ([]Device, error) {
	all, err := list(ctx)
	return slices.DeleteFunc(all, func(d Device) bool { return !d.removable() }), err
}

func (d Device) removable() bool { return d.Type == "disk" && d.Size > 0 && (d.Removable || d.Hotplug) }

// Lookup describes the device at a path.
func Lookup(ctx context.Context, path string) (Device, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Device{}, err
	}
	if info.Mode().Type() != os.ModeDevice {
		return Device{}, fmt.Errorf("%s is not a disk", path)
	}
	if path, err = filepath.Abs(path); err != nil {
		return Device{}, err
	}
	found, err := list(ctx, path)
	if err != nil || len(found) != 1 {
		return Device{}, fmt.Errorf("lsblk does not know %s: %w", path, err)
	}
	return found[0], nil
}

// uses lists where a device and all that is on it are mounted, and the volumes that are built on it.
func (d Device) uses() (mounts, volumes []string) {
	mounts = slices.DeleteFunc(slices.Clone(d.MountPoints), func(dir string) bool { return dir == "" })
	for _, child := range d.Children {
		if child.Type != "part" {
			volumes = append(volumes, child.Path)
		}
		m, v := child.uses()
		mounts, volumes = append(mounts, m...), append(volumes, v...)
	}
	return mounts, volumes
}

var systemMounts = []string{"/", "/boot", "/boot/efi", "/boot/firmware", "/efi", "/usr", "/var", "/home", "[SWAP]"}

// Refusal says why an image of that size must not be written to the device.
func (d Device) Refusal(size int64) error {
	mounts, volumes := d.uses()
	switch {
	case slices.ContainsFunc(mounts, func(dir string) bool { return slices.Contains(systemMounts, dir) }):
		return fmt.Errorf("%v holds this computer's own system", d)
	case d.Type != "disk" && d.Type != "loop":
		return fmt.Errorf("%v is not a whole disk; name the disk that it is on", d)
	case len(mounts) > 0:
		return fmt.Errorf("%v is mounted at %s; unmount it first", d, strings.Join(mounts, ", "))
	case len(volumes) > 0:
		return fmt.Errorf("%v is in use by %s", d, strings.Join(volumes, ", "))
	case d.ReadOnly:
		return fmt.Errorf("%v is read-only; an SD card has a lock on its side", d)
	case d.Size < size:
		return fmt.Errorf("%v is too small: the image takes %s", d, humanize.Bytes(uint64(size)))
	}
	return nil
}
