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
	"syscall"

	"upright/appliance/boot"
	"upright/appliance/boot/confine"
	"upright/appliance/boot/layout"
	"upright/appliance/boot/slots"
	"upright/appliance/clock"
	"upright/appliance/config"
	"upright/appliance/core"
	"upright/appliance/health"
	"upright/appliance/release"
	"upright/appliance/storage"
	"upright/appliance/update"
	"upright/guns/sinden"
	"upright/service/backup"
)

const (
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
		return boot.Init(data)
	case args[0] == boot.CoreRole, args[0] == boot.TrialRole:
		return runCore(args[0] == boot.TrialRole)
	case args[0] == kioskRole:
		return confine.Exec(layout.Kiosk)
	case args[0] == confineJobRole && len(args) == 3:
		return confineJob(args[1], args[2])
	case args[0] == jobRole:
		return doJob()
	}
	return fmt.Errorf("unknown role %q", args[0])
}

func runCore(trial bool) error {
	built, err := release.Read(layout.Release)
	if err != nil {
		return err
	}
	disk, err := slots.Open(built.Loader)
	if err != nil {
		return err
	}
	if err := backup.Finish(data); err != nil {
		slog.Error("a restore will be tried again at the next start", "error", err)
	}
	configured, _ := config.Open(data) // the core raises an alert, and charges for play
	return core.Run(context.Background(), core.Options{
		Data:    data,
		Config:  configured,
		Clocks:  clock.Linux{},
		Builtin: layout.Games,
		Kiosk:   func() *exec.Cmd { return confine.Command(layout.Cabinet, kioskRole) },
		Cabinet: true,

		Bay: openBay(), Installer: installer,
		Answers: layout.BootDir,
		Sinden:  sinden.Options{RunDir: layout.SindenDir, Credential: &syscall.Credential{Uid: layout.SindenID, Gid: layout.SindenID}},
		Appliance: core.Appliance{
			Pulse: boot.Pulse(), Trial: trial, Slot: string(disk.Running), Health: &health.Monitor{Sys: os.DirFS("/sys"), Data: data},
			Updater: &update.Updater{Running: built, Keys: update.Keys{BuiltIn: layout.UpdateKey, Data: data}, Target: disk},
		},
	})
}
