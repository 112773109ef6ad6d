// Package sinden installs and runs the Sinden Lightgun vendor's daemon, which
// may not be redistributed and so comes from the owner's own copy of its zip.
package sinden

import (
	"archive/zip"
	"cmp"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"upright/appliance/storage"
)

// The files that make a folder of the vendor's zip a build of the daemon.
const (
	program    = "LightgunMono.exe"
	configFile = program + ".config"
	library    = "libCameraInterface.so"
)

const (
	mostEntries = 200_000
	// A real build is a few megabytes. Held to this, no ratio of expansion matters.
	largestBuild = 256 << 20
)

// ErrNoZip means that a folder has no zip from the vendor.
var ErrNoZip = errors.New("there is no zip with Sinden in its name")

func driverDir(data storage.Data) string { return filepath.Join(string(data), "sinden", "driver") }

// Installed reports whether the daemon has been installed.
func Installed(data storage.Data) bool {
	_, err := os.Stat(filepath.Join(driverDir(data), program))
	return err == nil
}

// Find gives the vendor's zip in a folder or one of its subfolders. Of
// several it gives the last by name, which is the newest release.
func Find(folder string) (string, error) {
	var zips []string
	for _, pattern := range []string{"*", "*/*"} {
		names, _ := fs.Glob(os.DirFS(folder), pattern) // the patterns are well formed
		for _, name := range names {
			base := strings.ToLower(path.Base(name))
			if strings.Contains(base, "sinden") && path.Ext(base) == ".zip" && !isLitter(name) {
				zips = append(zips, name)
			}
		}
	}
	if zips == nil {
		return "", ErrNoZip
	}
	return filepath.Join(folder, slices.MaxFunc(zips, func(a, b string) int {
		return cmp.Compare(strings.ToLower(path.Base(a)), strings.ToLower(path.Base(b)))
	})), nil
}

func isLitter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), storage.IsLitter)
}

// Install takes this machine's build of the daemon out of the vendor's zip.
// It replaces an earlier install whole, or not at all.
func Install(data storage.Data, zipPath string) error {
	if err := install(data, zipPath); err != nil {
		return fmt.Errorf("cannot install %s: %w", filepath.Base(zipPath), err)
	}
	return nil
}

func install(data storage.Data, zipPath string) error {
	archive, err := zip.OpenReader(zipPath)
	if err != nil {
		return err
	}
	defer archive.Close()
	files, err := chooseBuild(&archive.Reader)
	if err != nil {
		return err
	}
	final := driverDir(data)
	staged := final + ".new"
	if err := errors.Join(os.RemoveAll(staged), storage.MakeDir(staged)); err != nil {
		return err
	}
	defer os.RemoveAll(staged)
	if err := checkRoom(staged, files); err != nil {
		return err
	}
	for name, f := range files {
		if err := extract(f, filepath.Join(staged, name)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if _, err := configure(staged, Gun{}, false); err != nil {
		return err
	}
	if err := storage.Sync(staged); err != nil {
		return err
	}
	err = unix.Renameat2(unix.AT_FDCWD, staged, unix.AT_FDCWD, final, unix.RENAME_EXCHANGE)
	if errors.Is(err, fs.ErrNotExist) {
		err = os.Rename(staged, final)
	}
	return cmp.Or(err, storage.Sync(filepath.Dir(final)))
}

// build is the files of one folder of the zip, by their bare names.
type build map[string]*zip.File

// chooseBuild goes by the machine that each folder's library was compiled
// for, because every release has named its folders differently.
func chooseBuild(archive *zip.Reader) (build, error) {
	if len(archive.File) > mostEntries {
		return nil, fmt.Errorf("it has more than %d entries", mostEntries)
	}
	folders := map[string]build{}
	for _, f := range archive.File {
		name := strings.ReplaceAll(f.Name, `\`, "/")
		if !filepath.IsLocal(name) {
			return nil, fmt.Errorf("%q is a path out of its folder", f.Name)
		}
		dir, base := path.Split(path.Clean(name))
		if !f.Mode().IsRegular() || strings.HasSuffix(name, "/") || isLitter(dir+base) {
			continue
		}
		if folders[dir] == nil {
			folders[dir] = build{}
		}
		folders[dir][base] = f
	}
	var fitting []string
	for dir, b := range folders {
		if b[program] != nil && b[configFile] != nil && b[library] != nil && runsHere(b[library]) {
			fitting = append(fitting, dir)
		}
	}
	if fitting == nil {
		return nil, fmt.Errorf("it has no Linux build of %s for %s", program, runtime.GOARCH)
	}
	// The builds for one distribution or handheld need libraries that the standard one does not.
	special := func(dir string) int {
		dir = strings.ToLower(dir)
		return strings.Count(dir, "ubuntu") + strings.Count(dir, "steamdeck")
	}
	return folders[slices.MinFunc(fitting, func(a, b string) int {
		return cmp.Or(special(a)-special(b), cmp.Compare(a, b))
	})], nil
}

var machines = map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64, "arm": elf.EM_ARM, "386": elf.EM_386}

func runsHere(library *zip.File) bool {
	const machineAt = 18
	r, err := library.Open()
	if err != nil {
		return false
	}
	defer r.Close()
	var header [machineAt + 2]byte
	_, err = io.ReadFull(r, header[:])
	return err == nil && string(header[:4]) == elf.ELFMAG &&
		elf.Machine(binary.LittleEndian.Uint16(header[machineAt:])) == machines[runtime.GOARCH]
}

// checkRoom can trust the declared sizes, since archive/zip reads no further than they say.
func checkRoom(dir string, files build) error {
	var size uint64
	for _, f := range files {
		size += min(f.UncompressedSize64, largestBuild+1)
	}
	if size > largestBuild {
		return fmt.Errorf("its daemon unpacks to more than %d MiB", largestBuild>>20)
	}
	return storage.CheckRoom(dir, size)
}

func extract(f *zip.File, to string) error {
	r, err := f.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	w, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, r)
	return errors.Join(err, w.Sync(), w.Close())
}
