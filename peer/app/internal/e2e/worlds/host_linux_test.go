package worlds

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/roundtable/roundtable/peer/app/internal/e2e/harness"
)

func TestAHostWhoseDiskTakesOnlyEmptyFilesDoesNotStart(t *testing.T) {
	harness.SkipIfShort(t)
	link := harness.StartServer(t).Link("yard")
	host := harness.Launch(t, exec.Command("sh", "-c", `ulimit -f 0; exec "$@"`, "sh", harness.Binary(t), "host", link, "--data", t.TempDir()))
	if status := host.Wait(); status != 1 || !strings.Contains(host.Stderr.String(), "worlds cannot be saved in") {
		t.Errorf("it exited with %d, and said %s", status, host.Stderr.String())
	}
}
