package rootfs

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"upright/appliance/boot/layout"
	"upright/appliance/boot/modules"
	"upright/appliance/storage"
	"upright/image/board"
	"upright/image/cpio"
	"upright/image/host"
)

// The files that Thin makes.
const (
	Squashfs = "root.squashfs"
	// BootModules is the part of the initramfs that holds modules.
	BootModules = "modules.cpio"
	Packages    = "packages.tsv"
)

// Version changes whenever Thin would make something else of the same input.
const Version = 2

// Thin makes its files in dir, from Bootstrap's archive.
func Thin(ctx context.Context, r board.Root, file, dir string) error {
	debian, err := os.Open(file)
	if err != nil {
		return err
	}
	defer debian.Close()
	t, err := newThinner(ctx, r, archive{debian})
	if err != nil {
		return err
	}

	thinned, thinning := io.Pipe()
	copied := make(chan error, 1)
	go func() {
		err := t.copy(thinning)
		thinning.CloseWithError(err)
		copied <- err
	}()
	cmd := host.Command(ctx, "sqfstar", "-comp", "zstd", "-root-mode", "755",
		"-root-uid", "0", "-root-gid", "0", "-no-xattrs", "-no-progress", "-exit-on-error", filepath.Join(dir, Squashfs))
	cmd.Stdin = thinned
	err = host.Run(cmd)
	thinned.Close()
	// Each side's failure causes the other's, so report the first.
	if failure := <-copied; failure != nil && !errors.Is(failure, io.ErrClosedPipe) {
		return failure
	} else if err != nil {
		return err
	}
	packages, err := t.debian.packages()
	if err != nil {
		return err
	}
	return storage.WriteTree(dir, map[string][]byte{BootModules: cpio.Archive(t.moduleFiles(t.boot)), Packages: packages})
}

type thinner struct {
	board.Root
	debian archive
	// moduleDir is the kernel's folder, relative to the root.
	moduleDir string
	all, boot *modules.Catalog
	// code holds each kept module, unpacked: xz is slow, and the root is compressed anyway.
	code map[string][]byte
}

func newThinner(ctx context.Context, r board.Root, debian archive) (*thinner, error) {
	t := &thinner{Root: r, debian: debian}
	found, err := debian.read(relative(layout.Modules) + "/*/modules.*")
	if err != nil {
		return nil, err
	}
	for name := range found {
		if t.moduleDir != "" && t.moduleDir != path.Dir(name) {
			return nil, errors.New("the profile installs more than one kernel")
		}
		t.moduleDir = path.Dir(name)
	}
	catalog, err := modules.Read(func(index string) ([]byte, error) {
		if text, ok := found[path.Join(t.moduleDir, index)]; ok {
			return bytes.ReplaceAll(text, []byte(".ko.xz"), []byte(".ko")), nil
		}
		return nil, fmt.Errorf("there is no %s", index)
	})
	if err != nil {
		return nil, fmt.Errorf("the profile installs no kernel: %w", err)
	}
	wanted := slices.Concat(r.BootModules, r.Modules)
	if missing := catalog.Missing(wanted, string(found[t.moduleDir+"/modules.builtin"])); len(missing) > 0 && !r.SkipMissingModules {
		return nil, fmt.Errorf("the kernel has no module %s", strings.Join(missing, ", "))
	}
	t.boot, t.all = catalog.Subset(r.BootModules), catalog.Subset(wanted)
	return t, t.unpackModules(ctx)
}

func (t *thinner) unpackModules(ctx context.Context) error {
	t.code = map[string][]byte{}
	kept := t.all.Files()
	return t.debian.walk(func(h *tar.Header, contents io.Reader) (err error) {
		name, packed := strings.CutSuffix(strings.TrimPrefix(h.Name, t.moduleDir+"/"), ".xz")
		if _, found := slices.BinarySearch(kept, name); !found {
			return nil
		}
		if !packed {
			t.code[name], err = io.ReadAll(contents)
			return err
		}
		xz := host.Command(ctx, host.XZ.Name, "--decompress")
		xz.Stdin = contents
		t.code[name], err = xz.Output()
		return err
	})
}

