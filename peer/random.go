package peer

import "math/bits"

// Random is a seeded generator that gives the same numbers on every machine.
// Convert any number to start one: Random(7). It may lie in State. Whoever sees
// it can foretell it, so take secrets from [Tick.Rand].
type Random uint64

// Int returns a number from 0 up to, and not including, n. It is 0 if n is not positive.
func (r *Random) Int(n int) int {
	*r += 0x9e3779b97f4a7c15 // SplitMix64
	x := uint64(*r)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return below(x^x>>31, n)
}

// below maps random bits to [0, n) in one way for 32-bit and 64-bit machines.
func below(random uint64, n int) int {
	high, _ := bits.Mul64(random, uint64(max(n, 0)))
	return int(high)
}
