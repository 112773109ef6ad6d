package acceptance

import (
	"debug/elf"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A package may import its own layer and those before it.
const (
	contract = iota
	logic
	driver
	composition
)

var layerNames = []string{"contract", "logic", "driver", "composition"}

// layers places each package by its own path or its nearest parent's. Any other is logic.
var layers = map[string]int{
	"appliance/bus": contract, "appliance/settings": contract, "appliance/storage": contract,
	"games/manifest": contract, "runtime/draw": contract, "runtime/view": contract, "runtime/fonts": contract,
	"runtime/stage": contract, "runtime/disc": contract, "bezel/output": contract, "service/sheet": contract,
	"input": contract, "input/*": logic, "bezel": contract, "bezel/*": logic, "runtime/disc/*": logic, "runtime/disc/exercise": contract,

	"runtime/render": driver, "runtime/audio": driver, "runtime/disc/mpvplayer": driver, "runtime/xvfb": driver,
	"input/devices": driver, "input/gpio": driver, "input/sysfs": driver, "guns/sinden": driver,
	"bezel/mame": driver, "appliance/hardware": driver, "appliance/boot": driver,
	"appliance/stick": contract, "appliance/stick/usb": driver, "service/sticks": driver,

	".": composition, "appliance/cli": composition, "appliance/core": composition, "appliance/cabinet": composition,
	"appliance/worker": composition, "service/operator": composition, "appliance/doctor": composition,
	"runtime/kiosk": composition, "games/editor/host": composition, "image": composition, "hwtest": composition, "games/builtin/generate": composition,
}

func layerOf(pkg string) int {
	if pkg == "upright" {
		return layers["."]
	}
	for name := strings.TrimPrefix(pkg, "upright/"); name != "."; name = path.Dir(name) {
		for _, key := range []string{name, path.Dir(name) + "/*"} {
			if layer, ok := layers[key]; ok {
				return layer
			}
		}
	}
	return logic
}

// owners lists the only packages that may import each library.
var owners = map[string][]string{
	"github.com/gen2brain/raylib-go/raylib": {"upright/runtime/render", "upright/runtime/audio"},
	"github.com/gen2brain/go-mpv":           {"upright/runtime/disc/mpvplayer"},
}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	must(t, err)
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestPackagesImportOneWay(t *testing.T) {
	packages := goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "upright/...")
	if len(packages) < len(layers) {
		t.Fatalf("only found %v", packages)
	}
	for _, line := range packages {
		imports := strings.Fields(line)
		pkg := imports[0]
		for _, imported := range imports[1:] {
			if allowed, ok := owners[imported]; ok && !slices.Contains(allowed, pkg) {
				t.Errorf("%s imports %s, which belongs to %v", pkg, imported, allowed)
			}
			if from, to := layerOf(pkg), layerOf(imported); strings.HasPrefix(imported, "upright/") && to > from {
				t.Errorf("%s (%s) imports %s (%s)", pkg, layerNames[from], imported, layerNames[to])
			}
		}
	}
}

func TestTheCabinetsCoreLinksNoGraphicsVideoOrLua(t *testing.T) {
	linked := goList(t, "-deps", "upright/appliance/cabinet")
	for _, heavy := range []string{"github.com/gen2brain/raylib-go/raylib", "github.com/gen2brain/go-mpv", "upright/games/lua", "upright/runtime/typeface"} {
		if slices.Contains(linked, heavy) || !slices.Contains(linked, "upright/appliance/core") {
			t.Errorf("the core links %s", heavy)
		}
	}
}

func TestTheDesktopProgramStartsWithoutLinkingMpv(t *testing.T) {
	program, err := elf.Open(filepath.Join(scratch, "upright"))
	must(t, err)
	defer program.Close()
	libraries, err := program.ImportedLibraries()
	if must(t, err); strings.Contains(strings.Join(libraries, " "), "libmpv") {
		t.Error("it links", libraries, "and runtime/disc/mpvplayer/lazy.c must define each mpv function that is named")
	}
}
