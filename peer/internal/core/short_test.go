package core_test

import "testing"

// seedsOf returns how many of a test's seeds to run: all, or a tenth under -short.
func seedsOf(all uint64) uint64 {
	if testing.Short() {
		return (all + 9) / 10
	}
	return all
}

// casesOf returns the cases to run: all, or only the first under -short.
func casesOf[T any](all ...T) []T {
	if testing.Short() {
		return all[:1]
	}
	return all
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("simulates too much for -short")
	}
}
