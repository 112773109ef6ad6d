package acceptance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"upright/appliance/bus"
	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/games/library"
	"upright/hwtest/drive"
	"upright/runtime/view"
	"upright/service/books"
	"upright/service/sheet"
)

// picturesVariable names a folder for a picture of every page, at three shapes of screen.
const picturesVariable = "UPRIGHT_PICTURES"

var dates = regexp.MustCompile(`\d{4}-\d\d-\d\d( \d\d:\d\d)?`)

// walk opens every page that a row leads to.
type walk struct {
	drive.Hands
	t *testing.T
	// pages lists each by the labels that lead to it, and rows the labels seen.
	pages, rows []string
	pictures    string
	pictured    map[string]bool
	shots       int
}

// opensAPage counts a number's keypad. A game's own price has the usual one's label, and no keypad.
func opensAPage(path string, row sheet.Row) bool {
	return row.Kind == sheet.Link || row.Kind == sheet.Dial && !strings.HasPrefix(path, "/Games/") && slices.ContainsFunc(settings.Fields(), func(f settings.Field) bool {
		return f.Label == row.Label && len(f.Choices) == 0 && (f.Kind == settings.Whole || f.Kind == settings.Decimal)
	})
}

func (w *walk) visit(path string) {
	s := w.Sheet()
	w.pages = append(w.pages, dates.ReplaceAllString(path, "DATE"))
	for number := 1; ; number++ {
		w.picture(path, s)
		for i, row := range s.Rows {
			w.rows = append(w.rows, row.Label)
			if !opensAPage(path, row) || strings.HasPrefix(row.Label, "p") && row.Label != "p1.start" { // the other seats' lines are alike
				continue
			}
			w.Choose(w.Sheet(), sheet.Target(i))
			if opened := w.Sheet(); opened.Trail == s.Trail {
				w.t.Fatalf("%s: %s opened nothing: %s", path, row.Label, opened.Message)
			}
			w.visit(path + "/" + row.Label)
			w.returnTo(s)
		}
		if number >= s.Count {
			return
		}
		w.Choose(w.Sheet(), sheet.More)
		s = w.Sheet()
	}
}

func (w *walk) returnTo(parent sheet.Sheet) {
	for range 8 {
		switch s := w.Sheet(); {
		case s.Trail == parent.Trail && s.Title == parent.Title:
			return
		case s.BackLabel == "":
			w.Escape()
		default:
			w.Back(1)
		}
	}
	w.t.Fatalf("stuck on %+v", w.Sheet())
}

// picture takes one of each page, but only one of the many that differ by a name alone.
func (w *walk) picture(path string, s sheet.Sheet) {
	kind := fmt.Sprint(s.Trail, s.Title, s.Number)
	if s.Number > 2 || strings.Contains(path, "DragonRise") && strings.Count(path, "/") > 3 || strings.Contains(path, "Ultimarc/") || strings.Contains(path, "Time zone/") || strings.Contains(path, "Lines/") {
		kind = fmt.Sprint(strings.Count(path, "/"), s.KeysAcross)
	}
	section := strings.Fields(strings.Split(path+"/Top", "/")[1])[0]
	if strings.HasPrefix(s.Text, "Now ") {
		section = "Numbers"
	}
	if !w.pictured[kind] {
		w.pictured[kind] = true
		w.shoot(section)
	}
}

func (w *walk) shoot(section string) {
	if w.shots++; w.pictures != "" {
		w.Screenshot(filepath.Join(w.pictures, fmt.Sprintf("%s-%03d.png", strings.ToLower(section), w.shots)))
	}
}

// busyCabinet has something to show on every page.
func busyCabinet(t *testing.T, env ...string) *cabinet {
	c := newCabinet(t, env...)
	c.install("gallery", "")
	c.configure("free_play: no\n")
	b, err := books.Open(storage.Data(c.data).Books(), books.SystemClock)
	must(t, err)
	must(t, b.SetTariff(books.Tariff{PerCredit: 25, Currency: "USD"}))
	for i := range 46 {
		must(t, b.Coin(1+i%3/2, 25))
		must(t, b.Charge("gallery", bus.Purchase{Player: 1, Continue: i%4 == 3}, 1))
		if i == 30 {
			_, err = b.Collect()
			must(t, err)
		}
	}
	for i, name := range []string{"ACE", "JO", "MAX"} {
		_, err = b.Record("gallery", bus.Score{Board: "score", Name: name, Value: int64(21950 - 4100*i)})
		must(t, err)
	}
	must(t, b.Settle())
	must(t, b.LogFault("The switch for coin1 on GPIO is stuck closed."))
	must(t, b.Close())
	return c
}

