package sysfs

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var unfitForAName = regexp.MustCompile(`[^0-9A-Za-z#+.:=@_-]`)

// NameSerialPorts keeps /dev/serial up to date where there is no udev. The kernel numbers
// ports in the order in which they answer, so ttyUSB0 may be another device after a reboot.
func (r Root) NameSerialPorts() (err error) {
	wanted := map[string]string{}
	for _, member := range r.class("tty", "tty") {
		for _, name := range serialNames(member) {
			link, target := r.Dev("serial/"+name), "../../"+filepath.Base(member)
			if _, twins := wanted[link]; twins {
				target = "" // Neither gets a name that might mean the other.
			}
			wanted[link] = target
		}
	}
	links, _ := filepath.Glob(r.Dev("serial/*/*")) // The pattern is sound.
	for _, link := range links {
		if target, _ := os.Readlink(link); target == wanted[link] {
			delete(wanted, link)
		} else {
			err = errors.Join(err, os.Remove(link))
		}
	}
	for link, target := range wanted {
		if target != "" {
			err = errors.Join(err, os.MkdirAll(filepath.Dir(link), 0o755), os.Symlink(target, link))
		}
	}
	return err
}

// serialNames names a USB serial port by what it is, and by where it is plugged in.
func serialNames(member string) []string {
	usb := folder{path: usbParent(member)}
	if usb.path == "" {
		return nil
	}
	// Below the device is its interface, as in 1-1.2:1.0, whose first number is the bus.
	face, _, _ := strings.Cut(strings.TrimPrefix(member, usb.path+"/"), "/")
	_, socket, _ := strings.Cut(face, "-")
	rootHub := usb.path
	for usbParent(filepath.Dir(rootHub)) != "" {
		rootHub = filepath.Dir(rootHub)
	}
	id := cmp.Or(usb.trimmed("manufacturer"), usb.trimmed("idVendor")) + "_" + cmp.Or(usb.trimmed("product"), usb.trimmed("idProduct"))
	if serial := usb.trimmed("serial"); serial != "" {
		id += "_" + serial
	}
	id += "-if" + (&folder{path: filepath.Join(usb.path, face)}).trimmed("bInterfaceNumber")
	if strings.HasPrefix(filepath.Base(member), "ttyUSB") {
		id += "-port0"
	}
	return []string{
		"by-id/usb-" + unfitForAName.ReplaceAllString(id, "_"),
		"by-path/" + filepath.Base(filepath.Dir(rootHub)) + "-usb-" + socket,
	}
}
