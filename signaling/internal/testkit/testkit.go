// Package testkit waits for conditions, and runs the outside servers that some tests need.
package testkit

import (
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"
)

// Start runs a program until the test ends or kill is called. If it is not
// installed the test is skipped, or fails where ROUNDTABLE_NO_SKIP is set.
func Start(t testing.TB, name string, arguments ...string) (kill func()) {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		Skip(t, name+" is not installed")
	}
	command := exec.Command(name, arguments...)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	kill = sync.OnceFunc(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	t.Cleanup(kill)
	return kill
}

// Skip skips the test, or fails it where ROUNDTABLE_NO_SKIP is set.
func Skip(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("ROUNDTABLE_NO_SKIP") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// Eventually waits until a condition holds, and fails the test after 20 s.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	tick := time.NewTicker(5 * time.Millisecond)
	defer tick.Stop()
	for deadline := time.Now().Add(20 * time.Second); !holds(); <-tick.C {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}
