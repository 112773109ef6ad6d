// Package doctor looks a machine over without changing it.
package doctor

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"upright/appliance/config"
	"upright/appliance/hardware"
	"upright/appliance/settings"
	"upright/appliance/soundcard"
	"upright/appliance/storage"
	"upright/guns/sinden"
	"upright/input/devices"
	"upright/input/recognize"
)

// Verdict is how a finding stands.
type Verdict string

// The verdicts. A note is no fault.
const (
	OK      Verdict = "ok"
	Note    Verdict = "note"
	Problem Verdict = "PROBLEM"
)

// Finding is one line of the report.
type Finding struct {
	Verdict Verdict `json:"verdict"`
	Subject string  `json:"subject"`
	Text    string  `json:"text"`
	Remedy  string  `json:"remedy,omitzero"`
}

type report []Finding

func (r *report) add(verdict Verdict, subject, text, remedy string) {
	*r = append(*r, Finding{verdict, subject, text, remedy})
}

// check adds good news, or the error and its remedy.
func (r *report) check(subject, good string, err error, remedy string) {
	if err == nil {
		r.add(OK, subject, good, "")
	} else {
		r.add(Problem, subject, strings.Join(strings.Fields(err.Error()), " "), remedy)
	}
}

// Examine looks at a data directory, and at the input devices under root.
// With no connect, they are the kernel's.
func Examine(data storage.Data, root string, connect func(path string, grab bool) (devices.Conn, error)) []Finding {
	var r report
	s, err := config.Load(data)
	r.check("settings", data.SettingsFile(), err, "Correct the file or the variable.")
	r.check("data", string(data), writable(string(data)), "Give --data a folder that you can write.")
	r.program("ffmpeg", "ffmpeg", "installing games", Problem)
	r.program("Xvfb", "xvfb", "headless screenshots", Note)
	if os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		r.add(Note, "screen", "there is no desktop to open a window on", "Use --headless, or build an image.")
	}
	outputs := soundcard.Outputs()
	for _, output := range outputs {
		r.add(OK, "sound", fmt.Sprintf("%s (sound.output: %s)", output.Description, output.Name), "")
	}
	if len(outputs) == 0 {
		r.add(Note, "sound", "no sound card was found", "Games play without sound.")
	}
	r.controls(devices.Options{Settings: s.Controls, Data: data, Root: root, Connect: connect, Cabinet: true})
	r.wiring(s)
	return r
}

// writable looks at the nearest folder that exists.
func writable(dir string) error {
	if _, err := os.Stat(dir); os.IsNotExist(err) && dir != filepath.Dir(dir) {
		return writable(filepath.Dir(dir))
	}
	return usable(dir)
}

func usable(path string) error {
	if err := unix.Access(path, unix.R_OK|unix.W_OK); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (r *report) program(name, debian, purpose string, without Verdict) {
	if path, err := exec.LookPath(name); err == nil {
		r.add(OK, name, path, "")
	} else {
		r.add(without, name, "it is missing, and is needed for "+purpose, "Install the "+debian+" package.")
	}
}

func (r *report) controls(o devices.Options) {
	roster, err := devices.Survey(o)
	if err != nil {
		r.check("controls", "", err, "Correct or delete that file. Until then the defaults apply.")
	}
	for _, d := range roster {
		name := fmt.Sprintf("%s, in port %s", d.Name, d.Port)
		switch d.Status {
		case devices.Failed:
			r.add(Problem, string(d.Kind), name+": "+d.Reason, "Join the input group, then log in again.")
		case devices.Skipped:
			r.add(Note, string(d.Kind), name+", is not used: "+d.Reason, "")
		case devices.Ready:
			r.add(OK, string(d.Kind), fmt.Sprintf("%s, is player %d", name, d.Seat), d.Advice)
			r.gun(d, o.Data)
		}
	}
	if !slices.ContainsFunc(roster, func(d devices.Device) bool { return d.Kind == recognize.Gun }) {
		r.add(Note, "gun", "none is plugged in", "Plug one in, in its mouse mode. In a window, the mouse is a gun.")
	}
}

func (r *report) gun(d devices.Device, data storage.Data) {
	switch {
	case d.NeedsBorder:
		if !sinden.Installed(data) {
			r.add(Problem, "sinden", "the vendor's software is not installed", "Install its zip from the service menu's USB page.")
		}
		r.program("mono", "mono-complete", "Sinden guns", Problem)
	case d.Feedback == "" || d.Feedback == "none":
	case d.SerialPort == "":
		r.add(Note, "recoil", d.Name+" has no serial port, so games cannot drive it", "Check its firmware's serial mode.")
	default:
		r.check("recoil", d.SerialPort, usable(d.SerialPort), "Join the dialout group, then log in again.")
	}
}

func (r *report) wiring(s settings.Settings) {
	for _, device := range [][2]string{{"scoreboard", s.Bezel.Port}, {"ccTalk", s.Money.CCTalk.Port}} {
		if name, port := device[0], device[1]; port != "" {
			r.check(name, port, usable(port), fmt.Sprintf("Check its cable, and that you are in the dialout group. The ports here are %v.", hardware.SerialPorts()))
		}
	}
	if s.Outputs.GPIO.Lines != "" {
		r.check("gpio", s.Outputs.GPIO.Lines, usable("/dev/gpiochip0"), "Lines are wired, so this needs a GPIO chip and its group.")
	}
	if s.Outputs.MAME.Enabled {
		r.add(Note, "mame", "outputs are served on "+s.Outputs.MAME.Address, "")
	}
}
