package rootfs

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// archive is Bootstrap's.
type archive struct{ io.ReadSeeker }

// walk visits each entry, with a clean relative name.
func (a archive) walk(visit func(*tar.Header, io.Reader) error) error {
	if _, err := a.Seek(0, io.SeekStart); err != nil {
		return err
	}
	for in := tar.NewReader(a.ReadSeeker); ; {
		header, err := in.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		header.Name = path.Clean(header.Name)
		if err := visit(header, in); err != nil {
			return fmt.Errorf("%s: %w", header.Name, err)
		}
	}
}

// read gives the files that match, by name.
func (a archive) read(patterns ...string) (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, a.walk(func(h *tar.Header, contents io.Reader) (err error) {
		if h.Typeflag == tar.TypeReg && matches(patterns, h.Name) {
			files[h.Name], err = io.ReadAll(contents)
		}
		return err
	})
}

func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		match, _ := path.Match(pattern, name) // The board's test checks its patterns.
		return match
	})
}

// BootFiles takes the files of board.Boot out of Bootstrap's archive.
func BootFiles(file string, sources map[string]string) (map[string][]byte, error) {
	debian, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer debian.Close()
	found, err := archive{debian}.read(slices.Collect(maps.Values(sources))...)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for name, pattern := range sources {
		folder, count := strings.HasSuffix(name, "/"), 0
		for source, data := range found {
			if !matches([]string{pattern}, source) {
				continue
			}
			if count++; folder {
				files[name+path.Base(source)] = data
			} else {
				files[name] = data
			}
		}
		if count == 0 || count > 1 && !folder {
			return nil, fmt.Errorf("%d files match %s, which is to be the boot partition's %s", count, pattern, name)
		}
	}
	return files, nil
}

var licenceField = regexp.MustCompile(`(?m)^License:[ \t]*(\S.*)$`)

// packages gives a table of each package and the licences that its copyright file names.
func (a archive) packages() ([]byte, error) {
	files, err := a.read(packageList, "usr/share/doc/*/copyright")
	if err != nil {
		return nil, err
	}
	table := bytes.NewBufferString("package\tversion\tsource\tlicences\n")
	for line := range strings.Lines(string(files[packageList])) {
		name, _, _ := strings.Cut(line, "\t")
		licences := map[string]bool{}
		for _, field := range licenceField.FindAllSubmatch(files["usr/share/doc/"+name+"/copyright"], -1) {
			licences[strings.Join(strings.Fields(string(field[1])), " ")] = true
		}
		if len(licences) == 0 {
			licences["see /usr/share/doc/"+name+"/copyright"] = true
		}
		fmt.Fprintf(table, "%s\t%s\n", strings.TrimSpace(line), strings.Join(slices.Sorted(maps.Keys(licences)), "; "))
	}
	return table.Bytes(), nil
}
