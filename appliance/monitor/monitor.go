// Package monitor finds the screen that a cabinet draws on.
package monitor

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// Monitor is a screen that is plugged in.
type Monitor struct {
	// Card is its graphics card's file in /dev/dri.
	Card string
	// Identity is its maker, model and serial number, or empty if it does not say.
	Identity string
	// Modes lists its sizes, as 1280x720 or if interlaced 1920x1080i, with the one that it prefers first.
	Modes []string
}

// Lit gives the screen that raylib takes, or the zero value. That is the first that the
// kernel's console has lit, in the order of a card's connectors and not of their names.
func Lit() Monitor { return lit(os.DirFS("/sys/class/drm")) }

func lit(class fs.FS) Monitor {
	read := func(connector, attribute string) string {
		text, _ := fs.ReadFile(class, connector+"/"+attribute) // Unreadable is as good as dark.
		return string(text)
	}
	card := func(connector string) string { return strings.Split(connector, "-")[0] }
	connectors, _ := fs.Glob(class, "card*-*") // The pattern is sound.
	connectors = slices.DeleteFunc(connectors, func(c string) bool {
		return read(c, "enabled") != "enabled\n" || read(c, "status") == "disconnected\n"
	})
	if len(connectors) == 0 {
		return Monitor{}
	}
	first := slices.MinFunc(connectors, func(a, b string) int {
		idA, idB := read(a, "connector_id"), read(b, "connector_id")
		return cmp.Or(cmp.Compare(card(a), card(b)), len(idA)-len(idB), cmp.Compare(idA, idB))
	})
	m := Monitor{Card: card(first), Modes: strings.Fields(read(first, "modes"))}
	if edid := read(first, "edid"); len(edid) >= 16 {
		m.Identity = fmt.Sprintf("%x", edid[8:16])
	}
	return m
}

// Progressive lists the modes that are not interlaced, each once.
func (m Monitor) Progressive() []string {
	return slices.Compact(slices.DeleteFunc(slices.Clone(m.Modes), func(mode string) bool { return strings.HasSuffix(mode, "i") }))
}
