package update

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aead.dev/minisign"
	"pgregory.net/rapid"

	"upright/appliance/release"
	"upright/appliance/storage"
	"upright/hwtest/testkit"
)

var (
	running = release.Info{Format: release.Format, Version: "1", Board: "pi4", Loader: release.Tryboot, Firmware: "old"}
	root    = bytes.Repeat([]byte("new root "), 300)
	boot    = map[string][]byte{"{slot}/vmlinuz": []byte("{slot} kernel"), "{slot}/cmdline.txt": []byte("{disk} {slot}")}
)

// disk is a folder with an idle slot and boot files in it.
type disk struct {
	dir   string
	tried bool
	// rot changes what was written before it is read back.
	rot func()
}

func (d *disk) Idle() (slot, node, guid string, err error) {
	return "slot-b", filepath.Join(d.dir, "idle"), "GUID", nil
}

func (d *disk) WriteFirmware(write func(string) error, check func(fs.FS) error) error {
	err := write(d.dir)
	d.rot()
	return errors.Join(err, check(os.DirFS(d.dir)))
}

func (d *disk) Try() error     { d.tried = true; return nil }
func (d *disk) Restart() error { return nil }

func (d *disk) holds(name string) string {
	text, _ := os.ReadFile(filepath.Join(d.dir, name))
	return string(text)
}

type cabinet struct {
	Updater
	*disk
	key minisign.PrivateKey
}

var must = testkit.Must

func newCabinet(t testing.TB) *cabinet {
	dir := t.TempDir()
	public, key, err := minisign.GenerateKey(nil)
	must(t, err)
	text, err := public.MarshalText()
	must(t, err)
	must(t, storage.WriteTree(dir, map[string][]byte{"key.pub": text, "idle": make([]byte, 4096), "slot-a/vmlinuz": []byte("running"), "slot-b/stale": {1}}))
	d := &disk{dir: dir, rot: func() {}}
	return &cabinet{Updater{Running: running, Keys: Keys{filepath.Join(dir, "key.pub"), storage.Data(dir)}, Target: d}, d, key}
}

func bundle(t testing.TB, info release.Info, root []byte, boot map[string][]byte, key *minisign.PrivateKey) []byte {
	var file bytes.Buffer
	must(t, Write(&file, info, bytes.NewReader(root), boot, key))
	return file.Bytes()
}

func (c *cabinet) install(t testing.TB, bundle []byte) error {
	file := filepath.Join(c.dir, "new.update")
	must(t, os.WriteFile(file, bundle, 0o644))
	c.tried = false
	c.waiting.Store(false)
	return c.Install(t.Context(), file, func(float64) {})
}

