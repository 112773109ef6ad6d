package sinden

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"upright/appliance/storage"
	"upright/hwtest/sim/sindensim"
	"upright/hwtest/testkit"
)

var must = testkit.Must

func pack(t testing.TB, files map[string]string) []byte {
	packed, err := sindensim.Zip(files)
	must(t, err)
	return packed
}

func installZip(t testing.TB, data storage.Data, packed []byte) error {
	path := filepath.Join(t.TempDir(), sindensim.ZipName)
	must(t, os.WriteFile(path, packed, 0o644))
	return Install(data, path)
}

func installed(data storage.Data, name string) string {
	text, _ := os.ReadFile(filepath.Join(driverDir(data), name))
	return string(text)
}

func TestTheNewestZipIsFoundAmongLitter(t *testing.T) {
	stick := t.TempDir()
	if _, err := Find(stick); !errors.Is(err, ErrNoZip) {
		t.Errorf("an empty stick gives %v", err)
	}
	const want = "Drivers/SINDENLIGHTGUNSOFTWARERELEASEV2.08B.ZIP"
	for _, name := range []string{"timegal.zip", "SindenLightgunSoftwareReleaseV1.08.zip", want, "._SindenZ.zip", "$RECYCLE.BIN/SindenZ.zip"} {
		must(t, storage.WriteFile(filepath.Join(stick, name), nil))
	}
	if got, err := Find(stick); got != filepath.Join(stick, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTheBuildForThisMachineReplacesTheOldOne(t *testing.T) {
	data := storage.Data(t.TempDir())
	must(t, installZip(t, data, pack(t, sindensim.Release("old"))))
	must(t, installZip(t, data, pack(t, sindensim.Release("new"))))
	want := map[string]string{"amd64": "PCversion/Standard/Lightgun", "arm64": "ARMversion/Pi5/Lightgun/Application"}[runtime.GOARCH]
	if got := installed(data, "build.txt"); got != want || installed(data, program) != "new" {
		t.Errorf("installed %q from %q", installed(data, program), got)
	}
}

// withEntry adds an entry to every build of a release.
func withEntry(t *testing.T, header zip.FileHeader) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, text := range sindensim.Release("new") {
		w, err := archive.Create(name)
		must(t, err)
		_, err = w.Write([]byte(text))
		must(t, err)
		if dir, ok := strings.CutSuffix(name, "build.txt"); ok {
			extra := header
			extra.Name = dir + header.Name
			_, err = archive.CreateRaw(&extra)
			must(t, err)
		}
	}
	must(t, archive.Close())
	return packed.Bytes()
}

func TestABadZipIsExplainedAndLeavesTheOldInstall(t *testing.T) {
	data := storage.Data(t.TempDir())
	good := pack(t, sindensim.Release("old"))
	must(t, installZip(t, data, good))
	noSettings := sindensim.Release("new")
	for name := range noSettings {
		if strings.HasSuffix(name, ".config") {
			noSettings[name] = "<configuration/>"
		}
	}
	for want, packed := range map[string][]byte{
		"not a valid zip":   good[:len(good)/2],
		"no Linux build":    pack(t, map[string]string{"Lightgun.exe": "MZ"}),
		"out of its folder": withEntry(t, zip.FileHeader{Name: strings.Repeat("../", 9) + "file"}),
		"256 MiB":           withEntry(t, zip.FileHeader{Name: "huge", UncompressedSize64: 1 << 40}),
		"short":             withEntry(t, zip.FileHeader{Name: "short", UncompressedSize64: 5}),
		"appSettings":       pack(t, noSettings),
	} {
		if err := installZip(t, data, packed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if left, _ := filepath.Glob(driverDir(data) + "*"); installed(data, program) != "old" || len(left) != 1 {
			t.Errorf("%s: left %v", want, left)
		}
	}
}

func TestLinksAreNotInstalled(t *testing.T) {
	data := storage.Data(t.TempDir())
	link := zip.FileHeader{Name: "link"}
	link.SetMode(fs.ModeSymlink | 0o777)
	must(t, installZip(t, data, withEntry(t, link)))
	if _, err := os.Lstat(filepath.Join(driverDir(data), "link")); err == nil {
		t.Error("the link is there")
	}
}

func values(config []byte) (map[string][]string, error) {
	var file struct {
		Adds []struct {
			Key   string `xml:"key,attr"`
			Value string `xml:"value,attr"`
		} `xml:"appSettings>add"`
	}
	err := xml.Unmarshal(config, &file)
	byKey := map[string][]string{}
	for _, add := range file.Adds {
		byKey[add.Key] = append(byKey[add.Key], add.Value)
	}
	return byKey, err
}

func TestAGunsConfigurationKeepsTheVendorsOtherKeys(t *testing.T) {
	data := storage.Data(t.TempDir())
	must(t, installZip(t, data, pack(t, sindensim.Release(""))))
	config, err := configure(driverDir(data), Gun{SerialPort: `/dev/"<&`, Camera: "/dev/video2"}, false)
	must(t, err)
	got, err := values(config)
	must(t, err)
	for key, want := range map[string]string{
		"SerialPortWrite": `/dev/"<&`, "VideoDevice": "/dev/video2", "CameraRes": "640,480",
		"ButtonTriggerOffscreen": key0, "EnableRecoil": "0", "IAgreeRecoilTermsInLicense": "0",
	} {
		if strings.Join(got[key], ",") != want {
			t.Errorf("%s is %q, want %q", key, got[key], want)
		}
	}
}

func FuzzOverride(f *testing.F) {
	f.Add([]byte(`<c><appSettings><!-- <add key="k"/> --><add value="1" key='k'></add></appSettings></c>`))
	f.Fuzz(func(t *testing.T, template []byte) {
		config, err := override(template, []setting{{"k", "v"}})
		if _, bad := values(template); err != nil || bad != nil {
			return
		}
		if _, bad := values(config); bad != nil || !bytes.Contains(config, []byte(`<add key="k" value="v" />`)) {
			t.Errorf("got %s: %v", config, bad)
		}
	})
}

func FuzzChooseBuild(f *testing.F) {
	f.Add(pack(f, sindensim.Release("")))
	f.Fuzz(func(t *testing.T, packed []byte) {
		archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
		if err != nil {
			return
		}
		files, _ := chooseBuild(archive)
		for name := range files {
			if !filepath.IsLocal(name) || strings.Contains(name, "/") {
				t.Errorf("it would write %q", name)
			}
		}
	})
}
