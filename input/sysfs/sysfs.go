// Package sysfs lists the input nodes that the kernel has, without opening any.
package sysfs

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/holoplot/go-evdev"

	"upright/input/node"
)

// Root is the folder that holds sys and dev: "/" on a real machine.
type Root string

// Dev is the path of a file under /dev.
func (r Root) Dev(name string) string { return filepath.Join(string(r), "dev", name) }

// Nodes describes every evdev node, in the order in which the kernel made them.
func (r Root) Nodes() []node.Info {
	var nodes []node.Info
	for _, member := range r.class("input", "event") {
		// A node that is unplugged while it is being read is left out.
		if n, err := r.describe(member); err == nil {
			nodes = append(nodes, n)
		}
	}
	slices.SortFunc(nodes, func(a, b node.Info) int { return byNumber(a.Instance, b.Instance) })
	return nodes
}

// byNumber orders names that differ in a final number.
func byNumber(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

// class gives the real folders of a class's members.
func (r Root) class(class, prefix string) []string {
	dir := filepath.Join(string(r), "sys/class", class)
	entries, _ := os.ReadDir(dir) // a class is missing until its driver is loaded
	var members []string
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), prefix) {
			continue
		}
		if member, err := filepath.EvalSymlinks(filepath.Join(dir, e.Name())); err == nil {
			members = append(members, member)
		}
	}
	return members
}

func (r Root) describe(member string) (node.Info, error) {
	dir := folder{path: filepath.Dir(member)}
	n := node.Info{
		Path:     r.Dev("input/" + filepath.Base(member)),
		Instance: filepath.Base(dir.path),
		Name:     dir.text("name"),
		Serial:   dir.text("uniq"),
		ID: evdev.InputID{
			BusType: dir.hex("id/bustype"), Vendor: dir.hex("id/vendor"),
			Product: dir.hex("id/product"), Version: dir.hex("id/version"),
		},
		Keys:     dir.bitmap("capabilities/key"),
		Relative: dir.bitmap("capabilities/rel"),
		Absolute: map[evdev.EvCode]evdev.AbsInfo{},
	}
	for _, code := range dir.bitmap("capabilities/abs") {
		n.Absolute[code] = evdev.AbsInfo{}
	}
	for _, code := range dir.bitmap("properties") {
		n.Properties = append(n.Properties, evdev.EvProp(code))
	}
	// The physical path names the controller and the ports, which outlast a
	// reboot. USB bus numbers, and so folder names, do not.
	n.Port, _, _ = strings.Cut(dir.text("phys"), "/input")
	switch usb := usbParent(dir.path); {
	case n.ID.BusType == evdev.BUS_BLUETOOTH:
		// The path and the USB parent are the adapter's, which every pad shares.
		n.Port += "/" + n.Serial
	case usb != "":
		n.Port = cmp.Or(n.Port, filepath.Base(usb))
		n.Serial = cmp.Or(strings.TrimSpace(n.Serial), (&folder{path: usb}).trimmed("serial"))
		n.Siblings = r.siblings(usb)
	case n.Port == "":
		n.Port = n.Name
	}
	return n, dir.err
}

// usbParent is the folder of the USB device above dir, or "".
func usbParent(dir string) string {
	for ; filepath.Base(dir) != "devices" && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "idVendor")); err == nil {
			return dir
		}
	}
	return ""
}

func (r Root) siblings(usb string) node.Siblings {
	under := func(parent, class, prefix string) (files []string) {
		for _, member := range slices.Sorted(slices.Values(r.class(class, prefix))) {
			// A camera's second node, index 1, carries only metadata.
			index := (&folder{path: member}).trimmed("index")
			if strings.HasPrefix(member, parent+"/") && (index == "" || index == "0") {
				files = append(files, r.Dev(filepath.Base(member)))
			}
		}
		return files
	}
	s := node.Siblings{
		SerialPort: cmp.Or(append(under(usb, "tty", "ttyACM"), under(usb, "tty", "ttyUSB")...)...),
		Hidraw:     under(usb, "hidraw", "hidraw"),
	}
	if hub := filepath.Dir(usb); !strings.HasPrefix(filepath.Base(hub), "usb") {
		s.Camera = cmp.Or(under(hub, "video4linux", "video")...)
	}
	return s
}

// BindSerial asks the generic USB serial driver to take a model's unclaimed interface.
func (r Root) BindSerial(id evdev.InputID) error {
	f, err := os.OpenFile(filepath.Join(string(r), "sys/bus/usb-serial/drivers/generic/new_id"), os.O_WRONLY, 0)
	if err != nil {
		return fmt.Errorf("the usbserial driver is not loaded: %w", err)
	}
	_, err = fmt.Fprintf(f, "%04x %04x\n", id.Vendor, id.Product)
	return errors.Join(err, f.Close())
}

// folder reads attributes, and keeps the first error.
type folder struct {
	path string
	err  error
}

func (f *folder) text(name string) string {
	b, err := os.ReadFile(filepath.Join(f.path, name))
	f.err = cmp.Or(f.err, err)
	return strings.TrimSuffix(string(b), "\n")
}

func (f *folder) trimmed(name string) string { return strings.TrimSpace(f.text(name)) }

func (f *folder) hex(name string) uint16 {
	n, err := strconv.ParseUint(f.trimmed(name), 16, 16)
	f.err = cmp.Or(f.err, err)
	return uint16(n)
}

func (f *folder) bitmap(name string) []evdev.EvCode {
	codes, err := parseBitmap(f.text(name))
	f.err = cmp.Or(f.err, err)
	return codes
}

// parseBitmap reads native words in hex, the most significant first.
func parseBitmap(text string) ([]evdev.EvCode, error) {
	words := strings.Fields(text)
	slices.Reverse(words)
	var codes []evdev.EvCode
	for i, digits := range words[:min(len(words), evdev.KEY_CNT/bits.UintSize)] {
		word, err := strconv.ParseUint(digits, 16, bits.UintSize)
		if err != nil {
			return nil, err
		}
		for ; word != 0; word &= word - 1 {
			codes = append(codes, evdev.EvCode(i*bits.UintSize+bits.TrailingZeros64(word)))
		}
	}
	return codes, nil
}
