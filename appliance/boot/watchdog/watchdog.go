// Package watchdog resets a machine whose first process or kernel has hung.
package watchdog

import (
	"errors"
	"log/slog"
	"os"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/uevent"
)

const (
	// hardwareSeconds is how long a board's own watchdog goes unfed. Intel's may count it twice.
	hardwareSeconds = 40
	// softwareSeconds leaves the kernel's timer for boards that have none.
	softwareSeconds = 100
)

// Pack is every watchdog that has been found. Its zero value is ready.
type Pack struct {
	mu   sync.Mutex
	dogs []*os.File
}

// Adopt starts a device if it is a watchdog. The node is relative to /dev.
// A watchdog runs on across an exec, and can be adopted again after it.
func (p *Pack) Adopt(node string) {
	if number, found := strings.CutPrefix(node, "watchdog"); !found || number == "" {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	dog, err := os.OpenFile("/dev/"+node, os.O_WRONLY, 0)
	if errors.Is(err, unix.EBUSY) {
		return // It was found twice.
	}
	if err == nil {
		p.dogs = append(p.dogs, dog)
		seconds := hardwareSeconds
		if identity, _ := os.ReadFile("/sys/class/watchdog/" + node + "/identity"); strings.HasPrefix(string(identity), "Software") {
			seconds = softwareSeconds
		}
		err = unix.IoctlSetPointerInt(int(dog.Fd()), unix.WDIOC_SETTIMEOUT, seconds)
	}
	if err != nil {
		slog.Warn("a watchdog cannot be set", "device", node, "error", err)
	}
}

// AdoptAll starts every watchdog that has a driver by now.
func (p *Pack) AdoptAll() {
	for _, d := range uevent.List("/sys/class/watchdog/*") {
		p.Adopt(d.Node)
	}
}

// Feed puts off the reset.
func (p *Pack) Feed() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, dog := range p.dogs {
		_ = unix.IoctlWatchdogKeepalive(int(dog.Fd())) // One that cannot be fed resets the machine, which is its job.
	}
}
