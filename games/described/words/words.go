// Package words lists the families of words that are plain Go.
package words

import (
	"upright/games/described/engine"
	"upright/games/described/words/adventure"
	"upright/games/described/words/contact"
	"upright/games/described/words/core"
	"upright/games/described/words/flat"
	"upright/games/described/words/guns"
	"upright/games/described/words/moves"
	"upright/games/described/words/rigid"
	"upright/games/described/words/scene"
	"upright/games/described/words/shell"
	"upright/games/described/words/widgets"
)

// Families gives every family but Lua's, which needs C. A new family is added here, and nowhere else.
func Families() []engine.Family {
	return []engine.Family{core.Family(), shell.Family(), widgets.Family(), moves.Family(), guns.Family(), contact.Family(), flat.Family(), adventure.Family(), scene.Family(), rigid.Family()}
}
