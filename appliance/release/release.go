// Package release describes one build of a cabinet's system.
package release

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
)

// Format is the version of Info, and of the update bundle that holds one.
const Format = 1

// Loader is how a board chooses a slot.
type Loader string

// The loaders. RootOnly is for a Pi whose kernel cannot ask for tryboot.
const (
	UEFI     Loader = "uefi"
	Tryboot  Loader = "tryboot"
	RootOnly Loader = "root-only"
)

// Info says what a build is, and where it can run.
type Info struct {
	Format  int    `json:"format"`
	Version string `json:"version"`
	Board   string `json:"board"`
	Loader  Loader `json:"loader"`
	// Firmware is a digest of the kernel, its device trees and the board's firmware.
	Firmware string `json:"firmware"`
	Test     bool   `json:"test"`
}

// Read reads the file that an image's root holds.
func Read(file string) (info Info, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return info, err
	}
	if err := json.Unmarshal(text, &info); err != nil {
		return info, fmt.Errorf("%s: %w", file, err)
	}
	return info, nil
}

// Fill puts a slot's name, and its disk's GUID, into the name or the text of a boot file.
func Fill(template, slot, disk string) string {
	return strings.NewReplacer(SlotMark, slot, "{disk}", disk).Replace(template)
}

// SlotMark is in the name of each boot file that belongs to a slot.
const SlotMark = "{slot}"
