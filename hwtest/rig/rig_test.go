package rig

import (
	"bufio"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEventsAreNotTakenForReplies(t *testing.T) {
	ours, qemu := net.Pipe()
	defer ours.Close()
	go func() {
		defer qemu.Close()
		in := bufio.NewScanner(qemu)
		for _, reply := range []string{`{"QMP":{}} {"return":{}}`, `{"event":"RESET"} {"error":{"desc":"no such key"}}`} {
			in.Scan()
			_, _ = io.WriteString(qemu, reply)
		}
	}()
	m, err := newMonitor(ours)
	if err != nil {
		t.Fatal(err)
	}
	if err := m.do("cont", arguments{}); err == nil || !strings.Contains(err.Error(), "no such key") {
		t.Errorf("got %v", err)
	}
	if err := m.do("cont", arguments{}); err == nil {
		t.Error("a QEMU that has gone answered")
	}
}

func TestCommasInPathsAndSettingsStayText(t *testing.T) {
	args := Config{Image: &Image{file: "/a,snapshot=off"}, Settings: []string{"UPRIGHT_A=b, c"}}.qemuArgs()
	for _, want := range []string{
		"if=none,id=disk,format=raw,snapshot=on,file=/a,,snapshot=off",
		`type=11,value=io.systemd.boot.kernel-cmdline-extra="UPRIGHT_A=b,, c"`,
	} {
		if !slices.Contains(args, want) {
			t.Errorf("%s is not in %q", want, args)
		}
	}
}

func TestOnlySettingsReachTheKernelsCommandLine(t *testing.T) {
	for _, setting := range []string{"init=/bin/sh", `UPRIGHT_A=" init=x`, "UPRIGHT_A", "UPRIGHT_A=b\n"} {
		if err := (Config{Settings: []string{setting}}).check(); err == nil || !strings.Contains(err.Error(), "a setting is") {
			t.Errorf("%q: %v", setting, err)
		}
	}
}

func TestAFileThatIsNoImageIsRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "notes.img")
	if err := os.WriteFile(file, []byte("hello"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), file); err == nil || !strings.Contains(err.Error(), "not an Upright image") {
		t.Errorf("got %v", err)
	}
}
