// Command kiosk is the cabinet's kiosk process. Images build it with the tag drm.
package main

import (
	"os"

	"upright/runtime/kiosk"
)

func main() { os.Exit(kiosk.Main()) }
