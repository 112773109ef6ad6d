package serve

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"time"

	"upright/appliance/bus"
)

// Server takes commands over HTTP, from this machine alone.
type Server struct {
	// URL has the secret that every request needs, which keeps out other users and web pages.
	URL      string
	listener net.Listener
	path     string
}

// Listen opens a port of the loopback address. Port 0 is any that is free.
func Listen(port int) (*Server, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	s := &Server{listener: listener, path: "/" + rand.Text()}
	s.URL = "http://" + listener.Addr().String() + s.path
	return s, nil
}

// Serve returns once the context ends.
func (s *Server) Serve(ctx context.Context, e Editor) error {
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status, a := s.handle(e, w, r)
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(a) // the client may have gone
	})}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Server) handle(e Editor, w http.ResponseWriter, r *http.Request) (int, Answer) {
	refuse := func(status int, why string) (int, Answer) { return status, Answer{Event: bus.ErrorTopic, Message: why} }
	host, _, _ := net.SplitHostPort(r.Host)
	switch {
	// A browser sends one of these two with every POST, and a page that has rebound its own name still sends that as the host.
	case r.Header.Get("Origin") != "" || r.Header.Get("Sec-Fetch-Site") != "" || host != "127.0.0.1" && host != "localhost":
		return refuse(http.StatusForbidden, "the editor takes no requests from web pages")
	case subtle.ConstantTimeCompare([]byte(r.URL.Path), []byte(s.path)) != 1:
		return refuse(http.StatusNotFound, "use the whole address that the editor printed")
	case r.Method != http.MethodPost:
		return refuse(http.StatusMethodNotAllowed, "POST one command, as JSON")
	}
	line, err := io.ReadAll(http.MaxBytesReader(w, r.Body, bus.MaxLine))
	if err != nil {
		return refuse(http.StatusRequestEntityTooLarge, fmt.Sprintf("a command must be within the limit of %d MiB (%v)", bus.MaxLine>>20, err))
	}
	reply, err := e.run(r.Context(), line, false)
	if err != nil {
		return http.StatusUnprocessableEntity, answer(reply, err)
	}
	return http.StatusOK, answer(reply, nil)
}
