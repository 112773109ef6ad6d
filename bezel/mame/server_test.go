package mame

import (
	"bufio"
	"io"
	"net"
	"strconv"
	"strings"
	"testing"
)

// A net.Pipe holds nothing, so a client that does not read stalls at once.
func connect(s *Server) net.Conn {
	client, server := net.Pipe()
	s.admit(server)
	return client
}

func TestAClientThatNeverReadsIsDroppedAndOthersMissNothing(t *testing.T) {
	var s Server
	stalled, reader := connect(&s), bufio.NewReader(connect(&s))
	for i := -1; i < 2*backlog; i++ {
		want := "mame_start = ___empty\r"
		if i >= 0 {
			s.Set("lamp0", int32(i))
			want = "lamp0 = " + strconv.Itoa(i) + "\r"
		}
		if got, err := reader.ReadString('\r'); got != want {
			t.Fatalf("read %q, want %q: %v", got, want, err)
		}
	}
	s.mu.Lock()
	if len(s.clients) != 1 {
		t.Errorf("%d clients are left", len(s.clients))
	}
	s.mu.Unlock()
	s.Close()
	if _, err := io.ReadAll(stalled); err != nil {
		t.Error(err)
	}
}

func TestLinesEndInCRAloneAndAGamesNameStaysOneWord(t *testing.T) {
	var s Server
	s.Playing("../a b\rlamp0 = 1")
	s.Set("before", 1)
	client := connect(&s)
	s.Set("lamp0", 1)
	s.Set("lamp0", 1)
	want := "mame_start = .._a_b_lamp0___1\r" + "\x6C\x61\x6D\x70\x30\x20\x3D\x20\x31\x0D" + "mame_stop = 1\r"
	go s.Close()
	if got, err := io.ReadAll(client); string(got) != want || strings.Contains(string(got), "\n") {
		t.Errorf("read %q: %v", got, err)
	}
}
