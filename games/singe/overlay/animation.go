package overlay

import (
	"bytes"
	"image"
	compose "image/draw"
	"image/gif"
	"slices"
	"time"

	"upright/runtime/draw"
)

// Animation is the frames of a GIF, each whole, and how long each shows.
type Animation struct {
	Frames []*Sprite
	Delays []time.Duration
	// Bytes is the memory that they take.
	Bytes int
}

// IsAnimated reports whether a file is a GIF of several frames.
func IsAnimated(file []byte) bool { return countFrames(file) > 1 }

// countFrames walks a GIF's blocks. Its decoder would allocate them all before saying how many.
func countFrames(file []byte) (frames int) {
	const header, extension, picture, descriptor = 13, 0x21, 0x2c, 10
	if len(file) < header || !bytes.HasPrefix(file, []byte("GIF8")) {
		return 0
	}
	palette := func(flags byte) int { return int(flags>>7) * 3 << (flags&7 + 1) }
	for at := header + palette(file[10]); at+descriptor < len(file); at++ {
		switch file[at] {
		case extension:
			at += 2
		case picture:
			frames++
			at += descriptor + palette(file[at+descriptor-1]) + 1
		default:
			return frames
		}
		for at < len(file) && file[at] != 0 {
			at += 1 + int(file[at])
		}
	}
	return frames
}

// DecodeAnimation reads an animated GIF, once reserve has allowed the memory for it.
func DecodeAnimation(file []byte, reserve func(bytes int) error) (Animation, error) {
	size, err := draw.Measure(file)
	if err != nil {
		return Animation{}, err
	}
	const paletteBytes = 4096
	a := Animation{Bytes: (4*size.X*size.Y + paletteBytes) * countFrames(file)}
	if err := reserve(a.Bytes); err != nil {
		return a, err
	}
	decoded, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		return a, err
	}
	clone := func(img *image.NRGBA) *image.NRGBA {
		return &image.NRGBA{Pix: slices.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect}
	}
	canvas := image.NewNRGBA(image.Rectangle{Max: size})
	for i, patch := range decoded.Image {
		frame := clone(canvas)
		compose.Draw(frame, patch.Rect, patch, patch.Rect.Min, compose.Over)
		delay := time.Duration(decoded.Delay[i]) * 10 * time.Millisecond
		if decoded.Delay[i] < 2 {
			delay = 100 * time.Millisecond // as every viewer takes it
		}
		a.Frames, a.Delays = append(a.Frames, NewSprite(size, func() *image.NRGBA { return frame })), append(a.Delays, delay)
		switch decoded.Disposal[i] {
		case gif.DisposalPrevious:
		case gif.DisposalBackground:
			canvas = clone(frame)
			stroke{}.paint(canvas, patch.Rect)
		default:
			canvas = frame
		}
	}
	return a, nil
}
