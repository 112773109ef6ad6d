package mpvplayer

import (
	"image"
	"sync"
	"unsafe"

	"upright/runtime/draw"
)

// picture is a decoded frame. Whoever holds it may read it, and it is reused
// once nobody does.
type picture struct {
	pixels  *image.NRGBA
	holders int
}

// screen holds the picture now showing, and the spare ones.
type screen struct {
	mu      sync.Mutex
	showing *picture
	version uint64
	spare   []*picture
}

// take gives a picture to draw into.
func (s *screen) take(size image.Point) *picture {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.spare) > 0 {
		last := s.spare[len(s.spare)-1]
		s.spare = s.spare[:len(s.spare)-1]
		if last.pixels.Rect.Size() == size {
			last.holders = 1
			return last
		}
	}
	const alignment = 64 // mpv's render.h asks for it, or conversion is slow
	stride := (4*size.X + alignment - 1) &^ (alignment - 1)
	memory := make([]byte, stride*size.Y+alignment)
	skip := -int(uintptr(unsafe.Pointer(&memory[0]))) & (alignment - 1)
	return &picture{&image.NRGBA{Pix: memory[skip:][:stride*size.Y], Stride: stride, Rect: image.Rectangle{Max: size}}, 1}
}

func (s *screen) release(p *picture) {
	if p == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.holders--; p.holders == 0 {
		s.spare = append(s.spare, p)
	}
}

// show takes over the caller's hold on p. Nil shows nothing.
func (s *screen) show(p *picture) {
	s.mu.Lock()
	old := s.showing
	s.showing = p
	s.version++
	s.mu.Unlock()
	s.release(old)
}

// Read implements draw.Image.
func (s *screen) Read(use func(draw.Pixels)) {
	s.mu.Lock()
	p, version := s.showing, s.version
	if p != nil {
		p.holders++
	}
	s.mu.Unlock()
	if p != nil {
		use(draw.Pixels{NRGBA: p.pixels, Version: version, Opaque: true})
		s.release(p)
	}
}
