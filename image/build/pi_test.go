package build

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upright/appliance/boot/layout"
	"upright/appliance/storage"
	"upright/hwtest/testkit"
	"upright/image/board"
	"upright/image/host"
)

var must = testkit.Must

func shell(t *testing.T, dir, script string, args ...string) {
	t.Helper()
	cmd := host.Command(t.Context(), "sh", append([]string{"-ec", script, "sh"}, args...)...)
	cmd.Dir = dir
	must(t, host.Run(cmd))
}

// bootPartition copies out an image's first partition, which is the one that a Pi's bootloader reads.
func bootPartition(t *testing.T, boardName, image string) fs.FS {
	f, err := os.Open(image)
	must(t, err)
	defer f.Close()
	table, err := layout.Partitions(f)
	must(t, err)
	dir := t.TempDir()
	// A Pi 4's firmware may find no kernel on a GPT. Windows moves the entries of one whose first usable sector is not 34.
	label := map[string]string{"pi4": `label: dos.*1 : start= *2048, size= *393216, type=c *$`, "pi5": `first-lba: 34 .*1 : [^:]*type=EBD0A0A2`}[boardName]
	shell(t, dir, `PATH=$PATH:/usr/sbin; sfdisk --dump "$1" | tr '\n' ' ' | grep -q "$2"`, image, label)
	shell(t, dir, `minfo -i "$1@@$2" | grep -q FAT32; mcopy -s -i "$1@@$2" '::*' .`,
		image, fmt.Sprint(table[0].Offset))
	return os.DirFS(dir)
}

// checkPi holds a boot partition to Raspberry Pi's documentation of config.txt and of booting.
func checkPi(t *testing.T, boardName string, boot fs.FS) {
	read := func(name string) []byte {
		data, err := fs.ReadFile(boot, name)
		if len(data) == 0 {
			t.Errorf("%s is empty: %v", name, err)
		}
		return data
	}
	config := map[string]string{"start_file": "start4.elf", "fixup_file": "fixup4.dat"}
	for line := range strings.Lines(string(read("config.txt"))) {
		if len(line) > 98 || strings.Contains(line, "{") {
			t.Errorf("the firmware cannot take the line %q", line)
		}
		key, value, _ := strings.Cut(strings.Replace(strings.TrimSpace(line), "initramfs ", "initramfs-words=", 1), "=")
		if config[key] = value; key == "dtoverlay" {
			read(config["os_prefix"] + "overlays/README")
			read(config["os_prefix"] + "overlays/" + value + ".dtbo")
		}
	}
	prefix := config["os_prefix"]
	initramfs, address, _ := strings.Cut(config["initramfs-words"], " ")
	if config["arm_64bit"] != "1" || !strings.HasSuffix(prefix, "/") || address != "followkernel" || !bytes.HasPrefix(read(prefix+initramfs), []byte("070701")) {
		t.Errorf("config.txt says %q", config)
	}
	if kernel := read(prefix + config["kernel"]); !bytes.HasPrefix(kernel, []byte("\x1f\x8b")) && bytes.Index(kernel, []byte("ARM\x64")) != 56 {
		t.Error("the kernel is neither an arm64 Image nor gzip")
	}
	if line := string(read(prefix + "cmdline.txt")); strings.Count(strings.TrimSpace(line), "\n") > 0 || strings.Contains(line, "{") || !strings.Contains(line, layout.DiskParameter) {
		t.Errorf("cmdline.txt is %q", line)
	}
	for _, driver := range []string{"pinctrl_bcm2835", "pinctrl_rp1"} {
		if !bytes.Contains(read(prefix+"cmdline.txt"), []byte(driver+".persist_gpio_outputs=0")) {
			t.Errorf("%s would keep a motor running after a crash", driver)
		}
	}
	// Without its tree the firmware ignores os_prefix, and a Pi 5 refuses to boot.
	chip := map[string]string{"pi4": "bcm2711", "pi5": "bcm2712"}[boardName]
	if tree := read(fmt.Sprintf("%s%s-rpi-%c-b.dtb", prefix, chip, boardName[2])); !bytes.HasPrefix(tree, []byte("\xd0\x0d\xfe\xed")) || !bytes.Contains(tree, []byte("brcm,"+chip)) {
		t.Errorf("the device tree is not a %s's", chip)
	}
	if boardName == "pi4" {
		for _, name := range []string{"start4.elf", "fixup4.dat", config["start_file"], config["fixup_file"]} {
			read(name)
		}
	} else if read(prefix + "overlays/README"); !bytes.Contains(read(prefix+"overlays/bcm2712d0.dtbo"), []byte("bcm2712d0-pinctrl")) {
		t.Error("the kernel would panic on a Pi 5 with the newer chip")
	}
	if last := bytes.LastIndex(read("config.txt"), []byte(layout.SlotA)); last+len(layout.SlotA) > layout.Sector {
		t.Error("config.txt names the slot past its first sector, so an update could not be kept")
	}
}

