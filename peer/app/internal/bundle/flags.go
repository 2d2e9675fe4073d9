package bundle

import (
	"context"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

const kitPeer = "github.com/roundtable/roundtable/peer"

// notInlined are the packages that are compiled without inlining. The tables that map inlined
// code to its source are a tenth of a bundle, but a call is slow in wasm. So inlining stays
// on for the games, the maths, the codec, drawing and recording, and wherever a loop over
// an iterator runs in each tick, since that allocates unless it is inlined.
var notInlined = []string{
	"runtime", "reflect", "strconv", "syscall/...", "internal/strconv",
	kitPeer + "/internal/core",
	kitPeer + "/internal/core/election",
	kitPeer + "/internal/core/guest",
	kitPeer + "/internal/core/host",
	kitPeer + "/internal/core/wire",
	kitPeer + "/internal/core/worlds",
	kitPeer + "/internal/driver/browser",
	kitPeer + "/internal/save",
}

// InliningFlags are the go command's flags that compile each package as it is in a bundle.
func InliningFlags() (flags []string) {
	for _, pattern := range notInlined {
		flags = append(flags, "-gcflags="+pattern+"=-l")
	}
	return flags
}

// An omission is code that the linker would keep though a program has no use for it.
type omission struct {
	// tag is the build tag that leaves it out.
	tag string
	// sign is found in the source of any program that needs it. A needless match only costs bytes.
	sign *regexp.Regexp
	// ignored matches the kit's own packages in which the sign means nothing.
	ignored *regexp.Regexp
}

var omissions = []omission{
	{"roundtable_nosaves", regexp.MustCompile(`peer:\\?"saved`), regexp.MustCompile(`^` + kitPeer + `($|/internal/)`)},
	{"roundtable_nohide", regexp.MustCompile(`\bHide\b`), regexp.MustCompile(`^` + kitPeer + `($|/internal/)`)},
	{"roundtable_notime", regexp.MustCompile(`"time"\s`), regexp.MustCompile(`^` + kitPeer + `/internal/time$`)},
}

// tagsFlag gives the tags of the omissions that the folder's program allows.
func (t toolchain) tagsFlag(ctx context.Context) (string, error) {
	allowed := slices.Clone(omissions)
	err := t.eachSource(ctx, func(importPath string, dir fs.FS, name string) error {
		source, err := fs.ReadFile(dir, name)
		allowed = slices.DeleteFunc(allowed, func(o omission) bool { return !o.ignored.MatchString(importPath) && o.sign.Match(source) })
		return err
	})
	if err != nil {
		return "", err
	}
	// The flag replaces any in GOFLAGS, so the user's own tags are repeated.
	own, err := t.run(ctx, "list", "-f", `{{join context.BuildTags " "}}`, "unsafe")
	tags := strings.Fields(own)
	for _, o := range allowed {
		tags = append(tags, o.tag)
	}
	return "-tags=" + strings.Join(tags, ","), err
}
