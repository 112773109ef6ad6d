package draw

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif"  // games ship all four formats
	_ "image/jpeg" // as above
	_ "image/png"  // as above

	_ "golang.org/x/image/bmp" // as above
)

// Image is a source of pixels. The renderer reads it from its own thread,
// possibly long after the scene drew it.
type Image interface {
	// Read lends the present pixels to use, or does not call it if there are none.
	Read(use func(Pixels))
}

// Pixels is an image at one moment.
type Pixels struct {
	*image.NRGBA
	// Version differs whenever the pixels do.
	Version uint64
	// Changed lists all that differs from Version-1. Nil means everything may.
	Changed []image.Rectangle
	// Opaque says to ignore the alpha channel.
	Opaque bool
	// Crisp says to enlarge without smoothing.
	Crisp bool
	// Visible, when not nil, lists rectangles that do not overlap and outside
	// of which every pixel is transparent.
	Visible []image.Rectangle
}

// Bitmap is an image that never changes.
type Bitmap struct{ *image.NRGBA }

// Read implements Image.
func (b Bitmap) Read(use func(Pixels)) { use(Pixels{NRGBA: b.NRGBA}) }

// MaxSide is the most pixels that a picture may have on a side.
const MaxSide = 8192

// Measure gives the size of a PNG, JPEG, GIF or BMP file without decoding it.
func Measure(file []byte) (image.Point, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return image.Point{}, fmt.Errorf("not a PNG, JPEG, GIF or BMP picture: %w", err)
	}
	size := image.Pt(config.Width, config.Height)
	return size, CheckSize(size)
}

// CheckSize refuses a picture that is past the limit.
func CheckSize(size image.Point) error {
	if size.X > MaxSide || size.Y > MaxSide {
		return fmt.Errorf("a picture of %dx%d is past the limit of %d pixels a side", size.X, size.Y, MaxSide)
	}
	return nil
}

// Decode reads a PNG, JPEG, GIF or BMP file.
func Decode(file []byte) (*image.NRGBA, error) {
	size, err := Measure(file)
	if err != nil {
		return nil, err
	}
	decoded, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if pixels, ok := decoded.(*image.NRGBA); ok {
		return pixels, nil
	}
	pixels := image.NewNRGBA(image.Rectangle{Max: size})
	if opaque, ok := decoded.(interface{ Opaque() bool }); ok && opaque.Opaque() {
		// Without alpha the two layouts agree, and only RGBA has fast paths.
		draw.Draw((*image.RGBA)(pixels), decoded.Bounds(), decoded, decoded.Bounds().Min, draw.Src)
	} else {
		draw.Draw(pixels, decoded.Bounds(), decoded, decoded.Bounds().Min, draw.Src)
	}
	return pixels, nil
}
