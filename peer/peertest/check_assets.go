package peertest

import (
	"fmt"
	"os"
	"strings"

	"github.com/roundtable/roundtable/peer/internal/asset"
	"github.com/roundtable/roundtable/peer/internal/draw"
)

// findAssets looks for the files that a frame uses, since a page just goes without them.
func (r *recording) findAssets(frame *draw.List, tick int) {
	for _, use := range assetUses {
		for _, name := range frame.Strings(use.op) {
			r.findAsset(use.kind, name, tick)
		}
	}
}

var assetUses = []struct {
	op   draw.Op
	kind asset.Kind
}{{draw.Sheet, asset.Picture}, {draw.Font, asset.Font}, {draw.Sound, asset.Sound}, {draw.Music, asset.Sound}}

func (r *recording) findAsset(kind asset.Kind, name string, tick int) {
	key := string(kind) + " " + name
	// A level's pictures have paths, and were checked with the level. The page's own font has no name.
	if r.found[key] || strings.HasPrefix(name, "/") || kind == asset.Font && name == "" {
		return
	}
	r.found[key] = true
	file := "assets/" + r.game.Name + "/" + name
	if _, ok := asset.Find(os.DirFS(moduleRoot()), file, kind); !ok && r.problem == "" {
		r.problem = fmt.Sprintf("tick %d: Draw uses %q, and there is no %s%s", tick, name, file, strings.Join(kind.Extensions(), " or "))
	}
}
