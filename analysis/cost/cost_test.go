package cost_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	arithfacts "github.com/gomlir/gomlir/dialects/arith/facts"
	funcsfacts "github.com/gomlir/gomlir/dialects/funcs/facts"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
)

// A target of one's own overrides part of another, and what builds on that part follows.
func ExampleTarget() {
	slow := cost.Default()
	arithmetic := slow.Arithmetic
	slow.Arithmetic = func(m cost.Model, q cost.Arithmetic) cost.Cost {
		if q.Code == opcode.Mul {
			return 30 * m.Parts(q.Type)
		}
		return arithmetic(m, q)
	}
	m := cost.Model{Target: &slow}
	fourInts := cost.TypeOf(mlir.I32).WithLanes(4)
	fmt.Println(m.Of(cost.Arithmetic{Code: opcode.Mul, Type: fourInts}), m.Of(cost.Reduction{Code: opcode.Mul, Type: fourInts}))
	// Output: 30 63
}

func TestOps(t *testing.T) {
	ir := irtest.Parse(`func.func @f(%v: vector<8xi32>, %t: tensor<4xi32>) {
		%four = arith.constant {t.four} dense<4> : vector<8xi32>
		%mixed = arith.constant {t.mixed} dense<[1, 2]> : vector<2xi32>
		%0 = arith.addi %v, %four {t.vector} : vector<8xi32>
		%1 = arith.addi %t, %t {t.tensor} : tensor<4xi32>
		"x.op"() {t.foreign} : () -> ()
		return
	}`, funcsfacts.Plugin, arithfacts.Plugin)
	m := cost.Model{Target: new(cost.Default())}
	assert.EqualValues(t, 2, m.Op(ir.Op("vector")))
	assert.False(t, m.Op(ir.Op("tensor")).Known())
	assert.False(t, m.Op(ir.Op("foreign")).Known())
	assert.Equal(t, "unknown", m.Total(ir.Root).String())
	assert.Equal(t, cost.Constant|cost.Uniform|cost.PowerOfTwo, cost.OperandOf(ir.Value("four")))
	assert.Equal(t, cost.Constant|cost.PowerOfTwo, cost.OperandOf(ir.Value("mixed")))
}
