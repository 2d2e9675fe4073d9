package timing

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestAnOffsetGoesByItsLatestSamples(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var offset Offset
	var all []time.Duration
	for i := range 5 * Window {
		all = append(all, time.Duration(random.IntN(40)-10)*time.Millisecond) // with many repeats
		offset.Add(time.Duration(i)*10*time.Millisecond, all[i])

		latest := slices.Sorted(slices.Values(all[max(len(all)-Window, 0):]))
		if want := latest[len(latest)/2]; offset.Median() != want {
			t.Fatalf("after %d samples the median is %v, want %v", i+1, offset.Median(), want)
		}
		if len(latest) < Window {
			continue
		}
		if want := latest[Window-4] - latest[0]; offset.Spread() != want { // three of 128 may be late
			t.Fatalf("after %d samples the spread is %v, want %v", i+1, offset.Spread(), want)
		}
	}
}
