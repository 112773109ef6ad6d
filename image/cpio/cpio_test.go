package cpio

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryRecordIsAlignedAndFollowsItsFolder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name, data := "a/b/"+rapid.StringMatching(`[a-z]{1,9}`).Draw(t, "name"), rapid.String().Draw(t, "data")
		archive := string(Archive(map[string][]byte{name: []byte(data)}))
		var got []string
		for archive != "" {
			if archive[:6] != "070701" {
				t.Fatalf("no record starts at %q", archive)
			}
			size, _ := strconv.ParseInt(archive[54:62], 16, 0)
			nameSize, _ := strconv.ParseInt(archive[94:102], 16, 0)
			start := (110 + nameSize + 3) / 4 * 4
			got = append(got, archive[110:110+nameSize-1], archive[start:start+size])
			archive = archive[(start+size+3)/4*4:]
		}
		if want := []string{"a", "", "a/b", "", name, data, "TRAILER!!!", ""}; !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
