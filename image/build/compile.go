package build

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"upright/appliance/boot/layout"
	"upright/image/board"
	"upright/image/host"
	"upright/image/rootfs"
)

// triplets are the GNU names of Go's architectures.
var triplets = map[string]string{"amd64": "x86_64-linux-gnu", "arm64": "aarch64-linux-gnu"}

func compilerNeeds(p board.Profile) []host.Need {
	needs := []host.Need{{Name: "go", Package: "golang-go"}, {Name: "pkg-config", Package: "pkg-config"}, {Name: "ffmpeg", Package: "ffmpeg"}}
	if triplet := triplets[p.GoArch]; p.GoArch != runtime.GOARCH {
		return append(needs, host.Need{Name: triplet + "-g++", Package: "g++-" + strings.ReplaceAll(triplet, "_", "-")})
	}
	return append(needs, []host.Need{
		{Name: "g++", Package: "g++"},
		{Name: "/usr/include/mpv/client.h", Package: "libmpv-dev"},
		{Name: "/usr/include/lua5.1/lua.h", Package: "liblua5.1-0-dev"},
		{Name: "/usr/include/ode/ode.h", Package: "libode-dev"},
		{Name: "/usr/include/recastnavigation/Recast.h", Package: "librecast-dev"},
		{Name: "/usr/include/freetype2/ft2build.h", Package: "libfreetype-dev"},
		{Name: "/usr/include/EGL/egl.h", Package: "libegl-dev"},
		{Name: "/usr/include/GLES2/gl2.h", Package: "libgles-dev"},
		{Name: "/usr/include/gbm.h", Package: "libgbm-dev"},
		{Name: "/usr/include/xf86drm.h", Package: "libdrm-dev"},
	}...)
}

// layer gives the place in the work folder for a path in the root.
func (b *builder) layer(name string) string { return filepath.Join(b.work, "layer", name) }

func (b *builder) initProgram() string { return filepath.Join(b.work, "init") }

type program struct{ source, output, cgo, tags string }

// GoBuild prepares to compile one of a checkout's programs for release.
func GoBuild(ctx context.Context, checkout, version, tags, source, output string) *exec.Cmd {
	cmd := host.Command(ctx, "go", "build", "-trimpath", "-ldflags=-s -w -X upright/appliance/version.stamp="+version, "-tags="+tags, "-o", output, source)
	cmd.Dir = checkout
	return cmd
}

func (b *builder) compile(ctx context.Context) error {
	cross, err := b.crossEnvironment(ctx)
	if err != nil {
		return err
	}
	programs := []program{
		{"./appliance/cabinet/initramfs", b.initProgram(), "0", ""},
		{"./appliance/cabinet", b.layer(layout.Cabinet), "0", ""},
		{"./appliance/cabinet/kiosk", b.layer(layout.Kiosk), "1", "drm"},
	}
	if b.Test {
		programs = append(programs, program{"./hwtest/agent/guest", b.layer(layout.Agent), "0", ""})
	}
	return step(b.Progress, "Compiling (minutes, the first time)", func() error {
		for _, p := range programs {
			cmd := GoBuild(ctx, b.checkout, b.Version, p.tags, p.source, p.output)
			cmd.Env = slices.Concat(os.Environ(), cross, []string{"GOOS=linux", "GOARCH=" + b.Board.GoArch, "CGO_ENABLED=" + p.cgo})
			if err := host.Run(cmd); err != nil {
				return err
			}
		}
		return nil
	})
}

// crossEnvironment points cgo at the board's own headers and libraries, if it is not like the host.
func (b *builder) crossEnvironment(ctx context.Context) ([]string, error) {
	if b.Board.GoArch == runtime.GOARCH {
		return nil, nil
	}
	d := b.Board.Debian
	root, err := cache(b.Cache).stage("headers", fmt.Sprintf("%q", []any{d.Architecture, d.Suite, d.Headers}), b.Refresh, func(dir string) error {
		return step(b.Progress, "Downloading headers (once)", func() error { return rootfs.Sysroot(ctx, d, dir) })
	})
	triplet := triplets[b.Board.GoArch]
	// The cross compiler prefers its own C library, which may be older than the board's, unless it is told of each folder.
	fill := strings.NewReplacer("$S", root, "$T", triplet, "$L", root+"/usr/lib/"+triplet).Replace
	return []string{
		fill("CC=$T-gcc"), fill("CXX=$T-g++"),
		fill("CGO_CFLAGS=-O2 --sysroot=$S -isystem $S/usr/include/$T -isystem $S/usr/include -I$S/usr/include/libdrm"),
		fill("CGO_CXXFLAGS=-O2 --sysroot=$S -idirafter $S/usr/include"),
		fill("CGO_LDFLAGS=--sysroot=$S -B$L -L$L -Wl,-rpath-link,$L:$L/blas:$L/lapack:$L/pulseaudio"),
		fill("PKG_CONFIG_SYSROOT_DIR=$S"), fill("PKG_CONFIG_LIBDIR=$L/pkgconfig:$S/usr/share/pkgconfig"),
	}, err
}
