// Package update replaces a cabinet's system from a file on a USB stick.
//
// A bundle is a zip of a root, its boot files, a manifest that gives the digest
// of each, and a minisign signature of the manifest. Nothing in it is believed
// until a trusted key has vouched for the manifest. The files are hashed as
// they are read back from the idle slot, so what is checked is what will boot.
package update

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"aead.dev/minisign"

	"upright/appliance/release"
)

// Extension ends the name of a bundle.
const Extension = ".update"

const (
	manifestName  = "manifest.json"
	signatureName = manifestName + ".minisig"
	rootName      = "root.squashfs"
	bootPrefix    = "boot/"
	// maxManifest is far above one that lists a Pi's several hundred overlays.
	maxManifest = 1 << 20
)

type manifest struct {
	release.Info
	Root content   `json:"root"`
	Boot []content `json:"boot"`
}

type content struct {
	Name   string `json:"name"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

func measure(name string, r io.Reader) (content, error) {
	digest := sha256.New()
	size, err := io.Copy(digest, r)
	return content{name, size, fmt.Sprintf("%x", digest.Sum(nil))}, err
}

// Write makes a bundle. The boot files are by name, with release.Fill's marks still in them.
func Write(w io.Writer, info release.Info, root io.Reader, boot map[string][]byte, key *minisign.PrivateKey) error {
	archive := zip.NewWriter(w)
	var failed error
	add := func(name string, method uint16, r io.Reader) content {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		var c content
		if err == nil {
			c, err = measure(name, io.TeeReader(r, entry))
		}
		failed = errors.Join(failed, err)
		return c
	}
	m := manifest{Info: info, Root: add(rootName, zip.Store, root)}
	for _, name := range slices.Sorted(maps.Keys(boot)) {
		m.Boot = append(m.Boot, add(bootPrefix+name, zip.Store, bytes.NewReader(boot[name])))
	}
	text, err := json.MarshalIndent(m, "", "\t")
	add(manifestName, zip.Deflate, bytes.NewReader(text))
	if key != nil {
		add(signatureName, zip.Store, bytes.NewReader(minisign.Sign(*key, text)))
	}
	return errors.Join(failed, err, archive.Close())
}

// Bundle is an update that a trusted key has signed.
type Bundle struct {
	manifest
	archive *zip.ReadCloser
}

// Open checks a bundle's signature.
func Open(file string, trusted []minisign.PublicKey) (*Bundle, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, fmt.Errorf("it is incomplete or is not an update; copy it again (%w)", err)
	}
	b := &Bundle{archive: archive}
	if err := b.verify(trusted); err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

func (b *Bundle) verify(trusted []minisign.PublicKey) error {
	text, err := b.read(manifestName, maxManifest)
	if err != nil {
		return fmt.Errorf("it is not an update: %w", err)
	}
	signature, err := b.read(signatureName, maxManifest)
	if err != nil {
		return errors.New("it is not signed")
	}
	if !slices.ContainsFunc(trusted, func(key minisign.PublicKey) bool { return minisign.Verify(key, text, signature) }) {
		return errors.New("it is not signed by a key that this cabinet trusts")
	}
	if err := json.Unmarshal(text, &b.manifest); err != nil {
		return fmt.Errorf("its manifest cannot be read: %w", err)
	}
	if b.Format != release.Format {
		return fmt.Errorf("it has format %d, and this cabinet reads format %d", b.Format, release.Format)
	}
	for _, c := range b.Boot {
		if !fs.ValidPath(c.Name) || !strings.HasPrefix(c.Name, bootPrefix) || !strings.Contains(c.Name, release.SlotMark) {
			return fmt.Errorf("its file %s does not belong to a slot", c.Name)
		}
	}
	return nil
}

func (b *Bundle) read(name string, most int64) ([]byte, error) {
	f, err := b.archive.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, most))
}

// Close releases the file.
func (b *Bundle) Close() error { return b.archive.Close() }

// Contents reads the root's stream, and the boot files once their digests are found right.
func (b *Bundle) Contents() (root io.ReadCloser, boot map[string][]byte, err error) {
	boot = map[string][]byte{}
	for _, want := range b.Boot {
		data, err := b.read(want.Name, want.Size)
		if got, _ := measure(want.Name, bytes.NewReader(data)); err != nil || got != want {
			return nil, nil, errDamaged
		}
		boot[strings.TrimPrefix(want.Name, bootPrefix)] = data
	}
	if root, err = b.archive.Open(b.Root.Name); err != nil {
		return nil, nil, errDamaged
	}
	return root, boot, nil
}

var errDamaged = errors.New("it is damaged; copy it again")

// suits says why the bundle cannot replace the running system.
func (b *Bundle) suits(running release.Info) error {
	switch {
	case b.Board != running.Board:
		return fmt.Errorf("it is for another board: %s, not %s", b.Board, running.Board)
	case b.Test != running.Test:
		return errors.New("a test image and a production image cannot replace each other")
	case b.Loader != running.Loader:
		return errors.New("it has another maker's kernel, so it must be flashed")
	case b.Loader == release.RootOnly && b.Firmware != running.Firmware:
		return errors.New("it changes the kernel or firmware, which this board cannot undo, so it must be flashed")
	}
	return nil
}
