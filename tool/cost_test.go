package tool_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/analysis/cost"
	arithfacts "github.com/gomlir/gomlir/dialects/arith/facts"
	funcsfacts "github.com/gomlir/gomlir/dialects/funcs/facts"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
)

const costed = `func.func private @declared()
func.func @"a\22b"(%x: f64) -> f64 {
  %y = arith.divf %x, %x : f64
  return %y : f64
}
func.func @foreign() {
  "x.op"() : () -> ()
  return
}`

func runCost(args ...string) (code int, out string) {
	commands := tool.New("t", arithfacts.Plugin, funcsfacts.Plugin, mlir.AllowUnregistered)
	commands.Targets = []cost.Target{cost.Default()}
	var text strings.Builder
	code = commands.Run(context.Background(), tool.Streams{Stdin: strings.NewReader(costed), Stdout: &text, Stderr: &text},
		append([]string{"cost"}, args...)...)
	return code, text.String()
}

func TestCostTable(t *testing.T) {
	_, out := runCost("--target=gfx90a")
	assert.Equal(t, `@"a\22b"
  line  cost  op
     3    17  arith.divf
     4    10  func.return
          27  total

@foreign
  line     cost  op
     7  unknown  x.op
     8       10  func.return
        unknown  total, at least 10
`, out)
}

func TestCostJSONOnAUsersTarget(t *testing.T) {
	_, out := runCost("--target=generic", "--kind=size", "--format=json")
	assert.JSONEq(t, `[
		{"function": "a\"b", "cost": 5, "ops": [{"op": "arith.divf", "line": 3, "cost": 4}, {"op": "func.return", "line": 4, "cost": 1}]},
		{"function": "foreign", "cost": null, "ops": [{"op": "x.op", "line": 7, "cost": null}, {"op": "func.return", "line": 8, "cost": 1}]}]`,
		out)
}

func TestCostListsTheChoicesOfAWrongFlag(t *testing.T) {
	for flag, want := range map[string]string{
		"--target=z80": "generic, gfx90a, gfx1100, x86-64-v3", "--kind=heat": "throughput, latency and size", "--format=xml": "table and json",
	} {
		code, out := runCost("--target=gfx90a", flag)
		assert.Equal(t, 2, code, flag)
		assert.Contains(t, out, want)
	}
}
