// Package alerts is what the operator should know is wrong now.
package alerts

import (
	"maps"
	"slices"
)

// Alert is one fault, in plain words.
type Alert struct {
	// Code tells it from its source's other alerts, and stays the same while the fault lasts.
	Code   string `json:"code"`
	Text   string `json:"text"`
	Remedy string `json:"remedy"`
	// Public is set if players should see it too.
	Public bool `json:"public,omitzero"`
}

// Board holds each source's alerts.
type Board struct {
	// Raised hears each alert when it begins.
	Raised  func(Alert)
	sources map[string][]Alert
}

// Set replaces a source's alerts, and reports whether they differ.
func (b *Board) Set(source string, now ...Alert) bool {
	before := b.sources[source]
	if slices.Equal(before, now) {
		return false
	}
	if b.sources == nil {
		b.sources = map[string][]Alert{}
	}
	b.sources[source] = now
	for _, alert := range now {
		if !slices.ContainsFunc(before, func(old Alert) bool { return old.Code == alert.Code }) {
			b.Raised(alert)
		}
	}
	return true
}

// List gives every alert, in a steady order.
func (b *Board) List() (all []Alert) {
	for _, source := range slices.Sorted(maps.Keys(b.sources)) {
		all = append(all, b.sources[source]...)
	}
	return all
}
