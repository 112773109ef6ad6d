package main

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The requests and records of drm.h and drm_mode.h.
const (
	dropMaster   = 0x641f
	getResources = 0xc04064a0
	getCRTC      = 0xc06864a1
	getFB        = 0xc01c64ad
	mapDumb      = 0xc01064b3
)

type (
	resources struct {
		_     uint64
		crtcs *[32]uint32
		_     [2]uint64
		_     uint32
		count uint32
		_     [6]uint32
	}
	crtc struct {
		_      [3]uint32
		id, fb uint32
		_      [21]uint32
	}
	framebuffer struct{ id, width, height, pitch, bits, _, handle uint32 }
	mapping     struct {
		handle, _ uint32
		offset    uint64
	}
)

func ask[Record any](card *os.File, request uintptr, record *Record) error {
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, card.Fd(), request, uintptr(unsafe.Pointer(record))); errno != 0 {
		return errno
	}
	return nil
}

// picture reads what a screen is scanning out. A GPU that tiles its buffers gives a scrambled one.
func picture(widest int) ([]byte, error) {
	cards, err := filepath.Glob("/dev/dri/card*")
	for _, node := range cards {
		shot, failure := scanOut(node, widest)
		if err = errors.Join(err, failure); failure == nil {
			var file bytes.Buffer
			err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, shot)
			return file.Bytes(), err
		}
	}
	return nil, errors.Join(errors.New("no screen can be read"), err)
}

func scanOut(node string, widest int) (image.Image, error) {
	card, err := os.OpenFile(node, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer card.Close()
	_ = ask(card, dropMaster, new(int)) // The first to open a card is its master, which must be the kiosk.
	all := resources{crtcs: new([32]uint32), count: 32}
	if err := ask(card, getResources, &all); err != nil {
		return nil, err
	}
	for _, id := range all.crtcs {
		// The kiosk frees each frame's buffer as it shows the next.
		for range 10 {
			c := crtc{id: id}
			if ask(card, getCRTC, &c) != nil || c.fb == 0 {
				break
			}
			if fb := (framebuffer{id: c.fb}); ask(card, getFB, &fb) == nil && fb.bits == 32 {
				return fb.shrink(card, widest)
			}
		}
	}
	return nil, errors.New(node + " shows nothing")
}

func (fb framebuffer) shrink(card *os.File, widest int) (image.Image, error) {
	place := mapping{handle: fb.handle}
	if err := ask(card, mapDumb, &place); err != nil {
		return nil, err
	}
	pixels, err := unix.Mmap(int(card.Fd()), int64(place.offset), int(fb.pitch*fb.height), unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return nil, err
	}
	step := (int(fb.width) + widest - 1) / widest
	shot := image.NewRGBA(image.Rect(0, 0, int(fb.width)/step, int(fb.height)/step))
	for i := range len(shot.Pix) / 4 {
		bgr := pixels[step*(i/shot.Rect.Dx()*int(fb.pitch)+i%shot.Rect.Dx()*4):]
		copy(shot.Pix[4*i:], []byte{bgr[2], bgr[1], bgr[0], 255})
	}
	return shot, unix.Munmap(pixels)
}
