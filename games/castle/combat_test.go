package castle

import (
	"testing"
	"time"

	"github.com/roundtable/roundtable/peer"
	"github.com/roundtable/roundtable/peer/peertest"
	"github.com/roundtable/roundtable/peer/ui"
)

func TestAHitTakes25AndKnocksBack(t *testing.T) {
	a := newArena(t, yard, 10, 11)
	from := a.player(1).Pos.X
	a.swing()
	expect(t, "Bob's health", a.player(1).Health, 75)
	expect(t, "Ann's uses", a.player(0).Uses, 4)
	expect(t, "knocked out of reach", a.player(1).Pos.X-from > swordReach, true)
}

func TestASwingMissesWhatIsBehindFarOrWalledOff(t *testing.T) {
	for name, a := range map[string]*arena{
		"behind": newArena(t, yard, 10, 9),
		"far":    newArena(t, yard, 10, 13),
		"walled": newArena(t, "S.#.. ..#.. #####", 1, 3),
	} {
		if name == "walled" {
			a.player(0).Pos.X += 3 * peer.Px
			a.player(1).Pos.X -= 3 * peer.Px
			a.Run(8)
		}
		a.swing()
		expect(t, name+": Bob's health", a.player(1).Health, 100)
		expect(t, name+": Ann's uses", a.player(0).Uses, 5)
	}
}

func TestTheSwordBreaksAfterFiveUsesAndReturnsInFiveSeconds(t *testing.T) {
	a := newArena(t, yard, 10, 11)
	for range 5 {
		a.player(1).Health = 100
		a.hitBob()
		expect(t, "Bob's health", a.player(1).Health, 75)
	}
	brokeAt := a.player(1).HurtAt
	expect(t, "uses", a.player(0).Uses, 0)
	a.hitBob()
	expect(t, "Bob's health after a shove", a.player(1).Health, 75)
	expect(t, "shoved", a.ground.cellAt(a.player(1).Pos).col > 12, true)
	a.RunUntil(6*peer.Second, func(s *State) bool { return s.Players[0].Uses == 5 })
	expect(t, "ticks without a sword", a.Now()-brokeAt, 5*peer.Second)
}

func TestAKillScoresAndTheVictimRespawnsProtectedInANewDisguise(t *testing.T) {
	a := newArena(t, yard, 10, 11)
	disguise := a.player(1).Disguise
	for range 4 {
		a.hitBob()
	}
	expect(t, "dead", a.player(1).Dead, true)
	expect(t, "Ann's score", a.player(0).Score, 3)
	a.RunUntil(2*peer.Second, func(s *State) bool { return !s.Players[1].Dead })
	bob := *a.player(1)
	expect(t, "health, uses and deaths", [3]int{int(bob.Health), int(bob.Uses), int(bob.Deaths)}, [3]int{100, 5, 1})
	expect(t, "same disguise", bob.Disguise == disguise, false)

	stab := func() int8 {
		a.player(0).Pos, a.player(0).Facing = a.player(1).Pos.Sub(peer.V(2, 0)), peer.Right
		a.swing()
		return a.player(1).Health
	}
	expect(t, "health while protected", stab(), 100)
	a.Run(2 * peer.Second)
	expect(t, "health after", stab(), 75)
}

func TestANewcomersProtectionShortensOnMovingAndEndsOnSwinging(t *testing.T) {
	a := newArena(t, yard, 10, 20)
	cy := a.AddPlayer("Cy")
	left := func() int { return ui.Seconds(int(a.player(2).ProtectedUntil - a.Now())) }
	expect(t, "standing", left(), 10)
	cy.Hold(Input{X: 1})
	a.Run(15)
	expect(t, "moving", left(), 2)
	cy.Hold(Input{Swing: true})
	a.Run(15)
	expect(t, "swinging", left(), 0)
}

func TestHazardsHurtAndThrowUp(t *testing.T) {
	for hazard, health := range map[string]int8{"^": 75, "~": 50} {
		a := newArena(t, "S....... #"+hazard+"###### ########", 0, 7)
		a.ann.Hold(Input{X: 1})
		a.Run(9)
		a.ann.Hold(Input{})
		a.RunUntil(peer.Second, func(s *State) bool { return s.Players[0].Health < 100 })
		expect(t, hazard+" health", a.player(0).Health, health)
		expect(t, hazard+" thrown up", a.player(0).Vel.Y < 0, true)
	}
}

