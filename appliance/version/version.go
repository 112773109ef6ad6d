// Package version names the build.
package version

import (
	"runtime/debug"
	"strings"
)

// stamp is set by the linker in a release.
var stamp string

// String gives a release's tag, or else the date and commit that were built.
func String() string {
	if stamp != "" {
		return stamp
	}
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "(devel)" || info.Main.Version == "" {
		return "development"
	}
	if pseudo, untagged := strings.CutPrefix(info.Main.Version, "v0.0.0-"); untagged && len(pseudo) >= len("20060102150405-abcdef0") {
		return pseudo[:4] + "." + pseudo[4:6] + "." + pseudo[6:8] + "-" + pseudo[15:22]
	}
	return info.Main.Version
}
