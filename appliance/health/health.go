// Package health finds what is wrong with the machine itself: its power, its heat and its storage.
package health

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"upright/appliance/storage"
	"upright/service/alerts"
)

const (
	// A Pi slows itself from hot. The alert lasts until cool, so that it does not flicker.
	hot, cool = 80, 75
	// leastData is room for saves and logs, and leastBooks for some years of books.
	leastData, leastBooks = 64 << 20, 4 << 20
)

// Monitor reads a machine's sensors.
type Monitor struct {
	// Sys is the kernel's /sys.
	Sys  fs.FS
	Data storage.Data

	// dipped lasts until the next start, since the firmware shows a dip for only two seconds.
	dipped, overheated bool
}

func (m *Monitor) numbers(pattern string) (values []int) {
	files, _ := fs.Glob(m.Sys, pattern) // The patterns are sound.
	for _, file := range files {
		text, _ := fs.ReadFile(m.Sys, file) // A sensor that is asleep has no value.
		if value, err := strconv.Atoi(strings.TrimSpace(string(text))); err == nil {
			values = append(values, value)
		}
	}
	return values
}

// sensors reads an attribute of each hardware monitor that has one of those names.
func (m *Monitor) sensors(attribute string, names ...string) (values []int) {
	files, _ := fs.Glob(m.Sys, "class/hwmon/*/name")
	for _, file := range files {
		if name, _ := fs.ReadFile(m.Sys, file); slices.Contains(names, strings.TrimSpace(string(name))) {
			values = append(values, m.numbers(path.Join(path.Dir(file), attribute))...)
		}
	}
	return values
}

// Celsius gives the processor's temperature, or 0 if the kernel does not say.
func (m *Monitor) Celsius() int {
	return slices.Max(slices.Concat([]int{0}, m.numbers("class/thermal/thermal_zone*/temp"), m.sensors("temp1_input", "coretemp", "k10temp"))) / 1000
}

// Watch looks for a dip in the supply. It is due at least once a second.
func (m *Monitor) Watch() {
	m.dipped = m.dipped || slices.Contains(m.sensors("in0_lcrit_alarm", "rpi_volt"), 1)
}

// Alerts gives what is wrong now.
func (m *Monitor) Alerts() (found []alerts.Alert) {
	if m.Watch(); m.dipped {
		found = append(found, alerts.Alert{Code: "voltage", Text: "The supply voltage has been too low since the cabinet was switched on.",
			Remedy: "Use the board's own power supply and a short cable, and give guns and solenoids a supply of their own."})
	}
	if celsius := m.Celsius(); celsius >= hot || celsius < cool {
		m.overheated = celsius >= hot
	}
	if m.overheated {
		found = append(found, alerts.Alert{Code: "heat", Text: fmt.Sprintf("The processor has reached %d °C, so video may stutter.", hot),
			Remedy: "Clear the cabinet's vents, and fit a heat sink or a fan."})
	}
	return slices.Concat(found, room("games and saves", string(m.Data), leastData, "Remove a game."),
		room("books", m.Data.Books(), leastBooks, "Make a backup, and flash the card again."))
}

func room(what, dir string, least uint64, remedy string) []alerts.Alert {
	var disk unix.Statfs_t
	switch err := unix.Statfs(dir, &disk); {
	case err != nil, disk.Flags&unix.ST_RDONLY != 0, disk.Type == unix.TMPFS_MAGIC:
		return []alerts.Alert{{Code: "lost " + what, Public: true, Text: "The cabinet cannot save its " + what + ".",
			Remedy: "Switch off and on, which repairs the card. If this comes back, make a backup and replace the card."}}
	case disk.Bavail*uint64(disk.Bsize) < least:
		return []alerts.Alert{{Code: "full " + what, Text: "The storage for the " + what + " is nearly full.", Remedy: remedy}}
	}
	return nil
}
