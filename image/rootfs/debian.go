// Package rootfs makes the read-only root: Debian, thinned, with Upright appended.
// It works on archives and runs none of Debian's scripts, so it needs neither
// privilege nor an emulator.
package rootfs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upright/image/board"
	"upright/image/host"
)

const keyring = "/usr/share/keyrings/debian-archive-keyring.gpg"

// Needs is what this package runs and reads on the host.
var Needs = []host.Need{
	{Name: "mmdebstrap", Package: "mmdebstrap"},
	{Name: keyring, Package: "debian-archive-keyring"},
	{Name: "depmod", Package: "kmod"},
	{Name: "sqfstar", Package: "squashfs-tools"},
	{Name: "mksquashfs", Package: "squashfs-tools"},
	host.XZ,
}

// packageList is where Bootstrap leaves each package's name, version and source.
const packageList = "var/packages.tsv"

const (
	indexModules = `PATH="$PATH:/usr/sbin" depmod -b "$1" $(ls "$1/usr/lib/modules")`
	listPackages = `for deb in "$1"/var/cache/apt/archives/*.deb; do ` +
		`dpkg-deb --show --showformat='${Package}\t${Version}\t${source:Package}\n' "$deb"; done > "$1/` + packageList + `"`
)

// Bootstrap unpacks a board's packages into a tar archive.
func Bootstrap(ctx context.Context, d board.Debian, archive string) error {
	if d.KernelSource != "" {
		key, err := os.ReadFile(d.KernelKeyring)
		if err != nil {
			return fmt.Errorf("the kernel's repository needs its key; name the file with --kernel-keyring: %w", err)
		}
		// apt reads it as another user, and goes by the name for its form.
		dir, err := os.MkdirTemp("", "upright-key-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		file := filepath.Join(dir, "kernel"+strings.Replace(filepath.Ext(d.KernelKeyring), ".pgp", ".gpg", 1))
		if err := errors.Join(os.WriteFile(file, key, 0o644), os.Chmod(file, 0o644), os.Chmod(dir, 0o755)); err != nil {
			return err
		}
		d.Sources = append(slices.Clip(d.Sources), fmt.Sprintf("deb [signed-by=%s] %s", file, d.KernelSource))
	}
	return unpack(ctx, d, d.Packages, archive, "--extract-hook="+indexModules, "--extract-hook="+listPackages)
}

// Sysroot unpacks a board's headers and libraries into a folder.
func Sysroot(ctx context.Context, d board.Debian, dir string) error {
	archive := filepath.Join(dir, "sysroot.tar")
	defer os.Remove(archive)
	if err := unpack(ctx, d, d.Headers, archive); err != nil {
		return err
	}
	return host.Run(host.Command(ctx, "tar", "-xf", archive, "-C", dir, "--exclude=./dev", "--exclude=./usr/share/doc", "--exclude=./usr/share/locale"))
}

func unpack(ctx context.Context, d board.Debian, packages []string, archive string, options ...string) error {
	return host.Run(host.Command(ctx, "mmdebstrap", slices.Concat(options, []string{
		"--variant=extract", "--format=tar", "--keyring=" + keyring,
		"--architectures=" + d.Architecture, "--include=" + strings.Join(packages, ","), d.Suite, archive,
	}, d.Sources)...))
}

// Append adds what is in a folder to the top of a squashfs, as root's. It
// leaves the rest as it is, which is what makes a rebuild quick.
func Append(ctx context.Context, squashfs, dir string) error {
	return host.Run(host.Command(ctx, "mksquashfs", dir, squashfs, "-all-root", "-no-xattrs", "-no-recovery", "-no-progress"))
}
