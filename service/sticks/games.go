package sticks

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/dustin/go-humanize"

	"upright/games/library"
)

// ErrStopped is the outcome for a game whose install was stopped, or lost its stick.
var ErrStopped = errors.New("the install was stopped, and nothing of this game was changed")

// Install installs some of a stick's games, converting any that are heavy.
// Finished hears what became of each, before the job is done.
func (d *Desk) Install(s *Stick, games []library.Candidate, finished func([]library.Outcome)) *Job {
	var outcomes []library.Outcome
	writing := d.writer()
	return d.start(s, func(ctx context.Context, report func(Step)) error {
		var before, total int64
		for _, game := range games {
			total += game.Bytes
		}
		for i, game := range games {
			err := ErrStopped
			if ctx.Err() == nil && s.survey != nil {
				slog.Info("installing", "game", game.ID)
				err = writing(game.Dir, func() error {
					return s.survey.Install(ctx, game, game.Heavy != nil, func(p library.Progress) {
						report(stepOf(fmt.Sprintf("Game %d of %d\n%s", i+1, len(games), game.Title), p, before, game.Bytes, total))
					})
				})
			}
			if errors.Is(err, context.Canceled) {
				err = ErrStopped
			}
			slog.Info("install", "game", game.ID, "error", err)
			outcomes, before = append(outcomes, library.Outcome{Candidate: game, Refusal: err}), before+game.Bytes
		}
		return nil
	}, func(error) {
		d.Changes++
		if s.Contents != nil {
			s.Contents.note(outcomes)
		}
		finished(outcomes)
	})
}

func stepOf(game string, p library.Progress, before, bytes, total int64) Step {
	part := func(done, of int64) float64 { return float64(done) / float64(max(1, of)) }
	switch p.Stage {
	case library.Converting:
		return Step{fmt.Sprintf("%s\nConverting picture %s of %s", game, humanize.Comma(p.Done), humanize.Comma(p.Total)), part(p.Done, p.Total)}
	case library.Trying:
		return Step{game + "\nTrying it", part(before+bytes, total)}
	}
	return Step{fmt.Sprintf("%s\nCopied %s of %s", game, humanize.Bytes(uint64(p.Done)), humanize.Bytes(uint64(p.Total))), part(before+p.Done, total)}
}

// note brings the list up to date without reading the stick again.
func (c *Contents) note(outcomes []library.Outcome) {
	for _, o := range outcomes {
		at := slices.IndexFunc(c.Games, func(g library.Candidate) bool { return g.ID == o.ID })
		if at < 0 {
			continue
		}
		game := &c.Games[at]
		if errors.Is(o.Refusal, library.ErrHeavy) {
			game.Heavy = o.Refusal
		}
		if o.Refusal == nil && game.Status == library.New {
			c.Room[game.Dir] -= min(c.Room[game.Dir], uint64(game.Bytes))
		}
		if o.Refusal == nil {
			game.Status = library.Same
		}
	}
}

// Remove uninstalls a game, wherever it is.
func (d *Desk) Remove(game library.Entry) *Job {
	dirs, writing := d.GameDirs(), d.writer()
	return d.start(&Stick{}, func(context.Context, func(Step)) error {
		dir := dirs[max(0, slices.IndexFunc(dirs, func(dir string) bool { return library.Has(dir, game.ID) }))]
		return writing(dir, func() error { return library.Remove(dir, game.ID) })
	}, func(error) { d.Changes++ })
}
