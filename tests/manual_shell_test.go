package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/tool/standard"
)

// TestMain makes the test binary the command, when it is run under that name.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "gomlir" {
		standard.New("gomlir").Main()
	}
	os.Exit(m.Run())
}

// adaptations are all the places where a command of the manual is not run as it is written.
var adaptations = []struct{ page, written, run, reason string }{
	{"README.md", "go test ./...", "true", "it is what runs this test"},
	{"README.md", "go install " + module + "cmd/gomlir@latest", "true", "TestInstall runs it"},
	{"README.md", "go get " + module + "...", "true", "TestInstall runs it"},
	{"dialects.md", "gomlir new pixel && cd pixel", `gomlir new --replace "$ROOT" pixel && cd pixel && go work init . "$ROOT"`,
		"this version is not published, and a workspace reuses what is compiled. TestInstall tries it without"},
	{"dialects.md", "gomlir gen --check", `cd "$ROOT/examples/toy" && gomlir gen --check`, "it needs a dialect"},
	{"playground.md", "go run ./cmd/gomlir-playground", "go list ./cmd/gomlir-playground #", "it needs npm, and .ci/playground runs it"},
	{"loading.md", "go test ./load/tablegen", "go list ./load/tablegen", "it is a part of this suite"},
	{"arithmetic.md", "go test ./tests/small", "go list ./tests/small", "it is a part of this suite"},
	{"autodiff-parallel.md", "-seeds 3000 -c-seeds 1000", "-seeds 1 -c-seeds 0", "that many take minutes"},
	{"costs.md", "go generate", "go generate -n", "it needs LLVM, and would write into the checkout"},
	{"interpreter.md", "-bench .", "-bench . -benchtime 1x", "once is enough"},
	{"performance.md", "-bench .", "-bench . -benchtime 1x", "once is enough"},
	{"performance.md", "-cpuprofile cpu.out", `-benchtime 1x -cpuprofile "$PWD/cpu.out" -o "$PWD"`, "it would write into the checkout"},
	{"timings.md", "go run ./cmd/internal/timings", "go list ./cmd/internal/timings #", "it takes minutes, and TestRowsRun runs its rows"},
	{"cli.md", `eval "$(gomlir completion zsh)"`, "gomlir completion zsh", "it is for zsh, in which TestCompletionScripts runs it"},
	{"cli.md", "gomlir completion fish | source", "gomlir completion fish", "it is for fish, in which TestCompletionScripts runs it"},
}

func TestAdaptationsAreNeeded(t *testing.T) {
	blocks, spans := manual(t)
	for _, a := range adaptations {
		adapted := func(s sample) bool { return s.page == a.page && strings.Contains(s.text, a.written) }
		assert.True(t, slices.ContainsFunc(slices.Concat(blocks, spans), adapted), "%s no longer has %q", a.page, a.written)
	}
}

// A shell runs the commands of one page, in a new folder with the files that the manual mentions.
type shell struct {
	*testing.T
	page, dir, bin, root string
}

func newShell(t *testing.T, page string) shell {
	if _, err := exec.LookPath("bash"); err != nil || filepath.Separator != '/' {
		t.Skip("the manual's commands need bash on Unix")
	}
	t.Parallel()
	s := shell{T: t, page: page, dir: t.TempDir(), bin: t.TempDir()}
	self, err := os.Executable()
	require.NoError(t, err)
	s.root, err = filepath.Abs("..")
	require.NoError(t, err)
	require.NoError(t, os.Symlink(self, filepath.Join(s.bin, "gomlir")))
	require.NoError(t, os.Symlink(filepath.Join(s.root, "examples"), filepath.Join(s.dir, "examples")))
	require.NoError(t, os.CopyFS(s.dir, os.DirFS("testdata/manual")))
	if page == "workbench.md" || page == "saturation.md" {
		require.NoError(t, os.CopyFS(s.dir, os.DirFS("../examples/rewrites")))
	}
	return s
}

// Outside a module, the go command is meant for the checkout.
const prelude = `set -eo pipefail
go() { if [ -f go.mod ]; then command go "$@"; else (cd "$ROOT" && command go "$@"); fi; }
`

var upstreamTool = regexp.MustCompile(`\b(clang|llc|llvm-tblgen|llvm-config|z3)\b`)

// run returns all that the script wrote, and its exit code.
func (s shell) run(script string) (string, int) {
	for _, a := range adaptations {
		if a.page == s.page {
			script = strings.ReplaceAll(script, a.written, a.run)
		}
	}
	for _, name := range upstreamTool.FindAllString(script, -1) {
		_ = os.Symlink(oracle.Path(s, name), filepath.Join(s.bin, name)) // unless it is there
	}
	if _, err := exec.LookPath("dot"); err != nil && strings.Contains(script, "| dot") && os.Getenv("CI") != "true" {
		s.Skip("Graphviz is not installed")
	}
	cmd := exec.CommandContext(s.Context(), "bash", "-c", prelude+script)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), "ROOT="+s.root, "GOPROXY=off", "PATH="+s.bin+":"+s.dir+":"+os.Getenv("PATH"))
	output, _ := cmd.CombinedOutput()
	return string(output), cmd.ProcessState.ExitCode()
}

func (s shell) assertSucceeds(script string) {
	output, code := s.run(script)
	assert.Zero(s, code, "%s\n%s", script, output)
}

// assertSession runs each line that starts with "$ ", and compares all that it writes with the lines below.
func (s shell) assertSession(session string) {
	require.True(s, strings.HasPrefix(session, "$ "), session)
	for exchange := range strings.SplitSeq(session[2:], "\n$ ") {
		command, want, _ := strings.Cut(exchange, "\n")
		output, code := s.run(command)
		assert.Equal(s, strings.TrimSpace(want), strings.TrimSpace(output), command)
		if strings.Contains(want, "error:") || strings.Contains(command, "diff ") {
			assert.Equal(s, 1, code, command)
		} else {
			assert.Zero(s, code, command)
		}
	}
}
