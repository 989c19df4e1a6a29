package tool_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/examples/toy"
	"github.com/gomlir/gomlir/tool"
)

// echo writes its flags and arguments, and fails if the first argument says so.
var echo = &tool.Command{
	Name:    "echo",
	Args:    "[WORD...]",
	Summary: "writes its arguments",
	Define: func(c *tool.Call) func(context.Context) error {
		loud := c.Flags("Style").Bool("loud", false, "shout")
		times := c.Flags("Style").Int("times", 1, "say it `n` times")
		open := c.OutputFlag()
		return func(context.Context) error {
			w, err := open()
			if err != nil {
				return err
			}
			fmt.Fprint(w, *loud, *times, c.Args)
			if len(c.Args) > 0 && c.Args[0] == "fail" {
				return errors.New("as asked")
			}
			return nil
		}
	},
}

func newTool() *tool.Tool {
	t := tool.New("demo", toy.Dialect)
	t.Commands = append(t.Commands, echo)
	return t
}

type result struct {
	code           int
	stdout, stderr string
}

func runTool(t *tool.Tool, input string, args ...string) result {
	var stdout, stderr strings.Builder
	code := t.Run(context.Background(), tool.Streams{Stdin: strings.NewReader(input), Stdout: &stdout, Stderr: &stderr}, args...)
	return result{code, stdout.String(), stderr.String()}
}

func run(input, args string) result { return runTool(newTool(), input, strings.Fields(args)...) }

func TestFlagsStandAnywhere(t *testing.T) {
	for args, want := range map[string]string{
		"echo a --loud b -times 3":     "true 3 [a b]",
		"echo -loud=false --times=2 -": "false 2 [-]",
		"echo -1 -.5 -inf":             "false 1 [-1 -.5 -inf]",
		"echo -- --loud":               "false 1 [--loud]",
		"echo -o - a":                  "false 1 [a]",
	} {
		assert.Equal(t, result{0, want, ""}, run("", args), args)
	}
}

func TestWrongUsageExitsWith2(t *testing.T) {
	for args, want := range map[string]string{
		"":                "Usage: demo COMMAND",
		"ehco":            `demo: unknown command "ehco"; did you mean echo?`,
		"help ehco":       `unknown command "ehco"`,
		"--cse in.mlir":   "did you mean 'demo opt --cse in.mlir'?",
		"echo --luod":     "demo echo: unknown flag --luod; did you mean --loud?\nRun 'demo echo --help' for usage.\n",
		"echo --times":    "--times needs a value",
		"echo --times=no": `bad value "no" for --times`,
		"opt a b":         "one input",
		"new":             "needs one name",
		"new Bad-Name":    "lower-case letters",
		"new toy":         "there is a dialect named toy already",
	} {
		got := run("", args)
		assert.Equal(t, 2, got.code, args)
		assert.Contains(t, got.stderr, want)
		assert.Empty(t, got.stdout, args)
	}
}

func TestHelp(t *testing.T) {
	want := result{stdout: `Usage: demo echo [flags] [WORD...]

demo echo writes its arguments.

Style:
  --loud                        shout
  --times N                     say it n times (default 1)

Input and output:
  -o FILE                       write to file, which is replaced only on success
`}
	assert.Equal(t, want, run("", "echo --help"))
	assert.Equal(t, want, run("", "help echo"))
	assert.Contains(t, run("", "--help").stdout, "  echo        writes its arguments\n")
	assert.Contains(t, run("", "--version").stdout, "MLIR 22")
	assert.Contains(t, run("", "opt --version").stdout, "MLIR 22")
}

func TestDefaultCommand(t *testing.T) {
	demo := newTool()
	demo.Default = "echo"
	assert.Equal(t, "true 1 [a]", runTool(demo, "", "a", "--loud").stdout)
	assert.Contains(t, runTool(demo, "", "doc").stdout, "toy")
}

func TestOutputIsReplacedOnlyOnSuccess(t *testing.T) {
	t.Chdir(t.TempDir())
	require.Equal(t, result{}, run("", "echo -o out first"))
	assert.Equal(t, result{1, "", "demo echo: error: as asked\n"}, run("", "echo -o out fail"))
	data, err := os.ReadFile("out")
	require.NoError(t, err)
	assert.Equal(t, "false 1 [first]", string(data))
	names, _ := filepath.Glob("*")
	assert.Equal(t, []string{"out"}, names)
}

func TestFailedWriteFailsTheCommand(t *testing.T) {
	reader, writer := io.Pipe()
	require.NoError(t, reader.Close())
	var stderr strings.Builder
	assert.Equal(t, 1, newTool().Run(t.Context(), tool.Streams{Stdout: writer, Stderr: &stderr}, "echo"))
	assert.Contains(t, stderr.String(), "closed pipe")
}

func TestDoc(t *testing.T) {
	assert.Equal(t, result{stdout: "toy.next gives the value after a counter's.\n" + `
Example:
  %r = toy.next %die saturate : !toy.counter<1 to 6>

Format:
  ` + toy.NextDef.Format + `

Operands:
  counter             !toy.counter

Results:
  result              !toy.counter

Properties:
  overflow            one of wrap, saturate; by default wrap

Traits:
  NoEffects
  Speculatable
  SameTypes
`}, run("", "doc toy.next"))
	assert.Equal(t, run("", "doc !toy.counter"), run("", "doc counter"))
	assert.Contains(t, run("", "doc toy").stdout, "  #toy.range                    is the integers from low to high")
	assert.Equal(t, result{1, "", `demo doc: error: no op, type, attribute or dialect is named "toy.ad"; did you mean toy.add?` + "\n"},
		run("", "doc toy.ad"))
}
