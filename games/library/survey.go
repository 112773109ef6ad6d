package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"upright/appliance/storage"
	"upright/games/library/footage"
	"upright/games/manifest"
	"upright/runtime/disc/prepare"
)

// Status is how a game that was found stands to what is installed.
type Status string

// The statuses.
const (
	New      Status = "new"
	Newer    Status = "newer"
	Same     Status = "same"
	Older    Status = "older"
	Broken   Status = "broken"
	Emulated Status = "needs emulation"
)

// Candidate is one game that a survey found.
type Candidate struct {
	// Source is the script or zip that it was found as.
	Source    string
	ID, Title string
	Status    Status
	// Why is set if it is Broken or Emulated.
	Why error
	// Bytes is the space that it needs.
	Bytes    int64
	Controls manifest.Control
	// Heavy is set, and says why, if it can only be installed by converting its video.
	Heavy error
	// Dir is the folder of games that it would go to.
	Dir string

	source source
}

// Survey is what a folder, zip or stick holds. It belongs to one goroutine at a time.
type Survey struct {
	Games []Candidate

	installer Installer
	finder    *finder
	// scratch holds what was unpacked, under a lock that tells other surveys to leave it.
	scratch string
	lock    io.Closer
}

// Survey finds every game in a folder, zip or script, and installs nothing.
func (in Installer) Survey(ctx context.Context, src string) (*Survey, error) {
	s := &Survey{installer: in, finder: newFinder(filepath.Dir(in.Dir), in.work)}
	if in.Data != "" {
		s.finder.avoid = string(in.Data)
	}
	src, err := filepath.Abs(src)
	if err != nil {
		return nil, err
	}
	if s.finder.fence, err = filepath.EvalSymlinks(src); err != nil {
		return nil, err
	}
	if src = s.finder.fence; !isDir(src) {
		s.finder.fence = filepath.Dir(src)
	}
	s.finder.unpack = func(file string, hollow bool) (string, error) { return s.unpack(ctx, file, hollow) }
	sources, err := s.finder.find(ctx, src)
	taken, seen := slices.Clone(in.Reserved), map[string]bool{}
	for _, found := range sources {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			break
		}
		c, game := s.consider(ctx, found)
		if game != nil {
			if seen[game.Edition.Digest] { // a second copy
				continue
			}
			seen[game.Edition.Digest] = true
			c.ID, c.Dir, c.Status = in.place(game, taken)
			// Two editions in one source are two games, not an upgrade.
			taken = append(taken, c.ID)
		}
		s.Games = append(s.Games, c)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// consider gives no manifest for a game that cannot be installed.
func (s *Survey) consider(ctx context.Context, found source) (Candidate, *manifest.Game) {
	c := Candidate{Source: cmp.Or(found.wrapper, found.rom, found.script), Title: titleFor(found.name()), source: found}
	if isDescription(found.script) {
		c.Title = titleFor(filepath.Base(found.home()))
	}
	p, err := s.finder.plan(ctx, found)
	switch {
	case errors.Is(err, ErrEmulated):
		c.Title, c.Status, c.Why = daphneTitle(found.name()), Emulated, err
		return c, nil
	case err != nil:
		c.Status, c.Why = Broken, err
		return c, nil
	}
	c.Title, c.Bytes, c.Controls, c.Heavy = p.game.Title, p.bytes, p.game.Controls, s.weigh(ctx, p)
	return c, p.game
}

// ErrHeavy is the verdict on video that this machine is not expected to play at speed.
var ErrHeavy = errors.New("is too heavy for this machine, and can be converted")

func tooHeavy(video footage.Video) error { return fmt.Errorf("%v %w", video, ErrHeavy) }

// weigh opens at most the largest video. Installing weighs them all.
func (s *Survey) weigh(ctx context.Context, p *plan) error {
	limit := s.installer.Heaviest
	if limit == 0 || len(p.videos) == 0 {
		return nil
	}
	largest := slices.MaxFunc(p.videos, func(a, b planned) int { return cmp.Compare(a.size, b.size) })
	if _, isZipped := p.zipped[largest.from]; prepare.IsContainer(largest.from) && !isZipped {
		// Video that cannot be read is refused when it is installed.
		found, _ := s.installer.work(ctx, Job{Task: Glance, In: largest.from}, nil, nil)
		largest.video = footageOf(found.Result)
	}
	for _, file := range append(p.videos, largest) {
		if file.video.Exceeds(limit) {
			return fmt.Errorf("%s: %w", file.origin, tooHeavy(file.video))
		}
	}
	return nil
}

// place keeps a game's own id unless another game has it. Some scripts share
// a name with a remake on a different framework, and must not replace it.
func (in Installer) place(game *manifest.Game, taken []string) (id, dir string, status Status) {
	frameworks := func(g *manifest.Game) []string { return slices.Sorted(maps.Keys(g.Singe.Frameworks)) }
	for n, id := 2, game.ID; ; n, id = n+1, game.ID+"-"+strconv.Itoa(n) {
		if slices.Contains(taken, id) {
			continue
		}
		dir := in.Dir
		if at := slices.IndexFunc(in.Others, func(other string) bool { return Has(other, id) }); at >= 0 {
			dir = in.Others[at]
		}
		switch old, err := manifest.Read(filepath.Join(dir, id, manifest.Name)); {
		case err != nil:
			return id, dir, New
		case old.Kind != game.Kind || !slices.Equal(frameworks(old), frameworks(game)):
		case old.Edition.Digest == game.Edition.Digest:
			return id, dir, Same
		case old.Edition.Modified > game.Edition.Modified:
			return id, dir, Older
		default:
			return id, dir, Newer
		}
	}
}

func (s *Survey) unpack(ctx context.Context, file string, hollow bool) (dir string, err error) {
	if s.lock == nil {
		if err := s.makeScratch(); err != nil {
			return "", err
		}
	}
	if dir, err = os.MkdirTemp(s.scratch, ""); err != nil {
		return "", err
	}
	var zipped map[string]zippedFile
	if hollow {
		zipped = s.finder.zipped
	}
	dir = filepath.Join(dir, stem(file))
	if err = extract(ctx, file, dir, zipped); err != nil {
		return "", errors.Join(err, os.RemoveAll(dir))
	}
	return dir, nil
}

// makeScratch first clears away what surveys that were cut off have left.
func (s *Survey) makeScratch() (err error) {
	parent := filepath.Join(cmp.Or(s.installer.Data, storage.Data(filepath.Dir(s.installer.Dir))).Cache(), "unpacked")
	turn, err := storage.Lock(parent, time.Minute)
	if err != nil {
		return err
	}
	defer turn.Close()
	left, _ := os.ReadDir(parent) // clearing is a courtesy
	for _, entry := range left {
		if lock, err := storage.Lock(filepath.Join(parent, entry.Name()), 0); err == nil {
			_, _ = os.RemoveAll(filepath.Join(parent, entry.Name())), lock.Close()
		}
	}
	if parent, err = filepath.EvalSymlinks(parent); err != nil {
		return err
	}
	if s.scratch, err = os.MkdirTemp(parent, ""); err == nil {
		s.lock, err = storage.Lock(s.scratch, 0)
	}
	return err
}

// Close removes what the survey unpacked.
func (s *Survey) Close() error {
	if s.lock == nil {
		return nil
	}
	return errors.Join(os.RemoveAll(s.scratch), s.lock.Close())
}
