package shell

import (
	"strings"

	"upright/games/described/engine"
	"upright/games/described/source"
	"upright/input"
)

// Retry is where play picks up after a death.
type Retry string

// The ways to retry. The last three pick up in place, and a game of moves refines them.
const (
	FromLevel      Retry = "level"
	FromCheckpoint Retry = "checkpoint"
	FromScene      Retry = "scene"
	FromMove       Retry = "move"
	Onward         Retry = "onward"
)

// Shell is one state machine for every game.
type Shell struct {
	Title     Screen                       `help:"The front end. After its seconds, the attract steps follow."`
	Attract   []attractStep                `help:"What an idle game shows, in turn. The default is its boards."`
	Ready     Screen                       `help:"Comes before each level and each retry."`
	Death     Screen                       `help:"Follows a death for which deaths has no clip."`
	LevelEnd  Screen                       `help:"Follows a level."`
	Continue  Screen                       `help:"Offers another credit. With seconds: 0 there are no continues."`
	GameOver  Screen                       `help:"Follows the last life."`
	Ending    Screen                       `help:"Follows the last level."`
	NameEntry nameEntry                    `help:"Follows a score that reaches a board." default:"{}"`
	Rankings  Screen                       `help:"Follows name entry."`
	Screens   engine.Table[ownScreen]      `help:"Screens of the game's own, for showScreen."`
	Lives     lives                        `help:"How lives are kept." default:"{}"`
	Score     engine.Ref[engine.Var]       `help:"The var for extra lives, ties and the default board. The default is score, if there is one."`
	Retry     engine.Vary[retryMode]       `help:"Where play picks up after a death: the level's start, the last checkpoint, the scene's start, just before the move, or onward from where it was." default:"checkpoint"`
	Boards    []board                      `help:"High-score boards. The default is one, ranked by the score."`
	Turns     bool                         `help:"Players take turns, each with a game of their own, where they would play together."`
	Join      bool                         `help:"Players may join a game that is under way." default:"true"`
	Ask       []engine.Ref[engine.Setting] `help:"Settings that players pick at the start of each game."`
	Slots     int                          `help:"How many save slots players pick from. Progress is saved at each new level." range:"0 6"`
	Secret    *secret                      `help:"A code that, entered on the title, starts the next game on another level."`
	Movie     engine.Conditions            `help:"If this holds at the start, moves play themselves, no life is lost and no score counts."`
	Color     engine.Colour                `help:"The colour of the shell's own lettering." default:"'#ffc53d'"`

	// OnResume is told when play picks up in place. Ahead foresees the frame that it will choose.
	OnResume func(*engine.Context, Retry)
	Ahead    func(*engine.Context, Retry) int

	world  *engine.World
	levels levelList
	order  order
	chart  levelMap
	deaths deathList
	labels labels
	menu   Screen

	machine
}

type retryMode struct{ Retry }

var retryModes = []string{string(FromLevel), string(FromCheckpoint), string(FromScene), string(FromMove), string(Onward)}

func (r *retryMode) Bind(c *engine.Compiler, n *engine.Node) {
	r.Retry = Retry(retryModes[max(0, c.Choice(n, retryModes))])
}

func (*retryMode) Shape() engine.Shape {
	return engine.Shape{Type: engine.TypeText, Choices: retryModes}
}

// Screen is what one state of the shell shows.
type Screen struct {
	Clip    engine.ClipRef              `help:"A clip or still of the disc. Without one the disc holds its frame."`
	Picture engine.Vary[engine.Picture] `help:"A picture that fills the screen."`
	Room    engine.Ref[engine.Room]     `help:"A room whose entities and rules are the screen's own."`
	Text    engine.Text                 `help:"Its heading. \"\" removes the shell's own."`
	Seconds engine.Number               `help:"How long it lasts, with its clip looping. The default is the clip's length, or a few seconds."`
	Music   []engine.SoundFile          `help:"Music for it. Otherwise the music stops."`
	Sound   engine.SoundFile            `help:"A sound as it begins."`

	// usual is its seconds if it has neither those nor a clip.
	usual float64
}

type ownScreen struct {
	Screen
	Hud  bool `help:"The hud's entities stay, guns included." default:"true"`
	Skip bool `help:"Start closes it." default:"true"`
}

