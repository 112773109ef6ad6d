package project

import (
	"archive/zip"
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"upright/games/described/engine"
	"upright/games/described/route"
)

// extras are packed though the description does not name them.
var extras = regexp.MustCompile(`(?i)^(` + route.Folder + `/[^/.][^/]*\.(route|trace)|(cover|boxart|bezel)\.(png|jpg)|(.*[/.])?(licen[cs]e|copying|readme|credits)(\.txt|\.md)?)$`)

// Pack checks a game, and writes a zip of the files that it uses, with its routes, box art and licences. It gives their names.
func Pack(ctx context.Context, dir, pack string) ([]string, error) {
	w, err := Check(ctx, dir)
	if err != nil {
		return nil, err
	}
	w.Leave()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	names := w.Files()
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if hidden := name != "." && strings.HasPrefix(path.Base(name), "."); err == nil && hidden && entry.IsDir() {
			return fs.SkipDir
		} else if err == nil && !hidden && entry.Type().IsRegular() && extras.MatchString(name) {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	slices.Sort(names)
	names = slices.Compact(names)
	return names, writeZip(ctx, root, names, pack)
}

func writeZip(ctx context.Context, root *os.Root, names []string, pack string) error {
	file, err := renameio.NewPendingFile(pack, renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // it only removes what a failure left
	archive := zip.NewWriter(file)
	for _, name := range names {
		if err := cmp.Or(ctx.Err(), addFile(archive, root, name)); err != nil {
			return err
		}
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}

func addFile(archive *zip.Writer, root *os.Root, name string) error {
	from, err := root.Open(name)
	if err != nil {
		return err
	}
	defer from.Close()
	info, err := from.Stat()
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: info.ModTime()}
	if engine.IsVideo(name) {
		header.Method = zip.Store
	}
	to, err := archive.CreateHeader(header)
	if err == nil {
		_, err = io.Copy(to, from)
	}
	return err
}
