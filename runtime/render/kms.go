//go:build drm

package render

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// On a cabinet raylib drives the display itself, and the core reads the controls.

// beforeOpen falls back to the screen's own mode if it lacks the one asked for.
// raylib would letterbox a larger mode, which parts the picture from the aim,
// and would fail on a screen that has only smaller ones.
func beforeOpen(o *Options) error {
	connectors, err := filepath.Glob("/sys/class/drm/card*-*")
	for _, connector := range connectors {
		enabled, _ := os.ReadFile(connector + "/enabled") // unreadable is as good as dark
		list, _ := os.ReadFile(connector + "/modes")
		modes := strings.Fields(string(list)) // the preferred one comes first
		if string(enabled) != "enabled\n" || len(modes) == 0 {
			continue
		}
		if !slices.Contains(modes, fmt.Sprintf("%dx%d", o.Size.X, o.Size.Y)) {
			_, err = fmt.Sscanf(modes[0], "%dx%d", &o.Size.X, &o.Size.Y)
		}
		break
	}
	return err
}

func afterOpen(Options) {}
