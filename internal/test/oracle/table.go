package oracle

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
)

// A row is one case of a table.
type row struct {
	place, input, verb, want string
	// onlyHere says that mlir-opt does something else.
	onlyHere bool
}

var (
	verdictLine = regexp.MustCompile(`^  (only here, )?(error|prints|becomes|stays):? ?(.*)$`)
	valueName   = regexp.MustCompile(`^%\w+`)
)

// Table runs the cases of a file, and then has mlir-opt confirm them if that is installed. A case is some lines of ops, and then
// one of these lines, indented by two spaces:
//
//	error: TEXT    the ops are refused, with a message that has the text
//	prints: TEXT   they are printed with the text, or without one just as they are written, but for spaces and names
//	becomes: OPS   canonicalizing them gives those ops, or that value
//	stays          canonicalizing changes nothing
//
// The line starts with "only here, " where MLIR does something else. Unless the ops start with "module", they are put
// in a function that takes the values which they do not define, and uses the one called %r.
func Table(t *testing.T, path string, plugins ...mlir.Plugin) {
	t.Helper()
	plugins = append(plugins, funcs.Dialect)
	commands, ctx := tool.New("gomlir", plugins...), mlir.NewContext(mlir.Plugins(plugins), mlir.AllowUnregistered)
	var modules, outputs [2][]string
	var rows [2][]row
	flags := [2][]string{{"--allow-unregistered-dialect"}, {"--allow-unregistered-dialect", "--canonicalize"}}
	for _, r := range readTable(t, path) {
		surround, kind := surroundings(ctx, r.input), 0
		if r.verb == "becomes" || r.verb == "stays" {
			kind = 1
		}
		got, log := opt(t, commands, surround(r.input), flags[kind])
		r.check(t, got, log, func(ops string) string {
			want, log := opt(t, commands, surround(ops), flags[0])
			assert.Empty(t, log, r.place)
			return want
		})
		rows[kind], modules[kind], outputs[kind] = append(rows[kind], r), append(modules[kind], surround(r.input)), append(outputs[kind], got)
	}
	t.Run("upstream", func(t *testing.T) {
		for kind := range rows {
			theirs, _ := OptEach(t, modules[kind], flags[kind]...)
			for i, r := range rows[kind] {
				if same := strings.TrimSpace(theirs[i]) == outputs[kind][i]; same == r.onlyHere {
					t.Errorf("%s: mlir-opt gives\n%s\nand gomlir\n%s", r.place, theirs[i], outputs[kind][i])
				}
			}
		}
	})
}

func readTable(t *testing.T, path string) (rows []row) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	var input []string
	for i, line := range strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n") {
		if m := verdictLine.FindStringSubmatch(line); m != nil {
			rows, input = append(rows, row{fmt.Sprint(path, ":", i+1), strings.Join(input, "\n"), m[2], m[3], m[1] != ""}), nil
		} else if line != "" && !strings.HasPrefix(line, "//") {
			input = append(input, line)
		}
	}
	require.Empty(t, input, "the last case has no verdict")
	require.NotEmpty(t, rows)
	return rows
}

func opt(t *testing.T, commands *tool.Tool, module string, flags []string) (out, log string) {
	var stdout, stderr strings.Builder
	streams := tool.Streams{Stdin: strings.NewReader(module), Stdout: &stdout, Stderr: &stderr}
	commands.Run(t.Context(), streams, append([]string{"opt"}, flags...)...)
	return strings.TrimSpace(stdout.String()), stderr.String()
}

var spacesAndNames = regexp.MustCompile(`\s+|%\w+`)

func (r row) check(t *testing.T, got, log string, printed func(ops string) string) {
	t.Helper()
	bare := func(text string) string { return spacesAndNames.ReplaceAllString(text, "") }
	switch {
	case r.verb == "error":
		message, _, _ := strings.Cut(log, "\n")
		assert.Regexp(t, `:\d+:\d+: error: .*`+regexp.QuoteMeta(r.want), message, r.place)
	case !assert.Empty(t, log, r.place):
	case r.verb == "becomes":
		assert.Equal(t, printed(r.want), got, r.place)
	case r.verb == "stays":
		assert.Equal(t, printed(r.input), got, r.place)
	case r.want == "":
		assert.Contains(t, bare(got), bare(r.input), r.place)
	default:
		assert.Contains(t, bare(got), bare(r.want), r.place)
	}
}

// surroundings returns the function that makes a module of input, or of ops that take its place.
func surroundings(ctx *mlir.Context, input string) func(ops string) string {
	if strings.HasPrefix(input, "module") {
		return func(ops string) string { return ops }
	}
	var args []string
	var result mlir.Type
	if body, err := asm.ParseFragment(ctx, "case", input); err == nil {
		for _, arg := range body.Args() {
			at, _ := arg.Loc().Position()
			args = append(args, valueName.FindString(strings.Split(input, "\n")[at.Line-1][at.Col-1:])+": "+arg.Type().String())
		}
		if last := body.Entry().Last(); strings.Contains(input, "%r = ") && len(last.Results()) == 1 {
			result = last.Result(0).Type()
		}
	}
	return func(ops string) string {
		used := "%r"
		if ops != "" && valueName.FindString(ops) == ops {
			used, ops = ops, ""
		}
		if result != nil {
			ops += fmt.Sprintf("\n\"test.use\"(%s) : (%s) -> ()", used, result)
		}
		return fmt.Sprintf("func.func @f(%s) {\n%s\nreturn\n}", strings.Join(args, ", "), ops)
	}
}
