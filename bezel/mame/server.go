// Package mame serves a cabinet's outputs in MAME's network output protocol,
// which programs that drive lamps and guns already speak.
package mame

import (
	"cmp"
	"io"
	"net"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	noGame      = "___empty"
	mostClients = 16
	backlog     = 4096 // lines that a client may fall behind before it is dropped
	farewell    = 250 * time.Millisecond
)

// Server sends outputs to every client. Only Serve and Close wait for the
// network. The zero value is ready.
type Server struct {
	mu      sync.Mutex
	game    string
	values  map[string]int32
	clients map[net.Conn]chan string
	closed  bool
	writers sync.WaitGroup
}

// Serve takes clients until the listener fails or is closed.
func (s *Server) Serve(listener net.Listener) error {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		s.admit(conn)
	}
}

func (s *Server) admit(conn net.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || len(s.clients) >= mostClients {
		_ = conn.Close()
		return
	}
	if s.clients == nil {
		s.clients = map[net.Conn]chan string{}
	}
	lines := make(chan string, backlog)
	s.clients[conn] = lines
	lines <- s.startLine()
	s.writers.Go(func() {
		defer conn.Close()
		for line := range lines {
			if _, err := io.WriteString(conn, line); err != nil {
				return
			}
		}
	})
	go func() {
		// MAME lets clients pause the game. A cabinet lets them only listen.
		_, _ = io.Copy(io.Discard, conn)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.dismiss(conn)
	}()
}

func (s *Server) dismiss(conn net.Conn) {
	if lines, ok := s.clients[conn]; ok {
		delete(s.clients, conn)
		close(lines)
		_ = conn.SetWriteDeadline(time.Now().Add(farewell)) // fails only if already closed
	}
}

// Playing announces a game by its id, or with "" that there is none.
func (s *Server) Playing(game string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.game != "" {
		s.broadcast(line("mame_stop", "1"))
	}
	// Clients split on spaces and line ends, and open a file by this name.
	s.game, s.values = strings.Map(func(r rune) rune {
		if r <= ' ' || r > '~' || strings.ContainsRune(`=/\`, r) {
			return '_'
		}
		return r
	}, game), nil
	s.broadcast(s.startLine())
}

// Set sends an output's value, if it has changed.
func (s *Server) Set(name string, value int32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old, ok := s.values[name]; ok && old == value {
		return
	}
	if s.values == nil {
		s.values = map[string]int32{}
	}
	s.values[name] = value
	s.broadcast(line(name, strconv.Itoa(int(value))))
}

// Close says goodbye to every client and hangs up.
func (s *Server) Close() {
	s.mu.Lock()
	s.closed = true
	s.broadcast(line("mame_stop", "1"))
	for conn := range s.clients {
		s.dismiss(conn)
	}
	s.mu.Unlock()
	s.writers.Wait()
}

func (s *Server) broadcast(text string) {
	for conn, lines := range s.clients {
		select {
		case lines <- text:
		default:
			s.dismiss(conn)
		}
	}
}

func (s *Server) startLine() string { return line("mame_start", cmp.Or(s.game, noGame)) }

func line(name, value string) string { return name + " = " + value + "\r" }
