// Package downloads makes all that a release offers: images, updates, the
// desktop package, checksums and a list for Raspberry Pi Imager.
package downloads

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aead.dev/minisign"

	"upright/appliance/storage"
	"upright/appliance/update"
	"upright/image/build"
	"upright/image/flash"
)

// imagerEntry is one of os_list in Raspberry Pi Imager's schema.
type imagerEntry struct {
	Name           string   `json:"name"`
	Description    string   `json:"description"`
	URL            string   `json:"url"`
	Icon           string   `json:"icon"`
	ReleaseDate    string   `json:"release_date"`
	ExtractSize    int64    `json:"extract_size"`
	ExtractSHA256  string   `json:"extract_sha256"`
	DownloadSize   int64    `json:"image_download_size"`
	DownloadSHA256 string   `json:"image_download_sha256"`
	Devices        []string `json:"devices"`
	// InitFormat is none, so Imager does not offer to set a user or Wi-Fi.
	InitFormat string `json:"init_format"`
}

const (
	iconName = "upright.svg"
	icon     = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40" rx="6" fill="#07061a"/>` +
		`<path d="M8 20h6v12H8z" fill="#ff2e88"/><path d="M17 14h6v18h-6z" fill="#ffc53d"/><path d="M26 8h6v24h-6z" fill="#2de2e6"/></svg>`
)

// Make fills a folder. address is where its files will be downloaded from. If it is empty, the list names the folder itself.
func Make(ctx context.Context, builds []build.Options, dir, address string) error {
	base, err := baseURL(dir, address)
	if err != nil {
		return err
	}
	var names []string
	var list struct {
		Entries []imagerEntry `json:"os_list"`
	}
	for _, o := range builds {
		fmt.Fprintf(o.Progress, "== %s\n", o.Board.Stem())
		o.Output = filepath.Join(dir, o.Board.Stem()+".img.xz")
		made, err := build.Image(ctx, o)
		if err != nil {
			return err
		}
		entry, err := describe(ctx, o, base)
		if err := errors.Join(err, os.Remove(made.Checksum)); err != nil {
			return err
		}
		names, list.Entries = append(names, made.Image, made.Update, made.Packages), append(list.Entries, entry)
	}
	deb, err := Deb(ctx, builds[0].Version, dir)
	if err != nil {
		return err
	}
	key, _, err := update.SigningKey(builds[0].Key)
	if err != nil {
		return err
	}
	public, badKey := key.Public().(minisign.PublicKey).MarshalText()
	text, badList := json.MarshalIndent(list, "", "  ")
	small := map[string][]byte{"imager.json": text, iconName: []byte(icon), "upright" + update.KeyExtension: public}
	if err := errors.Join(badKey, badList, storage.WriteTree(dir, small)); err != nil {
		return err
	}
	return writeSums(dir, slices.Concat(names, []string{deb}, slices.Sorted(maps.Keys(small))))
}

func baseURL(dir, address string) (*url.URL, error) {
	if address == "" {
		absolute, err := filepath.Abs(dir)
		return &url.URL{Scheme: "file", Path: absolute}, err
	}
	base, err := url.Parse(address)
	if err != nil || !base.IsAbs() {
		return nil, fmt.Errorf("%q is not a URL, such as https://example.org/upright", address)
	}
	return base, nil
}

func describe(ctx context.Context, o build.Options, base *url.URL) (e imagerEntry, err error) {
	e = imagerEntry{
		Name: "Upright for " + o.Board.Title, Description: fmt.Sprintf("An arcade cabinet. Version %s, with the %s kernel.", o.Version, o.Board.Kernel),
		URL: base.JoinPath(filepath.Base(o.Output)).String(), Icon: base.JoinPath(iconName).String(),
		ReleaseDate: time.Now().UTC().Format(time.DateOnly), Devices: strings.Fields(o.Board.ImagerDevice), InitFormat: "none",
	}
	if e.DownloadSize, e.DownloadSHA256, err = build.Digest(o.Output); err != nil {
		return e, err
	}
	image, err := flash.Open(ctx, o.Output)
	if err != nil {
		return e, err
	}
	digest := sha256.New()
	e.ExtractSize, err = io.Copy(digest, image)
	e.ExtractSHA256 = fmt.Sprintf("%x", digest.Sum(nil))
	return e, errors.Join(err, image.Close())
}

func writeSums(dir string, files []string) error {
	var sums []byte
	for _, file := range files {
		_, digest, err := build.Digest(filepath.Join(dir, filepath.Base(file)))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%s  %s\n", digest, filepath.Base(file))
	}
	return os.WriteFile(filepath.Join(dir, "SHA256SUMS"), sums, 0o644)
}
