// Package xvfb starts a private X display, for drawing where there is no screen.
package xvfb

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

// Display is a running server that only its cookie's holder can use.
type Display struct {
	// Name and Authority are the values for DISPLAY and XAUTHORITY.
	Name, Authority string
	server          *exec.Cmd
}

// Start returns once the display takes connections. It ends with the calling thread.
func Start(size image.Point) (*Display, error) {
	authority, err := writeCookie()
	if err != nil {
		return nil, err
	}
	d := &Display{Authority: authority}
	d.server = exec.Command("Xvfb", "-displayfd", "1", "-auth", authority, "-nolisten", "tcp", "-noreset",
		"-screen", "0", fmt.Sprintf("%dx%dx24", size.X, size.Y))
	d.server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := d.server.StdoutPipe()
	if err == nil {
		err = d.server.Start()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("drawing without a screen needs the xvfb package: %w", err), os.Remove(authority))
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		d.Close()
		return nil, fmt.Errorf("the private display did not start: %w", err)
	}
	d.Name = ":" + strings.TrimSpace(number)
	return d, nil
}

// writeCookie makes an Xauthority file with one entry, for any host and display.
func writeCookie() (string, error) {
	const entry = "\xff\xff" + "\x00\x00" + "\x00\x00" + "\x00\x12MIT-MAGIC-COOKIE-1" + "\x00\x10"
	file, err := os.CreateTemp("", "upright-display-")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(entry + rand.Text()[:16])
	return file.Name(), errors.Join(err, file.Close())
}

// Env gives the variables that send a program to this display.
func (d *Display) Env() []string {
	return []string{"DISPLAY=" + d.Name, "XAUTHORITY=" + d.Authority, "XDG_SESSION_TYPE=x11"}
}

// Close stops the server.
func (d *Display) Close() {
	_ = d.server.Process.Signal(syscall.SIGTERM) // it may be gone already
	_ = d.server.Wait()
	_ = os.Remove(d.Authority)
}
