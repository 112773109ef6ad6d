package downloads

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"upright/appliance/storage"
	"upright/image/build"
	"upright/image/host"
)

// loadedLater are what the program runs or opens, which its binary does not name.
const loadedLater = "ffmpeg, libmpv2, libgl1, libgl1-mesa-dri, libx11-6, libxcursor1, libxi6, libxinerama1, libxrandr2"

const control = `Package: upright
Version: %s
Architecture: %s
Maintainer: Upright
Section: games
Priority: optional
Depends: %s, ` + loadedLater + `
Recommends: xvfb, xauth
Description: arcade cabinet for laserdisc and light-gun games
 The desktop build. It plays Singe titles and described games in a window.
`

const desktopEntry = `[Desktop Entry]
Type=Application
Name=Upright
Comment=Laserdisc and light-gun games
Exec=upright run
Icon=applications-games
Categories=Game;ArcadeGame;
`

// Deb packages the desktop build for this machine's architecture, and gives the file that it made in dir.
func Deb(ctx context.Context, version, dir string) (file string, err error) {
	if err := host.Check(host.Need{Name: "dpkg-shlibdeps", Package: "dpkg-dev"}); err != nil {
		return "", err
	}
	checkout, err := build.Checkout(ctx)
	if err != nil {
		return "", err
	}
	work, err := os.MkdirTemp("", "upright-deb-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	root := filepath.Join(work, "debian", "upright")
	program := filepath.Join(root, "usr", "bin", "upright")
	if err := host.Run(build.GoBuild(ctx, checkout, version, "", ".", program)); err != nil {
		return "", err
	}
	depends, err := libraries(ctx, work, program)
	if err != nil {
		return "", err
	}
	files, _, err := build.Licences(ctx, checkout, "/usr/share/doc/upright/licences", ".")
	if err != nil {
		return "", err
	}
	files["DEBIAN/control"] = fmt.Appendf(nil, control, version, runtime.GOARCH, depends)
	files["usr/share/applications/upright.desktop"] = []byte(desktopEntry)
	manual := os.DirFS(filepath.Join(checkout, "docs"))
	if err := errors.Join(storage.WriteTree(root, files), os.CopyFS(filepath.Join(root, "usr/share/doc/upright"), manual), os.MkdirAll(dir, 0o755)); err != nil {
		return "", err
	}
	if _, err := build.MakeReadable(root); err != nil {
		return "", err
	}
	if file, err = filepath.Abs(filepath.Join(dir, fmt.Sprintf("upright_%s_%s.deb", version, runtime.GOARCH))); err != nil {
		return "", err
	}
	return file, host.Run(host.Command(ctx, "dpkg-deb", "--root-owner-group", "-Zxz", "-z1", "--build", root, file))
}

// libraries asks dpkg which packages a program is linked to.
func libraries(ctx context.Context, work, program string) (string, error) {
	if err := os.WriteFile(filepath.Join(work, "debian", "control"), []byte("Source: upright\n\nPackage: upright\nArchitecture: any\n"), 0o644); err != nil {
		return "", err
	}
	var answer strings.Builder
	cmd := host.Command(ctx, "dpkg-shlibdeps", "-O", program)
	cmd.Dir, cmd.Stdout = work, &answer
	err := host.Run(cmd)
	return strings.TrimSpace(strings.TrimPrefix(answer.String(), "shlibs:Depends=")), err
}
