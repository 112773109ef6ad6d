package devices

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"upright/appliance/settings"
	"upright/appliance/storage/stored"
	"upright/guns"
	"upright/guns/calibration"
	"upright/input/controllerdb"
	"upright/input/mapping"
	"upright/input/recognize"
	"upright/input/seats"
	"upright/input/sysfs"
)

// knowledge is the options, and all that is stored about devices.
type knowledge struct {
	options  Options
	root     sysfs.Root
	catalog  guns.Catalog
	pads     controllerdb.DB
	bookFile stored.File[seats.Book]
	book     seats.Book
	fits     *calibration.Store
}

// learn reads the stored files. Unless the result is nil, the error only lists what was left out.
func learn(o Options) (*knowledge, error) {
	if o.Data == "" {
		return nil, errors.New("input devices need a data directory")
	}
	if o.Connect == nil {
		o.Connect = openKernel
	}
	o.Settings = cmp.Or(o.Settings, settings.Default().Controls)
	k := &knowledge{options: o, root: sysfs.Root(cmp.Or(o.Root, "/"))}
	k.bookFile = stored.File[seats.Book]{Path: filepath.Join(o.Data.Books(), "devices.json"), Version: 1}

	var problems [6]error
	var profiles, pads []byte
	profiles, problems[0] = readIfThere(filepath.Join(o.Data.Books(), guns.FileName))
	if k.catalog, problems[1] = guns.Load(profiles); k.catalog == nil {
		return nil, problems[1]
	}
	pads, problems[2] = readIfThere(filepath.Join(o.Data.Books(), controllerdb.FileName))
	k.pads, problems[3] = controllerdb.Parse(pads)
	k.book, problems[4] = k.bookFile.Load()
	k.fits, problems[5] = calibration.OpenStore(o.Data)
	return k, errors.Join(problems[:]...)
}

func readIfThere(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return text, err
}

// skipReason says why a device is left alone, or is empty.
func (k *knowledge) skipReason(d recognize.Device) string {
	switch {
	case d.Kind == recognize.Other:
		return "it is a " + string(d.Nodes[0].Role()) + ", which no game uses"
	case !k.options.Cabinet && !d.Arcade:
		return "it belongs to the desktop, which passes it to the window"
	}
	return ""
}

// layout gives an opened device's default mapping.
func (k *knowledge) layout(d recognize.Device) mapping.Mapping {
	switch d.Kind {
	case recognize.Gun:
		return d.Profile.Buttons
	case recognize.Pad:
		if m, ok := k.pads.Lookup(d.Nodes[0]); ok {
			return m
		}
		return mapping.Pad(d.Nodes[0])
	case recognize.Mouse:
		return mapping.Mouse()
	case recognize.Encoder:
		return mapping.Ultimarc(k.options.Settings.IPACShiftOff)
	}
	return mapping.Keyboard()
}
