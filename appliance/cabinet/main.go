// Command cabinet is the small main of a cabinet, and links neither raylib nor
// mpv. With no argument it is the first process, which runs it again as the
// core, which runs it again to confine each kiosk.
package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"

	"upright/appliance/boot"
	"upright/appliance/boot/confine"
	"upright/appliance/boot/layout"
	"upright/appliance/config"
	"upright/appliance/core"
	"upright/appliance/settings"
	"upright/appliance/storage"
)

const (
	coreRole  = "core"
	kioskRole = "kiosk"

	data = storage.Data(layout.DataDir)
)

func main() {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	if err := run(os.Args[1:]); err != nil {
		slog.Error("stopped", "process", os.Args, "error", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 0:
		return boot.Init(data, layout.Cabinet, coreRole)
	case args[0] == coreRole:
		return runCore()
	case args[0] == kioskRole:
		return confine.Exec(layout.Kiosk)
	}
	return fmt.Errorf("unknown role %q", args[0])
}

func runCore() error {
	configured, err := config.Load(data)
	if err != nil {
		slog.Error("the settings are unusable, so the defaults apply", "error", err)
		configured = settings.Default()
		configured.FreePlay = false // The file may have set a price.
	}
	return core.Run(context.Background(), core.Options{
		Data:     data,
		Settings: configured,
		Builtin:  layout.Games,
		Kiosk:    func() *exec.Cmd { return confine.Command(layout.Cabinet, kioskRole) },
		Cabinet:  true,
	})
}
