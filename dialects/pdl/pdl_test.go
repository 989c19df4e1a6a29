package pdl_test

import (
	"fmt"
	"log"
	"regexp"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/pdl"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(pdl.Dialect), "drop.mlir", `
		pdl.pattern @drop : benefit(3) {
		  %op = operation "my.op"
		  rewrite %op { erase %op }
		}`)
	if err != nil {
		log.Fatal(err)
	}
	for pattern := range mlir.All[*pdl.PatternOp](module) {
		name, _ := pattern.SymName()
		fmt.Println(name, pattern.Benefit())
	}
	// Output: drop 3
}

// surround puts an example in a pattern that has all that it uses, and uses what it gives.
func surround(def *mlir.OpDef) string {
	if def == pdl.PatternDef || def == pdl.RewriteDef {
		return def.Example
	}
	const start = "pdl.pattern : benefit(1) {\n%t = type\n%ts = types\n%x = operand\n%xs = operands\n%n = attribute\n" +
		`%op = operation (%x, %xs : !pdl.value, !pdl.range<value>) {"n" = %n} -> (%t, %ts : !pdl.type, !pdl.range<type>)` + "\n"
	example := strings.ReplaceAll(regexp.MustCompile(`^%\w+`).ReplaceAllString(def.Example, "%new"), "%size", "%n")
	use := map[*mlir.OpDef]string{pdl.OperandDef: "!pdl.value", pdl.OperandsDef: "!pdl.range<value>"}[def]
	switch {
	case use != "":
		return start + example + "\n%r = result 0 of %op\n%user = operation (%r, %new : !pdl.value, " + use + ")\nrewrite %user with \"f\"\n}"
	case def == pdl.ApplyNativeConstraintDef:
		return start + example + "\nrewrite %op with \"f\"\n}"
	}
	return start + "rewrite %op {\n" + example + "\n}\n}"
}

func TestExamples(t *testing.T) {
	mlirtest.Checker{Upstream: true, Surround: surround}.Check(t, pdl.Dialect)
}

func TestFiles(t *testing.T) {
	mlirtest.RunFiles(t, tool.New("gomlir", pdl.Dialect, arith.Dialect), "testdata/*.mlir")
}