// screenName makes the names of screens checkable.
type screenName struct {
	name string
	own  *ownScreen
}

func (*screenName) Noun() string { return "screen" }

type lives struct {
	Var        engine.Ref[engine.Var] `help:"The var that counts them. The default is lives. With none, a credit buys one life."`
	PerCredit  engine.Number          `help:"How many a start or a continue gives. The default is the var's first value."`
	ExtraAt    engine.Number          `help:"The score that earns the first extra life."`
	ExtraEvery engine.Number          `help:"The further score that earns each one after."`
	Grace      engine.Number          `help:"For how many seconds after loseLife, or after joining, it does nothing."`
	Endless    engine.Conditions      `help:"While this holds, as for practice, deaths cost nothing."`
	Sound      engine.SoundFile       `help:"A sound for an extra life."`
}

type secret struct {
	Inputs []engine.Control `help:"The switches, in order." need:""`
	Level  LevelRef         `help:"The level." need:""`
}

// labels is the shell's own words, which texts can translate.
type labels struct {
	pressStart, insertCoin, player, demo, paused, newGame, noSave, del, end engine.Text
}

func bindText(c *engine.Compiler, text *engine.Text, usual string) {
	if !text.Given() {
		c.Bind(source.Word(source.Pos{}, usual), text)
	}
}

// Setup implements engine.Setter.
func (s *Shell) Setup(c *engine.Compiler) {
	s.world = c.World
	c.World.Add(s)
	c.World.Add(backdrop{s})
	title := strings.NewReplacer("{", "(", "}", ")").Replace(strings.ToUpper(c.World.Title))
	for _, d := range []struct {
		screen  *Screen
		text    string
		seconds float64
	}{
		{&s.Title, title, 10}, {&s.Ready, "GET READY", 1.5}, {&s.Death, "", 1}, {&s.LevelEnd, "LEVEL CLEAR", 2},
		{&s.Continue, "CONTINUE?", 10}, {&s.GameOver, "GAME OVER", 3}, {&s.Ending, "CONGRATULATIONS", 5},
		{&s.NameEntry.Screen, "ENTER YOUR NAME", 30}, {&s.Rankings, "", 6}, {&s.menu, "", 15},
	} {
		bindText(c, &d.screen.Text, d.text)
		d.screen.usual = d.seconds
	}
	l := &s.labels
	for i, text := range []*engine.Text{&l.pressStart, &l.insertCoin, &l.player, &l.demo, &l.paused, &l.newGame, &l.noSave, &l.del, &l.end} {
		bindText(c, text, [...]string{"PRESS START", "INSERT COIN", "PLAYER {player}", "DEMONSTRATION", "PAUSED", "NEW GAME", "DO NOT SAVE", "DEL", "END"}[i])
	}
	for _, name := range stateNames {
		engine.Introduce[screenName](c, source.Word(source.Pos{}, name)).name = name
	}
	for i, own := range s.Screens {
		s.Screens[i].Value.usual = 30
		*engine.Define[screenName](c, own.Key) = screenName{own.Key.Text, &s.Screens[i].Value}
	}
	s.findVars(c)
	s.setUpBoards(c)
	c.Later(func() { s.levels.complete(c) })
}

func (s *Shell) findVars(c *engine.Compiler) {
	if s.Score.To == nil {
		s.Score.To = engine.Declared[engine.Var](c, "score")
	}
	if s.Lives.Var.To == nil {
		s.Lives.Var.To = engine.Declared[engine.Var](c, "lives")
	}
	l := &s.Lives
	if extras := l.ExtraAt.Given() || l.ExtraEvery.Given(); l.Var.To == nil && (extras || l.PerCredit.Given()) || extras && s.Score.To == nil {
		c.Problem(c.Here("lives"), "there is no var to keep the lives or the score in", "declare lives and score under vars")
	}
	if v := l.Var.To; s.Turns && (v == nil || !v.PerPlayer) {
		c.Problem(c.Here("turns"), "players who take turns need lives of their own", "declare lives: {value: 3, perPlayer: true}")
	}
}

// seats visits each player's number.
func seats(c *engine.Context) func(func(input.Player) bool) {
	return func(yield func(input.Player) bool) {
		for p := input.Player(1); int(p) <= c.Players; p++ {
			if !yield(p) {
				return
			}
		}
	}
}
