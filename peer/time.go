package peer

import "strconv"

// Time is a moment, counted in ticks. Keep moments in State ("stunned until")
// and not countdowns: they cost nothing to send while they stand. The zero Time
// lies hours before every match.
//
// A player sees their own seat ahead of the rest of the world. The kit shifts
// the Times in that seat's elements to match, so that Now()-p.SwungAt is right
// for every player p. So use Time only for moments, never for a length of time.
type Time int32

// Second is the number of ticks in a second.
const Second = 60

// Wave swings between -size and size as t goes on, once in period ticks.
func (t Time) Wave(period int, size Fixed) Fixed {
	return Angle(int64(t) % int64(period) << 16 / int64(period)).Vec(size).Y
}

// Minutes writes a number of ticks as on a clock, such as "2:05". Less than none is "0:00".
func Minutes(ticks int) string {
	seconds := max(ticks, 0) / Second
	return strconv.Itoa(seconds/60) + ":" + strconv.Itoa(seconds%60/10) + strconv.Itoa(seconds%10)
}
