// Package draw holds what crosses between a game and the screen: the draw list
// that goes out once a frame, and the state of the player's devices that comes in.
package draw

// List is one frame's drawing and sounds.
type List struct{}

// Device is the state of the keyboard, pointer, touch controls and gamepad.
type Device struct{}

// EndTick forgets the presses that the tick just read.
func (d *Device) EndTick() {}
