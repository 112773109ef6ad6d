// Package layout says where things are on a cabinet's disk and in its root:
// what the image builder writes and early boot relies on.
package layout

// The names of the partitions in the GPT.
const (
	Boot = "boot"
	// TestBoot stands for Boot in a test image, so that one can be told from outside.
	TestBoot = "boot-test"
	SlotA    = "root-a"
	SlotB    = "root-b"
	Books    = "books"
	Data     = "data"
)

// Paths in the root.
const (
	// Layer holds all that is built from the checkout. The rest of the root is Debian's.
	Layer = "/upright"
	// Share is a link to Layer.
	Share = "/usr/share/upright"

	Cabinet = Layer + "/cabinet"
	Kiosk   = Layer + "/kiosk"
	// TestMarker exists in test images alone.
	TestMarker = Layer + "/test"
	Games      = Share + "/games"

	// Modules holds one folder for each kernel release, in the initramfs too.
	Modules = "/usr/lib/modules"
	// DataDir is where the data partition is mounted.
	DataDir = "/data"
)

// KioskID is the kiosk's user and group.
const KioskID = 900

// WorkerID is the user and group that prepare video and try games during an install.
const WorkerID = 901

// RootParameter starts the kernel parameter that gives the GUID of the slot to boot.
const RootParameter = "root=PARTUUID="
