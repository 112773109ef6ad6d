package settings

// Display is how the screen is mounted and how much of it can be seen.
type Display struct {
	Rotation     int     `json:"rotation" label:"Rotation" choices:"0 90 180 270" unit:"°" help:"Turns the picture and the aim clockwise."`
	MarginLeft   float64 `json:"margin_left" label:"Left margin" range:"0,25,0.5" unit:"%" help:"Leaves that edge dark, for a screen that hides it."`
	MarginTop    float64 `json:"margin_top" label:"Top margin" range:"0,25,0.5" unit:"%" help:"Leaves that edge dark, for a screen that hides it."`
	MarginRight  float64 `json:"margin_right" label:"Right margin" range:"0,25,0.5" unit:"%" help:"Leaves that edge dark, for a screen that hides it."`
	MarginBottom float64 `json:"margin_bottom" label:"Bottom margin" range:"0,25,0.5" unit:"%" help:"Leaves that edge dark, for a screen that hides it."`
	Width        int     `json:"width" range:"320,8192" help:"The window's width, or the mode that a cabinet asks of its screen."`
	Height       int     `json:"height" range:"240,8192" help:"Its height. A screen without that mode uses its own."`
	Fullscreen   bool    `json:"fullscreen" help:"A desktop window covers its monitor."`
	Decoding     string  `json:"decoding" label:"Video decoding" choices:"exact software any" help:"Exact uses hardware that is told each frame, as VA-API is. Any adds the Pi 4's H.264 decoder, which may land on the wrong frame."`
	Border       When    `json:"border" label:"Gun border" choices:"auto always never" help:"The white frame that a Sinden gun sees. Auto shows it while one is plugged in."`
	BorderSize   float64 `json:"border_size" label:"Border width" range:"0.5,8,0.5" unit:"%" help:"Of the screen's shorter side."`
}

func defaultDisplay() Display {
	return Display{Width: 1280, Height: 720, Decoding: "exact", Border: Auto, BorderSize: 2.5}
}
