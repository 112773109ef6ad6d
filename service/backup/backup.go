// Package backup carries a cabinet to another card: its books, settings,
// calibration and saves, as one file. It also makes the support bundle.
package backup

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"

	"upright/appliance/storage"
	"upright/service/books"
)

// Extension ends a backup's file name.
const Extension = ".upright-backup"

// A backup is a zip of these, whose index lists every other file's checksum.
const (
	format      = 1
	indexName   = "index.json"
	booksFolder = "books"
	savesFolder = "saves"
)

// Label says whose backup a file is.
type Label struct {
	Cabinet string      `json:"cabinet"`
	Made    books.Stamp `json:"made"`
}

type index struct {
	Format int `json:"format"`
	Label
	// Files maps each path to its SHA-256.
	Files map[string]string `json:"files"`
}

// staysBehind is true of what belongs to one card: the open database, which is
// copied another way, and tickets owed, which every restore would pay again.
func staysBehind(name string) bool {
	return strings.HasPrefix(name, books.FileName) || strings.HasPrefix(name, ".") || name == "lost+found" || name == "owed.json"
}

// Write makes a backup. The cabinet may be running.
func Write(w io.Writer, data storage.Data, label Label) error {
	snapshot, err := os.MkdirTemp("", "upright-backup-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(snapshot) //nolint:errcheck // it is only a temporary copy
	if err := books.Snapshot(data.Books(), snapshot); err != nil {
		return fmt.Errorf("copying the books: %w", err)
	}
	p := packer{zip.NewWriter(w), index{format, label, map[string]string{}}}
	everything := func(string) bool { return false }
	err = errors.Join(
		p.addFolder(booksFolder, snapshot, everything),
		p.addFolder(booksFolder, data.Books(), staysBehind),
		p.addFolder(savesFolder, data.Saves(), everything),
	)
	if err != nil {
		return err
	}
	entry, err := p.zip.Create(indexName)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(entry).Encode(p.index), p.zip.Close())
}

type packer struct {
	zip *zip.Writer
	index
}

func (p packer) addFolder(as, dir string, skip func(name string) bool) error {
	return eachFile(dir, skip, func(root *os.Root, name string) error {
		// Games write the saves, and could put a pipe where a file just was.
		file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
		if err != nil {
			return err
		}
		defer file.Close()
		entry, err := p.zip.Create(path.Join(as, name))
		if err == nil {
			p.Files[path.Join(as, name)], err = copySummed(entry, file)
		}
		return err
	})
}

// eachFile visits the plain files under a folder that need not exist, and follows no link.
func eachFile(dir string, skip func(name string) bool, visit func(root *os.Root, name string) error) error {
	root, err := os.OpenRoot(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch skipped := name != "." && skip(name); {
		case skipped && entry.IsDir():
			return fs.SkipDir
		case skipped || err != nil || !entry.Type().IsRegular():
			return err
		}
		return visit(root, name)
	})
}

func copySummed(to io.Writer, from io.Reader) (string, error) {
	sum := sha256.New()
	_, err := io.Copy(io.MultiWriter(to, sum), from)
	return hex.EncodeToString(sum.Sum(nil)), err
}
