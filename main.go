// Upright is an arcade cabinet for laserdisc and light-gun games.
package main

import (
	"os"

	"upright/appliance/cli"
)

func main() { os.Exit(cli.Main()) }
