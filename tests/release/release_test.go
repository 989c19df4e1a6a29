package release

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

const separator = "// -----\n"

// stored returns the files that match a pattern, in every release.
func stored(t testing.TB, pattern string) []string {
	names, err := filepath.Glob(filepath.Join("testdata", "*", pattern))
	require.NoError(t, err)
	require.NotEmpty(t, names)
	return names
}

func read(t testing.TB, name string) string {
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// gomlir returns what a command writes, which must succeed.
func gomlir(t *testing.T, args ...string) string {
	var out, errs strings.Builder
	code := standard.New("gomlir").Run(t.Context(), tool.Streams{Stdout: &out, Stderr: &errs}, args...)
	require.Zero(t, code, errs.String())
	return out.String()
}

// asGeneric returns all that a file of modules holds.
func asGeneric(t *testing.T, name string) string {
	return gomlir(t, "opt", "--allow-unregistered-dialect", "--split-input-file", "--mlir-print-op-generic", name)
}

func genericName(custom string) string { return strings.TrimSuffix(custom, ".mlir") + ".generic" }

func TestStoredTextOpensWhole(t *testing.T) {
	for _, custom := range stored(t, "text/*.mlir") {
		want := read(t, genericName(custom))
		assert.Equal(t, want, asGeneric(t, custom), custom)
		assert.Equal(t, want, asGeneric(t, genericName(custom)), custom)
	}
}

// applyRules returns what a file of rules makes of the module beside it.
func applyRules(t *testing.T, rules string) string {
	return gomlir(t, "opt", "--rules", rules, "--mlir-print-op-generic", filepath.Join(filepath.Dir(rules), "input.mlir"))
}

func TestStoredRulesDoTheSame(t *testing.T) {
	for _, rules := range stored(t, "rules/*.rules") {
		assert.Equal(t, read(t, rules+".generic"), applyRules(t, rules), rules)
	}
}

func TestStoredGoPassesItsTests(t *testing.T) {
	for _, dir := range stored(t, "go/sample") {
		out, err := exec.CommandContext(t.Context(), "go", "test", "./"+filepath.ToSlash(dir)).CombinedOutput()
		require.NoError(t, err, string(out))
		assert.Regexp(t, "^ok", string(out))
	}
}

var helpEntry = regexp.MustCompile(`(?m)^  (--?[\w-]+)|^      ([\w-]+)=`)

// commandLine lists each command, each of its flags, and each option of a pass.
func commandLine(t *testing.T) []string {
	lines := map[string]bool{}
	for _, command := range standard.New("gomlir").Commands {
		lines[command.Name] = true
		flag := ""
		for _, entry := range helpEntry.FindAllStringSubmatch(gomlir(t, command.Name, "--help"), -1) {
			if entry[1] != "" {
				flag = entry[1]
			}
			lines[strings.TrimSpace(command.Name+" "+flag+" "+entry[2])] = true
		}
	}
	return slices.Sorted(maps.Keys(lines))
}

func TestFlagsStay(t *testing.T) {
	today, changes := commandLine(t), read(t, "../../CHANGELOG.md")
	for _, name := range stored(t, "flags.txt") {
		for line := range strings.Lines(read(t, name)) {
			words := strings.Fields(line)
			announced := strings.Contains(changes, "`"+words[len(words)-1]+"` is gone")
			assert.True(t, announced || slices.Contains(today, strings.TrimSpace(line)), "gomlir has lost %s", line)
		}
	}
}
