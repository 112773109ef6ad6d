// Package board holds the profiles: all that differs from one board's image to another's.
package board

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"github.com/goccy/go-yaml"
)

//go:embed *.yaml
var profiles embed.FS

// Profile describes one board's image.
type Profile struct {
	Name      string `yaml:"-"`
	Version   int    `yaml:"version"`
	GoArch    string `yaml:"goarch"`
	Debian    Debian `yaml:"debian"`
	Root      Root   `yaml:"root"`
	Boot      Boot   `yaml:"boot"`
	Mebibytes Sizes  `yaml:"mebibytes"`
}

// Debian is what to install, and from where.
type Debian struct {
	Architecture string   `yaml:"architecture"`
	Suite        string   `yaml:"suite"`
	Sources      []string `yaml:"sources"`
	Packages     []string `yaml:"packages"`
}

// Root is what to take from the installed system. Paths are patterns for path.Match.
type Root struct {
	Kernel string `yaml:"kernel"`
	Loader string `yaml:"loader"`
	// Drop leaves out each match and all below it, but for exact matches of Keep.
	Drop []string `yaml:"drop"`
	Keep []string `yaml:"keep"`
	// BootModules reach the root and go in the initramfs too. Each of these and
	// of Modules is a module's name, or a folder of them ending in a slash.
	BootModules []string `yaml:"boot_modules"`
	Modules     []string `yaml:"modules"`
}

// Boot is how the firmware starts the kernel.
type Boot struct {
	// LoaderPath is where the firmware looks on the boot partition.
	LoaderPath string `yaml:"loader_path"`
	// Parameters go to the kernel, with Console or, in a test image, TestConsole.
	Parameters  string `yaml:"parameters"`
	Console     string `yaml:"console"`
	TestConsole string `yaml:"test_console"`
}

// Sizes are the partitions' sizes. There are two slots.
type Sizes struct {
	Boot  int64 `yaml:"boot"`
	Slot  int64 `yaml:"slot"`
	Books int64 `yaml:"books"`
	Data  int64 `yaml:"data"`
}

// Names lists the boards.
func Names() []string {
	names, _ := fs.Glob(profiles, "*.yaml") // The pattern is sound.
	for i, file := range names {
		names[i] = strings.TrimSuffix(file, ".yaml")
	}
	return names
}

// Load reads a board's profile.
func Load(name string) (Profile, error) {
	p := Profile{Name: strings.ToLower(name)}
	text, err := profiles.ReadFile(p.Name + ".yaml")
	if err != nil {
		return Profile{}, fmt.Errorf("there is no board %q; the boards are: %s", name, strings.Join(Names(), ", "))
	}
	if err := yaml.UnmarshalWithOptions(text, &p, yaml.Strict()); err != nil {
		return Profile{}, fmt.Errorf("the profile of %s: %w", name, err)
	}
	return p, nil
}
