package acceptance

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"upright/appliance/bus"
	"upright/appliance/settings"
	"upright/appliance/storage"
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
}

func (w *walk) visit(path string) {
	s := w.Sheet()
	w.pages = append(w.pages, dates.ReplaceAllString(path, "DATE"))
	for number := 1; ; number++ {
		w.picture(path, s)
		for i, row := range s.Rows {
			w.rows = append(w.rows, row.Label)
			if row.Kind != sheet.Link || strings.HasPrefix(row.Label, "p") && row.Label != "p1.start" { // the other seats' lines are alike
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
	for range 4 {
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
	if w.pictures != "" && !w.pictured[kind] {
		w.pictured[kind] = true
		section := strings.Fields(strings.Split(path+"/Top", "/")[1])[0]
		w.Screenshot(filepath.Join(w.pictures, fmt.Sprintf("%s-%03d.png", strings.ToLower(section), len(w.pictured))))
	}
}

// busyCabinet has something to show on every page.
func busyCabinet(t *testing.T, env ...string) *cabinet {
	c := newCabinet(t, env...)
	c.install("gallery", "")
	c.env = append(c.env, "UPRIGHT_INSTALL_STICK="+filepath.Dir(c.title("carnival", "")))
	must(t, storage.WriteFile(storage.Data(c.data).SettingsFile(), []byte("free_play: no\ncabinet.name: Pier Arcade 2\n")))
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

func walkAll(t *testing.T, size image.Point, rotation int, gun bool, pictures string) *walk {
	c := busyCabinet(t, fmt.Sprint("UPRIGHT_DISPLAY_WIDTH=", size.X), fmt.Sprint("UPRIGHT_DISPLAY_HEIGHT=", size.Y))
	file, err := os.OpenFile(storage.Data(c.data).SettingsFile(), os.O_APPEND|os.O_WRONLY, 0)
	must(t, err)
	fmt.Fprintln(file, "display.rotation:", rotation)
	must(t, file.Close())
	run := c.headless("run", "--simulate", "aimtrak,zero-delay,gpio")
	w := &walk{Hands: drive.TwoButtons(run), t: t, pictures: pictures, pictured: map[string]bool{}}
	if gun {
		w.Hands = drive.Gun(run, view.Screen(size.X, size.Y, settings.Display{Rotation: rotation}), float64(size.X), float64(size.Y))
	}
	run.Tap("test")
	must(t, w.Go("USB stick"))
	ticking(t, run, "the stick is read", func() bool { return len(run.Sheet().Rows) > 0 })
	w.Back(1)
	w.visit("")
	must(t, w.Go("System", "Set-up guide"))
	for s := w.Sheet(); s.Title != "System"; s = w.Sheet() {
		w.pages = append(w.pages, "/Guide/"+s.Title)
		s.Trail = "Guide"
		w.picture("/Guide", s)
		w.Choose(s, 0)
	}
	if w.Back(2); run.Query().Screen != bus.MenuScreen {
		t.Fatalf("ended on %+v", w.Sheet())
	}
	return w
}

func TestTwoButtonsOrAGunReachEveryPage(t *testing.T) {
	t.Parallel()
	buttons, gun := walkAll(t, image.Pt(1280, 720), 0, false, ""), walkAll(t, image.Pt(640, 480), 90, true, "")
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
	for name, screen := range map[string][3]int{"small": {640, 480, 0}, "large": {1920, 1080, 0}, "rotated": {1280, 720, 270}} {
		must(t, os.MkdirAll(filepath.Join(dir, name), 0o755))
		walkAll(t, image.Pt(screen[0], screen[1]), screen[2], false, filepath.Join(dir, name))
	}
}
