package library

import (
	"context"
	"fmt"
	"image"
	"io"

	"upright/games/described/engine"
	"upright/games/library/footage"
	"upright/games/manifest"
	"upright/runtime/disc"
	"upright/runtime/disc/prepare"
)

// Job is a part of an install that parses, decodes or runs a stranger's files. On a
// cabinet, a process with no privileges does it.
type Job struct {
	Task Task
	// In is the one file or folder that it needs to read, if any.
	In string
	// Out starts the name of each file that it writes.
	Out string
	// Size is for Lighten.
	Size image.Point
	// Format and Picture are for Still.
	Format  disc.Format
	Picture int
}

// Task is what a job does.
type Task string

// The tasks.
const (
	// Remux prepares the job's stream.
	Remux   Task = "remux"
	Prepare Task = "prepare"
	Glance  Task = "glance"
	Lighten Task = "lighten"
	Still   Task = "still"
	// Outline reads the description in the folder In.
	Outline Task = "outline"
	// Trial plays the game whose folder is In.
	Trial Task = "trial"
)

// Result is what a job found: a video, or for Outline a game.
type Result struct {
	prepare.Result
	Game *manifest.Game `json:",omitzero"`
}

// Worker carries out a job. Progress hears how many pictures Lighten has done.
type Worker func(ctx context.Context, job Job, stream io.Reader, progress func(pictures int)) (Result, error)

// stillHeight is the size of the frame that stands in for box art.
const stillHeight = 240

// InProcess is a Worker for every task but Trial, which needs a kiosk.
func InProcess(ctx context.Context, job Job, stream io.Reader, progress func(int)) (result Result, err error) {
	if job.Task == Outline {
		result.Game, err = engine.Outline(job.In)
	} else {
		result.Result, err = workOnVideo(ctx, job, stream, progress)
	}
	return result, err
}

func workOnVideo(ctx context.Context, job Job, stream io.Reader, progress func(int)) (prepare.Result, error) {
	switch job.Task {
	case Remux:
		return prepare.Stream(ctx, stream, job.Out)
	case Prepare:
		return prepare.Video(ctx, job.In, job.Out)
	case Glance:
		return prepare.Glance(ctx, job.In)
	case Lighten:
		return prepare.Result{}, prepare.Lighten(ctx, job.In, job.Size, job.Out, progress)
	case Still:
		return prepare.Result{}, prepare.Still(ctx, disc.File{Video: job.In, Format: job.Format}, job.Picture, stillHeight, job.Out)
	}
	return prepare.Result{}, fmt.Errorf("there is no task called %q", job.Task)
}

func footageOf(r prepare.Result) footage.Video {
	return footage.Video{Codec: r.Codec, Width: r.Width, Height: r.Height, Rate: r.Rate}
}
