package library

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"upright/appliance/storage"
	"upright/hwtest/barcode"
)

// slowStick delivers 40 MB a second, and like a real one reads at most 128 KiB ahead of an idle reader.
type slowStick struct {
	from io.Reader
	due  time.Time
}

func (s *slowStick) Read(into []byte) (int, error) {
	const perByte, readAhead = 25 * time.Nanosecond, 128 << 10
	n, err := s.from.Read(into)
	if earliest := time.Now().Add(-readAhead * perByte); s.due.Before(earliest) {
		s.due = earliest
	}
	s.due = s.due.Add(time.Duration(n) * perByte)
	time.Sleep(time.Until(s.due))
	return n, err
}

// BenchmarkInstall compares an install with a synced copy, both from a slow
// stick. UPRIGHT_BENCH_MB sets the title's size.
func BenchmarkInstall(b *testing.B) {
	megabytes, err := strconv.Atoi(os.Getenv("UPRIGHT_BENCH_MB"))
	if err != nil {
		megabytes = 500
	}
	src := b.TempDir()
	path := filepath.Join(src, "a.m2v")
	must(b, barcode.Video{Width: 720, Height: 480, Pictures: 300, Rate: "30", Noisy: true, Encoding: barcode.MPEG2}.Write(path))
	clip, err := os.ReadFile(path)
	must(b, errors.Join(err, storage.Create(path, func(w io.Writer) (err error) {
		for size := 0; size < megabytes*1e6 && err == nil; size += len(clip) {
			_, err = w.Write(clip)
		}
		return err
	}), os.WriteFile(filepath.Join(src, "q.singe"), nil, 0o644), os.WriteFile(filepath.Join(src, "q.txt"), []byte(".\n0 a.m2v"), 0o644), storage.SyncAll(src)))
	timed := func(work func(dir string) error) float64 {
		dir, began := b.TempDir(), time.Now()
		must(b, work(dir))
		defer func() { must(b, os.RemoveAll(dir)) }()
		return time.Since(began).Seconds()
	}
	for b.Loop() {
		copied := timed(func(dir string) error {
			from, err := os.Open(path)
			must(b, err)
			defer from.Close()
			return errors.Join(storage.Create(filepath.Join(dir, "copy"), func(w io.Writer) error {
				_, err := io.Copy(w, &slowStick{from: from})
				return err
			}), storage.SyncAll(dir))
		})
		installed := timed(func(dir string) error {
			return Installer{Dir: storage.Data(dir).Games(), Report: func(o Outcome) { must(b, o.Refusal) },
				Worker: func(ctx context.Context, job Job, stream io.Reader, progress func(int)) (Result, error) {
					if job.Task == Trial {
						return Result{}, nil
					}
					return InProcess(ctx, job, &slowStick{from: stream}, progress)
				}}.Install(b.Context(), src)
		})
		b.ReportMetric(copied, "s-copy")
		b.ReportMetric(installed, "s-install")
		b.ReportMetric(installed/copied, "ratio")
	}
}
