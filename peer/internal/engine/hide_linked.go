//go:build !roundtable_nohide

package engine

// HideLinked is false in the bundle of a program whose source never names Hide. The code that takes
// secrets through a change of host starts behind this constant, so that the linker can leave it out.
const HideLinked = true
