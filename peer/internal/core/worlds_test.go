package core_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer/internal/core"
)

func TestEveryPeerSavesWithinFiveSecondsAndTheWorldReturns(t *testing.T) {
	tb, anns, bobs := tallyRoom(t, 1), new(cupboard), new(cupboard)
	tb.enter(anns, core.Laptop)
	bob := tb.enter(bobs, core.Phone)
	equalLists(t, "saves of an untouched room", anns.worlds())
	tb.flip(bob, 1, 2)
	equalLists(t, "the host's saves", anns.worlds(), "12")
	equalLists(t, "the guest's saves", bobs.worlds(), "12")

	tb = tallyRoom(t, 2)
	tb.enter(bobs, core.Phone)
	tb.expectWorld("12")
}

func TestLeavingSavesAtOnceAndAnEmptiedWorldToo(t *testing.T) {
	tb, c := tallyRoom(t, 1), playAlone(t, new(cupboard), 1, 2)
	ann := tb.enter(c, core.Laptop)
	ann.marks = []uint16{1, 2}
	tb.Run(100 * ms)
	ann.Quit(true)
	equalLists(t, "saves", c.worlds(), "")
}

func TestANewcomerWithNoSaveOrAnOldOneCostsNoOneTheirWorld(t *testing.T) {
	old := playAlone(t, new(cupboard), 1)
	for _, first := range []*cupboard{new(cupboard), old.clone()} {
		for _, kinds := range [][2]core.Kind{{core.Laptop, core.Headless}, {core.Headless, core.Laptop}} {
			tb, first, newest := tallyRoom(t, 1), first.clone(), playAlone(t, old.clone(), 2, 3)
			tb.enter(first, kinds[0])
			tb.enter(newest, kinds[1])
			tb.expectWorld("123")
			equalLists(t, "the newcomer's saves", first.worlds(), "123")
			equalLists(t, "the owner's saves", newest.worlds(), "123")
		}
	}
}

func TestAWorldThatWentAnotherWayIsKeptAndOfferedToTheLeader(t *testing.T) {
	for _, kind := range []core.Kind{core.Laptop, core.Headless} {
		common := playAlone(t, new(cupboard), 1)
		tb, anns, bobs := tallyRoom(t, 1), playAlone(t, common.clone(), 2, 3, 4), playAlone(t, common.clone(), 5)
		ann := tb.enter(anns, core.Laptop)
		bob := tb.enter(bobs, kind)
		tb.expectWorld("1234")
		equalLists(t, "the joiner's saves", bobs.worlds(), "15", "1234")
		equal(t, "who holds the joiner's offer", offeredTo(t, bob).From, "")
		equal(t, "the leader is told", strings.Contains(ann.Status().Notice, "has another saved world"), true)

		equal(t, "opening it", ann.OpenWorld(offeredTo(t, ann).Slot), nil)
		tb.expectWorld("15")
		equalLists(t, "the leader's saves", anns.worlds(), "1234", "15")
		equalLists(t, "the joiner's saves", bobs.worlds(), "1234", "15")
		equal(t, "worlds listed", len(ann.Worlds()), 2)
	}
}

func TestALeaderWhoIsNotTheHostGetsOffersToo(t *testing.T) {
	tb := tallyRoom(t, 1)
	tb.enter(playAlone(t, new(cupboard), 1), core.Headless)
	ann := tb.enter(new(cupboard), core.Laptop)
	bob := tb.enter(playAlone(t, new(cupboard), 2), core.Laptop)
	equal(t, "the offer's owner", offeredTo(t, ann).From, bob.Stats().Name)

	equal(t, "asking", bob.OpenWorld(offeredTo(t, bob).Slot), nil)
	tb.expectWorld("1")
	equal(t, "the answer", bob.Status().Notice, "only the room's leader can do that")
}

