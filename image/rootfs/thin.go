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
	"upright/image/board"
	"upright/image/cpio"
	"upright/image/host"
)

// The files that Thin makes.
const (
	Squashfs = "root.squashfs"
	Kernel   = "vmlinuz"
	Loader   = "loader.efi"
	// BootModules is the part of the initramfs that holds modules.
	BootModules = "modules.cpio"
)

// Version changes whenever Thin would make something else of the same input.
const Version = 1

// Thin makes the root, and the files that boot it, in dir from Bootstrap's archive.
func Thin(ctx context.Context, r board.Root, archive, dir string) error {
	debian, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer debian.Close()
	t, err := newThinner(r, debian)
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

	files, err := t.bootFiles()
	for name, data := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	return err
}

type thinner struct {
	board.Root
	debian io.ReadSeeker
	// moduleDir is the kernel's folder, relative to the root.
	moduleDir string
	all, boot *modules.Catalog
}

func newThinner(r board.Root, debian io.ReadSeeker) (*thinner, error) {
	t := &thinner{Root: r, debian: debian}
	found, err := t.read(relative(layout.Modules) + "/*/modules.*")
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
			return text, nil
		}
		return nil, fmt.Errorf("there is no %s", index)
	})
	if err != nil {
		return nil, fmt.Errorf("the profile installs no kernel: %w", err)
	}
	if t.boot, err = catalog.Subset(r.BootModules); err != nil {
		return nil, err
	}
	t.all, err = catalog.Subset(slices.Concat(r.BootModules, r.Modules))
	return t, err
}

// walk visits each entry of Debian's archive, with a clean relative name.
func (t *thinner) walk(visit func(*tar.Header, io.Reader) error) error {
	if _, err := t.debian.Seek(0, io.SeekStart); err != nil {
		return err
	}
	for in := tar.NewReader(t.debian); ; {
		header, err := in.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		header.Name = path.Clean(header.Name)
		if err := visit(header, in); err != nil {
			return fmt.Errorf("%s: %w", header.Name, err)
		}
	}
}

// read gives the files that match, by name.
func (t *thinner) read(patterns ...string) (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, t.walk(func(h *tar.Header, contents io.Reader) (err error) {
		if h.Typeflag == tar.TypeReg && matches(patterns, h.Name) {
			files[h.Name], err = io.ReadAll(contents)
		}
		return err
	})
}

func (t *thinner) bootFiles() (map[string][]byte, error) {
	initramfs, err := t.read(t.moduleFiles(t.boot)...)
	if err != nil {
		return nil, err
	}
	maps.Copy(initramfs, t.indexes(t.boot))
	files := map[string][]byte{BootModules: cpio.Archive(initramfs)}
	for name, pattern := range map[string]string{Kernel: t.Kernel, Loader: t.Loader} {
		found, err := t.read(pattern)
		if err != nil {
			return nil, err
		}
		if len(found) != 1 {
			return nil, fmt.Errorf("%d files match %s, not one", len(found), pattern)
		}
		files[name] = slices.Collect(maps.Values(found))[0]
	}
	return files, nil
}

func (t *thinner) moduleFiles(c *modules.Catalog) []string {
	files := c.Files()
	for i, file := range files {
		files[i] = path.Join(t.moduleDir, file)
	}
	return files
}

func (t *thinner) indexes(c *modules.Catalog) map[string][]byte {
	files := map[string][]byte{}
	for name, data := range c.Indexes() {
		files[path.Join(t.moduleDir, name)] = data
	}
	return files
}

// copy writes the thinned root as a tar archive.
func (t *thinner) copy(w io.Writer) error {
	own, err := t.ownFiles()
	if err != nil {
		return err
	}
	kept := t.moduleFiles(t.all)
	out := tar.NewWriter(w)
	err = t.walk(func(h *tar.Header, contents io.Reader) error {
		_, replaced := own[h.Name]
		unwantedModule := h.Typeflag == tar.TypeReg && strings.HasPrefix(h.Name, t.moduleDir+"/kernel/") && !slices.Contains(kept, h.Name)
		if h.Name == "." || replaced || unwantedModule || t.drops(h.Name) {
			return nil
		}
		if h.Typeflag == tar.TypeLink {
			if h.Linkname = path.Clean(h.Linkname); t.drops(h.Linkname) {
				return fmt.Errorf("it is a hard link to %s, which the profile drops", h.Linkname)
			}
		}
		h.Mode &^= 0o6000 // Nothing is setuid or setgid.
		return put(out, h, contents)
	})
	for _, name := range slices.Sorted(maps.Keys(own)) {
		err = errors.Join(err, put(out, &tar.Header{Name: name, Mode: 0o644, Size: int64(len(own[name]))}, bytes.NewReader(own[name])))
	}
	return errors.Join(err,
		out.WriteHeader(&tar.Header{Name: relative(layout.DataDir), Typeflag: tar.TypeDir, Mode: 0o755}),
		out.WriteHeader(&tar.Header{Name: relative(layout.Share), Typeflag: tar.TypeSymlink, Linkname: layout.Layer, Mode: 0o777}),
		out.Close())
}

// ownFiles are added to Debian's, or replace them.
func (t *thinner) ownFiles() (map[string][]byte, error) {
	files, err := t.read("etc/passwd", "etc/group")
	if err != nil {
		return nil, err
	}
	files["etc/passwd"] = fmt.Appendf(files["etc/passwd"], "kiosk:*:%d:%[1]d::/tmp:/usr/sbin/nologin\n", layout.KioskID)
	files["etc/group"] = fmt.Appendf(files["etc/group"], "kiosk:*:%d:\n", layout.KioskID)
	// A cabinet's clock may be anything, which would otherwise count as damage.
	files["etc/e2fsck.conf"] = []byte("[options]\nbroken_system_clock = true\n")
	maps.Copy(files, t.indexes(t.all))
	return files, nil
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

func matches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		match, _ := path.Match(pattern, name) // The board's test checks its patterns.
		return match
	})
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

func relative(absolute string) string { return strings.TrimPrefix(absolute, "/") }
