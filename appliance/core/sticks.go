package core

import (
	"errors"
	"fmt"

	"upright/games/library"
	"upright/service/alerts"
	"upright/service/sticks"
)

// ErrRestart ends a run that must be followed by another, for a restore to take effect.
var ErrRestart = errors.New("a backup is to be restored")

func (c *core) openSticks() *sticks.Desk {
	return sticks.Open(sticks.Options{Data: c.Data, Bay: c.Bay, Installer: func() library.Installer {
		installer := c.Installer(c.settings)
		for _, game := range c.machine.Games {
			if game.Builtin {
				installer.Reserved = append(installer.Reserved, game.ID)
			}
		}
		return installer
	}})
}

func (c *core) watchSticks() {
	desk := c.machine.Sticks
	if offer := c.menu.WatchSticks(c.play.game.ID != ""); offer != nil {
		c.openService(offer)
	}
	if desk.Changes != c.shelf.changes {
		c.refreshGames()
	}
	var missing []alerts.Alert
	if drive, there := desk.Drive(); drive.Serial != "" && !there && c.settled() {
		missing = append(missing, alerts.Alert{Code: "missing", Text: fmt.Sprintf("The drive of games (%s) is missing.", drive.Name),
			Remedy: "Plug it in. If it has gone for good, forget it under USB stick."})
	}
	if c.machine.Alerts.Set("drive", missing...); c.menu.RestartIsDue() && c.play.game.ID == "" {
		c.end(ErrRestart)
	}
}
