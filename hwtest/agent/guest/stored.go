package main

import (
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"upright/appliance/boot/layout"
	"upright/appliance/boot/slots"
	"upright/appliance/config"
	"upright/appliance/release"
	"upright/appliance/storage"
	"upright/games/library"
	"upright/hwtest/agent"
	"upright/service/books"
)

// printStored reads the data as the cabinet would. Whatever cannot be read is an error.
func printStored() error {
	data := storage.Data(layout.DataDir)
	report, badBooks := books.Read(data.Books())
	best, badScores := bestScore(data)
	settings, badSettings := config.Load(data)
	disk, badDisk := slots.Open(release.RootOnly)
	games, badGames := library.List(layout.Games, data.Games())
	if err := errors.Join(badBooks, badScores, badSettings, badDisk, badGames); err != nil {
		return err
	}
	s := agent.Stored{
		Coins: report.Coins, Credits: report.Credits, BestScore: best, Volume: settings.Sound.Volume, Slot: string(disk.Running), Games: map[string]string{},
	}
	for _, game := range games {
		dir := filepath.Dir(game.Manifest)
		s.Games[game.ID] = fmt.Sprintf("%x", sha256.Sum256(append(find(dir, "ballast.bin"), find(dir, game.ID+".singe")...)))
	}
	if text := find(data.Books(), "calibration.json"); text != nil && !json.Valid(text) {
		return fmt.Errorf("the calibration is %q", text)
	} else if text != nil {
		s.Calibration = fmt.Sprintf("%.8x", sha256.Sum256(text))
	}
	if text := find(data.Saves(), "best.dat"); text != nil {
		var err error
		if s.SavedScore, err = strconv.Atoi(string(text)); err != nil {
			return fmt.Errorf("a game's high score: %w", err)
		}
	}
	return json.NewEncoder(os.Stdout).Encode(s)
}

func bestScore(data storage.Data) (best int, err error) {
	db, err := sql.Open("sqlite", "file:"+filepath.Join(data.Books(), "books.db")+"?mode=ro")
	if err != nil {
		return 0, err
	}
	defer db.Close()
	err = db.QueryRow("SELECT coalesce(max(value), 0) FROM scores").Scan(&best)
	return best, err
}

// find gives the contents of a file of that name anywhere in a folder, or nil.
func find(dir, name string) (contents []byte) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == name {
			contents, _ = os.ReadFile(path) // It then differs from what it should be.
		}
		return nil
	})
	return contents
}
