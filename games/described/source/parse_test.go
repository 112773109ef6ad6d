package source

import (
	"reflect"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// sameLifted wants the same tree and problems as the library alone gives.
func sameLifted(t rapid.TB, text string) {
	got, problems := Parse("f", []byte(text))
	want, wanted, _ := (&lifted{text: []byte(text)}).parse("f")
	if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(problems, wanted) {
		t.Fatalf("%q is read otherwise when its tables are lifted:\n%v\n%v", text, problems, wanted)
	}
}

var tableLines = []string{
	"  - {at: 1, x: -2.5, part: head}\n", "  - {a: null, b: True, c: 1e3, d: 0x1f, e: 1-2, f: .inf, g: 007, h: 1_0, i: --}\r\n", "  - { a: 1 ,b: 2 } \n", "    - {a: 1}\n",
	"  - {a: 1, a: 2}\n", "- {a: b}\n", "  1,2,3\n", "  \"a,b\",c\n", "  - 1,2\n", "  1,2,\n",
}

func TestLiftingTablesChangesNothing(t *testing.T) {
	around := []string{"", "a:\n", "b: |\n", "c: >\n", "d: [\n", "e: \"\n", "f: &f\n", "g: *f\n", "  ]\n", "  \"\n", "      more\n", "  - 1\n", "# a\rb:\n", "\n", "---\n", "? \n"}
	rapid.Check(t, func(r *rapid.T) {
		var text strings.Builder
		for range rapid.IntRange(1, 3).Draw(r, "parts") {
			text.WriteString(rapid.SampledFrom(around).Draw(r, "before") + strings.Repeat(rapid.SampledFrom(tableLines).Draw(r, "line"), shortestRun) + rapid.SampledFrom(around).Draw(r, "after"))
		}
		sameLifted(r, text.String())
	})
}

func FuzzLift(f *testing.F) {
	for _, line := range tableLines {
		f.Add("a:\n", line, "b: 1\n")
		f.Add("a: |\n", line, "")
	}
	f.Fuzz(func(t *testing.T, before, line, after string) {
		sameLifted(t, before+strings.Repeat(line, shortestRun)+after)
	})
}

func allocated(do func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

// dense gives the forms that make the most values of the least text.
func dense(count int) []string {
	return []string{
		"{" + strings.Repeat("a,", count) + "}", "[" + strings.Repeat("a: ,", count) + "]", "[" + strings.Repeat("? ,", count) + "]", strings.Repeat("-\n", count),
		"a: [\n" + strings.Repeat(" 1,1,\n", count) + "]", strings.Repeat("- {a: 1}\n", count), "[" + strings.Repeat("{},", count) + "]",
	}
}

func TestADenseFileIsRefusedBeforeItIsRead(t *testing.T) {
	for _, text := range dense(2_000_000) {
		var problems Problems
		if bytes := allocated(func() { _, problems = Parse("f", []byte(text)) }); len(problems) != 1 || !strings.Contains(problems[0].Message, "512 MiB") || bytes > 30*int64(len(text)) {
			t.Errorf("%.12q took %d MiB, and gave %.200v", text, bytes>>20, problems)
		}
	}
}
