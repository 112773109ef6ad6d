// Command initramfs is /init in a cabinet's initramfs. It is apart from the
// cabinet's main because firmware reads files slowly.
package main

import (
	"log/slog"
	"os"

	"upright/appliance/boot/initramfs"
)

func main() {
	// When the first process ends, the kernel panics and resets the machine.
	slog.Error("cannot boot", "error", initramfs.Run())
	os.Exit(1)
}
