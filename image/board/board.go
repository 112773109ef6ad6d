// Package board holds the profiles: all that differs from one board's image to another's.
package board

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"

	"upright/appliance/release"
)

//go:embed *.yaml parts/*.yaml
var profiles embed.FS

// DefaultKernel is the kernel that every board can be built with.
const DefaultKernel = "debian"

// Profile describes one board's image. It is laid over its parts, and its
// kernel's over that: lists and texts are joined, and other values replaced.
type Profile struct {
	Name    string `yaml:"-"`
	Kernel  string `yaml:"-"`
	Version int    `yaml:"version"`
	Title   string `yaml:"title"`
	// ImagerDevice is the board's tag in Raspberry Pi Imager.
	ImagerDevice string             `yaml:"imager_device"`
	GoArch       string             `yaml:"goarch"`
	Parts        []string           `yaml:"parts"`
	Kernels      map[string]Profile `yaml:"kernels"`
	Debian       Debian             `yaml:"debian"`
	Root         Root               `yaml:"root"`
	Boot         Boot               `yaml:"boot"`
	Mebibytes    Sizes              `yaml:"mebibytes"`
}

// Debian is what to unpack, and from where.
type Debian struct {
	Architecture string   `yaml:"architecture"`
	Suite        string   `yaml:"suite"`
	Sources      []string `yaml:"sources"`
	// KernelSource is a further repository, as "URL SUITE COMPONENT", signed by a key in the file KernelKeyring.
	KernelSource  string   `yaml:"kernel_source"`
	KernelKeyring string   `yaml:"kernel_keyring"`
	Packages      []string `yaml:"packages"`
	// Headers are what the kiosk is compiled against on a host of another architecture.
	Headers []string `yaml:"headers"`
}

// Root is what to take from the unpacked system. Paths are patterns for path.Match.
type Root struct {
	// Drop leaves out each match and all below it, but for exact matches of Keep.
	Drop []string `yaml:"drop"`
	Keep []string `yaml:"keep"`
	// Alternatives get a link in the folder above, as their packages' scripts would have made.
	Alternatives []string `yaml:"alternatives"`
	// BootModules reach the root and go in the initramfs too. Each of these and
	// of Modules is a module's name, or a folder of them ending in a slash.
	BootModules        []string `yaml:"boot_modules"`
	Modules            []string `yaml:"modules"`
	SkipMissingModules bool     `yaml:"skip_missing_modules"`
	// Texts are files to add, by name.
	Texts map[string]string `yaml:"texts"`
}

// Boot is what the firmware loads. Names and texts hold release.Fill's marks, and texts {parameters} too.
type Boot struct {
	Loader release.Loader `yaml:"loader"`
	// Files gives the pattern of each file's source. A name that ends in a slash is a folder, for every match.
	Files map[string]string `yaml:"files"`
	Texts map[string]string `yaml:"texts"`
	// HideGPT gives the disk an MBR with the boot partition alone.
	HideGPT bool `yaml:"hide_gpt"`
	// Overlays are made from the difference between two device trees in Files.
	Overlays map[string]struct{ From, To string } `yaml:"overlays"`
	// Parameters go to the kernel, with Console or, in a test image, TestConsole.
	Parameters  []string `yaml:"parameters"`
	Console     string   `yaml:"console"`
	TestConsole string   `yaml:"test_console"`
}

// Sizes are the partitions' sizes. There are two slots, and only a PC has EFI.
type Sizes struct {
	Boot  int64 `yaml:"boot"`
	EFI   int64 `yaml:"efi"`
	Slot  int64 `yaml:"slot"`
	Books int64 `yaml:"books"`
}

// Names lists the boards.
func Names() []string {
	names, _ := fs.Glob(profiles, "*.yaml") // The pattern is sound.
	for i, file := range names {
		names[i] = strings.TrimSuffix(file, ".yaml")
	}
	return names
}

// Load reads a board's profile, with one of its kernels.
func Load(name, kernel string) (Profile, error) {
	p := Profile{Name: strings.ToLower(name), Kernel: strings.ToLower(kernel)}
	if !slices.Contains(Names(), p.Name) {
		return p, fmt.Errorf("there is no board %q; the boards are: %s", name, strings.Join(Names(), ", "))
	}
	if err := p.addFile(p.Name); err != nil {
		return p, err
	}
	choice, offered := p.Kernels[p.Kernel]
	if !offered && p.Kernel != DefaultKernel {
		names := cmp.Or(strings.Join(slices.Sorted(maps.Keys(p.Kernels)), ", "), DefaultKernel)
		return p, fmt.Errorf("%s has no kernel %q; it has: %s", p.Name, kernel, names)
	}
	return p, p.add(choice)
}

// Stem starts the name of each file that a build makes.
func (p Profile) Stem() string {
	if p.Kernel == DefaultKernel {
		return "upright-" + p.Name
	}
	return "upright-" + p.Name + "-" + p.Kernel
}

func (p *Profile) addFile(name string) error {
	var over Profile
	text, err := profiles.ReadFile(name + ".yaml")
	if err == nil {
		err = yaml.UnmarshalWithOptions(text, &over, yaml.Strict())
	}
	if err != nil {
		return fmt.Errorf("the profile %s: %w", name, err)
	}
	return p.add(over)
}

func (p *Profile) add(over Profile) error {
	for _, part := range over.Parts {
		if err := p.addFile("parts/" + part); err != nil {
			return err
		}
	}
	overlay(reflect.ValueOf(p).Elem(), reflect.ValueOf(over))
	return nil
}

func overlay(base, over reflect.Value) {
	switch {
	case over.IsZero():
	case over.Kind() == reflect.Struct:
		for i := range over.NumField() {
			overlay(base.Field(i), over.Field(i))
		}
	case over.Kind() == reflect.Slice:
		base.Set(reflect.AppendSlice(base, over))
	case over.Type() == reflect.TypeFor[map[string]string]() && !base.IsNil():
		joined := base.Interface().(map[string]string)
		for name, text := range over.Interface().(map[string]string) {
			joined[name] += text
		}
	default:
		base.Set(over)
	}
}
