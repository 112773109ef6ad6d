package alerts

import (
	"strings"
	"testing"

	"upright/appliance/storage"
	"upright/input"
)

func TestASwitchIsMissedOnlyByGamesAndSeatsThatUseIt(t *testing.T) {
	data := storage.Data(t.TempDir())
	play := func(game string, switches ...input.Switch) []Alert {
		w := WatchSwitches(data) // switched off between games
		w.GameBegan()
		for _, s := range switches {
			w.Input(input.Edge(s, true), 0)
			w.Input(input.Edge(s, false), 0)
		}
		if err := w.GameEnded(game); err != nil {
			t.Fatal(err)
		}
		return w.Alerts()
	}
	left, right := input.Left.Of(1), input.Right.Of(1)
	play("lair", left, right, input.Left.Of(2))
	for i := range silentGames {
		if found := play("guns", input.Trigger.Of(1)); found != nil {
			t.Fatalf("after %d games: %v", i, found)
		}
		play("lair", right)
	}
	if found := play("guns", input.Trigger.Of(1)); len(found) != 1 || !strings.Contains(found[0].Text, "p1.left") {
		t.Fatalf("%v", found)
	}
	if found := play("lair", left, right); found != nil {
		t.Fatalf("it works again, but %v", found)
	}
}

func TestAnAlertIsRaisedOnceWhileItLasts(t *testing.T) {
	var raised []string
	b := Board{Raised: func(a Alert) { raised = append(raised, a.Text) }}
	b.Set("tickets", Alert{Code: "empty", Text: "3 owed"})
	b.Set("tickets", Alert{Code: "empty", Text: "9 owed"})
	b.Set("tickets")
	b.Set("tickets", Alert{Code: "empty", Text: "1 owed"})
	if got := strings.Join(raised, ", "); got != "3 owed, 1 owed" || len(b.List()) != 1 {
		t.Fatal(got, b.List())
	}
}
