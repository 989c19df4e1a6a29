package structured

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// TestSpeculatableOpsNeverStop runs each kind of statement on hostile operands, and asks the op that stops it.
func TestSpeculatableOpsNeverStop(t *testing.T) {
	const programsOfEach = 12
	constants := slices.DeleteFunc(slices.Clone(statements), func(s string) bool {
		return strings.Contains(s, "\n") || !strings.Contains(s, " = arith.constant")
	})
	allowed, stopped := map[string]bool{}, map[string]bool{}
	for i, statement := range statements {
		random := rand.New(rand.NewPCG(uint64(i), 0))
		templates := slices.Concat(constants, []string{statement, statement})
		for range programsOfEach {
			g := &generator{below: random.IntN, templates: templates, mostStatements: 8, poisonOneIn: 8}
			text := g.module()
			module, ops := parse(t, text), map[mlir.Location]*mlir.Op{}
			for op := range module.Walk() {
				if ops[op.Loc()] == nil { // An implicit terminator has the location of its parent.
					ops[op.Loc()] = op
				}
				allowed[op.Name()] = allowed[op.Name()] || mlir.IsSpeculatable(op)
			}
			for range runsOfEach {
				args := g.arguments()
				if o := run(module, limits, args); o.stop != nil && o.stop.Fault == interp.Undefined {
					op := ops[o.stop.Diagnostic.Loc]
					stopped[op.Name()] = true
					require.False(t, mlir.IsSpeculatable(op), "main%v: %s\n%s", shown(args), o.stop, text)
				}
			}
		}
	}
	// The rules are neither always false nor untried.
	for name := range strings.FieldsSeq(`scf.if scf.for affine.apply affine.delinearize_index memref.dim memref.subview
		tensor.extract tensor.extract_slice tensor.cast tensor.empty vector.create_mask`) {
		assert.True(t, allowed[name], "%s is never speculatable", name)
		assert.True(t, stopped[name], "%s never stops a run", name)
	}
}
