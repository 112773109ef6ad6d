//go:build drm

package render

import (
	"fmt"
	"slices"

	"upright/appliance/monitor"
)

// On a cabinet raylib drives the display itself, and the core reads the controls.

// beforeOpen falls back to the screen's own mode if it lacks the one asked for.
// raylib would letterbox a larger mode, which parts the picture from the aim,
// and would fail on a screen that has only smaller ones.
func beforeOpen(o *Options) error {
	modes := monitor.Lit().Modes
	if len(modes) == 0 || slices.Contains(modes, fmt.Sprintf("%dx%d", o.Size.X, o.Size.Y)) {
		return nil
	}
	_, err := fmt.Sscanf(modes[0], "%dx%d", &o.Size.X, &o.Size.Y)
	return err
}

func afterOpen(Options) {}
