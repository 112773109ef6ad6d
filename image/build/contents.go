package build

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"aead.dev/minisign"

	"upright/appliance/boot/layout"
	"upright/appliance/config"
	"upright/appliance/release"
	"upright/appliance/storage"
	"upright/appliance/update"
	"upright/image/cpio"
	"upright/image/devicetree"
	"upright/image/disk"
	"upright/image/host"
	"upright/image/rootfs"
)

const packageList = layout.Layer + "/" + rootfs.Packages

const readMe = "This is an Upright arcade cabinet. Put this card or disk in the cabinet and switch on.\r\n\r\n" +
	"To skip the first-boot guide, open upright.yaml in a text editor.\r\n" +
	"If this computer offers to format any other part of the card, say no.\r\n"

func (b *builder) data() storage.Data { return storage.Data(filepath.Join(b.work, "data")) }

func (b *builder) squashfs() string { return filepath.Join(b.work, rootfs.Squashfs) }

func (b *builder) installGames(ctx context.Context) error {
	return step(b.Progress, "Installing games", func() error {
		err := errors.Join(os.MkdirAll(b.data().Games(), 0o755),
			b.InstallGames(ctx, b.layer(strings.Replace(layout.Games, layout.Share, layout.Layer, 1))))
		if err == nil && b.PreloadGames != nil {
			err = b.PreloadGames(ctx, b.data())
		}
		return err
	})
}

// makeBoot gathers what the firmware loads.
func (b *builder) makeBoot(context.Context) (err error) {
	profile := b.Board.Boot
	if b.boot, err = rootfs.BootFiles(b.archive, profile.Files); err != nil {
		return err
	}
	for name, trees := range profile.Overlays {
		if b.boot[name], err = devicetree.Overlay(b.boot[trees.From], b.boot[trees.To]); err != nil {
			return fmt.Errorf("making %s: %w", name, err)
		}
	}
	firmware := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(b.boot)) {
		fmt.Fprintf(firmware, "%s %x\n", name, sha256.Sum256(b.boot[name]))
	}
	b.info = release.Info{
		Format: release.Format, Version: b.Version, Board: b.Board.Name, Loader: profile.Loader,
		Firmware: fmt.Sprintf("%x", firmware.Sum(nil)), Test: b.Test,
	}

	parameters := []string{layout.DiskParameter + "{disk}", profile.Console}
	if b.Test {
		parameters[1] = profile.TestConsole
	}
	if profile.Loader != release.RootOnly {
		parameters = append(parameters, layout.SlotParameter+release.SlotMark)
	}
	for name, text := range profile.Texts {
		b.boot[name] = []byte(strings.ReplaceAll(text, "{parameters}", strings.Join(append(parameters, profile.Parameters...), " ")))
	}
	modules, badModules := os.ReadFile(filepath.Join(b.root, rootfs.BootModules))
	program, badProgram := os.ReadFile(b.initProgram())
	b.boot[path.Join(release.SlotMark, "initrd")] = append(modules, cpio.Archive(map[string][]byte{"init": program})...)
	return errors.Join(badModules, badProgram)
}

func (b *builder) makeRoot(ctx context.Context) error {
	return step(b.Progress, "Adding Upright to the root", func() error {
		files, err := splashes()
		if err != nil {
			return err
		}
		licences, rows, err := Licences(ctx, b.checkout, layout.Share+"/licences", "./appliance/cabinet/...")
		if err != nil {
			return err
		}
		for name, text := range licences {
			files[strings.Replace(name, layout.Share, layout.Layer, 1)] = text
		}
		debian, badList := os.ReadFile(filepath.Join(b.root, rootfs.Packages))
		files[packageList] = append(debian, rows...)
		var badInfo, badKey error
		files[layout.Release], badInfo = json.Marshal(b.info)
		files[layout.UpdateKey], badKey = b.key.Public().(minisign.PublicKey).MarshalText()
		if err := errors.Join(badList, badInfo, badKey, storage.WriteTree(b.layer(""), files)); err != nil {
			return err
		}
		if _, err := MakeReadable(b.layer("")); err != nil {
			return err
		}
		if err := host.Run(host.Command(ctx, "cp", filepath.Join(b.root, rootfs.Squashfs), b.squashfs())); err != nil {
			return err
		}
		return rootfs.Append(ctx, b.squashfs(), b.layer(""))
	})
}

// MakeReadable lets the kiosk's user read a tree, whatever the builder's umask, and gives the room that it needs.
func MakeReadable(dir string) (size int64, err error) {
	const leastForAFile = 32 << 10 // The data partition has one inode for this many bytes.
	err = filepath.Walk(dir, func(name string, info fs.FileInfo, err error) error {
		if err != nil || info.Mode()&fs.ModeSymlink != 0 {
			return err
		}
		if size += max(info.Size(), leastForAFile); info.Mode()&0o100 != 0 {
			return os.Chmod(name, 0o755)
		}
		return os.Chmod(name, 0o644)
	})
	return size, err
}

func (b *builder) assemble(ctx context.Context, file string) error {
	dataBytes, err := MakeReadable(string(b.data()))
	if err != nil {
		return err
	}
	d, err := disk.Create(ctx, file, b.Board.Mebibytes, dataBytes, b.Test)
	if err != nil {
		return err
	}
	if b.Board.Boot.HideGPT {
		if err := d.HideGPT(); err != nil {
			return err
		}
	}
	visible := map[string][]byte{"README.txt": []byte(readMe), path.Base(layout.SetupFile): config.AnswersTemplate()}
	if b.Settings != nil {
		visible[path.Base(layout.SetupFile)] = b.Settings
	}
	firmware := update.FillAll(b.boot, layout.SlotA, d.GUID())
	writeFAT := func(partition, label string, files map[string][]byte) error {
		dir := filepath.Join(b.work, partition)
		if err := storage.WriteTree(dir, files); err != nil {
			return err
		}
		return d.WriteFAT(ctx, partition, label, dir)
	}
	if b.Board.Mebibytes.EFI > 0 {
		err = writeFAT(layout.EFI, "UPRIGHT-EFI", firmware)
	} else {
		maps.Copy(visible, firmware)
	}
	return errors.Join(err, writeFAT(layout.Boot, "UPRIGHT", visible), d.WriteRoot(b.squashfs()), d.FormatStorage(ctx, string(b.data())))
}
