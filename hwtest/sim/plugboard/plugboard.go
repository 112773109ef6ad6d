// Package plugboard stands in for the kernel where there is no uinput. It
// lays out sys and dev in a folder as Linux does, and feeds each node's evdev
// records through a pipe.
package plugboard

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/holoplot/go-evdev"

	"upright/hwtest/sim/controls"
	"upright/input/node"
)

// Board is one machine's USB ports.
type Board struct {
	root string

	mu     sync.Mutex
	nodes  map[string]*Node // by device file
	serial int              // numbers inputN and the other classes, never reused
}

// New makes an empty machine in a folder.
func New(root string) (*Board, error) {
	return &Board{root: root, nodes: map[string]*Node{}}, os.MkdirAll(filepath.Join(root, "dev"), 0o755)
}

// Plug adds a model at the port that its nodes name.
func (b *Board) Plug(m controls.Model) (*controls.Device, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	first := m.Nodes[0]
	t := &tree{root: b.root}
	usb := filepath.Join("sys/devices/pci0000:00/0000:00:14.0/usb1", "1-"+first.Port)
	plug := usb
	if m.Camera {
		// The camera and the controls are two devices on the gun's own hub.
		t.write(usb+"/idVendor", "0424")
		for index := range 2 {
			b.serial++
			t.write(t.member(usb+"/camera/1.0", "video4linux", fmt.Sprint("video", b.serial))+"/index", fmt.Sprint(index))
		}
		usb += "/controls"
	}
	t.write(usb+"/idVendor", fmt.Sprintf("%04x", first.ID.Vendor))
	if first.Serial != "" {
		t.write(usb+"/serial", first.Serial)
	}
	b.serial++
	if m.SerialPort {
		name := fmt.Sprint("ttyACM", b.serial)
		if t.member(usb+"/1.8", "tty", name); m.SerialLink != "" {
			file := filepath.Join(b.root, "dev", name)
			t.err = errors.Join(t.err, os.Remove(file), os.Symlink(m.SerialLink, file))
		}
	}
	if m.Hidraw {
		t.member(usb+"/1.9", "hidraw", fmt.Sprint("hidraw", b.serial))
	}
	d := &controls.Device{Model: m}
	for i, info := range m.Nodes {
		b.serial++
		dir := fmt.Sprintf("%s/1.%d/input/input%d", usb, i, b.serial)
		t.describe(dir, info, fmt.Sprintf("%s/input%d", info.Port, i))
		// Event numbers are reused, as the kernel's are.
		name := "event0"
		for n := 1; b.nodes[filepath.Join(b.root, "dev/input", name)] != nil; n++ {
			name = fmt.Sprint("event", n)
		}
		n := &Node{board: b, tree: t, plug: plug, path: filepath.Join(b.root, "dev/input", name), axes: maps.Clone(info.Absolute)}
		b.nodes[n.path] = n
		t.link(dir+"/"+name, "input", "input")
		d.Wires = append(d.Wires, n)
	}
	return d, t.err
}

// tree writes one device's files, and keeps the first error.
type tree struct {
	root  string
	links []string
	err   error
}

func (t *tree) write(name, text string) {
	path := filepath.Join(t.root, name)
	t.err = errors.Join(t.err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text+"\n"), 0o644))
}

func (t *tree) member(parent, class, name string) string {
	dir := filepath.Join(parent, class, name)
	t.link(dir, class, "")
	return dir
}

// link enters a folder in its class, and then makes its device file.
func (t *tree) link(dir, class, devFolder string) {
	name := filepath.Base(dir)
	link, file := filepath.Join(t.root, "sys/class", class, name), filepath.Join(t.root, "dev", devFolder, name)
	t.write(dir+"/uevent", "DEVNAME="+filepath.Join(devFolder, name))
	t.err = errors.Join(t.err,
		os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(filepath.Join("../../..", dir), link),
		os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, nil, 0o644))
	t.links = append(t.links, link, file)
}

func (t *tree) describe(dir string, n node.Info, phys string) {
	for name, text := range map[string]string{
		"name": n.Name, "phys": phys, "uniq": "",
		"id/bustype": fmt.Sprintf("%04x", n.ID.BusType), "id/vendor": fmt.Sprintf("%04x", n.ID.Vendor),
		"id/product": fmt.Sprintf("%04x", n.ID.Product), "id/version": fmt.Sprintf("%04x", n.ID.Version),
		"capabilities/key": bitmap(n.Keys), "capabilities/rel": bitmap(n.Relative),
		"capabilities/abs": bitmap(slices.Collect(maps.Keys(n.Absolute))), "properties": bitmap(n.Properties),
	} {
		t.write(dir+"/"+name, text)
	}
}

func bitmap[Code evdev.EvCode | evdev.EvProp](codes []Code) string {
	words := make([]uint, int(slices.Max(append([]Code{0}, codes...)))/bits.UintSize+1)
	for _, code := range codes {
		words[code/bits.UintSize] |= 1 << (code % bits.UintSize)
	}
	slices.Reverse(words)
	return strings.Trim(fmt.Sprintf("%x", words), "[]")
}

// remove takes a whole device away, as pulling its plug does.
func (t *tree) remove(plug string) error {
	var err error
	for _, path := range t.links {
		if e := os.Remove(path); !errors.Is(e, fs.ErrNotExist) {
			err = errors.Join(err, e)
		}
	}
	t.links = nil
	_ = os.Remove(filepath.Join(t.root, "dev/input")) // devtmpfs removes it too, once it is empty
	return errors.Join(err, os.RemoveAll(filepath.Join(t.root, plug)))
}
