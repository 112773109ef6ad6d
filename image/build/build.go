// Package build makes a cabinet's image from a checkout, stage by stage.
package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"upright/image/board"
	"upright/image/disk"
	"upright/image/host"
	"upright/image/rootfs"
)

// Options says what to build.
type Options struct {
	Board board.Profile
	// Test makes an image that logs to its serial console and takes settings
	// from the kernel's command line.
	Test bool
	// Refresh installs Debian again, for its updates.
	Refresh bool
	// Output is compressed if it ends in .xz. It changes only if the build succeeds.
	Output string
	// Cache is where slow stages are kept.
	Cache string
	// InstallGames fills a folder with the built-in games.
	InstallGames func(ctx context.Context, dir string) error
	Progress     io.Writer
}

var ownNeeds = []host.Need{
	{Name: "go", Package: "golang-go"},
	{Name: "gcc", Package: "gcc"},
	{Name: "ffmpeg", Package: "ffmpeg"},
	{Name: "/usr/include/mpv/client.h", Package: "libmpv-dev"},
	{Name: "/usr/include/lua5.1/lua.h", Package: "liblua5.1-0-dev"},
	{Name: "/usr/include/EGL/egl.h", Package: "libegl-dev"},
	{Name: "/usr/include/GLES2/gl2.h", Package: "libgles-dev"},
	{Name: "/usr/include/gbm.h", Package: "libgbm-dev"},
	{Name: "/usr/include/xf86drm.h", Package: "libdrm-dev"},
	host.XZ,
}

type builder struct {
	Options
	checkout string
	// root is the folder of rootfs.Thin's files, and work is this build's own.
	root, work string
}

// Image builds an image of the checkout that holds the working directory.
func Image(ctx context.Context, o Options) (err error) {
	if runtime.GOARCH != o.Board.GoArch {
		return fmt.Errorf("the %s image builds only on %s", o.Board.Name, o.Board.GoArch)
	}
	if err := host.Check(slices.Concat(ownNeeds, rootfs.Needs, disk.Needs)...); err != nil {
		return err
	}
	b := &builder{Options: o}
	if b.checkout, err = findCheckout(ctx); err != nil {
		return err
	}
	output, err := reserve(o.Output)
	if err != nil {
		return err
	}
	defer os.Remove(output)
	stages, err := openCache(filepath.Join(o.Cache, o.Board.Name))
	if err != nil {
		return err
	}
	defer stages.Close()
	if b.work, err = stages.scratch("work"); err != nil {
		return err
	}
	defer os.RemoveAll(b.work)

	// A mistake in the checkout shows before the slow stages run.
	if err := b.step("Compiling", func() error { return b.compile(ctx) }); err != nil {
		return err
	}
	if err := b.step("Installing the built-in games", func() error { return b.installGames(ctx) }); err != nil {
		return err
	}
	if b.root, err = b.debianRoot(ctx, stages); err != nil {
		return err
	}
	if err := b.write(ctx, output); err != nil {
		return err
	}
	return b.publish(output)
}

// reserve makes the file that will become the output, so that a bad path is refused at once.
func reserve(output string) (string, error) {
	if info, err := os.Stat(output); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not an ordinary file; an image is built into a file, then flashed", output)
	}
	partial, err := filepath.Abs(output + ".partial")
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(partial), 0o755); err != nil {
		return "", err
	}
	return partial, os.WriteFile(partial, nil, 0o644)
}

func (b *builder) debianRoot(ctx context.Context, stages *cache) (string, error) {
	const archiveName = "debian.tar"
	debian, err := stages.stage("debian", fmt.Sprintf("%q", b.Board.Debian), b.Refresh, func(dir string) error {
		return b.step("Installing Debian (a few minutes, once)", func() error {
			return rootfs.Bootstrap(ctx, b.Board.Debian, filepath.Join(dir, archiveName))
		})
	})
	if err != nil {
		return "", err
	}
	archive := filepath.Join(debian, archiveName)
	info, err := os.Stat(archive)
	if err != nil {
		return "", err
	}
	fmt.Fprintf(b.Progress, "Using Debian %s as of %s\n", b.Board.Debian.Suite, info.ModTime().Format(time.DateOnly))
	inputs := fmt.Sprintf("%d %d %q", rootfs.Version, info.ModTime().UnixNano(), b.Board.Root)
	return stages.stage("root", inputs, false, func(dir string) error {
		return b.step("Packing the root (once)", func() error { return rootfs.Thin(ctx, b.Board.Root, archive, dir) })
	})
}

func (b *builder) write(ctx context.Context, output string) error {
	raw := output
	compress := strings.EqualFold(filepath.Ext(b.Output), ".xz")
	if compress {
		raw = filepath.Join(b.work, "disk.img")
	}
	if err := b.step("Writing the disk", func() error { return b.assemble(ctx, raw) }); err != nil || !compress {
		return err
	}
	return b.step("Compressing", func() error {
		packed, err := os.Create(output)
		if err != nil {
			return err
		}
		// The root is packed already and the rest is mostly zeros, so more effort gains little.
		xz := host.Command(ctx, host.XZ.Name, "-1", "--threads=0", "--stdout", raw)
		xz.Stdout = packed
		return errors.Join(host.Run(xz), packed.Close())
	})
}

func (b *builder) publish(output string) error {
	info, err := os.Stat(output)
	if err != nil {
		return err
	}
	if err := os.Rename(output, b.Output); err != nil {
		return err
	}
	fmt.Fprintf(b.Progress, "Wrote %s (%.0f MB)\n", b.Output, float64(info.Size())/1e6)
	return nil
}

func (b *builder) step(what string, do func() error) error {
	fmt.Fprintf(b.Progress, "%s... ", what)
	start := time.Now()
	if err := do(); err != nil {
		fmt.Fprintln(b.Progress, "failed")
		return err
	}
	fmt.Fprintf(b.Progress, "%.0f s\n", time.Since(start).Seconds())
	return nil
}