func TestTheWorldLastPlayedIsTheOneThatReturns(t *testing.T) {
	anns := playAlone(t, new(cupboard), 1)
	bobs := anns.clone()
	bobs.files = append(bobs.files, playAlone(t, new(cupboard), 2).files...)
	tb := tallyRoom(t, 1)
	tb.enter(anns, core.Laptop)
	tb.enter(bobs, core.Laptop)
	equalLists(t, "saves, oldest first", bobs.worlds(), "2", "1")
}

func TestAnOlderCopyLeftByACrashDoesNotHideTheNewer(t *testing.T) {
	old := playAlone(t, new(cupboard), 1)
	c := playAlone(t, old.clone(), 2)
	c.files = append(c.files, old.files...)
	tb := tallyRoom(t, 1)
	tb.flip(tb.enter(c, core.Laptop), 3)
	equalLists(t, "saves", c.worlds(), "1", "123")
}

func TestTheWorldOutlivesOtherGamesAndItsHost(t *testing.T) {
	tb, bobs := tallyRoom(t, 1), new(cupboard)
	ann := tb.enter(new(cupboard), core.Laptop)
	bob := tb.enter(bobs, core.Laptop)
	tb.flip(ann, 1)
	ann.PlayGame("track", "")
	tb.Run(time.Second)
	equal(t, "game", bob.Game().Name, "track")
	ann.Crash()
	tb.Run(10 * time.Second)
	bob.PlayGame("tally", "")
	tb.expectWorld("1")
	tb.flip(bob, 2)
	equalLists(t, "saves", bobs.worlds(), "12")
}

func TestNewImportAndExportLoseNothing(t *testing.T) {
	tb, c := tallyRoom(t, 1), playAlone(t, new(cupboard), 1)
	tb.enter(new(cupboard), core.Headless)
	ann := tb.enter(c, core.Laptop)
	exported := string(ann.Export(ann.Worlds()[0].Slot))
	tb.flip(ann, 2)

	equal(t, "a new world", ann.OpenWorld(""), nil)
	tb.expectWorld("")
	equal(t, "importing rows", ann.Import(parsed(`[{"mark":7,"note":"x"}]`)), nil)
	tb.expectWorld("7")
	equal(t, "importing an older save", ann.Import(parsed(exported)), nil)
	tb.expectWorld("1")
	equalLists(t, "saves", c.worlds(), "12", "", "7", "1")

	equal(t, "a bad row", ann.Import(parsed(`[3]`)).Error(), "entry 1 is not an object")
	equal(t, "a bad save", ann.Import(parsed(strings.Replace(exported, "false", "true", 1))).Error(), "mark 0 is not allowed")
	ann.Forget(ann.Worlds()[1].Slot)
	equal(t, "worlds after forgetting one", len(ann.Worlds()), 3)
}

func TestARefusedFileIsNeverWritten(t *testing.T) {
	for _, damage := range [][2]string{{`"format":1`, `"format":2`}, {`}`, ``}} {
		tb, anns := tallyRoom(t, 1), playAlone(t, new(cupboard), 1)
		bad := storedFile{strings.ToUpper(anns.files[0].slot), strings.Replace(anns.files[0].text, damage[0], damage[1], 1)}
		bobs := &cupboard{files: []storedFile{bad}}
		tb.enter(anns, core.Laptop)
		bob := tb.enter(bobs, core.Laptop)
		equal(t, "it is refused", bob.Restore(bad.slot, parsed(bad.text)) != nil, true)
		equal(t, "the refused file", bobs.files[0], bad)
		equal(t, "the same world goes beside it", bobs.files[1].slot, anns.files[0].slot+"x")
	}
}

func TestAFailedSaveIsReportedAndTriedAgain(t *testing.T) {
	tb, c := tallyRoom(t, 1), playAlone(t, new(cupboard), 1)
	ann := tb.enter(c, core.Laptop)
	c.full = true
	tb.flip(ann, 2)
	ann.StoreFailed(c.failed[0], errors.New("the disk is full"))
	equal(t, "notice", ann.Status().Notice, "The world could not be saved: the disk is full")
	equalLists(t, "saves", c.worlds(), "1")
	c.full = false
	tb.expectWorld("12")
	equalLists(t, "saves", c.worlds(), "12")
}
