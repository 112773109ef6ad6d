package sticks

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"

	"upright/appliance/storage"
	"upright/games/library"
)

// Drive is the volume that the operator has chosen to keep games on. Its zero value is none.
type Drive struct {
	Serial string `json:"serial"`
	Name   string `json:"name"`
}

// driveFolder is where a drive keeps its games.
const driveFolder = library.OwnFolder + "/games"

// Drive gives the drive of games, and whether it is there or is being mounted.
func (d *Desk) Drive() (Drive, bool) {
	return d.drive, d.mountedDrive() != nil || slices.ContainsFunc(d.Sticks, func(s *Stick) bool { return s.mounting })
}

// IsDrive reports whether a stick is the drive of games.
func (s *Stick) IsDrive() bool { return s.isDrive }

func (d *Desk) mountedDrive() *Stick {
	if at := slices.IndexFunc(d.Sticks, func(s *Stick) bool { return s.gamesDir != "" }); at >= 0 {
		return d.Sticks[at]
	}
	return nil
}

// GameDirs lists the folders of installed games. New ones go to the last.
func (d *Desk) GameDirs() []string {
	if drive := d.mountedDrive(); drive != nil {
		return []string{d.Data.Games(), drive.gamesDir}
	}
	return []string{d.Data.Games()}
}

// writer gives a function, for the background, that lets work write to a folder of games.
func (d *Desk) writer() func(dir string, work func() error) error {
	card, drive := d.Data.Games(), d.mountedDrive()
	return func(dir string, work func() error) error {
		switch {
		case dir == card:
			return work()
		case drive == nil:
			return errors.New("the drive of games is not plugged in")
		}
		return d.Bay.Write(drive.Volume, work)
	}
}

// settleDrive mounts the drive of games where the kiosk can read it, and lets go of one that no longer is.
func (d *Desk) settleDrive(s *Stick) {
	chosen := s.Problem == "" && s.Serial == d.drive.Serial && s.Serial != ""
	// A copy of a disk has its serial number too.
	if chosen == s.isDrive || chosen && slices.ContainsFunc(d.Sticks, (*Stick).IsDrive) {
		return
	}
	d.release(s, true)
	if s.isDrive = chosen; !chosen {
		d.lookAgain()
		return
	}
	s.mounting = true
	d.queue(s, func() func() {
		err := d.mount(s, true)
		dir := filepath.Join(s.dir, driveFolder)
		return func() {
			slog.Info("drive of games", "name", s.Name, "error", err)
			if s.mounting = false; err == nil && s.isDrive {
				s.gamesDir = dir
				d.Changes++
				d.lookAgain()
			}
		}
	})
}

// lookAgain is for when games would now go somewhere else. It lets a job finish first.
func (d *Desk) lookAgain() {
	for _, s := range d.Sticks {
		if s.cancelLook != nil {
			s.cancelJob = nil
			d.release(s, false)
		}
	}
}

// KeepGamesOn makes a stick the drive of games, in place of any other. Its other files are left alone.
func (d *Desk) KeepGamesOn(s *Stick) *Job {
	var job *Job
	job = d.start(s, func(context.Context, func(Step)) error {
		return d.write(s, func() error { return storage.MakeDir(filepath.Join(s.dir, driveFolder)) })
	}, func(err error) {
		if err == nil {
			job.Err = d.setDrive(Drive{s.Serial, s.Name})
		}
	})
	return job
}

// ForgetDrive takes the drive's games off the menu. They stay on it.
func (d *Desk) ForgetDrive() error { return d.setDrive(Drive{}) }

func (d *Desk) setDrive(drive Drive) error {
	err := d.driveFile.Save(drive)
	if err == nil {
		d.drive = drive
	}
	return err
}
