package build

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"upright/image/host"
)

var licenceFile = regexp.MustCompile(`(?i)licen[cs]e|copying|copyright|notice|^ofl`)

// Licences gathers the licence files of the Go modules and fonts that are linked into some
// programs, by their names under dir. It also gives their rows for the list of packages.
func Licences(ctx context.Context, checkout, dir string, programs ...string) (files map[string][]byte, rows string, err error) {
	var listing strings.Builder
	const format = `{{with .Module}}{{if not .Main}}{{.Path}}	{{.Version}}	{{.Dir}}{{end}}{{end}}`
	cmd := host.Command(ctx, "go", append([]string{"list", "-deps", "-f", format}, programs...)...)
	cmd.Dir, cmd.Stdout = checkout, &listing
	if err := host.Run(cmd); err != nil {
		return nil, "", err
	}
	files = map[string][]byte{}
	fmt.Fprintf(&listing, "fonts\t\t%s\n", filepath.Join(checkout, "runtime", "fonts"))
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(listing.String()))) {
		module := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		entries, err := os.ReadDir(module[2])
		if err != nil {
			return nil, "", err
		}
		for _, entry := range entries {
			if entry.Type().IsRegular() && licenceFile.MatchString(entry.Name()) {
				if files[path.Join(dir, module[0], entry.Name())], err = os.ReadFile(filepath.Join(module[2], entry.Name())); err != nil {
					return nil, "", err
				}
			}
		}
		rows += fmt.Sprintf("%s\t%s\t%[1]s\tsee %[3]s\n", module[0], module[1], path.Join(dir, module[0]))
	}
	return files, rows, nil
}
