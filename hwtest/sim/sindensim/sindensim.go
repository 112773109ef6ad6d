// Package sindensim stands in for the Sinden vendor's software: a zip laid
// out as theirs is, whose daemon is a shell script. Run it with /bin/sh in
// place of Mono.
package sindensim

import (
	"archive/zip"
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
)

// ZipName is what the vendor calls the download.
const ZipName = "SindenLightgunSoftwareReleaseV2.08b.zip"

// Daemon finds its serial port in its configuration, sends the gun the real
// command to start streaming, and runs until it is killed.
const Daemon = `port=$(sed -n 's/.*key="SerialPortWrite" value="\([^"]*\)".*/\1/p' "$0.config")
printf '\252\171\0\0\0\0\273' >>"$port"
echo $$ >pid
read -r never
`

const config = "\ufeff" + `<?xml version="1.0" encoding="utf-8"?>` + "\r\n" + `<configuration><appSettings>
<add key="SerialPortWrite" value="/dev/ttyACM0" />
<add key="VideoDevice" value="" />
<add key="CameraRes" value="640,480" />
<add key="ButtonTriggerOffscreen" value="3" />
<add key="EnableRecoil" value="0"/>
</appSettings></configuration>`

// Release gives the files of a release whose daemon is the given script.
// Each build has a file, build.txt, that names its folder.
func Release(daemon string) map[string]string {
	const top = "SindenLightgunSoftwareReleaseV2.08b/"
	files := map[string]string{top + "Windows/Lightgun.exe": "MZ"}
	for folder, machine := range map[string]elf.Machine{
		"ARMversion/Pi/Lightgun/Application":                      elf.EM_ARM,
		"ARMversion/Pi5/Lightgun/Application":                     elf.EM_AARCH64,
		"PCversion/Standard/Lightgun":                             elf.EM_X86_64,
		"PCversion/Ubuntu_Version22_04_Beta/LightgunUbuntu_22_04": elf.EM_X86_64,
		"SteamdeckVersion/Lightgun":                               elf.EM_X86_64,
	} {
		header := append([]byte(elf.ELFMAG), make([]byte, 14)...)
		dir := top + "SindenLightgunLinuxSoftwareV2.05/" + folder + "/"
		files[dir+"libCameraInterface.so"] = string(binary.LittleEndian.AppendUint16(header, uint16(machine)))
		files[dir+"LightgunMono.exe"], files[dir+"LightgunMono.exe.config"], files[dir+"build.txt"] = daemon, config, folder
	}
	return files
}

// Zip packs files, given by name.
func Zip(files map[string]string) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write([]byte(files[name]))
		}
		if err != nil {
			return nil, errors.Join(err, archive.Close())
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
