package library

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"upright/appliance/storage"
	"upright/games/manifest"
	"upright/runtime/disc/prepare"
)

// OpenInPlace readies the one game at src to be played where it lies, and
// changes nothing there. Remuxed video is kept in the data's cache for next
// time. A framefile, if given, is used in place of the game's own.
func OpenInPlace(ctx context.Context, data storage.Data, src, framefile string) (entry Entry, err error) {
	if src, err = filepath.Abs(src); err != nil {
		return entry, err
	}
	f := newFinder(string(data), InProcess)
	f.unpack = func(file string, _ bool) (string, error) {
		dir, err := cached(data, file, func(dir string) error { return extract(ctx, file, filepath.Join(dir, stem(file)), nil) })
		return filepath.Join(dir, stem(file)), err
	}
	if framefile != "" {
		if f.framefile, err = filepath.Abs(framefile); err != nil {
			return entry, err
		}
	}
	sources, err := f.find(ctx, src)
	if err != nil {
		return entry, err
	}
	chosen, err := choose(src, sources)
	if err != nil {
		return entry, err
	}
	game, err := f.describe(ctx, chosen)
	if err != nil {
		return entry, err
	}
	err = prepareAll(ctx, game.Disc, func(ctx context.Context, video string) (prepare.Result, error) {
		return cachedVideo(ctx, data, video)
	})
	if err != nil {
		return entry, err
	}
	path := filepath.Join(data.Cache(), "play", game.ID+".json")
	return Entry{ID: game.ID, Title: game.Title, Kind: game.Kind, Manifest: path}, game.Write(path)
}

// choose takes the only game, or the one that has the folder's or zip's name.
func choose(src string, sources []source) (source, error) {
	if len(sources) == 0 {
		return source{}, holdsNoGame(src)
	}
	var names []string
	for _, s := range sources {
		if len(sources) == 1 || strings.EqualFold(s.name(), stem(src)) {
			return s, nil
		}
		names = append(names, filepath.Base(s.script))
	}
	return source{}, fmt.Errorf("%s holds several games (%s); play one script, or install them all", src, strings.Join(names, ", "))
}

func cachedVideo(ctx context.Context, data storage.Data, video string) (result prepare.Result, err error) {
	const summary = "video.json"
	dir, err := cached(data, video, func(dir string) error {
		result, err := prepare.Video(ctx, video, filepath.Join(dir, "video"))
		if err != nil {
			return err
		}
		encoded, err := json.Marshal(result)
		return errors.Join(err, os.WriteFile(filepath.Join(dir, summary), encoded, 0o644))
	})
	if err != nil {
		return result, err
	}
	encoded, err := os.ReadFile(filepath.Join(dir, summary))
	if err != nil {
		return result, err
	}
	err = json.Unmarshal(encoded, &result)
	return result, err
}

// cached gives a folder that fill has made from file. It is made again when
// the file, or the folder's place, has changed.
func cached(data storage.Data, file string, fill func(dir string) error) (string, error) {
	info, err := os.Stat(file)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(data.Cache(), "sources", fmt.Sprintf("%.12x", sha256.Sum256([]byte(file))))
	stamp := fmt.Sprintln(manifest.Format, dir, file, info.Size(), info.ModTime().UnixNano())
	stampFile := filepath.Join(dir, "stamp")
	if old, err := os.ReadFile(stampFile); err == nil && string(old) == stamp {
		return dir, nil
	}
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755)); err != nil {
		return "", err
	}
	if err := fill(dir); err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	if err := storage.SyncAll(dir); err != nil {
		return "", err
	}
	return dir, storage.WriteFile(stampFile, []byte(stamp))
}
