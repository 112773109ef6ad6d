// Package rootfs makes the read-only root: Debian, thinned, with Upright appended.
// It works on archives, so it needs no privilege.
package rootfs

import (
	"context"
	"os"
	"strings"

	"upright/image/board"
	"upright/image/host"
)

const keyring = "/usr/share/keyrings/debian-archive-keyring.gpg"

// Needs is what this package runs and reads on the host.
var Needs = []host.Need{
	{Name: "mmdebstrap", Package: "mmdebstrap"},
	{Name: keyring, Package: "debian-archive-keyring"},
	{Name: "sqfstar", Package: "squashfs-tools"},
	{Name: "mksquashfs", Package: "squashfs-tools"},
}

// Bootstrap installs Debian into a tar archive.
func Bootstrap(ctx context.Context, d board.Debian, archive string) error {
	args := []string{
		"--variant=essential", "--format=tar", "--keyring=" + keyring,
		"--architectures=" + d.Architecture, "--include=" + strings.Join(d.Packages, ","),
		d.Suite, archive,
	}
	cmd := host.Command(ctx, "mmdebstrap", append(args, d.Sources...)...)
	cmd.Env = append(os.Environ(), "INITRD=No")
	return host.Run(cmd)
}

// Append adds what is in a folder to the top of a squashfs, as root's. It
// leaves the rest as it is, which is what makes a rebuild quick.
func Append(ctx context.Context, squashfs, dir string) error {
	return host.Run(host.Command(ctx, "mksquashfs", dir, squashfs, "-all-root", "-no-xattrs", "-no-recovery", "-no-progress"))
}
