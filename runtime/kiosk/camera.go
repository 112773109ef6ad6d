package kiosk

import (
	"image"

	"upright/runtime/draw"
)

// Camera takes pictures where there is no screen, as a headless run does.
type Camera struct{ camera }

// NewCamera starts nothing until the first picture.
func NewCamera(size image.Point) *Camera { return &Camera{camera{size: size}} }

// Capture draws a list with the real renderer.
func (c *Camera) Capture(list *draw.List) (*image.NRGBA, error) {
	if c.window == nil {
		if err := c.open(); err != nil {
			return nil, err
		}
	}
	return c.window.Capture(list), nil
}

// Close stops the private display.
func (c *Camera) Close() { c.close() }
