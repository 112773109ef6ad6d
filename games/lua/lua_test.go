package lua

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"
)

// run gives what a script returns, under a limit of 8 MiB.
func run(t testing.TB, script string, allowed time.Duration) (Value, error) {
	t.Helper()
	s, err := New(8 << 20)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	s.Register("refuse", func(*Call) error { return errors.New("refused") })
	const prelude = `local host = ...; refuse = host.refuse
		function host.run(source) return assert(host.compile(source, "test.lua"))() end`
	if err := s.Run("prelude", prelude); err != nil {
		t.Fatal(err)
	}
	return s.Call("run", allowed, Str(script))
}

func TestAStoppedScriptCannotCatchIt(t *testing.T) {
	const loop = "function() while true do end end"
	for script, want := range map[string]string{
		"\nwhile true do end":                                                "test.lua:2: the script ran past its time limit",
		"while true do pcall(" + loop + ") end":                              "time limit",
		"while true do xpcall(" + loop + ", " + loop + ") end":               "time limit",
		"while true do coroutine.resume(coroutine.create(" + loop + ")) end": "time limit",
		"while true do pcall(refuse) end":                                    "test.lua:1: refused",
	} {
		if _, err := run(t, script, 50*time.Millisecond); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", script, err)
		}
	}
	for _, script := range []string{
		"local t = {} while true do t[#t+1] = {} end",
		"local s = 'x' while true do pcall(function() s = s .. s end) end",
	} {
		if _, err := run(t, script, time.Minute); err == nil || !strings.Contains(err.Error(), "memory limit of 8 MiB") {
			t.Errorf("%s: got %v", script, err)
		}
	}
}

func TestNothingReachesOutside(t *testing.T) {
	for _, script := range []string{
		"os.execute('true')", "os.remove('x')", "os.getenv('HOME')", "os.exit()", "io.open('x')", "require('x')",
		"package.loadlib('x', 'y')", "dofile('x')", "loadfile('x')", "debug.sethook()", "debug.getregistry()",
		"string.dump(print)", "newproxy(true)", "assert(loadstring('\\27Lua'))", "return host.compile",
	} {
		if _, err := run(t, script, time.Minute); !errors.As(err, new(ScriptError)) {
			t.Errorf("%s: got %v", script, err)
		}
	}
}

func TestValuesCrossWhole(t *testing.T) {
	for script, want := range map[string]Value{
		"\xef\xbb\xbfreturn 10/4":           Num(2.5),
		`return "a\0b"`:                     Str("a\x00b"),
		"return false":                      Bool(false),
		"return":                            {},
		"return tostring({})..tostring({})": Str("table: 0x00000001table: 0x00000002"),
	} {
		if got, err := run(t, script, time.Minute); err != nil || got != want {
			t.Errorf("%s: got %v (%v)", script, got, err)
		}
	}
}

// narrowChunk is `return "hi"` as a 32-bit luac writes it.
var narrowChunk = string(narrowHeader) +
	"\x03\x00\x00\x00@x\x00" + "\x00\x00\x00\x00\x00\x00\x00\x00" + "\x00\x00\x02\x02" +
	"\x03\x00\x00\x00" + "\x01\x00\x00\x00" + "\x1e\x00\x00\x01" + "\x1e\x00\x80\x00" +
	"\x01\x00\x00\x00" + "\x04\x03\x00\x00\x00hi\x00" + strings.Repeat("\x00", 16)

func TestNarrowBytecodeRunsAndDamagedBytecodeDoesNot(t *testing.T) {
	if got, err := run(t, narrowChunk, time.Minute); err != nil || got != Str("hi") {
		t.Fatalf("got %v (%v)", got, err)
	}
	for cut := 1; cut < len(narrowChunk); cut++ {
		if _, err := run(t, narrowChunk[:cut], time.Minute); err == nil || !strings.Contains(err.Error(), "bytecode") {
			t.Fatalf("cut at %d: %v", cut, err)
		}
	}
}

func FuzzAdapt(f *testing.F) {
	f.Add([]byte(narrowChunk))
	f.Fuzz(func(t *testing.T, chunk []byte) {
		if wide, err := Adapt(chunk); err == nil && (!bytes.HasPrefix(wide, wideHeader) || len(wide) > 25*len(chunk)) {
			t.Fatalf("%d bytes became %d", len(chunk), len(wide))
		}
	})
}