// screen is one way to set a cabinet's screen up.
type screen struct {
	width, height, rotation int
}

func (s screen) env() []string {
	return []string{fmt.Sprint("UPRIGHT_DISPLAY_WIDTH=", s.width), fmt.Sprint("UPRIGHT_DISPLAY_HEIGHT=", s.height)}
}

func (s screen) gun(run *drive.Run) drive.Hands {
	return drive.Gun(run, view.Screen(s.width, s.height, settings.Display{Rotation: s.rotation}), float64(s.width), float64(s.height))
}

func walkAll(t *testing.T, on screen, hands func(*drive.Run) drive.Hands, pictures string) *walk {
	slow := newSlowFFmpeg(t)
	c := busyCabinet(t, append(on.env(), slow.path)...)
	c.configure(fmt.Sprintln("free_play: no\ncabinet.name: Pier Arcade 2\ndisplay.rotation:", on.rotation))
	must(t, storage.WriteTree(storage.Data(c.data).Workspace(), map[string][]byte{"heist/game.yaml": nil, "heist" + library.PackExtension: nil}))
	run := c.headless("run", "--simulate", "aimtrak,zero-delay,gpio,board")
	w, stick := &walk{Hands: hands(run), t: t, pictures: pictures, pictured: map[string]bool{}}, fullStick(c)
	run.Tap("test")
	w.setTheClock()
	w.plugIn(stick)
	w.visit("")
	must(t, w.Go("System", "Set-up guide"))
	for s := w.Sheet(); s.Title != "System"; s = w.Sheet() {
		w.pages = append(w.pages, "/Guide/"+s.Title)
		s.Trail = "Guide"
		w.picture("/Guide", s)
		w.Choose(s, 0)
	}
	w.Back(1)
	w.screenTests()
	w.guidedCheck()
	w.calibrate()
	w.mapAnEncoder()
	w.wireALine()
	w.oweATicket()
	w.changeTheScreen()
	w.exportAndImport(stick)
	w.update()
	w.install(stick, slow)
	w.otherSticks(stick)
	w.pins()
	w.restore(stick)
	w.atHome(on, hands)
	return w
}

func TestTwoButtonsOrAGunReachEveryPage(t *testing.T) {
	t.Parallel()
	turned := screen{640, 480, 90}
	buttons, gun := walkAll(t, screen{1280, 720, 0}, drive.TwoButtons, ""), walkAll(t, turned, turned.gun, "")
	t.Logf("%d pages", len(buttons.pages))
	if !slices.Equal(buttons.pages, gun.pages) {
		t.Errorf("two buttons reached\n%q\nand a gun\n%q", buttons.pages, gun.pages)
	}
	for _, f := range settings.Fields() {
		if f.Label != "" && f.Kind != settings.Section && !slices.Contains(gun.rows, f.Label) {
			t.Errorf("no page has %s", f.Key)
		}
	}
	for _, page := range []string{
		"/Audits/Past collections/No. 1", "/Audits/By game/", "/High scores/gallery/ACE", "/Games/gallery/Remove", "/Tests/Switches", "/USB stick/Install games/carnival", "/USB stick/Restore", "/Tests/Screen",
		"/Controls and guns/Calibrate player 1", "/Controls and guns/Seats and mapping/DragonRise", "/System/Resets/Reset the settings", "/Guide/Ready",
		"/Pricing/One credit costs", "/System/Clock/Date and time", "/System/Update keys", "/Games/Make a game/Remove heist",
	} {
		if !slices.ContainsFunc(gun.pages, func(p string) bool { return strings.HasPrefix(p, page) }) {
			t.Errorf("%s was not reached", page)
		}
	}
}

func TestPictureEveryPage(t *testing.T) {
	dir := os.Getenv(picturesVariable)
	if dir == "" {
		t.Skipf("set %s to a folder, to look at every page", picturesVariable)
	}
	for name, on := range map[string]screen{"small": {640, 480, 0}, "large": {1920, 1080, 0}, "rotated": {1280, 720, 270}} {
		must(t, os.MkdirAll(filepath.Join(dir, name), 0o755))
		walkAll(t, on, drive.TwoButtons, filepath.Join(dir, name))
	}
}
