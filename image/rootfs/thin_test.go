package rootfs

import (
	"archive/tar"
	"bytes"
	"io"
	"strings"
	"testing"

	"upright/image/board"
	"upright/image/cpio"
)

const kernelDir = "usr/lib/modules/6.12/"

func sampleThinner(t *testing.T) *thinner {
	var packed bytes.Buffer
	out := tar.NewWriter(&packed)
	for name, text := range map[string]string{
		"boot/vmlinuz-6.12": "kernel", "loader": "loader", "usr/lib/blas/libblas.so": "",
		"var/packages.tsv": "mpv\t1.0\tmpv\nlibx\t2\tx\n",
		"usr/bin/mount":    "", "usr/share/doc/mpv/copyright": "License: MIT\n text\nLicense: GPL-2+\nLicense: MIT\n", "usr/share/doc/mpv/changelog": "",
		kernelDir + "modules.dep":   "kernel/ahci.ko: kernel/ata.ko\nkernel/ata.ko:\nkernel/hid.ko:\nkernel/wifi.ko:\n",
		kernelDir + "modules.alias": "", kernelDir + "modules.softdep": "",
		kernelDir + "kernel/ahci.ko": "", kernelDir + "kernel/ata.ko": "ata code",
		kernelDir + "kernel/hid.ko": "hid code", kernelDir + "kernel/wifi.ko": "",
	} {
		if err := put(out, &tar.Header{Name: "./" + name, Mode: 0o4755, Size: int64(len(text))}, strings.NewReader(text)); err != nil {
			t.Fatal(err)
		}
	}
	if err := out.Close(); err != nil {
		t.Fatal(err)
	}
	thin, err := newThinner(t.Context(), board.Root{
		Alternatives: []string{"usr/lib/blas/*"},
		Drop:         []string{"boot", "usr/share/d*"}, Keep: []string{"usr/share/doc/*/copyright"},
		BootModules: []string{"ahci"}, Modules: []string{"hid"},
	}, archive{bytes.NewReader(packed.Bytes())})
	if err != nil {
		t.Fatal(err)
	}
	return thin
}

func TestTheRootHoldsWhatTheProfileKeepsAndNothingSetuid(t *testing.T) {
	var root bytes.Buffer
	if err := sampleThinner(t).copy(&root); err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	err := archive{bytes.NewReader(root.Bytes())}.walk(func(h *tar.Header, contents io.Reader) error {
		if _, twice := files[h.Name]; twice || h.Mode&0o6000 != 0 {
			t.Errorf("%s: mode %o, twice %v", h.Name, h.Mode, twice)
		}
		text, err := io.ReadAll(contents)
		files[h.Name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{
		"usr/bin/mount": true, "usr/share/doc/mpv/copyright": true, "data": true, "usr/lib/libblas.so": true, kernelDir + "kernel/ata.ko": true, kernelDir + "kernel/hid.ko": true,
		"boot/vmlinuz-6.12": false, "usr/share/doc/mpv/changelog": false, kernelDir + "kernel/wifi.ko": false,
	} {
		if _, got := files[name]; got != want {
			t.Errorf("%s: present %v", name, got)
		}
	}
	if !strings.Contains(files["etc/passwd"], "\nkiosk:*:900:900:") || strings.Contains(files[kernelDir+"modules.dep"], "wifi") {
		t.Errorf("got %q", files)
	}
}

func TestTheInitramfsHoldsOnlyWhatReachesTheRoot(t *testing.T) {
	thin := sampleThinner(t)
	if initramfs := string(cpio.Archive(thin.moduleFiles(thin.boot))); !strings.Contains(initramfs, "ata code") || strings.Contains(initramfs, "hid") {
		t.Errorf("got %q", initramfs)
	}
}

func TestEachPackageIsListedWithItsLicences(t *testing.T) {
	const want = "package\tversion\tsource\tlicences\nmpv\t1.0\tmpv\tGPL-2+; MIT\nlibx\t2\tx\tsee /usr/share/doc/libx/copyright\n"
	if got, err := sampleThinner(t).debian.packages(); err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}
