package disc_test

import (
	"errors"
	"testing"

	"pgregory.net/rapid"

	"upright/runtime/disc"
	"upright/runtime/stage/stagetest"
)

var media = disc.Disc{
	{Start: 10, Format: disc.Format{Pictures: 1000, Rate: 30000.0 / 1001}},
	{Start: 5000, Format: disc.Format{Pictures: 100, Rate: 25}},
}

func load(lockStep bool) (*disc.Transport, *stagetest.Player) {
	player := &stagetest.Player{}
	return disc.Drive{Player: player, LockStep: lockStep, TickRate: 60}.Load(media), player
}

func advance(t *disc.Transport, ticks int) {
	for range ticks {
		t.Advance()
	}
}

func TestAFrameBelongsToTheLastFileThatStartsBeforeIt(t *testing.T) {
	for _, c := range []struct {
		rate                 float64
		frame, file, picture int
	}{{0, 10, 0, 0}, {29.97, 1009, 0, 999}, {0, 4999, 0, 999}, {0, 5007, 1, 7}, {50, 5020, 1, 10}, {30, 1009, 0, 998}} {
		transport, player := load(false)
		transport.SetRate(c.rate)
		if err := transport.Search(c.frame); err != nil || player.At != (disc.Position{File: &media[c.file], Picture: c.picture}) {
			t.Errorf("%+v: reached picture %d of the file at %d (%v)", c, player.At.Picture, player.At.File.Start, err)
		}
	}
}

func TestASearchOffTheDiscKeepsTheFrame(t *testing.T) {
	transport, _ := load(true)
	if err := errors.Join(transport.Search(50), transport.Search(9)); !errors.Is(err, disc.ErrNoSuchFrame) {
		t.Fatal(err)
	}
	if transport.Frame() != 50 || transport.State() != disc.Lost {
		t.Fatalf("frame %d, state %d", transport.Frame(), transport.State())
	}
}

func TestInLockStepTheCounterFollowsTicksPastTheEndOfAFile(t *testing.T) {
	transport, player := load(true)
	if err := errors.Join(transport.Search(5000), transport.Play()); err != nil {
		t.Fatal(err)
	}
	advance(transport, 60*3600)
	if got := transport.Frame(); got != 5000+25*3600 || player.At.File != nil {
		t.Fatalf("an hour later the frame is %d, and the player was moved to %v", got, player.At)
	}
}

func TestTheCounterVisitsEveryFrameAndNeverLeadsThePicture(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		transport, player := load(false)
		if err := errors.Join(transport.Search(10), transport.Play()); err != nil {
			t.Fatal(err)
		}
		for _, decoded := range rapid.SliceOfN(rapid.IntRange(0, 5), 1, 100).Draw(t, "pictures in each tick") {
			before := transport.Frame()
			player.At.Picture += decoded
			transport.Advance()
			if frame := transport.Frame(); frame-before > 1 || frame < before || frame > 10+player.At.Picture {
				t.Fatalf("went from %d to %d while picture %d showed", before, frame, player.At.Picture)
			}
		}
		advance(transport, 500)
		if transport.Frame() != 10+player.At.Picture {
			t.Fatalf("settled on %d with picture %d showing", transport.Frame(), player.At.Picture)
		}
	})
}
