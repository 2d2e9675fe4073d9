package browser

import (
	"errors"
	"strconv"
	"syscall/js"

	"github.com/roundtable/roundtable/peer/internal/core"
)

// Limits of a parsed file. A State has fewer values than this.
const (
	maxDepth  = 32
	maxValues = 500_000
)

// Put makes the page's Driver a core.Store.
func (d driver) Put(slot string, file []byte, replaces string) {
	d.page.Call("store", slot, string(file), replaces)
}

// worldCalls is the WorldCalls type of client/room/worlds.js.
func worldCalls() object {
	return object{
		"restore": query(func(a args) any {
			tree, tooBig := treeOf(a[1])
			refusal := node.Restore(a[0].String(), tree)
			if tooBig != nil {
				refusal = tooBig
			}
			return errorText(refusal)
		}),
		"import": query(func(a args) any {
			tree, err := treeOf(a[0])
			if err == nil {
				err = node.Import(tree)
			}
			return errorText(err)
		}),
		"storeFailed": action(func(a args) { node.StoreFailed(a[0].String(), errorOf(a[1])) }),
		"open":        query(func(a args) any { return errorText(node.OpenWorld(a[0].String())) }),
		"forget":      action(func(a args) { node.Forget(a[0].String()) }),
		"export":      query(func(a args) any { return string(node.Export(a[0].String())) }),
		"list": query(func(args) any {
			if game := node.Game(); game == nil || game.Saved == nil {
				return nil
			}
			return array(node.Worlds(), describeWorld)
		}),
	}
}

func describeWorld(w core.World) any {
	return object{
		"slot": w.Slot, "id": strconv.FormatUint(w.ID, 16), "revision": w.Revision,
		"current": w.Current, "offered": w.Offered, "from": w.From,
	}
}

// treeOf copies what JSON.parse made into the form that package save reads.
func treeOf(value js.Value) (any, error) {
	c := copier{isArray: js.Global().Get("Array").Get("isArray"), keys: js.Global().Get("Object").Get("keys")}
	if tree := c.copy(value, 0); c.err == nil {
		return tree, nil
	}
	return nil, c.err
}

type copier struct {
	isArray, keys js.Value
	values        int
	err           error
}

func (c *copier) copy(value js.Value, depth int) any {
	switch value.Type() {
	case js.TypeBoolean:
		return value.Bool()
	case js.TypeNumber:
		return value.Float()
	case js.TypeString:
		return value.String()
	case js.TypeObject:
		if c.isArray.Invoke(value).Bool() {
			list := make([]any, c.admit(value.Length(), depth))
			for i := 0; i < len(list) && c.err == nil; i++ {
				list[i] = c.copy(value.Index(i), depth+1)
			}
			return list
		}
		names, members := c.keys.Invoke(value), object{}
		for i := range c.admit(names.Length(), depth) {
			name := names.Index(i).String()
			members[name] = c.copy(value.Get(name), depth+1)
		}
		return members
	default:
		return nil
	}
}

// admit returns count if that many more values are within the limits, or else 0.
func (c *copier) admit(count, depth int) int {
	if c.values += count; c.values > maxValues {
		c.err = errors.New("it has more than 500,000 values")
	} else if depth == maxDepth {
		c.err = errors.New("it is nested more than 32 deep")
	}
	if c.err != nil {
		return 0
	}
	return count
}