func TestTheReleasedPiImagesHoldWhatTheFirmwareNeeds(t *testing.T) {
	release := os.Getenv("UPRIGHT_RELEASE")
	if release == "" {
		t.Skip("set UPRIGHT_RELEASE to the folder that make release filled")
	}
	images, _ := filepath.Glob(filepath.Join(release, "upright-pi*.img.xz"))
	if len(images) < 2 {
		t.Fatalf("only found %v", images)
	}
	for _, packed := range images {
		t.Run(filepath.Base(packed), func(t *testing.T) {
			dir := t.TempDir()
			shell(t, dir, `xz -dc "$1" | head -c 200M > card.img; truncate -s 4G card.img`, packed)
			name := strings.TrimPrefix(filepath.Base(packed), "upright-")[:3]
			checkPi(t, name, bootPartition(t, name, filepath.Join(dir, "card.img")))
		})
	}
}

// localRepository makes a signed apt repository, whose packages have the layout of Raspberry Pi's and none of their code.
func localRepository(t *testing.T) string {
	const kernel = "linux-image-rpi-v8/usr/lib/modules/6.18.0+rpt-rpi-v8/"
	dir, err := os.MkdirTemp("", "repository-") // apt's own user must be able to reach it.
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	files := map[string][]byte{
		"linux-image-rpi-v8/boot/vmlinuz-6.18.0+rpt-rpi-v8": []byte("\x1f\x8b kernel"),
		kernel + "dtb/broadcom/bcm2711-rpi-4-b.dtb":         []byte("\xd0\x0d\xfe\xed brcm,bcm2711"),
		kernel + "dtb/broadcom/bcm2712-rpi-5-b.dtb":         []byte("\xd0\x0d\xfe\xed brcm,bcm2712"),
		kernel + "dtb/overlays/vc4-kms-v3d.dtbo":            []byte("overlay"),
		kernel + "dtb/overlays/bcm2712d0.dtbo":              []byte("brcm,bcm2712d0-pinctrl"),
		"raspi-firmware/usr/lib/raspi-firmware/start4.elf":  []byte("start"),
		"raspi-firmware/usr/lib/raspi-firmware/fixup4.dat":  []byte("fixup"),
	}
	for _, name := range []string{"linux-image-rpi-v8", "raspi-firmware"} {
		files[name+"/DEBIAN/control"] = fmt.Appendf(nil, "Package: %s\nVersion: 1\nArchitecture: arm64\nMaintainer: Upright\nDescription: stand-in\n", name)
	}
	must(t, storage.WriteTree(dir, files))
	shell(t, dir, `
		export GNUPGHOME="$PWD/gpg"; mkdir -m 700 gpg; trap 'gpgconf --kill all' EXIT
		for key in kernel stranger; do gpg --batch --passphrase '' --quick-gen-key $key ed25519 sign; gpg --export $key > $key.pgp; done
		ln -s usr/lib raspi-firmware/lib
		for name in linux-image-rpi-v8 raspi-firmware; do chmod -R a+rX $name; dpkg-deb --root-owner-group --build $name; done
		list=main/binary-arm64/Packages; mkdir -p dists/trixie/${list%/*}; dpkg-scanpackages . > dists/trixie/$list
		cd dists/trixie
		printf 'Codename: trixie\nArchitectures: arm64\nComponents: main\nDate: %s\nSHA256:\n %s %s %s\n' \
			"$(date -Ru)" $(sha256sum < $list | cut -c-64) $(wc -c < $list) $list | gpg -u kernel --clearsign > InRelease
		chmod a+rx ../..; chmod -R a+rX .. ../../*.deb`)
	return dir
}

func TestAKernelFromAnotherRepositoryMakesAPiThatCanTryboot(t *testing.T) {
	if os.Getuid() != 0 && host.Check(host.Need{Name: "newuidmap"}) != nil {
		t.Skip("mmdebstrap needs root or the package uidmap")
	}
	repository, stages := localRepository(t), t.TempDir()
	builderFor := func(name, key string) *builder {
		profile, err := board.Load(name, "raspberrypi")
		must(t, err)
		d := &profile.Debian
		d.Sources, d.Packages = nil, []string{"linux-image-rpi-v8", "raspi-firmware"}
		d.KernelSource, d.KernelKeyring = "copy://"+repository+" trixie main", filepath.Join(repository, key)
		b := &builder{Options: Options{Board: profile, Cache: stages, Progress: io.Discard}, work: t.TempDir()}
		must(t, storage.WriteTree(b.work, map[string][]byte{"init": {1}, "root.squashfs": {1}, "data/games/none": nil}))
		return b
	}
	if err := builderFor("pi4", "stranger.pgp").debianRoot(t.Context()); err == nil || !strings.Contains(err.Error(), "sign") {
		t.Errorf("a repository with another key was taken: %v", err)
	}
	for _, name := range []string{"pi4", "pi5"} {
		b := builderFor(name, "kernel.pgp")
		image := filepath.Join(b.work, "card.img")
		must(t, b.debianRoot(t.Context()))
		must(t, b.makeBoot(t.Context()))
		must(t, b.assemble(t.Context(), image))
		boot := bootPartition(t, name, image)
		checkPi(t, name, boot)
		if line, _ := fs.ReadFile(boot, "slot-a/cmdline.txt"); !bytes.Contains(line, []byte("upright.slot=slot-a")) || b.info.Loader != "tryboot" {
			t.Errorf("%s: %s, %+v", name, line, b.info)
		}
	}
}
