// Package released tests the downloads that make release has built.
package released
