package hardware

import (
	"os"
	"path/filepath"
	"slices"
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

// SerialPorts lists the serial devices, by names that outlast a reboot where there are any.
func SerialPorts() []string {
	return slices.Concat(glob("/dev/serial/by-id/*"), glob("/dev/serial/by-path/*"), glob("/dev/ttyUSB*"), glob("/dev/ttyACM*"), glob("/dev/ttyAMA*"), glob("/dev/ttyS[01]"))
}
