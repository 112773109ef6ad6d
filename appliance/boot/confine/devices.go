package confine

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
	"upright/appliance/monitor"
)

const (
	pollEvery = 50 * time.Millisecond
	// soundPatience is for the loopback card's driver to load.
	soundPatience = 10 * time.Second
	mixerControl  = "snd/controlC" + layout.MixerCard
	// raylibCard is the first device that raylib tries. The first to open a
	// card becomes its master, with no need of privilege.
	raylibCard = "/dev/dri/by-path/platform-gpu-card"
)

func awaitScreen() (card string) {
	for {
		if card := monitor.Lit().Card; card != "" && !mastered(card) {
			return card
		}
		time.Sleep(pollEvery)
	}
}

// mastered reports whether the last kiosk, still dying, holds a card. A kiosk that opened it now could never draw.
func mastered(card string) bool {
	const setMaster = 0x641e // DRM_IOCTL_SET_MASTER, in drm.h
	f, err := os.OpenFile("/dev/dri/"+card, os.O_RDWR, 0)
	if err != nil {
		return false
	}
	defer f.Close()
	return errors.Is(unix.IoctlSetInt(int(f.Fd()), setMaster, 0), unix.EBUSY)
}

func chooseCard(card string) error {
	if err := os.MkdirAll(filepath.Dir(raylibCard), 0o755); err != nil {
		return err
	}
	if err := os.RemoveAll(raylibCard); err != nil {
		return err
	}
	return os.Symlink("../"+card, raylibCard)
}

func awaitSound() {
	for end := time.Now().Add(soundPatience); time.Now().Before(end); time.Sleep(pollEvery) {
		if _, err := os.Stat("/dev/" + mixerControl); err == nil {
			return
		}
	}
}

// Grant lets the kiosk use a device if it is a screen or the loopback sound card.
// The node is relative to /dev.
func Grant(node string) error {
	if !forKiosk(node) && !isDecoder(os.DirFS("/sys"), node) {
		return nil
	}
	file := filepath.Join("/dev", node)
	return errors.Join(os.Chown(file, 0, layout.KioskID), os.Chmod(file, 0o660))
}

// isDecoder tells a Pi's video decoders from cameras, whose nodes are named alike.
func isDecoder(sys fs.FS, node string) bool {
	for _, file := range []string{"class/video4linux/" + node + "/name", "bus/media/devices/" + node + "/model"} {
		name, _ := fs.ReadFile(sys, file) // Most devices are neither.
		if slices.Contains([]string{"bcm2835-codec-decode", "rpi-hevc-dec"}, strings.TrimSpace(string(name))) {
			return true
		}
	}
	return false
}

func forKiosk(node string) bool {
	for _, pattern := range []string{"dri/card*", "dri/renderD*", "dma_heap/*", mixerControl, "snd/pcmC" + layout.MixerCard + "D0p", "snd/timer"} {
		if match, _ := filepath.Match(pattern, node); match {
			return true
		}
	}
	return false
}

// grantDevices does not rely on the first process having seen the devices yet.
func grantDevices() error {
	nodes, err := fs.Glob(os.DirFS("/dev"), "*/*")
	decoders, _ := fs.Glob(os.DirFS("/dev"), "[mv]*[0-9]") // They are media0, video10 and so on.
	for _, node := range append(nodes, decoders...) {
		err = errors.Join(err, Grant(node))
	}
	return err
}
