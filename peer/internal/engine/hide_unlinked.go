//go:build roundtable_nohide

package engine

// HideLinked is described in hide_linked.go.
const HideLinked = false
