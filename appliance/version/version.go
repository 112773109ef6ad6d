// Package version names the build.
package version

import (
	"runtime/debug"
	"strings"
)

// String gives a release's tag, or else the date and commit that were built.
func String() string {
	info, ok := debug.ReadBuildInfo()
	if !ok || info.Main.Version == "(devel)" || info.Main.Version == "" {
		return "development"
	}
	if stamp, untagged := strings.CutPrefix(info.Main.Version, "v0.0.0-"); untagged && len(stamp) >= len("20060102150405-abcdef0") {
		return stamp[:4] + "." + stamp[4:6] + "." + stamp[6:8] + "-" + stamp[15:22]
	}
	return info.Main.Version
}
