package oracle

import (
	"os"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/tool"
)

// Same fails the test for each module that the two tools print differently under the
// flags, or that only one accepts. It is skipped without mlir-opt.
func Same(t *testing.T, commands *tool.Tool, modules []string, flags ...string) {
	t.Helper()
	const maxShown = 5
	wanted, _ := OptEach(t, modules, flags...)
	accepted, differing := 0, 0
	for i, module := range modules {
		var stdout, stderr strings.Builder
		streams := tool.Streams{Stdin: strings.NewReader(module), Stdout: &stdout, Stderr: &stderr}
		if commands.Run(t.Context(), streams, append([]string{"opt"}, flags...)...) == 0 {
			accepted++
		}
		if strings.TrimSpace(stdout.String()) != strings.TrimSpace(wanted[i]) {
			differing++
			if differing <= maxShown {
				t.Errorf("for\n%s\nmlir-opt gives\n%s\nbut gomlir gives\n%s%s", module, wanted[i], &stdout, &stderr)
			}
		}
	}
	if differing > 0 || accepted == 0 {
		t.Errorf("of %d modules, %d differ and %d are valid", len(modules), differing, accepted)
	}
}

// SameFile is [Same] for the parts of a file between "// -----" lines.
func SameFile(t *testing.T, commands *tool.Tool, path string, flags ...string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	Same(t, commands, strings.Split(string(text), "\n// -----\n"), flags...)
}
