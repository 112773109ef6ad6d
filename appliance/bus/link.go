package bus

import (
	"image"
	"time"

	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/bezel"
	"upright/bezel/output"
	"upright/input"
	"upright/runtime/disc/exercise"
	"upright/service/sheet"
)

// LinkFile is the descriptor on which the kiosk finds its socket to the core.
const LinkFile = 3

// HeartbeatPeriod is how often a healthy kiosk says so.
const HeartbeatPeriod = 250 * time.Millisecond

// Order is a message from the core to the kiosk.
type Order struct {
	// Hello is the first order, and comes once.
	Hello *Hello `json:"hello,omitzero"`
	// Begin says that the kiosk now has all that it needs to show.
	Begin bool `json:"begin,omitzero"`
	// Settings replaces those of Hello.
	Settings *settings.Settings `json:"settings,omitzero"`
	Surround *Surround          `json:"surround,omitzero"`
	// Sheet is the service menu, which shows until SheetGone.
	Sheet     *sheet.Sheet `json:"sheet,omitzero"`
	SheetGone bool         `json:"sheet_gone,omitzero"`
	// Games replaces the menu's list.
	Games []Game       `json:"games,omitzero"`
	Bank  *Bank        `json:"bank,omitzero"`
	Input *input.Event `json:"input,omitzero"`
	// Launch starts a game that has been paid for.
	Launch *Game `json:"launch,omitzero"`
	// Scores replaces the boards of the game under way, or answers Rankings.
	Scores []Score `json:"scores,omitzero"`
	// Answer says whether a Pick, Buy, Score, Rankings or Left was granted. It follows
	// whatever orders that led to.
	Answer *bool `json:"answer,omitzero"`
	// Notice is something to explain on screen.
	Notice *Notice `json:"notice,omitzero"`
	// Saved answers the last piece of some Work: with why it failed, or with "".
	Saved *string `json:"saved,omitzero"`

	// Step is answered by Report.Done.
	Step *Step `json:"step,omitzero"`
}

// Step is work for a kiosk in lock step. An empty one only waits for it.
type Step struct {
	Ticks int `json:"ticks,omitzero"`
	// Errand adds as many ticks as the game takes to do what it was told.
	Errand     bool   `json:"errand,omitzero"`
	Query      bool   `json:"query,omitzero"`
	Screenshot string `json:"screenshot,omitzero"`
}

// Hello tells a new kiosk how to run.
type Hello struct {
	Settings settings.Settings `json:"settings"`
	Data     storage.Data      `json:"data"`
	Headless bool              `json:"headless"`
	Seed     uint64            `json:"seed"`
	// Solo means that there is one game and no menu.
	Solo bool `json:"solo"`
}

// Surround is what the cabinet adds to every screen.
type Surround struct {
	// Border asks for the frame that a Sinden gun sees.
	Border bool `json:"border,omitzero"`
	// Guns is the highest seat that has a gun or mouse.
	Guns int `json:"guns,omitzero"`
	// Banner is a fault that players should know of. Attention says that there is any fault at all.
	Banner    string `json:"banner,omitzero"`
	Attention bool   `json:"attention,omitzero"`
	// Hint says what a long hold is about to do, and HintProgress how near it is, from 0 to 1.
	Hint         string  `json:"hint,omitzero"`
	HintProgress float64 `json:"hint_progress,omitzero"`
}

// Pick asks to launch a game, at a player's expense.
type Pick struct {
	Game   string       `json:"game"`
	Player input.Player `json:"player"`
}

// MaxWork is the most bytes that one change to the workspace may have.
const MaxWork = 128 << 20

// Work is a piece of a change to the editor's workspace. Pieces of one file follow one another.
type Work struct {
	Name string `json:"name,omitzero"`
	Data []byte `json:"data,omitzero"`
	Gone bool   `json:"gone,omitzero"`
	// Last ends the change, and its Game is the folder that the files are in, or "" for the workspace itself.
	Last bool   `json:"last,omitzero"`
	Game string `json:"game,omitzero"`
}

// Notice is a fault, in words for the screen.
type Notice struct {
	Heading string `json:"heading"`
	Detail  string `json:"detail"`
	// Refunded says that the player has the credit back.
	Refunded bool `json:"refunded,omitzero"`
}

// Report is a message from the kiosk to the core, which trusts none of it.
// An empty one is a heartbeat.
type Report struct {
	// Hung says that a thread is stuck, and the kiosk must be killed.
	Hung bool `json:"hung,omitzero"`
	// Event is for the public bus.
	Event *Event `json:"event,omitzero"`
	// Drawn says that the first picture has reached the display.
	Drawn bool `json:"drawn,omitzero"`
	// Measured is a round of the disc exercise that a sheet asked for.
	Measured *exercise.Round `json:"measured,omitzero"`
	// Screen says what now shows.
	Screen Screen `json:"screen,omitzero"`
	// Input is from a desktop window's keyboard and mouse.
	Input *input.Event `json:"input,omitzero"`
	// Size is the physical screen's, in pixels.
	Size *image.Point `json:"size,omitzero"`
	Pick *Pick        `json:"pick,omitzero"`
	// Rankings asks for the scores of the game with this id.
	Rankings string `json:"rankings,omitzero"`
	// Buy asks to spend credit on the game under way.
	Buy *Purchase `json:"buy,omitzero"`
	// Score asks for a line on one of that game's boards.
	Score *Score `json:"score,omitzero"`
	// Settle says that what was last bought has been played to its end.
	Settle bool `json:"settle,omitzero"`
	// Left says that the game is over, and Fault why, if it failed.
	Left  bool   `json:"left,omitzero"`
	Fault string `json:"fault,omitzero"`

	Digits *bezel.Digits   `json:"digits,omitzero"`
	Output *output.Request `json:"output,omitzero"`

	// Work and EditorLeft come from the editor.
	Work       *Work `json:"work,omitzero"`
	EditorLeft bool  `json:"editor_left,omitzero"`

	// Done answers Order.Step.
	Done bool `json:"done,omitzero"`
	// Closed says that the desktop window was closed, and Fatal why the kiosk cannot run at all.
	Closed bool   `json:"closed,omitzero"`
	Fatal  string `json:"fatal,omitzero"`
}
