package castle

import "github.com/roundtable/roundtable/peer"

// Speeds are in pixels a tick, and lengths of time in ticks.
const (
	runSpeed    = 100 * peer.Px / peer.Second
	gravity     = 750 * peer.Px / (peer.Second * peer.Second)
	jumpSpeed   = 5 * peer.Px // clears three and a half tiles
	fallSpeed   = 6 * peer.Px
	bounceSpeed = 11 * peer.Px / 2 // off a hazard: enough to leave a pit
	groundGrip  = runSpeed / 4
	airGrip     = runSpeed / 6
	reelingGrip = runSpeed / 16

	ledgeGrace  = 6 // a jump this late after a ledge still works
	pressBuffer = 7 // and so does a press this early
	cornerGrace = 5 // pixels by which a jump slips round a ceiling's corner
	reelTime    = 14
	hazardPause = 20
)

var bodySize = peer.V(10, 20)

func move(s *State, seat int, in Input, t peer.Tick) {
	p, now, ground := &s.Players[seat], t.Now(), terrainOf(t.Level())
	if p.Dead {
		in = Input{}
	}
	if in != (Input{}) {
		p.ProtectedUntil = min(p.ProtectedUntil, now+protectTime)
	}
	falling := p.Vel.Y
	if p.step(in, now, ground) {
		t.Emit(eventJump, p.feet(), seat)
	}
	if p.Grounded && falling > 3*peer.Px {
		t.Emit(eventLand, p.feet(), seat)
	}
	if p.Dead {
		return
	}
	p.wield(in.Swing, seat, t)
	if damage := ground.harmAt(p.Pos); damage > 0 && p.Vel.Y >= 0 {
		p.Vel.Y, p.Rising, p.Grounded = -bounceSpeed, false, false
		if p.vulnerable(now) && !s.Round.Over && now-p.HurtAt >= hazardPause {
			p.hurt(damage, now)
			t.Emit(eventBurn, p.Pos, int(damage))
		}
	}
}

func (p *Player) feet() peer.Vec { return p.Pos.Add(peer.Vec{Y: bodySize.Y / 2}) }

// step is one tick of running, jumping and falling, and reports whether a jump
// began. Bots plan with it too.
func (p *Player) step(in Input, now peer.Time, ground terrain) (jumped bool) {
	heading, grip := sign(peer.Fixed(in.X)), airGrip
	if now-p.HurtAt < reelTime {
		grip = reelingGrip
	} else if p.Grounded {
		grip = groundGrip
	}
	p.Vel.X = p.Vel.X.Toward(heading*runSpeed, grip)
	if !p.striking(now) {
		face(&p.Body, heading)
	}

	if in.Jump && !p.JumpHeld {
		p.JumpBy = now + pressBuffer
	}
	p.JumpHeld = in.Jump
	if jumped = now <= p.JumpBy && (p.Grounded || now <= p.LedgeUntil); jumped {
		p.Vel.Y, p.Rising, p.JumpBy, p.LedgeUntil = -jumpSpeed, true, 0, 0
	}
	p.Rising = p.Rising && p.Vel.Y < 0
	pull := gravity
	if p.Rising && !in.Jump {
		pull *= 3
	}
	p.Vel.Y = min(p.Vel.Y+pull, fallSpeed)

	if p.Rising {
		p.slipRoundCorner(ground)
	}
	wasGrounded := p.Grounded
	p.Grounded = ground.slide(&p.Body, in.Drop)&peer.SideBottom != 0
	if wasGrounded && !p.Grounded && p.Vel.Y > 0 {
		p.LedgeUntil = now + ledgeGrace
	}
	return jumped
}

// slipRoundCorner moves a jumper aside who would only just bump a ceiling.
func (p *Player) slipRoundCorner(ground terrain) {
	ahead := p.Pos.Add(peer.Vec{Y: p.Vel.Y}).Around(bodySize)
	if !ground.blocked(ahead) {
		return
	}
	for pixels := 1; pixels <= cornerGrace; pixels++ {
		for _, aside := range [...]peer.Vec{peer.V(pixels, 0), peer.V(-pixels, 0)} {
			againstRun := sign(aside.X) == -sign(p.Vel.X)
			if !againstRun && !ground.blocked(ahead.Add(aside)) && !ground.blocked(p.Pos.Add(aside).Around(bodySize)) {
				p.Pos = p.Pos.Add(aside)
				return
			}
		}
	}
}
