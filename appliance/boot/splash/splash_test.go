package splash

import (
	"bytes"
	"image"
	"image/color"
	"testing"
)

func TestAPictureIsCentredTurnedAndClipped(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 9, 3))
	picture.Set(4, 0, color.RGBA{R: 255, A: 255}) // Just above the centre.
	picture.Set(0, 0, color.White)                // Off the screen.
	for _, c := range []struct {
		format
		rotation, at int
		red          []byte
	}{
		{format{3, 3, 16, 32}, 0, 4, []byte{0, 0, 255}},
		{format{3, 3, 16, 32}, 90, 16 + 8, []byte{0, 0, 255}},
		{format{3, 3, 6, 16}, 180, 12 + 2, []byte{0, 0xf8}},
	} {
		want := make([]byte, c.stride*c.height)
		copy(want[c.at:], c.red)
		if got := c.render(picture, c.rotation); !bytes.Equal(got, want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
