package scenario

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"aead.dev/minisign"

	"upright/appliance/boot/layout"
	"upright/appliance/release"
	"upright/appliance/storage"
	"upright/appliance/update"
	"upright/image/build"
	"upright/image/host"
)

// draft is an update that is about to be written.
type draft struct {
	info release.Info
	// root is the file of the root, and scratch a folder to make another in.
	root, scratch string
	key           *minisign.PrivateKey
	truncated     bool
}

// faults are the ways to spoil an update. Those that boot are really broken, and need nothing of the cabinet.
var faults = map[string]func(*session, *draft) error{
	"good":        func(*session, *draft) error { return nil },
	"unsigned":    func(s *session, d *draft) error { d.key = nil; return s.replaceRoot(d, nil) },
	"truncated":   func(s *session, d *draft) error { d.truncated = true; return s.replaceRoot(d, nil) },
	"other-board": func(s *session, d *draft) error { d.info.Board = "amiga"; return s.replaceRoot(d, nil) },
	"new-kernel":  func(s *session, d *draft) error { d.info.Firmware = "new"; return s.replaceRoot(d, nil) },
	"panics":      func(s *session, d *draft) error { return s.replaceRoot(d, nil) },
	"hangs":       func(s *session, d *draft) error { return s.replaceRoot(d, sleeper(s.config.Image.PC)) },
	"no-menu":     (*session).dropLibraries,
}

// makeUpdate writes KIND.update into a folder, from the update that was built beside
// the image. It is signed with the scenario's own key, which goes there as rig.pub.
func (s *session) makeUpdate(args []string) error {
	kind, dir := args[0], s.script.MkAbs(args[1])
	spoil := faults[kind]
	if spoil == nil {
		return fmt.Errorf("there is no update %q; there are %v", kind, slices.Sorted(maps.Keys(faults)))
	}
	key, _, err := update.SigningKey(s.script.MkAbs("rig.key"))
	if err != nil {
		return err
	}
	d := &draft{root: s.script.MkAbs("built.squashfs"), scratch: s.script.MkAbs("root-" + kind), key: &key}
	boot, err := s.unpackUpdate(d)
	if err != nil {
		return err
	}
	d.info.Version = kind
	public, err := key.Public().(minisign.PublicKey).MarshalText()
	if err := errors.Join(err, spoil(s, d), storage.WriteTree(dir, map[string][]byte{"rig" + update.KeyExtension: public})); err != nil {
		return err
	}
	root, err := os.Open(d.root)
	if err != nil {
		return err
	}
	defer root.Close()
	out, err := os.Create(filepath.Join(dir, kind+update.Extension))
	if err != nil {
		return err
	}
	err = update.Write(out, d.info, root, boot, d.key)
	if size, _ := out.Seek(0, io.SeekCurrent); d.truncated {
		err = errors.Join(err, out.Truncate(size/2))
	}
	return errors.Join(err, out.Close())
}

// unpackUpdate checks the image's own update against the key in the running machine.
func (s *session) unpackUpdate(d *draft) (boot map[string][]byte, err error) {
	file := build.UpdateBeside(s.config.Image.Source)
	if _, err := os.Stat(file); err != nil {
		return nil, fmt.Errorf("%s, which is built with the image, is missing: %w", file, errors.ErrUnsupported)
	}
	var builder minisign.PublicKey
	text, err := s.machine.Run(nil, "cat", layout.UpdateKey)
	if err := errors.Join(err, builder.UnmarshalText(text)); err != nil {
		return nil, err
	}
	bundle, err := update.Open(file, []minisign.PublicKey{builder})
	if err != nil {
		return nil, err
	}
	defer bundle.Close()
	root, boot, err := bundle.Contents()
	if err != nil {
		return nil, err
	}
	defer root.Close()
	d.info = bundle.Info
	if _, err := os.Stat(d.root); err == nil {
		return boot, nil
	}
	out, err := os.Create(d.root)
	if err != nil {
		return nil, err
	}
	_, err = io.Copy(out, root)
	return boot, errors.Join(err, out.Close())
}