// moduleFiles gives a catalog's modules and indexes, by their names in the root.
func (t *thinner) moduleFiles(c *modules.Catalog) map[string][]byte {
	files := map[string][]byte{}
	for name, data := range c.Indexes() {
		files[path.Join(t.moduleDir, name)] = data
	}
	for _, name := range c.Files() {
		files[path.Join(t.moduleDir, name)] = t.code[name]
	}
	return files
}

// copy writes the thinned root as a tar archive.
func (t *thinner) copy(w io.Writer) error {
	own := t.ownFiles()
	out := tar.NewWriter(w)
	err := t.debian.walk(func(h *tar.Header, contents io.Reader) error {
		_, replaced := own[h.Name]
		if h.Name == "." || replaced || t.drops(h.Name) || h.Typeflag != tar.TypeDir && strings.HasPrefix(h.Name, t.moduleDir+"/") {
			return nil
		}
		if h.Typeflag == tar.TypeLink {
			if h.Linkname = path.Clean(h.Linkname); t.drops(h.Linkname) {
				return fmt.Errorf("it is a hard link to %s, which the profile drops", h.Linkname)
			}
		}
		h.Mode &^= 0o6000 // Nothing is setuid or setgid.
		if err := put(out, h, contents); err != nil || !matches(t.Alternatives, h.Name) {
			return err
		}
		return link(out, path.Join(h.Name, "../..", path.Base(h.Name)), "/"+h.Name)
	})
	for _, name := range slices.Sorted(maps.Keys(own)) {
		err = errors.Join(err, put(out, &tar.Header{Name: name, Mode: 0o644, Size: int64(len(own[name]))}, bytes.NewReader(own[name])))
	}
	for _, dir := range []string{layout.DataDir, layout.EFIDir} {
		err = errors.Join(err, out.WriteHeader(&tar.Header{Name: relative(dir), Typeflag: tar.TypeDir, Mode: 0o755}))
	}
	return errors.Join(err, link(out, relative(layout.Share), layout.Layer), out.Close())
}

// ownFiles are added to Debian's, or replace them. No user has a password or a shell.
func (t *thinner) ownFiles() map[string][]byte {
	files := t.moduleFiles(t.all)
	for name, text := range t.Texts {
		files[name] = []byte(text)
	}
	for _, user := range []struct {
		name string
		id   int
	}{{"root", 0}, {"kiosk", layout.KioskID}, {"worker", layout.WorkerID}, {"sinden", layout.SindenID}} {
		files["etc/passwd"] = fmt.Appendf(files["etc/passwd"], "%s:*:%d:%[2]d::/tmp:/usr/bin/false\n", user.name, user.id)
		files["etc/group"] = fmt.Appendf(files["etc/group"], "%s:*:%d:\n", user.name, user.id)
	}
	files["etc/group"] = append(files["etc/group"], "audio:*:29:\n"...) // ALSA's configuration names it.
	return files
}

func (t *thinner) drops(name string) bool {
	if matches(t.Keep, name) {
		return false
	}
	for ; name != "." && name != "/"; name = path.Dir(name) {
		if matches(t.Drop, name) {
			return true
		}
	}
	return false
}

func put(out *tar.Writer, h *tar.Header, contents io.Reader) error {
	h.Format, h.PAXRecords = tar.FormatGNU, nil
	h.Xattrs = nil //nolint:staticcheck // The reader still fills it in, and the GNU format cannot hold it.
	if err := out.WriteHeader(h); err != nil {
		return err
	}
	_, err := io.Copy(out, contents)
	return err
}

func link(out *tar.Writer, name, target string) error {
	return out.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target, Mode: 0o777})
}

func relative(absolute string) string { return strings.TrimPrefix(absolute, "/") }