func TestAFallOffTheMapIsTheAttackersKill(t *testing.T) {
	a := newArena(t, "S................... ############........", 10, 11)
	a.swing()
	a.RunUntil(2*peer.Second, func(s *State) bool { return s.Players[1].Dead })
	expect(t, "Ann's kills", a.player(0).Kills, 1)

	a.ann.Hold(Input{X: 1})
	a.RunUntil(2*peer.Second, func(s *State) bool { return s.Players[0].Dead })
	expect(t, "Bob's kills after Ann's own fall", a.player(1).Kills, 0)
}

// Both are guests, and the victim dashes and jumps about, so that the attacker
// often hits where the host no longer has it.
func TestSwingsThatHitOnScreenCountAt150msRoundTrip(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays ten minutes")
	}
	level := sketch(16, 16, "S.......S #########")
	ground := terrainOf(level)
	r := peertest.New(t, Game, peertest.Options{Level: level, RoundTrip: 150 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.01})
	r.AddPlayer("Host")
	attacker, victim := r.AddPlayer("Ann"), r.AddPlayer("Bob")
	wander := func(jumps bool) func(*State, peer.Brain) Input {
		return func(_ *State, b peer.Brain) Input {
			in := peer.Remember[Input](b)
			if b.Rand(20) == 0 {
				*in = Input{X: int8(b.Rand(2)*2 - 1), Jump: jumps && b.Rand(3) == 0, Swing: !jumps}
			}
			return *in
		}
	}
	attacker.Script(wander(false))
	victim.Script(wander(true))

	type swing struct{ hit, near, inReachNow bool }
	var onScreen, onHost []swing
	// track starts a new entry when p has begun a new swing.
	track := func(swings *[]swing, age *peer.Time, p *Player, now peer.Time) *swing {
		if now-p.SwungAt < *age-strikeEnd {
			*swings = append(*swings, swing{})
		}
		if *age = min(now-p.SwungAt, swingTime); len(*swings) == 0 {
			return &swing{}
		}
		return &(*swings)[len(*swings)-1]
	}
	var screenAge, hostAge peer.Time
	for range 600 * peer.Second {
		s := r.State()
		s.Round.EndsAt = r.Now() + roundTime
		s.Players[0].ProtectedUntil, s.Players[1].Uses = s.Round.EndsAt, swordUses
		s.Players[2].ProtectedUntil, s.Players[2].Health = 0, fullHealth
		r.Run(1)

		seen, now := attacker.Screen()
		me := &seen.Players[1]
		shown := track(&onScreen, &screenAge, me, now)
		shown.hit = shown.hit || me.striking(now) && me.reaches(seen.Players[2].Pos, 0, now, ground)
		shown.near = shown.near || me.striking(now) && me.reaches(seen.Players[2].Pos, 2*grazeMargin, now, ground)

		s, now = r.State(), r.Now()
		me = &s.Players[1]
		judged := track(&onHost, &hostAge, me, now)
		if !judged.hit && me.striking(now) {
			judged.inReachNow = judged.inReachNow || me.reaches(s.Players[2].Pos, grazeMargin, now, ground)
		}
		judged.hit = me.Struck&(1<<2) != 0
	}
	if extra := len(onScreen) - len(onHost); extra < 0 || extra > 1 {
		t.Fatalf("%d swings on screen, %d on the host", len(onScreen), len(onHost))
	}
	var hits, counted, compensated, unseen int
	for i, judged := range onHost {
		switch {
		case onScreen[i].hit:
			hits++
			if judged.hit {
				counted++
			}
			if judged.hit && !judged.inReachNow {
				compensated++
			}
		case judged.hit && !onScreen[i].near:
			unseen++
		}
	}
	t.Logf("%d swings, %d hit on screen, %d counted, %d of them out of reach on the host; %d clear misses counted", len(onHost), hits, counted, compensated, unseen)
	if hits < 200 || counted*100 < hits*99 || compensated*5 < hits || unseen*100 > hits {
		t.Error("want at least 200 hits, 99% counted, a fifth owed to lag compensation, and under 1% of clear misses")
	}
}
