package library

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"

	"upright/appliance/storage"
	"upright/games/library/footage"
	"upright/games/manifest"
)

// Installer puts games in a folder of installed games.
type Installer struct {
	// Dir is that folder. Others hold games too, and an upgrade goes where its game is.
	Dir    string
	Others []string
	// Data is never searched or copied, and its cache takes what must be unpacked. It is Dir's parent if empty.
	Data storage.Data
	// Reserved lists ids that belong to other games.
	Reserved []string
	// Worker does the jobs. Without one they are done in this process, and no game is tried.
	Worker Worker
	// Heaviest is the most that the machine can decode, or 0 for no limit.
	Heaviest footage.Load

	// These are for Install. Convert allows the conversion of heavy video, and Report hears of each game as it is done.
	Convert  bool
	Progress func(Candidate, Progress)
	Report   func(Outcome)
}

// Outcome is what became of one game that an install found.
type Outcome struct {
	Candidate
	// Refusal is why it was not installed.
	Refusal error
}

func (in Installer) work(ctx context.Context, job Job, stream io.Reader, progress func(int)) (Result, error) {
	switch {
	case in.Worker != nil:
		return in.Worker(ctx, job, stream, progress)
	case job.Task == Trial:
		return Result{}, nil
	}
	return InProcess(ctx, job, stream, progress)
}

// Install installs every game in a folder, zip or script, whatever its status,
// and reports each. The error is for the source as a whole.
func (in Installer) Install(ctx context.Context, src string) (err error) {
	survey, err := in.Survey(ctx, src)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, survey.Close()) }()
	if len(survey.Games) == 0 {
		return holdsNoGame(src)
	}
	for _, c := range survey.Games {
		refusal := survey.Install(ctx, c, in.Convert, func(p Progress) {
			if in.Progress != nil {
				in.Progress(c, p)
			}
		})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		in.Report(Outcome{c, refusal})
	}
	return nil
}

var errFull = errors.New("the disk is full; remove a game, and try again")

// Install installs one of the survey's games. It ends whole or absent, and
// replaces an older copy in one step. Progress is called from one goroutine at a time.
func (s *Survey) Install(ctx context.Context, c Candidate, convert bool, progress func(Progress)) (err error) {
	if c.Why != nil {
		return c.Why
	} else if c.Heavy != nil && !convert {
		return c.Heavy
	}
	p, err := s.finder.plan(ctx, c.source)
	if err != nil {
		return err
	}
	w, err := openWorkshop(c.Dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.close()) }()
	if err := storage.CheckRoom(w.dir, uint64(p.bytes)); err != nil {
		return err
	}
	p.game.ID = c.ID
	b := builder{plan: p, installer: s.installer, convert: convert, scratch: w.scratch, dir: filepath.Join(w.scratch, "game")}
	b.meter = newMeter(w.scratch, p.bytes, progress)
	if err = b.build(ctx); err == nil {
		err = w.publish(b.dir, c.ID)
	}
	const crumbs = 1 << 20 // ffmpeg's failures come as words, so the disk is asked
	if errors.Is(err, syscall.ENOSPC) || err != nil && storage.CheckRoom(w.dir, crumbs) != nil {
		return errFull
	}
	return err
}

func (b *builder) build(ctx context.Context) error {
	defer b.meter.wait() //nolint:errcheck // it is asked below, unless all has failed already
	for _, folder := range b.folders {
		if err := os.MkdirAll(filepath.Join(b.dir, folder), 0o755); err != nil {
			return err
		}
	}
	for _, file := range b.copies {
		if err := b.copy(ctx, file, filepath.Join(b.dir, file.to)); err != nil {
			return fmt.Errorf("%s: %w", file.origin, err)
		}
	}
	if err := prepareAll(ctx, b.game.Disc, b.video); err != nil {
		return err
	}
	b.meter.stage(Trying, 0, 1)
	if b.game.Cover == "" && len(b.game.Disc) > 0 {
		b.addStill(ctx)
	}
	if err := b.game.Write(filepath.Join(b.dir, manifest.Name)); err != nil {
		return err
	}
	if _, err := b.installer.work(ctx, Job{Task: Trial, In: b.dir}, nil, nil); err != nil {
		return fmt.Errorf("it failed when it was tried: %w", err)
	}
	return errors.Join(ctx.Err(), b.meter.wait())
}
