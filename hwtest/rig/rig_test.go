package rig

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upright/appliance/storage"
	profile "upright/image/board"
	"upright/image/disk"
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

func TestCommasInPathsStayText(t *testing.T) {
	_, args, err := (&emulator{Config: Config{Image: &Image{PC: true}}, home: "/a,readonly=on"}).command()
	if want := "if=pflash,format=raw,file=/a,,readonly=on/variables"; err != nil || !slices.Contains(args, want) {
		t.Errorf("%s is not in %q: %v", want, args, err)
	}
}

func TestOnlySettingsReachTheMachine(t *testing.T) {
	for _, setting := range []string{"LD_PRELOAD=x", "UPRIGHT_A", "UPRIGHT_A=b\nPATH=x"} {
		if err := New(t.Context(), Config{}).Set(setting); err == nil || !strings.Contains(err.Error(), "a setting is") {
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

func TestConfiguringWritesTheFirstSettingsIntoACopy(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	file := filepath.Join(t.TempDir(), "card.img")
	card, err := disk.Create(t.Context(), file, profile.Sizes{Boot: 1, Books: 16}, 0, false)
	must(err)
	must(card.FormatStorage(t.Context(), t.TempDir()))
	image, err := Open(t.Context(), file)
	must(err)
	defer image.Close()
	must(image.Configure(t.Context(), "deadline_scale: 20"))
	must(image.Configure(t.Context(), "deadline_scale: 1"))
	for in, want := range map[string]string{image.file: "deadline_scale: 20", file: ""} {
		request := "cat " + filepath.Base(storage.Data("").SettingsFile())
		got, err := exec.Command("debugfs", "-R", request, fmt.Sprintf("%s?offset=%d", in, image.books.Offset)).Output()
		if must(err); string(got) != want {
			t.Errorf("the settings in %s are %q, want %q", in, got, want)
		}
	}
}
