package settings

import "errors"

// Display is how the screen is mounted and how much of it can be seen.
type Display struct {
	// Width and Height are the window's size on a desktop, and the mode to ask for on a cabinet.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Fullscreen makes a desktop window cover its monitor.
	Fullscreen bool `json:"fullscreen"`
	// Rotation turns everything clockwise by 0, 90, 180 or 270 degrees.
	Rotation int `json:"rotation"`
	// Each margin is a percentage of the screen to leave dark, as the player sees it.
	MarginLeft   float64 `json:"margin_left"`
	MarginTop    float64 `json:"margin_top"`
	MarginRight  float64 `json:"margin_right"`
	MarginBottom float64 `json:"margin_bottom"`
}

func defaultDisplay() Display { return Display{Width: 1280, Height: 720} }

func (d Display) check() error {
	return errors.Join(
		within("display.width", d.Width, 320, 8192),
		within("display.height", d.Height, 240, 8192),
		oneOf("display.rotation", d.Rotation, 0, 90, 180, 270),
		within("display.margin_left", d.MarginLeft, 0, 25),
		within("display.margin_top", d.MarginTop, 0, 25),
		within("display.margin_right", d.MarginRight, 0, 25),
		within("display.margin_bottom", d.MarginBottom, 0, 25),
	)
}