func TestAnUpdateFillsTheIdleSlotAloneAndIsTriedOnce(t *testing.T) {
	c, next := newCabinet(t), running
	next.Version, next.Firmware = "2", "new"
	must(t, c.install(t, bundle(t, next, root, boot, &c.key)))
	for name, want := range map[string]string{"slot-a/vmlinuz": "running", "slot-b/vmlinuz": "{slot} kernel", "slot-b/cmdline.txt": "GUID slot-b", "slot-b/stale": ""} {
		if got := c.holds(name); got != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
	if _, err := c.Check(filepath.Join(c.dir, "new.update")); err == nil {
		t.Error("a second update could overwrite the slot that is about to boot")
	}
	first, err := LastTrial(c.Keys.Data)
	if again, _ := LastTrial(c.Keys.Data); err != nil || *first != (Trial{1, "2", "slot-b"}) || again != nil || !c.tried || !strings.HasPrefix(c.holds("idle"), string(root)) {
		t.Errorf("got %+v, %+v, %v", first, again, err)
	}
}

func TestWhatIsRefusedSaysWhyAndWritesNothing(t *testing.T) {
	c := newCabinet(t)
	_, stranger, _ := minisign.GenerateKey(nil)
	changed := func(change func(*release.Info)) []byte {
		info := running
		change(&info)
		return bundle(t, info, root, boot, &c.key)
	}
	good := changed(func(*release.Info) {})
	for want, file := range map[string][]byte{
		"it is not signed":               bundle(t, running, root, boot, nil),
		"a key that this cabinet trusts": bundle(t, running, root, boot, &stranger),
		"incomplete":                     good[:len(good)-30],
		"another board":                  changed(func(i *release.Info) { i.Board = "pi5" }),
		"a test image":                   changed(func(i *release.Info) { i.Test = true }),
		"another maker":                  changed(func(i *release.Info) { i.Loader = release.RootOnly }),
		"format 2":                       changed(func(i *release.Info) { i.Format = 2 }),
		"the slot holds":                 bundle(t, running, make([]byte, 4097), boot, &c.key),
		"config.txt does not belong":     bundle(t, running, root, map[string][]byte{"config.txt": nil}, &c.key),
		"x does not belong":              bundle(t, running, root, map[string][]byte{"{slot}/../../x": nil}, &c.key),
	} {
		if err := c.install(t, file); err == nil || !strings.Contains(err.Error(), want) || c.tried || strings.Trim(c.holds("idle"), "\x00") != "" {
			t.Errorf("%s: got %v", want, err)
		}
	}
}

func TestABoardThatCannotTryAKernelRefusesANewOne(t *testing.T) {
	c := newCabinet(t)
	c.Running.Loader = release.RootOnly
	next := c.Running
	must(t, c.install(t, bundle(t, next, root, nil, &c.key)))
	next.Firmware = "new"
	if err := c.install(t, bundle(t, next, root, nil, &c.key)); err == nil || !strings.Contains(err.Error(), "kernel or firmware") || c.holds("slot-b/stale") == "" {
		t.Errorf("got %v", err)
	}
}

func TestNoChangedByteReachesATrial(t *testing.T) {
	c := newCabinet(t)
	good := bundle(t, running, root, boot, &c.key)
	rapid.Check(t, func(r *rapid.T) {
		file := bytes.Clone(good)
		file[rapid.IntRange(0, len(file)-1).Draw(r, "at")] ^= rapid.ByteMin(1).Draw(r, "bits")
		// Some of a zip's bytes mean nothing.
		if err := c.install(t, file); c.tried != (err == nil) || c.tried && (!strings.HasPrefix(c.holds("idle"), string(root)) || c.holds("slot-b/cmdline.txt") != "GUID slot-b") {
			r.Fatalf("tried %v, with %v", c.tried, err)
		}
	})
}

func TestADiskThatLosesTheKernelIsNotTried(t *testing.T) {
	c := newCabinet(t)
	c.rot = func() { must(t, os.Truncate(filepath.Join(c.dir, "slot-b/vmlinuz"), 3)) }
	if err := c.install(t, bundle(t, running, root, boot, &c.key)); !errors.Is(err, storage.ErrReadBack) || c.tried {
		t.Errorf("got %v", err)
	}
}

func TestAnEnrolledKeyIsTrustedUntilItIsRemoved(t *testing.T) {
	c := newCabinet(t)
	secretFile := filepath.Join(c.dir, "owner", "update.key")
	secret, made, err := SigningKey(secretFile)
	again, madeAgain, _ := SigningKey(secretFile)
	if info, _ := os.Stat(secretFile); err != nil || !made || madeAgain || !again.Equal(secret) || info.Mode().Perm() != 0o600 {
		t.Fatal(made, madeAgain, err)
	}
	text, _ := secret.Public().(minisign.PublicKey).MarshalText()
	must(t, storage.WriteTree(c.dir, map[string][]byte{"notepad.pub": []byte("\ufeff" + strings.ReplaceAll(string(text), "\n", "\r\n") + "\r\n\r\n")}))
	public, err := ReadKey(filepath.Join(c.dir, "notepad.pub"))
	must(t, errors.Join(err, c.Keys.Enrol(public), c.install(t, bundle(t, running, root, boot, &secret)), c.Keys.Remove(public)))
	if _, err := ReadKey(secretFile); err == nil || c.install(t, bundle(t, running, root, boot, &secret)) == nil {
		t.Error("a secret key was read as public, or a removed one is trusted")
	}
}

func FuzzBundle(f *testing.F) {
	c := newCabinet(f)
	f.Add(bundle(f, running, root, boot, nil))
	f.Fuzz(func(t *testing.T, file []byte) {
		if c.install(t, file) == nil {
			t.Error("an unsigned bundle was installed")
		}
	})
}

// FuzzManifest signs whatever it is given, to get past the check that stops FuzzBundle.
func FuzzManifest(f *testing.F) {
	c := newCabinet(f)
	whole := bundle(f, running, root, boot, nil)
	parts, err := zip.NewReader(bytes.NewReader(whole), int64(len(whole)))
	must(f, err)
	sound, err := fs.ReadFile(parts, manifestName)
	must(f, err)
	f.Add(sound)
	f.Fuzz(func(t *testing.T, text []byte) {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		for _, part := range parts.File {
			if part.Name != manifestName {
				must(t, archive.Copy(part))
			}
		}
		for name, data := range map[string][]byte{manifestName: text, signatureName: minisign.Sign(c.key, text)} {
			entry, err := archive.CreateHeader(&zip.FileHeader{Name: name})
			must(t, err)
			_, err = entry.Write(data)
			must(t, err)
		}
		must(t, archive.Close())
		must(t, os.WriteFile(filepath.Join(c.dir, "idle"), make([]byte, 4096), 0o644))
		err := c.install(t, file.Bytes())
		if c.tried != (err == nil) || c.holds("slot-a/vmlinuz") != "running" {
			t.Errorf("with %v, tried is %v and the running kernel is %q", err, c.tried, c.holds("slot-a/vmlinuz"))
		}
		if c.tried && !strings.HasPrefix(c.holds("idle"), string(root)) {
			t.Error("a slot without the root is on trial")
		}
	})
}
