// Package build makes a cabinet's image from a checkout, stage by stage.
package build

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"aead.dev/minisign"

	"upright/appliance/release"
	"upright/appliance/storage"
	"upright/appliance/update"
	"upright/image/board"
	"upright/image/disk"
	"upright/image/host"
	"upright/image/rootfs"
)

// Options says what to build.
type Options struct {
	Board board.Profile
	// Test makes an image that logs to its serial console, and obeys a rig there.
	Test bool
	// Refresh downloads Debian again, for its updates.
	Refresh bool
	// Version names the build. If it is empty, git does.
	Version string
	// Output is compressed if it ends in .xz. It, and the files beside it, change only if the build succeeds.
	Output string
	// Cache is where slow stages are kept.
	Cache string
	// Key is the file of the secret key that signs updates. It is made if need be.
	Key string
	// Settings is the text of a settings file for the boot partition, if there is to be one.
	Settings []byte
	// InstallGames fills a folder with the built-in games.
	InstallGames func(ctx context.Context, dir string) error
	// PreloadGames, if set, installs the owner's games in what will be the data partition.
	PreloadGames func(context.Context, storage.Data) error
	Progress     io.Writer
}

var versionForm = regexp.MustCompile(`^[0-9][A-Za-z0-9.+-]*$`)

type builder struct {
	Options
	checkout string
	key      minisign.PrivateKey
	info     release.Info
	// archive is Debian unpacked, root is the folder of rootfs.Thin's files, and work is this build's own.
	archive, root, work string
	// boot holds what the firmware loads, with release.Fill's marks in it.
	boot map[string][]byte
}

// Image builds an image of the checkout that holds the working directory.
func Image(ctx context.Context, o Options) (made Files, err error) {
	if err := host.Check(slices.Concat(compilerNeeds(o.Board), rootfs.Needs, disk.Needs)...); err != nil {
		return made, err
	}
	b := &builder{Options: o}
	if b.checkout, err = Checkout(ctx); err != nil {
		return made, err
	}
	b.Version = cmp.Or(o.Version, Version(ctx, b.checkout))
	if !versionForm.MatchString(b.Version) {
		return made, fmt.Errorf("the version %q must start with a digit, and hold only letters, digits and . + -", b.Version)
	}
	made = filesBeside(o.Output)
	discard, err := made.reserve()
	defer discard()
	if err != nil {
		return made, err
	}
	if b.work, err = cache(o.Cache).scratch(); err != nil {
		return made, err
	}
	defer os.RemoveAll(b.work)

	// A mistake in the checkout or the options shows before the slow stages run.
	for _, stage := range []func(context.Context) error{b.loadKey, b.installGames, b.compile, b.debianRoot, b.makeBoot, b.makeRoot} {
		if err := stage(ctx); err != nil {
			return made, err
		}
	}
	return made, b.write(ctx, made)
}

// Checkout gives the folder of the checkout that holds the working directory.
func Checkout(ctx context.Context) (string, error) {
	dir, err := host.Command(ctx, "go", "list", "-m", "-f", "{{.Dir}}", "upright").Output()
	if err != nil {
		return "", fmt.Errorf("this is compiled from source, so run it inside a checkout of Upright, with Go installed (%w)", err)
	}
	return strings.TrimSpace(string(dir)), nil
}

// Version names a checkout by its tag or else by today's date and its commit.
func Version(ctx context.Context, checkout string) string {
	describe := func(args ...string) string {
		// With no git or no history, the date alone will do.
		name, _ := host.Command(ctx, "git", append([]string{"-C", checkout, "describe", "--dirty"}, args...)...).Output()
		return strings.TrimSpace(string(name))
	}
	if tag := describe("--tags", "--match=v[0-9]*"); tag != "" {
		return strings.TrimPrefix(tag, "v")
	}
	return strings.TrimSuffix("0."+time.Now().UTC().Format("20060102")+"-"+describe("--always", "--exclude=*"), "-")
}

func (b *builder) loadKey(context.Context) (err error) {
	var made bool
	if b.key, made, err = update.SigningKey(b.Key); made && err == nil {
		fmt.Fprintf(b.Progress, "Made the key %s. Keep a copy: cabinets built here take only updates that it signs.\n", b.Key)
	}
	return err
}

func (b *builder) debianRoot(ctx context.Context) error {
	const archiveName = "debian.tar"
	stages, wanted := cache(b.Cache), b.Board.Debian
	wanted.Headers = nil
	debian, err := stages.stage("debian", fmt.Sprintf("%q", wanted), b.Refresh, func(dir string) error {
		return step(b.Progress, "Downloading Debian (once)", func() error {
			return rootfs.Bootstrap(ctx, wanted, filepath.Join(dir, archiveName))
		})
	})
	if err != nil {
		return err
	}
	b.archive = filepath.Join(debian, archiveName)
	info, err := os.Stat(b.archive)
	if err != nil {
		return err
	}
	fmt.Fprintf(b.Progress, "Using Debian %s as of %s\n", wanted.Suite, info.ModTime().Format(time.DateOnly))
	inputs := fmt.Sprintf("%d %s %d %#v", rootfs.Version, debian, info.ModTime().UnixNano(), b.Board.Root)
	b.root, err = stages.stage("root", inputs, false, func(dir string) error {
		return step(b.Progress, "Packing the root (once)", func() error { return rootfs.Thin(ctx, b.Board.Root, b.archive, dir) })
	})
	return err
}
