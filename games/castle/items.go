package castle

import (
	"iter"

	"github.com/roundtable/roundtable/peer"
)

const (
	maxItems   = 32
	itemReturn = 30 * peer.Second
)

var itemSize = peer.V(14, 14)

// itemKinds are in the order of their icons.
var itemKinds = [...]struct {
	class, label string
	health, uses int8
}{
	{"life", "+10", 10, 0},
	{"sword", "+1", 0, 1},
	{"bonus", "+20 +2", 20, 2},
}

type item struct{ BackAt peer.Time }

// A pickup is an item that lies ready.
type pickup struct {
	*item
	kind int
	pos  peer.Vec
}

func pickups(s *State, m peer.Match) iter.Seq[pickup] {
	return func(yield func(pickup) bool) {
		ground, index := terrainOf(m.Level()), 0
		for kind := range itemKinds {
			for _, o := range ground.ObjectsOf(itemKinds[kind].class) {
				pos := peer.Vec{X: ground.mark(o).X, Y: ground.middle(ground.footing(o)).Y}
				if it := &s.Items[index]; m.Now() >= it.BackAt && !yield(pickup{it, kind, pos}) {
					return
				}
				index++
			}
		}
	}
}

// wants reports whether an item would do p any good. One that would not is left lying.
func (p *Player) wants(kind int) bool {
	gives := itemKinds[kind]
	return p.Health > 0 && (gives.health > 0 && p.Health < fullHealth || gives.uses > 0 && p.Uses < swordUses)
}

func collectItems(s *State, t peer.Tick) {
	for it := range pickups(s, t.Match) {
		for seat := range t.Players() {
			if p := &s.Players[seat]; p.wants(it.kind) && p.Pos.Around(bodySize).Overlaps(it.pos.Around(itemSize)) {
				p.Health = min(p.Health+itemKinds[it.kind].health, fullHealth)
				p.Uses = min(p.Uses+itemKinds[it.kind].uses, swordUses)
				it.BackAt = t.Now() + itemReturn
				t.Emit(eventItem, it.pos, it.kind)
				break
			}
		}
	}
}
