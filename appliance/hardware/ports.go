package hardware

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// read gives a file of the kernel's, or nothing if it is not there.
func read(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

func glob(pattern string) []string {
	paths, _ := filepath.Glob(pattern) // the patterns are sound
	return paths
}

// Monitor is a screen that is plugged in.
type Monitor struct {
	// Identity is its maker, model and serial number, or empty if it does not say.
	Identity string
	// Modes lists its sizes, as 1280x720, with the one that it prefers first.
	Modes []string
}

// LitMonitor gives the screen that the kernel has lit, or the zero value.
func LitMonitor() (m Monitor) {
	for _, connector := range glob("/sys/class/drm/card*-*") {
		if read(connector+"/enabled") != "enabled\n" {
			continue
		}
		if edid := read(connector + "/edid"); len(edid) >= 16 {
			m.Identity = fmt.Sprintf("%x", edid[8:16])
		}
		m.Modes = slices.Compact(slices.DeleteFunc(strings.Fields(read(connector+"/modes")), func(mode string) bool {
			return strings.HasSuffix(mode, "i") // interlaced
		}))
		break
	}
	return m
}

// SerialPorts lists the serial devices, by names that outlast a reboot where there are any.
func SerialPorts() []string {
	return slices.Concat(glob("/dev/serial/by-id/*"), glob("/dev/serial/by-path/*"), glob("/dev/ttyUSB*"), glob("/dev/ttyACM*"), glob("/dev/ttyAMA*"), glob("/dev/ttyS[01]"))
}
