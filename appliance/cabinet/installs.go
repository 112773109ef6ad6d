package main

import (
	"cmp"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"upright/appliance/boot/confine"
	"upright/appliance/boot/layout"
	"upright/appliance/boot/modules"
	"upright/appliance/settings"
	"upright/appliance/stick"
	"upright/appliance/stick/usb"
	"upright/appliance/worker"
	"upright/games/library"
	"upright/games/library/footage"
)

// An install runs this program again to confine each job, which runs it once more to do the job.
const (
	confineJobRole = "confine-job"
	jobRole        = "job"
)

func openBay() stick.Bay {
	loader := sync.OnceValues(func() (*modules.Loader, error) { return modules.NewLoader("") })
	bay, err := usb.Open(func(module string) {
		if l, err := loader(); err == nil { // or the mount fails, and says so
			l.Load(module)
		}
	})
	if err != nil {
		slog.Error("USB sticks cannot be used", "error", err)
		return nil
	}
	return bay
}

func installer(s settings.Settings) library.Installer {
	return library.Installer{
		Heaviest: cmp.Or(footage.Load(s.Install.VideoLimit), heaviestVideo()),
		Worker: worker.Spawning(s.DeadlineScale, func(job library.Job) *exec.Cmd {
			write := ""
			if job.Out != "" {
				write = filepath.Dir(job.Out)
			}
			return confine.WorkerCommand(layout.Cabinet, confineJobRole, job.In, write)
		}),
	}
}

// heaviestVideo is an estimate for each board, since all decode in software.
// It admits 1080p at 30 a second in MPEG-2 on a Pi 4 and in H.264 on a Pi 5, and twice that on a PC.
func heaviestVideo() footage.Load {
	model, _ := os.ReadFile("/sys/firmware/devicetree/base/compatible") // a PC has none
	switch {
	case strings.Contains(string(model), "bcm2711"):
		return 70
	case strings.Contains(string(model), "bcm2712"):
		return 200
	}
	return 400
}

func confineJob(read, write string) error {
	return worker.Fail(confine.ExecWorker([]string{layout.DataDir, usb.Media}, read, write, layout.Cabinet, jobRole))
}

func doJob() error { return worker.Main(func() *exec.Cmd { return exec.Command(layout.Kiosk) }) }
