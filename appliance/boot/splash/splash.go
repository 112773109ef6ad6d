// Package splash shows a picture on the kernel's framebuffer, which is what
// the screen holds whenever no kiosk does.
package splash

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"sync"
	"time"

	"upright/appliance/boot/layout"
)

// Picture names a file in layout.Splashes.
type Picture string

// The pictures.
const (
	Starting   Picture = "starting.png"
	Trial      Picture = "trial.png"
	OutOfOrder Picture = "out-of-order.png"
)

// Screen remembers what to show, since drivers come late and replace each other.
type Screen struct {
	mu       sync.Mutex
	picture  Picture
	rotation int
}

// Show changes the picture, turned clockwise by that many degrees.
func (s *Screen) Show(picture Picture, rotation int) {
	s.mu.Lock()
	changed := picture != s.picture || rotation != s.rotation
	s.picture, s.rotation = picture, rotation
	s.mu.Unlock()
	if changed {
		s.redraw()
	}
}

// Found draws on a device if it is the framebuffer. The node is relative to /dev.
func (s *Screen) Found(node string) {
	if node != "fb0" {
		return
	}
	// The kernel's console takes a new framebuffer, and clears it, just after announcing it.
	for _, pause := range []time.Duration{100 * time.Millisecond, time.Second} {
		time.Sleep(pause)
		s.redraw()
	}
}

func (s *Screen) redraw() {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = draw(filepath.Join(layout.Splashes, string(s.picture)), s.rotation) // There may be no screen yet.
}

// format is a framebuffer's geometry.
type format struct{ width, height, stride, bits int }

func readFormat() (f format, err error) {
	scan := func(attribute, form string, into ...any) {
		text, failure := os.ReadFile("/sys/class/graphics/fb0/" + attribute)
		if failure == nil {
			_, failure = fmt.Sscanf(string(text), form, into...)
		}
		err = errors.Join(err, failure)
	}
	scan("virtual_size", "%d,%d", &f.width, &f.height)
	scan("stride", "%d", &f.stride)
	scan("bits_per_pixel", "%d", &f.bits)
	return f, err
}

func draw(file string, rotation int) error {
	f, err := readFormat()
	if err != nil {
		return err
	}
	source, err := os.Open(file)
	if err != nil {
		return err
	}
	defer source.Close()
	picture, err := png.Decode(source)
	if err != nil {
		return err
	}
	screen, err := os.OpenFile("/dev/fb0", os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = screen.Write(f.render(picture, rotation))
	return errors.Join(err, screen.Close())
}

// render centres a picture on black, as XRGB8888 or RGB565.
func (f format) render(picture image.Image, rotation int) []byte {
	pixels := make([]byte, f.stride*f.height)
	size := picture.Bounds().Size()
	for i := range size.X * size.Y {
		r, g, b, _ := picture.At(i%size.X, i/size.X).RGBA()
		at := image.Pt(i%size.X, i/size.X).Sub(size.Div(2))
		for range rotation / 90 {
			at.X, at.Y = -at.Y, at.X
		}
		if at = at.Add(image.Pt(f.width/2, f.height/2)); !at.In(image.Rect(0, 0, f.width, f.height)) {
			continue
		}
		switch pixel := pixels[at.Y*f.stride+at.X*f.bits/8:]; f.bits {
		case 16:
			binary.LittleEndian.PutUint16(pixel, uint16(r>>11<<11|g>>10<<5|b>>11))
		case 24, 32:
			pixel[0], pixel[1], pixel[2] = byte(b>>8), byte(g>>8), byte(r>>8)
		}
	}
	return pixels
}
