package tool_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/tool"
)

func TestCompletionOffers(t *testing.T) {
	for line, want := range map[string]string{
		"co":                       "completion cost",
		"he":                       "help",
		"help e":                   "echo",
		"completion ":              "bash fish zsh",
		"--v":                      "--version",
		"echo a -":                 "--help --loud --times -o",
		"opt in.mlir --cs":         "--cse",
		"opt --canonicalize=max-i": "--canonicalize=max-iterations=",
		"opt --nothing=":           "",
		"rules c":                  "check",
		"opt c":                    "",
		"opt -- --c":               "",
	} {
		got := runTool(newTool(), "", append([]string{"completion", "words", "--"}, strings.Split(line, " ")...)...)
		assert.Equal(t, want, strings.Join(strings.Fields(got.stdout), " "), line)
	}
	demo := newTool()
	demo.Default = "opt"
	assert.Equal(t, "--cse\n", runTool(demo, "", "completion", "words", "--", "--cs").stdout)
}

func TestCompletionRefusals(t *testing.T) {
	assert.Equal(t, 2, run("", "completion csh").code)
	assert.Contains(t, runTool(tool.New("a; b"), "", "completion", "bash").stderr, "not one plain word")
}

// TestCompletionScripts gives each shell a stand-in for the program, which offers its arguments as one word.
func TestCompletionScripts(t *testing.T) {
	for shell, c := range map[string]struct{ before, after string }{
		"bash": {`demo() { local IFS=,; echo "$*"; }`, `COMP_LINE='demo opt  later' COMP_POINT=9; _demo_complete; echo "${COMPREPLY[@]}"`},
		"zsh": {
			`demo() { echo ${(j:,:)@} }; compdef() {}; compadd() { [[ $1 == -S ]] || echo $2 }`,
			`words=(demo opt '' later) CURRENT=3; _demo_complete`,
		},
		"fish": {`function demo; string join -- , $argv; end`, `complete -C 'demo opt '`},
	} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip(err)
			}
			script := c.before + "\n" + run("", "completion "+shell).stdout + c.after
			out, err := exec.CommandContext(t.Context(), shell, "-c", script).Output()
			require.NoError(t, err)
			assert.Equal(t, "completion,words,--,opt,\n", string(out))
		})
	}
}
