package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"upright/appliance/boot/layout"
	"upright/image/cpio"
	"upright/image/disk"
	"upright/image/host"
	"upright/image/rootfs"
)

func findCheckout(ctx context.Context) (string, error) {
	dir, err := host.Command(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "upright").Output()
	if err != nil {
		return "", errors.New("an image is compiled from source: run this inside a checkout of Upright")
	}
	return strings.TrimSpace(string(dir)), nil
}

// layer gives the place in the work folder for a path in the root.
func (b *builder) layer(name string) string { return filepath.Join(b.work, "layer", name) }

func (b *builder) initProgram() string { return filepath.Join(b.work, "init") }

func (b *builder) compile(ctx context.Context) error {
	for _, program := range []struct{ source, output, cgo, tags string }{
		{"./appliance/cabinet/initramfs", b.initProgram(), "0", ""},
		{"./appliance/cabinet", b.layer(layout.Cabinet), "0", ""},
		{"./appliance/cabinet/kiosk", b.layer(layout.Kiosk), "1", "drm"},
	} {
		cmd := host.Command(ctx, "go", "build", "-ldflags=-s -w", "-tags="+program.tags, "-o", program.output, program.source)
		cmd.Dir = b.checkout
		cmd.Env = append(os.Environ(), "GOOS=linux", "GOARCH="+b.Board.GoArch, "CGO_ENABLED="+program.cgo)
		if err := host.Run(cmd); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) installGames(ctx context.Context) error {
	return b.InstallGames(ctx, b.layer(strings.Replace(layout.Games, layout.Share, layout.Layer, 1)))
}

func (b *builder) assemble(ctx context.Context, file string) error {
	d, err := disk.Create(ctx, file, b.Board.Mebibytes, b.Test)
	if err != nil {
		return err
	}
	root, boot := filepath.Join(b.work, rootfs.Squashfs), filepath.Join(b.work, "boot")
	if err := b.makeRoot(ctx, root); err != nil {
		return err
	}
	if err := b.makeBoot(boot, d.RootGUID()); err != nil {
		return err
	}
	return errors.Join(d.WriteBoot(ctx, boot), d.WriteRoot(root), d.FormatStorage(ctx))
}

func (b *builder) makeRoot(ctx context.Context, squashfs string) error {
	if b.Test {
		if err := os.WriteFile(b.layer(layout.TestMarker), nil, 0o644); err != nil {
			return err
		}
	}
	if err := makeReadable(b.layer("")); err != nil {
		return err
	}
	if err := host.Run(host.Command(ctx, "cp", filepath.Join(b.root, rootfs.Squashfs), squashfs)); err != nil {
		return err
	}
	return rootfs.Append(ctx, squashfs, b.layer(""))
}

// makeReadable lets the kiosk's user read a tree, whatever the builder's umask.
func makeReadable(dir string) error {
	return filepath.Walk(dir, func(name string, info fs.FileInfo, err error) error {
		switch {
		case err != nil || info.Mode()&fs.ModeSymlink != 0:
			return err
		case info.Mode()&0o100 != 0:
			return os.Chmod(name, 0o755)
		}
		return os.Chmod(name, 0o644)
	})
}

// makeBoot fills a folder with the boot partition's files. Each slot has a
// folder and a loader entry of its own.
func (b *builder) makeBoot(dir, rootGUID string) error {
	var failed error
	read := func(file string) []byte {
		data, err := os.ReadFile(file)
		failed = errors.Join(failed, err)
		return data
	}
	boot := b.Board.Boot
	console := boot.Console
	if b.Test {
		console = boot.TestConsole
	}
	kernel, initramfs := path.Join(layout.SlotA, "vmlinuz"), path.Join(layout.SlotA, "initrd")
	files := map[string][]byte{
		boot.LoaderPath: read(filepath.Join(b.root, rootfs.Loader)),
		kernel:          read(filepath.Join(b.root, rootfs.Kernel)),
		initramfs: slices.Concat(
			read(filepath.Join(b.root, rootfs.BootModules)),
			cpio.Archive(map[string][]byte{"init": read(b.initProgram())})),
		// Space is a button on a keyboard encoder, and must not open the loader's menu.
		"loader/loader.conf": []byte("timeout menu-disabled\neditor no\nauto-entries no\nauto-firmware no\n"),
		"loader/entries/" + layout.SlotA + ".conf": fmt.Appendf(nil, "title Upright\nlinux /%s\ninitrd /%s\noptions %s%s %s %s\n",
			kernel, initramfs, layout.RootParameter, rootGUID, boot.Parameters, console),
	}
	for name, data := range files {
		file := filepath.Join(dir, name)
		failed = errors.Join(failed, os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, data, 0o644))
	}
	return failed
}
