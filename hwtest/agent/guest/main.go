// Command guest is the agent in a test image: the rig's hands and eyes on a
// board that it can reach only by a serial console.
package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"upright/appliance/boot/layout"
	"upright/appliance/boot/slots"
	"upright/appliance/monitor"
	"upright/appliance/release"
	"upright/hwtest/agent"
)

// rigPatience is how long a boot waits to hear from a rig.
const rigPatience = 10 * time.Second

func main() {
	jobs := map[string]func() error{"prepare": prepare, "serve": serve, "confined": checkConfined, "stored": printStored, "watch": watch}
	job := jobs[os.Args[len(os.Args)-1]]
	if os.Getpid() == 1 {
		job = stowAway
	} else if job == nil {
		job = func() error { return errors.New("unknown job") }
	}
	if err := job(); err != nil {
		fmt.Fprintln(os.Stderr, "agent:", err)
		os.Exit(1)
	}
}

// prepare asks the rig how this boot is to start.
func prepare() error {
	terminal, err := unix.IoctlGetTermios(0, unix.TCGETS)
	if err != nil {
		return err
	}
	terminal.Lflag &^= unix.ECHO
	if err := errors.Join(unix.IoctlSetTermios(0, unix.TCSETSF, terminal), agent.Send(os.Stdout, agent.Reply{Booting: true})); err != nil {
		return err
	}
	alone := time.AfterFunc(rigPatience, func() { os.Exit(0) })
	// A terminal gives a line at a time, so nothing meant for serve is read here.
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		if r, _, found := agent.Parse[agent.Request](in.Bytes()); found && r.Begin != nil {
			alone.Stop()
			return answer(r, nil, begin(*r.Begin))
		}
	}
	return nil
}

func begin(b agent.Begin) error {
	err := os.WriteFile(layout.RigSettings, []byte(strings.Join(b.Settings, "\n")), 0o600)
	if b.Dark {
		err = errors.Join(err, darken())
	}
	if !b.Fresh {
		return err
	}
	machine, failure := slots.Open(release.RootOnly)
	if failure != nil {
		return failure
	}
	for _, partition := range []string{layout.Books, layout.Data} {
		err = errors.Join(err, exec.Command("mke2fs", "-q", "-F", "-t", "ext4", "-b", "4096", "-E", "nodiscard", machine.Nodes[partition]).Run())
	}
	return err
}

// darken lets the kernel's console light the screen first. A cable raises a
// hotplug event, on which it would do so later, but a forced status does not.
func darken() (err error) {
	for monitor.Lit().Card == "" {
		time.Sleep(100 * time.Millisecond)
	}
	connectors, _ := filepath.Glob("/sys/class/drm/card*-*/status") // The pattern is sound.
	for _, status := range connectors {
		err = errors.Join(err, os.WriteFile(status, []byte("off"), 0))
	}
	return err
}

func serve() error {
	ports := hub{}
	var input []byte
	in := bufio.NewScanner(os.Stdin)
	for in.Scan() {
		r, _, found := agent.Parse[agent.Request](in.Bytes())
		if !found {
			continue
		}
		var data []byte
		var err error
		switch input = append(input, r.Input...); {
		case r.Port != 0:
			data, err = ports.do(r)
		case r.Picture != 0:
			data, err = picture(r.Picture)
		case len(r.Run) > 0:
			cmd := exec.Command(r.Run[0], r.Run[1:]...)
			cmd.Stdin, input = bytes.NewReader(input), nil
			data, err = cmd.CombinedOutput()
		}
		if err := answer(r, data, err); err != nil {
			return err
		}
	}
	return in.Err()
}

func answer(r agent.Request, data []byte, failure error) (err error) {
	for part := range slices.Chunk(data, agent.MostData) {
		err = errors.Join(err, agent.Send(os.Stdout, agent.Reply{ID: r.ID, Data: part, More: true}))
	}
	last := agent.Reply{ID: r.ID}
	if failure != nil {
		last.Error = failure.Error()
	}
	return errors.Join(err, agent.Send(os.Stdout, last))
}
