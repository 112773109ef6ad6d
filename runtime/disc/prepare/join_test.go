package prepare_test

import (
	"path/filepath"
	"slices"
	"testing"

	"upright/hwtest/barcode"
	"upright/runtime/disc/prepare"
)

func TestARawStreamIsJoinedAtItsOwnRateWithNoPictureAdded(t *testing.T) {
	dir := t.TempDir()
	source := filepath.Join(dir, "clip.m2v")
	if err := (barcode.Video{Width: 160, Height: 120, Pictures: 60, Rate: "30", Encoding: barcode.MPEG2}).Write(source); err != nil {
		t.Fatal(err)
	}
	format, err := prepare.Suit(t.Context(), source)
	if err != nil || format.Rate != 30 {
		t.Fatal(format, err)
	}
	lengths, err := prepare.Join(t.Context(), []string{source}, format, filepath.Join(dir, "disc.mkv"), func(string) {})
	if err != nil || !slices.Equal(lengths, []int{60}) {
		t.Fatal(lengths, err)
	}
}