func (s *session) packRoot(d *draft) error {
	for _, dir := range []string{"dev", "proc", "sys", "run", "tmp", layout.BootDir, layout.EFIDir, layout.DataDir} {
		if err := os.MkdirAll(filepath.Join(d.scratch, dir), 0o755); err != nil {
			return err
		}
	}
	d.root = d.scratch + ".squashfs"
	return host.Run(host.Command(s.ctx, "mksquashfs", d.scratch, d.root, "-all-root", "-noappend", "-comp", "zstd", "-Xcompression-level", "1"))
}

// replaceRoot makes a root that holds only a first process. An empty one makes the kernel panic.
func (s *session) replaceRoot(d *draft, program []byte) error {
	if err := storage.WriteTree(d.scratch, map[string][]byte{layout.Cabinet: program}); err != nil {
		return err
	}
	return errors.Join(os.Chmod(filepath.Join(d.scratch, layout.Cabinet), 0o755), s.packRoot(d))
}

// dropLibraries keeps enough for the core to run, and leaves the kiosk without mpv, Mesa or a screen's driver.
func (s *session) dropLibraries(d *draft) error {
	kept := []string{"upright", "etc", "lib", "lib64", "usr/lib64", "usr/lib/ld-*", "usr/sbin", "usr/share/upright", "usr/lib/modules/*/modules.*"}
	for _, module := range []string{"fs", "lib", "crypto", "arch", "drivers/input"} {
		kept = append(kept, "usr/lib/modules/*/kernel/"+module)
	}
	for _, library := range []string{"ld-*", "libc.so*", "libext2fs*", "libe2p*", "libcom_err*", "libblkid*", "libuuid*"} {
		kept = append(kept, "usr/lib/*-linux-gnu/"+library)
	}
	if err := host.Run(host.Command(s.ctx, "unsquashfs", append([]string{"-no-progress", "-f", "-d", d.scratch, d.root}, kept...)...)); err != nil {
		return err
	}
	return s.packRoot(d)
}

// sleeper is a whole program that waits for ever.
func sleeper(pc bool) []byte {
	// ppoll with no files and no time limit, then a branch back to it.
	machine, code := elf.EM_AARCH64, []byte{0x28, 0x09, 0x80, 0xd2, 0x01, 0x00, 0x00, 0xd4, 0xfe, 0xff, 0xff, 0x17}
	if pc { // pause, then a jump back to it.
		machine, code = elf.EM_X86_64, []byte{0xb8, 0x22, 0x00, 0x00, 0x00, 0x0f, 0x05, 0xeb, 0xf7}
	}
	const base, headerSize, segmentSize = 0x400000, 64, 56
	size := uint64(headerSize + segmentSize + len(code))
	var program bytes.Buffer
	_ = binary.Write(&program, binary.LittleEndian, struct { // It writes fixed sizes to memory.
		elf.Header64
		elf.Prog64
	}{
		elf.Header64{
			Ident: [elf.EI_NIDENT]byte{0x7f, 'E', 'L', 'F', byte(elf.ELFCLASS64), byte(elf.ELFDATA2LSB), byte(elf.EV_CURRENT)},
			Type:  uint16(elf.ET_EXEC), Machine: uint16(machine), Version: uint32(elf.EV_CURRENT),
			Entry: base + headerSize + segmentSize, Phoff: headerSize, Ehsize: headerSize, Phentsize: segmentSize, Phnum: 1,
		},
		elf.Prog64{Type: uint32(elf.PT_LOAD), Flags: uint32(elf.PF_R | elf.PF_X), Vaddr: base, Filesz: size, Memsz: size, Align: 0x10000},
	})
	return append(program.Bytes(), code...)
}
