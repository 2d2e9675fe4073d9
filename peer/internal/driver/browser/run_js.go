package browser

import (
	"encoding/base64"
	"errors"
	"strconv"
	"syscall/js"

	"github.com/roundtable/roundtable/peer/internal/codec"
	"github.com/roundtable/roundtable/peer/internal/core"
	"github.com/roundtable/roundtable/peer/internal/engine"
)

type (
	object = map[string]any
	args   = []js.Value
)

// build is the program's core.Config.Build, in decimal. Package bundle has the linker set it.
var build string

// Run offers the games and a peer to the page, and never returns. The names
// below are those of the Calls type in client/room/core.js.
func Run(games []*engine.Game) {
	js.Global().Set("roundtableCore", object{
		"games": array(games, describeGame),
		"cleanName": query(func(a args) any {
			name, err := core.CleanName(a[0].String())
			return object{"name": name, "error": errorText(err)}
		}),
		"start": query(func(a args) any { return errorText(start(games, a[0])) }),

		"welcome":      action(func(a args) { node.Welcome(now(), idOf(a[0]), membersOf(a[1]), a[2].Bool()) }),
		"joined":       action(func(a args) { node.Joined(now(), memberOf(a[0])) }),
		"left":         action(func(a args) { node.Left(now(), idOf(a[0])) }),
		"serverLost":   action(func(args) { node.ServerLost() }),
		"linkUp":       action(func(a args) { node.LinkUp(now(), idOf(a[0])) }),
		"linkDown":     action(func(a args) { node.LinkDown(now(), idOf(a[0])) }),
		"linkUsesTURN": action(func(a args) { node.LinkUsesTURN(idOf(a[0]), a[1].Bool()) }),
		"offerLevel":   action(func(a args) { node.LevelArrived(core.LevelRequest{}, bytesOf(a[0]), nil) }),
		"leave":        action(func(a args) { node.Leave(now(), a[0].Bool()) }),

		"chat": query(func(a args) any {
			reply, err := node.Chat(a[0].String())
			return object{"reply": reply, "error": errorText(err)}
		}),
		"playGame":       action(func(a args) { node.PlayGame(a[0].String(), a[1].String()) }),
		"setSetting":     action(func(a args) { node.SetSetting(a[0].Int(), a[1].Int()) }),
		"setBots":        action(func(a args) { node.SetBots(a[0].Int()) }),
		"removeHeadless": action(func(args) { node.RemoveHeadless() }),
		"letBackIn":      action(func(a args) { node.LetBackIn(a[0].Int()) }),
		"remove":         action(func(a args) { node.Remove(a[0].Int()) }),
		"impair":         action(func(a args) { node.Impair(duration(a[0].Float()), duration(a[1].Float()), a[2].Float()) }),
		"showGhosts":     action(func(a args) { showGhosts = a[0].Bool() }),

		"front":      frontCalls(),
		"party":      partyCalls(),
		"replays":    replayCalls(games),
		"worlds":     worldCalls(),
		"checkpoint": query(func(args) any { return base64.StdEncoding.EncodeToString(node.Checkpoint()) }),
		"status":     query(func(args) any { return describeStatus(node.Status(now())) }),
		"costs":      query(func(args) any { return array(node.Costs(), describeCost) }),
		"stats":      query(func(args) any { return describeStats(node.Stats(now())) }),
	})
	select {}
}

func start(games []*engine.Game, config js.Value) (err error) {
	kinds := map[string]core.Kind{"laptop": core.Laptop, "phone": core.Phone, "tv": core.TV, "gamepad": core.Gamepad}
	number, _ := strconv.ParseUint(build, 10, 32)                                       // 0 is an unknown build
	checkpoint, _ := base64.StdEncoding.DecodeString(config.Get("checkpoint").String()) // the core refuses a damaged one
	if config.Get("anyBuild").Truthy() {
		checkpoint = core.CheckpointForBuild(checkpoint, uint32(number))
	}
	node, err = newNode(core.Config{
		Games:      games,
		Game:       config.Get("game").String(),
		Name:       config.Get("name").String(),
		Kind:       kinds[config.Get("kind").String()],
		Watch:      config.Get("watch").Bool(),
		Recorder:   recorder,
		Instance:   uint32(config.Get("instance").Float()),
		Seed:       [32]byte(bytesOf(config.Get("seed"))),
		Build:      uint32(number),
		Browser:    codec.HashBytes([]byte(config.Get("browser").String())),
		Checkpoint: checkpoint,
		Device:     &device,
		Driver:     driver{config.Get("driver")},
		Store:      driver{config.Get("driver")},
	})
	return err
}

func query(f func(args) any) js.Func {
	return js.FuncOf(func(_ js.Value, a args) any { return f(a) })
}

func action(f func(args)) js.Func {
	return query(func(a args) any {
		f(a)
		return nil
	})
}

func membersOf(array js.Value) []core.Member {
	members := make([]core.Member, array.Length())
	for i := range members {
		members[i] = memberOf(array.Index(i))
	}
	return members
}

func bytesOf(array js.Value) []byte {
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// An error crosses as its text, and none as "".
func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func errorOf(text js.Value) error {
	if !text.Truthy() {
		return nil
	}
	return errors.New(text.String())
}
