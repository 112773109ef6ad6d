//go:build drm

package render

// On a cabinet raylib drives the display itself, and the core reads the controls.

func beforeOpen(Options) error { return nil }

func afterOpen(Options) {}
