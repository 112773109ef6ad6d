package calibration_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"upright/appliance/storage"
	"upright/guns"
	"upright/guns/calibration"
)

func TestFitsThatWouldLockAGunOutAreRefused(t *testing.T) {
	store, err := calibration.OpenStore(storage.Data(t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	for name, fit := range map[string]calibration.Fit{
		"zero":       {},
		"far off":    {1, 0, -3, 0, 1, 0, 0, 0},
		"flat":       {1, 1, 0, 1, 1, 0, 0, 0},
		"tiny":       {0.1, 0, 0.45, 0, 0.1, 0.45, 0, 0},
		"twitchy":    {100, 0, -50, 0, 100, -50, 0, 0},
		"behind":     {-2, 0, 0, 0, -2, 0, -4, -4},
		"not number": {math.NaN(), 0, 0, 0, 1, 0, 0, 0},
	} {
		if store.Put("gun", "screen", fit) == nil {
			t.Errorf("%s was stored", name)
		}
	}
}

// FuzzStore shows that whatever is in the file, some aim reaches the middle of the screen.
func FuzzStore(f *testing.F) {
	f.Add(`{"version":1,"data":[{"gun":"g","screen":"s","fit":[1.1,0,-0.1,0,1,0,0.1,0]}]}`)
	f.Add(`{"version":1,"data":[{"gun":"g","screen":"s","fit":[-1,0,-9,0,1e308,0,0,0]}]}`)
	f.Add(`{"version":2,"data":{}}`)
	data := storage.Data(f.TempDir())
	if err := os.Mkdir(data.Books(), 0o755); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(filepath.Join(data.Books(), "calibration.json"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		store, _ := calibration.OpenStore(data)
		fit, _ := store.Get("g", "s")
		for i := range 200 * 200 {
			p := fit.Apply(guns.Point{X: float64(i%200) / 200, Y: float64(i/200) / 200})
			if math.Hypot(p.X-0.5, p.Y-0.5) < 0.15 {
				return
			}
		}
		t.Errorf("%v locks the gun out", fit)
	})
}
