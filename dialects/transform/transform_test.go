package transform_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

func TestExamples(t *testing.T) {
	surround := func(op *mlir.OpDef) string {
		text := op.Example
		if op != transform.NamedSequenceDef && op != transform.YieldDef {
			text = transform.NamedSequenceDef.Example + "\n" + inSequence(text)
		}
		return "module attributes {transform.with_named_sequence} {\n" + text + "\n}"
	}
	mlirtest.Checker{Upstream: true, Surround: surround}.Check(t, transform.Dialect)
}

// inSequence returns a sequence of one step, whose arguments are the handles that the step uses.
func inSequence(step string) string {
	body, err := asm.ParseFragment(mlir.NewContext(transform.Dialect), "step", step)
	if err != nil {
		return step
	}
	var args []string
	for _, name := range regexp.MustCompile(`%\w+`).FindAllString(strings.TrimPrefix(step, "%r = "), -1) {
		if len(args) < len(body.Args()) && !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, name+":") }) {
			args = append(args, fmt.Sprintf("%s: %s {transform.consumed}", name, body.Args()[len(args)].Type()))
		}
	}
	return fmt.Sprintf("transform.named_sequence @steps(%s) {\n%s\ntransform.yield\n}", strings.Join(args, ", "), step)
}

func TestFiles(t *testing.T) {
	mlirtest.RunFiles(t, tool.New("gomlir", transform.Dialect), "testdata/*.mlir")
}

func ExampleDef() {
	def := transform.Def("structured.generalize")
	fmt.Println(def.Name, def.Doc, slices.Contains(def.Traits, transform.Consumes))
	// Output: transform.structured.generalize turns structured ops into linalg.generic. true
}
