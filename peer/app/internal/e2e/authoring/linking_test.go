package authoring

import (
	"bytes"
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/bundle"
	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

// expectOnlyUsedFeatures looks for functions by name in the bundle of a new game, and in the stock one.
func expectOnlyUsedFeatures(t *testing.T, newGame *harness.Server) {
	own, stock := harness.Fetch(t, newGame.Origin+"/game.wasm"), harness.Fetch(t, harness.StartServer(t).Origin+"/game.wasm")
	for function, inStock := range map[string]bool{
		"/save.(*Parser).Step":        true,
		"/worlds.(*Library).freeSlot": true,
		"/worlds.(*Library).Receive":  true,
		"/core/secrets.":              true,
		"/core/wire.EncodeViews":      true,
		"/peer/physics.":              true,
		"/peer/ui.":                   true,
		"/draw.(*atlas).":             true,
		"/internal/front.":            false,
		"reflect.callMethod":          false,
		"runtime.initMetrics":         false, // comes with package time
	} {
		if bytes.Contains(own, []byte(function)) {
			t.Errorf("a new game's bundle has %s", function)
		}
		if found := bytes.Contains(stock, []byte(function)); found != inStock {
			t.Errorf("that the stock bundle has %s is %t", function, found)
		}
	}
}

func TestARoomAllocatesNothingWithTheBundlesInlining(t *testing.T) {
	harness.Slow(t)
	args := append(append([]string{"test"}, bundle.InliningFlags()...), "-v", "-run", "^TestRollingBackFootballAllocatesNothing$", "./peer/internal/core")
	harness.Launch(t, harness.CommandIn(t, harness.Checkout, "go", args...)).AwaitFor(harness.CompilePatience, "--- PASS")
}
