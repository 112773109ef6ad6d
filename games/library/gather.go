package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upright/appliance/storage"
	"upright/runtime/disc/prepare"
)

// builder carries out a plan in dir.
type builder struct {
	*plan
	installer    Installer
	convert      bool
	scratch, dir string
	meter        *meter
}

var errChanged = errors.New("has changed since it was looked at")

// read hands over a file of the source. ffmpeg takes a failed read for the end
// of its input, so failure is judged here.
func (b *builder) read(ctx context.Context, file planned, use func(io.Reader) error) error {
	source, err := b.open(file.from)
	if err != nil {
		return unreadable(err)
	}
	defer source.Close()
	metered := b.meter.reader(ctx, source)
	err = use(metered)
	switch {
	case metered.err != nil:
		return metered.err
	case err == nil && metered.count != file.size:
		return errChanged
	}
	return err
}

func unreadable(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot be read, as when a stick is pulled out or failing (%w)", cause.Err)
	}
	return fmt.Errorf("is damaged in its zip (%w)", err)
}

func (b *builder) copy(ctx context.Context, file planned, to string) error {
	err := b.read(ctx, file, func(from io.Reader) error {
		return storage.Create(to, func(w io.Writer) error {
			_, err := io.Copy(w, from)
			return err
		})
	})
	if _, wasZipped := b.zipped[file.from]; err == nil && wasZipped {
		_, err = inspect(to)
	} else if err == nil && file.to == romName {
		err = verifyArchive(ctx, to)
	}
	return err
}

// video prepares one as it is copied.
func (b *builder) video(ctx context.Context, source string) (prepare.Result, error) {
	var result Result
	file := b.videos[slices.IndexFunc(b.videos, func(v planned) bool { return v.from == source })]
	bench, err := b.bench()
	if err != nil {
		return result.Result, err
	}
	base := filepath.Join(bench, filepath.Base(file.to))
	if prepare.IsContainer(source) {
		copied := base + strings.ToLower(filepath.Ext(source))
		if err = b.copy(ctx, file, copied); err == nil {
			result, err = b.installer.work(ctx, Job{Task: Prepare, In: copied, Out: base}, nil, nil)
		}
		if err == nil && result.Video != copied {
			err = os.Remove(copied)
		}
	} else {
		err = b.read(ctx, file, func(from io.Reader) (err error) {
			result, err = b.installer.work(ctx, Job{Task: Remux, Out: base}, from, nil)
			return err
		})
	}
	video := filepath.Base(result.Video)
	if err == nil {
		video, err = b.lighten(ctx, &result.Result, filepath.Join(bench, video))
	}
	home := filepath.Join(b.dir, discFolder)
	result.Video, result.Index = filepath.Join(home, filepath.Base(video)), filepath.Join(home, filepath.Base(result.Index))
	if err != nil {
		return result.Result, err
	}
	return result.Result, adopt(bench, filepath.Base(base)+".", home)
}

// lighten gives the video to keep. The manifest keeps the first one's size, by which scripts place things.
func (b *builder) lighten(ctx context.Context, prepared *prepare.Result, video string) (string, error) {
	found := footageOf(*prepared)
	if !found.Exceeds(b.installer.Heaviest) {
		return video, nil
	} else if !b.convert {
		return "", tooHeavy(found)
	}
	job := Job{Task: Lighten, In: video, Out: strings.TrimSuffix(video, filepath.Ext(video)) + ".light.mkv"}
	prepared.Turns = 0 // ffmpeg turns what it encodes
	job.Size = found.SizeWithin(b.installer.Heaviest, prepare.LightCodec)
	_, err := b.installer.work(ctx, job, nil, func(pictures int) { b.meter.stage(Converting, int64(pictures), int64(prepared.Pictures)) })
	return job.Out, cmp.Or(err, os.Remove(video))
}

// bench makes a folder for one job, which a worker of any user can write to.
func (b *builder) bench() (string, error) {
	private := filepath.Join(b.scratch, "jobs")
	if err := os.MkdirAll(private, 0o700); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(private, "")
	_ = os.Chmod(dir, 0o777) // FAT keeps no modes, and is mounted for the worker
	return dir, err
}

// adopt moves a job's files to their place. It trusts nothing else that the job has left.
func adopt(bench, prefix, home string) error {
	made, err := os.ReadDir(bench)
	for _, file := range made {
		if file.Type().IsRegular() && strings.HasPrefix(file.Name(), prefix) {
			err = errors.Join(err, os.Rename(filepath.Join(bench, file.Name()), filepath.Join(home, file.Name())))
		}
	}
	return err
}

// addStill can fail without harm: the menu then draws a box with no picture.
func (b *builder) addStill(ctx context.Context) {
	const name = "still.jpg"
	frame := b.game.Disc.Highlight()
	file := b.game.Disc.FileAt(frame)
	bench, err := b.bench()
	if err == nil {
		job := Job{Task: Still, In: file.Video, Out: filepath.Join(bench, name), Format: file.Format, Picture: frame - file.Start}
		_, err = b.installer.work(ctx, job, nil, nil)
	}
	if err = cmp.Or(err, adopt(bench, name, b.dir)); err != nil {
		slog.Warn("no picture for the box", "game", b.game.ID, "error", err)
	} else if exists(filepath.Join(b.dir, name)) {
		b.game.Still = name
	}
}
