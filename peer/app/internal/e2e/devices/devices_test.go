package devices

import (
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

// No phone, gamepad or loudspeaker is at hand, so these scenes fake them in a real browser.
func TestBrowserDevices(t *testing.T) {
	harness.Slow(t)
	harness.RunScenes(t, map[string]harness.Scene{
		"lost key-up":     keysAreReleasedWhenTheirKeyUpMayBeLost,
		"lost mouse-up":   theMouseIsReleasedWhenItsReleaseIsLost,
		"lost fingers":    fingersAreReleasedWhenTheirReleaseIsLost,
		"layout told":     helpFollowsTheLayoutThatTheBrowserTells,
		"layout learned":  helpFollowsTheKeysThatArePressed,
		"key names":       onlyKeysAreRenamed,
		"standard pad":    aStandardPadPlaysAndYieldsToKeys,
		"pedals":          whatRestsOffCentreDoesNotSteer,
		"d-pads":          unmappedDPadsSteer,
		"screen edges":    touchControlsKeepClearOfTheEdges,
		"wake lock":       theWakeLockIsHeldDuringPlay,
		"awake on http":   aMutedVideoStandsInForTheWakeLock,
		"awake on iphone": webKitGetsAVideoWithSilentSound,
		"silent switch":   onlyAudibleGamesTakeTheAudioSession,
		"first sound":     theFirstSoundIsLoadedBeforeAnyGesture,
		"interrupted":     soundComesBackAfterAnInterruption,
	})
}

// fakeHiding gives the page setHidden, which does what a change of tab or app does.
const fakeHiding = `window.setHidden = (hidden) => {
	Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
	document.dispatchEvent(new Event("visibilitychange"));
};`
