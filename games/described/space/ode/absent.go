//go:build !cgo

package ode

// New gives nil, since this build has no C. It can still check a game, and replay one whose bodies are only ragdolls.
func New() World { return nil }
