package library

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"

	"upright/appliance/storage"
	"upright/games/manifest"
	"upright/runtime/disc"
)

func TestOnlyAWorkerReadsADescriptionAndItsWordIsChecked(t *testing.T) {
	src := t.TempDir()
	home, beside := filepath.Join(src, "game"), filepath.Join(src, "beside.png")
	must(t, os.Mkdir(home, 0o755))
	must(t, os.WriteFile(filepath.Join(home, "game.yaml"), []byte("[ not YAML"), 0o644))
	must(t, os.WriteFile(filepath.Join(home, "a.mkv"), nil, 0o644))
	must(t, os.WriteFile(beside, nil, 0o644))
	own := filepath.Join(home, "a.mkv")
	for i, told := range []*manifest.Game{
		{Title: "Sound", Described: manifest.Described{Folder: "/etc"}},
		nil,
		{Title: "A", Cover: beside},
		{Title: "B", Disc: disc.Disc{{Video: beside}}},
		{Title: "C", Disc: disc.Disc{{Video: own, Sounds: map[string]string{"/../../x": own}}}},
	} {
		survey, err := Installer{Dir: storage.Data(t.TempDir()).Games(), Worker: func(context.Context, Job, io.Reader, func(int)) (Result, error) {
			return Result{Game: told}, nil
		}}.Survey(t.Context(), src)
		must(t, err)
		if c := survey.Games[0]; i == 0 && (c.Title != "Sound" || c.Bytes != 10) || i > 0 && (c.Why == nil || c.Why.Error() != "its description names files outside its folder") {
			t.Errorf("%+v gave %+v", told, c)
		}
		must(t, survey.Close())
	}
}
