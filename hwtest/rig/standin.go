package rig

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// StandIn makes QEMU look like a real board until ctx ends. In Config.Dir,
// serial is its console, and power is the command that switches it.
func StandIn(ctx context.Context, c Config) (err error) {
	wire, tty, err := pty.Open()
	if err != nil {
		return err
	}
	defer wire.Close()
	defer tty.Close()
	in := func(name string) string { return filepath.Join(c.Dir, name) }
	defer func() { _ = errors.Join(os.Remove(in("serial")), os.Remove(in("switch")), os.Remove(in("power"))) }()
	_, notRaw := term.MakeRaw(int(tty.Fd()))
	err = errors.Join(notRaw, os.MkdirAll(c.Dir, 0o755), os.Symlink(tty.Name(), in("serial")), syscall.Mkfifo(in("switch"), 0o600),
		os.WriteFile(in("power"), []byte("#!/bin/sh\necho \"$1\" > \"$(dirname \"$0\")/switch\"\n"), 0o755))
	if err != nil {
		return err
	}
	orders, err := os.OpenFile(in("switch"), os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { orders.Close() })()

	e := newEmulator(ctx, c)
	defer func() { err = errors.Join(err, e.close()) }()
	var line atomic.Pointer[io.ReadWriteCloser]
	go func() {
		for typed := bufio.NewScanner(wire); typed.Scan(); {
			if to := line.Load(); to != nil {
				_, _ = io.WriteString(*to, typed.Text()+"\n") // The power may have gone.
			}
		}
	}()
	off := func() (err error) {
		if line.Swap(nil) != nil {
			_, err = e.off()
		}
		return err
	}
	for order := bufio.NewScanner(orders); err == nil && order.Scan(); {
		if order.Text() != "on" {
			err = off()
		} else if line.Load() == nil {
			var console io.ReadWriteCloser
			if console, err = e.on(nil); err == nil {
				line.Store(&console)
				go func() {
					_, _ = io.Copy(wire, console) // It ends with the power.
					console.Close()
				}()
			}
		}
	}
	return errors.Join(err, off())
}
