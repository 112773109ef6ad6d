package stickimage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upright/image/host"
)

// Folder is a FAT32 stick that stands for a folder of this computer's.
type Folder struct {
	// Dir is the folder, and File the stick's disk image.
	Dir, File string
}

func (f Folder) volume() string { return fmt.Sprintf("%s@@%d", f.File, partitionStart) }

// Fill makes the stick, with a copy of all that the folder holds and room to spare.
func (f Folder) Fill(ctx context.Context) error {
	const spare, largestCluster, largestFile = 1 << 30, 32 << 10, 1<<32 - 1
	fat := formats["fat32"]
	if info, err := os.Stat(f.Dir); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder; put what the stick should hold in one", f.Dir)
	}
	// An absolute name is never taken for an option or a drive.
	dir, err := filepath.Abs(f.Dir)
	if err = errors.Join(err, host.Check(fat.needs...)); err != nil {
		return err
	}
	var top []string
	size, tree := int64(spare), os.DirFS(dir)
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		info, missing := fs.Stat(tree, name)
		switch err = errors.Join(err, missing); {
		case err != nil || name == ".":
			return err
		case !entry.IsDir() && !info.Mode().IsRegular():
			return fmt.Errorf("%s is a link to a folder or a special file, which FAT32 cannot hold", name)
		case info.Size() > largestFile:
			return fmt.Errorf("%s has 4 GiB or more, which FAT32 cannot hold", name)
		case filepath.Dir(name) == ".":
			top = append(top, filepath.Join(dir, name))
		}
		size += info.Size() + info.Size()/64 + largestCluster
		return nil
	})
	if err != nil {
		return fmt.Errorf("%s: %w", f.Dir, err)
	}
	size -= size % partitionStart
	if err := errors.Join(os.WriteFile(f.File, partitionTable(fat.partitionType, size), 0o644), os.Truncate(f.File, partitionStart+size)); err != nil {
		return err
	}
	err = host.Run(host.Command(ctx, "mkfs.vfat", "-F", "32", "--offset", fmt.Sprint(partitionStart/sectorSize), f.File))
	if err != nil || len(top) == 0 {
		return err
	}
	_, err = f.mtools(ctx, "mcopy", slices.Concat([]string{"-s", "-m", "-Q", "-D", "s"}, top, []string{"::"})...)
	if err != nil {
		return fmt.Errorf("%s does not go onto FAT32, where no two names may differ only in case: %w", f.Dir, err)
	}
	return nil
}

func (f Folder) mtools(ctx context.Context, program string, args ...string) (string, error) {
	var output strings.Builder
	cmd := host.Command(ctx, program, append([]string{"-i", f.volume()}, args...)...)
	cmd.Stdout, cmd.Env = &output, append(os.Environ(), "LC_ALL=C.UTF-8")
	err := host.Run(cmd)
	return output.String(), err
}

// Collect brings back the new files of one folder at the top of the stick, and gives their paths. It replaces none.
func (f Folder) Collect(ctx context.Context, folder string) (added []string, err error) {
	top, err := f.mtools(ctx, "mdir", "-b", "::")
	if err != nil || !strings.Contains(strings.ToLower(top), strings.ToLower("::/"+folder+"/\n")) {
		return nil, err
	}
	listing, err := f.mtools(ctx, "mdir", "-b", "::"+folder)
	for line := range strings.Lines(listing) {
		file := filepath.Join(f.Dir, folder, filepath.Base(strings.TrimSuffix(line, "\n")))
		if _, err := os.Lstat(file); err != nil && !strings.HasSuffix(line, "/\n") {
			added = append(added, file)
		}
	}
	if err != nil || len(added) == 0 {
		return nil, err
	}
	// mcopy takes any name for a pattern, so it is asked for all of them.
	fetched, err := os.MkdirTemp(f.Dir, ".upright-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(fetched)
	_, err = f.mtools(ctx, "mcopy", "--", "::"+folder+"/*", fetched)
	if err := errors.Join(err, os.MkdirAll(filepath.Join(f.Dir, folder), 0o755)); err != nil {
		return nil, err
	}
	for _, file := range added {
		if err := os.Rename(filepath.Join(fetched, filepath.Base(file)), file); err != nil {
			return nil, err
		}
	}
	return added, nil
}
