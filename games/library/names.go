package library

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"upright/games/manifest"
)

var (
	idPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]*$`)
	accents   = regexp.MustCompile(`\p{Mn}`)
	notInID   = regexp.MustCompile(`[^a-z0-9_]+`)

	// The call in source, the same call's constants in bytecode, and the header that most authors write.
	titlePatterns = []*regexp.Regexp{
		regexp.MustCompile(`(?m)^[^\r\n-]*singeSetGameName\s*\(\s*"([^"\r\n]+)"\s*\)`),
		regexp.MustCompile(`(?s)singeSetGameName\x00\x04.\x00\x00\x00([^\x00]+)`),
		regexp.MustCompile(`PROGRAM NAME:[ \t]*([^\r\n(]+)`),
	}
	frameworkPattern = regexp.MustCompile(`(?im)^[^\r\n-]*dofile\s*\([^\r\n)]*["/\\](framework\w*)[/\\]`)
)

func validID(id string) bool { return idPattern.MatchString(id) }

// idFor makes a name safe for paths, command lines and spreadsheets. A Mac keeps accents apart
// from their letters, and the same name must give the same id from there.
func idFor(name string) string {
	plain := accents.ReplaceAllString(norm.NFD.String(strings.ToLower(name)), "")
	id := strings.Trim(notInID.ReplaceAllString(plain, "-"), "-_")
	return cmp.Or(id[:min(len(id), 64)], fmt.Sprintf("game-%08x", crc32.ChecksumIEEE([]byte(norm.NFC.String(name)))))
}

// titleFor gives what a title's scripts call it, or else its file's name.
func titleFor(name string, scripts ...[]byte) string {
	title := strings.ReplaceAll(name, "_", " ")
search:
	for _, pattern := range titlePatterns {
		for _, script := range scripts {
			// "LUA SINGE" is the template's own name, which many authors left in.
			if match := pattern.FindSubmatch(script); match != nil && !strings.HasPrefix(string(match[1]), "LUA SINGE") {
				title = cmp.Or(strings.TrimSpace(string(match[1])), title)
				break search
			}
		}
	}
	return printable(title)
}

// printable makes a title fit for the menu.
func printable(title string) string {
	title = strings.Map(func(r rune) rune {
		if r < ' ' || r == 0x7f {
			return ' '
		}
		return r
	}, title)
	return fmt.Sprintf("%.60s", title)
}

// frameworksOf names the shared frameworks that an entry script loads, in lower case.
func frameworksOf(script []byte) map[string]string {
	names := map[string]string{}
	for _, match := range frameworkPattern.FindAllSubmatch(script, -1) {
		names[strings.ToLower(string(match[1]))] = ""
	}
	return names
}

// controlsOf goes by the engine's functions that only gun and typing games
// call. Their names stand in bytecode too.
func controlsOf(script []byte) manifest.Control {
	for _, name := range []string{"singeWantsCrosshairs", "ratioGetX", "mouseHowMany", "vldpGetPixel"} {
		if bytes.Contains(script, []byte(name)) {
			return manifest.Gun
		}
	}
	if bytes.Contains(script, []byte("keyboardSetMode")) {
		return manifest.Keyboard
	}
	return ""
}
