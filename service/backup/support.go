package backup

import (
	"archive/zip"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"upright/appliance/storage"
	"upright/service/books"
)

// shareable lists the files in the data folder that a stranger may read. A
// file is private until it is named here, so a PIN can never slip in.
var shareable = []string{"books/calibration.json", "books/devices.json", "books/guns.yaml", "logs/upright.log", "logs/upright.old.log"}

// WriteSupport makes a zip for whoever helps with a fault: the audit and fault
// log, the logs, the devices, and the caller's notes by file name. It holds no PIN, score or save.
func WriteSupport(w io.Writer, data storage.Data, notes map[string][]byte) error {
	files := map[string][]byte{}
	maps.Copy(files, notes)
	// What cannot be read may be the very fault, so it is reported in the bundle.
	report, problems := books.Read(data.Books())
	if problems == nil {
		files["audit.json"], problems = json.MarshalIndent(report, "", "  ")
	}
	for _, name := range shareable {
		if contents, err := os.ReadFile(filepath.Join(string(data), name)); err == nil {
			files[filepath.Base(name)] = contents
		} else if !errors.Is(err, os.ErrNotExist) {
			problems = errors.Join(problems, err)
		}
	}
	if problems != nil {
		files["unreadable.txt"] = []byte(problems.Error())
	}
	bundle := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, err := bundle.Create(name)
		if err != nil {
			return err
		}
		if _, err := entry.Write(files[name]); err != nil {
			return err
		}
	}
	return bundle.Close()
}
