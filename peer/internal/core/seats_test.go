package core_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/driver/sim"
)

func TestOfSixAtOnceFiveAreSeated(t *testing.T) {
	tb := newTable(t, 1, roughLink)
	for range 6 {
		tb.start(core.Config{})
	}
	tb.Run(5 * time.Second)
	equal(t, "united", tb.united(), true)
	equalLists(t, "players", []int{len(tb.Peers()), len(namesOf(tb.host()))}, 5, 5)
}

func TestAReloadReturnsToItsSeatInAFullRoom(t *testing.T) {
	for _, who := range casesOf(0, 3) {
		tb, players := lan(t, 5)
		players[who].keys.Tap = true
		tb.Run(100 * ms)
		players[who].keys.Tap = false
		players[who].Quit(true)
		tb.Run(50 * time.Second)
		equal(t, "shown as", namesOf(tb.host())[who], fmt.Sprintf("P%d (away)", who+1))
		if tb.state().Runners[who].Pos.X >= 0 {
			t.Fatal("the bot did not play the seat")
		}

		sixth := tb.start(core.Config{})
		tb.within(time.Second, "the sixth is refused", func() bool { return errors.Is(sixth.Err(), core.ErrFull) })

		again := players[who].reload()
		tb.within(time.Second, "it plays again", again.playing)
		again.marks = []uint16{1}
		tb.Run(time.Second)
		equal(t, "seat", again.seat(), who)
		equal(t, "score", tb.state().Runners[who].Taps, 1)
		equal(t, "its new command", tb.state().Marks[1], 1)
		equalLists(t, "players", namesOf(tb.host()), "P1", "P2", "P3", "P4", "P5")
	}
}

func TestASeatIsFreedAtOnceByLeavingAndAfterTheGraceByVanishing(t *testing.T) {
	tb, players := lan(t, 4)
	players[0].Quit(false)
	players[1].Vanish()
	tb.Run(200 * ms)
	equalLists(t, "players", namesOf(tb.host()), "P2", "P3", "P4")
	tb.Run(core.Grace)
	equalLists(t, "players at the end of the grace", namesOf(tb.host()), "P2 (away)", "P3", "P4")
	tb.Run(2 * time.Second)
	equalLists(t, "players after it", namesOf(tb.host()), "P3", "P4")
	equalLists(t, "chat", chatOf(players[3].Peer)[4:], "P1 left", "P2 left")
	equal(t, "the freed seat's state", tb.state().Runners[1], runner{})
	_, known := tb.host().Held()
	equal(t, "peers that the host remembers", known, 1)
}

func TestAPlayerWhoOutstaysTheGraceJoinsAnew(t *testing.T) {
	tb, players := lan(t, 3)
	players[2].marks = []uint16{1}
	tb.Run(time.Second)
	tb.Partition(players[2].Peer)
	tb.Run(core.Grace + 10*time.Second)
	tb.Heal()
	tb.within(2*time.Second, "one host", tb.united)
	tb.Run(time.Second)
	equalLists(t, "players", namesOf(players[0].Peer), "P1", "P2", "P3")
	equal(t, "its old command", tb.state().Marks[1], 1)
}

func TestEqualNamesStayDistinct(t *testing.T) {
	tb := newTable(t, 1, sim.Conditions{})
	long := strings.Repeat("界", core.MaxName)
	for _, name := range []string{"Ann", " Ann ", "Ann", long, long} {
		tb.join(core.Config{Name: name})
	}
	equalLists(t, "players", namesOf(tb.host()), "Ann", "Ann 2", "Ann 3", long, strings.Repeat("界", core.MaxName-2)+" 2")
}

func TestNames(t *testing.T) {
	for given, want := range map[string]string{
		"  Zoë\t":               "Zoë",
		"<b>محمد</b>":           "<b>محمد</b>",
		"👩‍👩‍👧":                 "👩‍👩‍👧",
		"a\x1b[2J\r\nb\u202e":   "a[2J  b",
		"bad\xffbyte":           "bad\ufffdbyte",
		"":                      "the name is blank",
		" \u200b\u3164\u00a0\n": "the name is blank",
		strings.Repeat("x", 25): "the name is too long: the limit is 24 characters",
	} {
		got, err := core.CleanName(given)
		if err != nil {
			got = err.Error()
		}
		equal(t, fmt.Sprintf("%q", given), got, want)
	}
}

func TestChat(t *testing.T) {
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 80 * ms})
	players := tb.seat(2)
	var want []string
	for i := range 30 {
		text := fmt.Sprintf("%02d", i) + strings.Repeat("😀", core.MaxChat-2)
		players[1].say(t, text)
		want = append(want, "P2: "+text)
	}
	tb.Run(2 * time.Second)
	late := tb.join(core.Config{})
	equalLists(t, "a late joiner's chat", chatOf(late.Peer), append(want[6:], "P3 joined")...)

	for text, want := range map[string]string{
		"/ping":                  "Ping to the host: 80 ms.",
		" -ping ":                "Ping to the host: 80 ms.",
		" \t":                    "the message is empty",
		strings.Repeat("x", 201): "the message is too long: the limit is 200 characters",
	} {
		got, err := players[1].Chat(text)
		if err != nil {
			got = err.Error()
		}
		equal(t, text, got, want)
	}
	equal(t, "listed ping", late.Status().Players[1].PingMs, 80)
}

func TestARefusedCommandChangesNothingAndTellsOnlyItsSender(t *testing.T) {
	tb, players := lan(t, 3)
	players[1].marks = []uint16{0}
	tb.Run(200 * ms)
	equal(t, "mark", tb.state().Marks[0], 0)
	equalLists(t, "notices", []string{players[0].Status().Notice, players[1].Status().Notice, players[2].Status().Notice}, "", "mark 0 is taken", "")
}

func TestAGuestOnlyPeerWaitsForSomeoneToOpenTheRoom(t *testing.T) {
	tb := newTable(t, 1, sim.Conditions{RoundTrip: 2 * ms})
	waiter := tb.start(core.Config{GuestOnly: true})
	tb.Run(time.Minute)
	equal(t, "phase", waiter.Status().Phase, core.Waiting)
	opener := tb.join(core.Config{})
	tb.within(200*ms, "it plays", waiter.playing)
	equal(t, "host", tb.host(), opener.Peer)
}

func TestIncompatiblePeersAreToldSo(t *testing.T) {
	newer, other := trackGame, trackGame
	newer.Version, other.Name = 1, "other"
	tb, _ := lan(t, 1)
	for want, p := range map[string]player{
		"the room plays another version of track":                  tb.start(core.Config{Games: compile(t, newer)}),
		`the room plays "track", which this program does not have`: tb.start(core.Config{Games: compile(t, other)}),
	} {
		tb.Run(time.Second)
		if err := p.Err(); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	equalLists(t, "players", namesOf(tb.host()), "P1")

	_, err := tb.Join(core.Config{Games: tb.games, Game: "chess", Name: "Ann"})
	equal(t, "error", err.Error(), `unknown game "chess": choose from track`)
}
