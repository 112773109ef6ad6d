package prepare_test

import (
	"image"
	"path/filepath"
	"slices"
	"testing"

	"upright/hwtest/barcode"
	"upright/runtime/disc"
	"upright/runtime/disc/prepare"
)

func TestPicturesBeginAtTheVeryPicture(t *testing.T) {
	source := filepath.Join(t.TempDir(), "disc.m2v")
	if err := (barcode.Video{Width: 320, Height: 240, Pictures: 90, Rate: "30000/1001", Encoding: barcode.MPEG2}).Write(source); err != nil {
		t.Fatal(err)
	}
	video, err := prepare.Video(t.Context(), source, source)
	if err != nil {
		t.Fatal(err)
	}
	for first, want := range map[int][]int{0: {0, 1, 2}, 14: {14, 15, 16}, 47: {47, 48, 49}, 88: {88, 89}} {
		var got []int
		err := prepare.Pictures(t.Context(), disc.File{Video: video.Video, Index: video.Index}, first, 3, image.Pt(320, 240), func(picture *image.NRGBA) bool {
			got = append(got, barcode.Read(picture, picture.Rect))
			return true
		})
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("from %d: %v, %v", first, got, err)
		}
	}
}
