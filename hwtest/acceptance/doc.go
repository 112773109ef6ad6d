// Package acceptance tests the built program as its users run it: through the
// command line, the bus, a window and a pty.
package acceptance
