package settings

// Install is how games reach the cabinet.
type Install struct {
	Stick      string `json:"stick" help:"On a desktop, a folder that stands for a USB stick. It is plugged in while it exists."`
	VideoLimit int    `json:"video_limit" range:"0,100000" help:"The heaviest video to install unconverted, in millions of MPEG-2 pixels a second. 0 goes by the board."`
}
