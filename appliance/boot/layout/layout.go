// Package layout says where things are on a cabinet's disk and in its root:
// what the image builder writes and early boot relies on.
package layout

// The names of the partitions in the GPT.
const (
	// Boot is the FAT partition that Windows and macOS show. A Pi boots from it.
	Boot = "boot"
	// TestBoot stands for Boot in a test image, so that one can be told from outside.
	TestBoot = "boot-test"
	// EFI is what a PC boots from. Desktops hide a partition of its type.
	EFI = "efi"
	// Slots holds one sector, for boards whose firmware cannot choose a slot.
	Slots = "slots"
	SlotA = "slot-a"
	SlotB = "slot-b"
	Books = "books"
	Data  = "data"
)

// Paths in the root.
const (
	// Layer holds all that is built from the checkout. The rest of the root is Debian's.
	Layer = "/upright"
	// Share is a link to Layer.
	Share = "/usr/share/upright"

	Cabinet = Layer + "/cabinet"
	Kiosk   = Layer + "/kiosk"
	// Agent is the test rig's hands, and exists in test images alone.
	Agent = Layer + "/agent"
	Games = Share + "/games"
	// Release describes this build, and UpdateKey is its builder's public key.
	Release   = Layer + "/release.json"
	UpdateKey = Layer + "/update.pub"
	// Splashes holds what is shown before there is a kiosk.
	Splashes = Layer + "/splash"

	// Modules holds one folder for each kernel release, in the initramfs too.
	Modules = "/usr/lib/modules"

	// BootDir, EFIDir and DataDir are where those partitions are mounted, the first two read-only.
	BootDir = "/boot"
	EFIDir  = "/efi"
	DataDir = "/data"
	// SetupFile is where an owner may put settings before the first boot.
	SetupFile = BootDir + "/upright.yaml"

	// SindenDir is memory from which programs may run.
	SindenDir = "/run/sinden"
	// RigSettings is where the agent leaves the rig's variables, one a line.
	RigSettings = "/run/rig-settings"
)

// The users, each with a group of the same number.
const (
	KioskID = 900
	// WorkerID prepares video and tries games during an install.
	WorkerID = 901
	SindenID = 902
)

// MixerCard is the number of the loopback sound card, the only one that the kiosk may use.
const MixerCard = "7"

// Kernel parameters.
const (
	// DiskParameter gives the GUID of the Slots partition, since another disk may hold an older image.
	DiskParameter = "upright.disk="
	// SlotParameter gives the slot to boot. Without it, the Slots partition does.
	SlotParameter = "upright.slot="
)
