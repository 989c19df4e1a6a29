package targets_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/cost/targets"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

func Example() {
	for _, target := range targets.All() {
		m := cost.Model{Target: &target}
		fmt.Println(target.Name, m.Of(cost.Arithmetic{Code: opcode.FDiv, Type: cost.TypeOf(mlir.F64)}))
	}
	_, err := targets.Find("z80")
	fmt.Println(err)
	// Output:
	// gfx90a 17
	// gfx1100 38
	// x86-64-v3 14
	// unknown target "z80"; the targets are gfx90a, gfx1100, x86-64-v3
}

func ints(lanes, bits int) cost.Type   { return cost.Type{Class: cost.Int, Bits: bits, Lanes: lanes} }
func floats(lanes, bits int) cost.Type { return cost.Type{Class: cost.Float, Bits: bits, Lanes: lanes} }

// The figures are LLVM 22's, for gfx90a, gfx1100 and x86-64-v3.
func TestFigures(t *testing.T) {
	for _, c := range []struct {
		query cost.Query
		want  [3]cost.Cost
	}{
		{cost.Arithmetic{Code: opcode.Mul, Type: ints(16, 32)}, [3]cost.Cost{192, 192, 8}},
		{cost.Arithmetic{Code: opcode.Shl, Type: ints(1, 64)}, [3]cost.Cost{1, 4, 1}},
		{cost.Arithmetic{Code: opcode.SDiv, Type: ints(2, 16)}, [3]cost.Cost{5, 5, 160}},
		{cost.Arithmetic{Code: opcode.SRem, Type: ints(8, 32), Right: cost.Constant | cost.Uniform | cost.PowerOfTwo}, [3]cost.Cost{48, 48, 12}},
		{cost.Arithmetic{Code: opcode.FDiv, Type: floats(8, 32), Flags: opcode.Fast}, [3]cost.Cost{40, 40, 14}},
		{cost.Cast{Code: opcode.SExt, From: ints(16, 32), To: ints(16, 64)}, [3]cost.Cost{16, 16, 10}},
		{cost.Compare{Code: opcode.ICmp, Type: ints(4, 64), Predicate: opcode.Unsigned | opcode.Less}, [3]cost.Cost{4, 4, 3}},
		{cost.Control{Successors: 4, Switch: true}, [3]cost.Cost{32, 32, 0}},
		{cost.Memory{Store: true, Type: ints(3, 8), Align: 1}, [3]cost.Cost{1, 1, 5}},
		{cost.Memory{Type: ints(16, 8), Space: 5}, [3]cost.Cost{4, 1, 1}},
		{cost.Addressing{Offset: 16, Scales: []int64{4}, Space: 1}, [3]cost.Cost{1, 1, 0}},
		{cost.Lane{Insert: true, Type: floats(8, 32), Index: cost.VariableLane}, [3]cost.Cost{2, 2, 3}},
		{cost.Shuffle{Type: ints(4, 16), Mask: []int64{0, 4, 2, 6}}, [3]cost.Cost{2, 2, 3}},
		{cost.Intrinsic{Code: opcode.Pow, Type: floats(8, 32)}, [3]cost.Cost{8, 8, 101}},
		{cost.Reduction{Code: opcode.FAdd, Type: floats(8, 32)}, [3]cost.Cost{8, 8, 15}},
		{cost.Reduction{Code: opcode.FAdd, Type: floats(8, 32), Flags: opcode.Reassociate}, [3]cost.Cost{12, 24, 4}},
	} {
		for i, target := range targets.All() {
			assert.Equal(t, c.want[i], cost.Model{Target: &target}.Of(c.query), "%s: %T%+[2]v", target.Name, c.query)
		}
	}
}

func TestEveryQuestionHasAnAnswerForOddTypes(t *testing.T) {
	for _, target := range append(targets.All(), cost.Default()) {
		for _, kind := range []cost.Kind{cost.Throughput, cost.Latency, cost.Size} {
			m := cost.Model{Target: &target, Kind: kind}
			for _, lanes := range []int{1, 2, 3, 7, 100} {
				for _, typ := range []cost.Type{
					ints(lanes, 1), ints(lanes, 24), ints(lanes, 128), ints(lanes, 999), floats(lanes, 8), floats(lanes, 80), floats(lanes, 128),
				} {
					for _, q := range questions(typ) {
						answer := m.Of(q)
						assert.True(t, answer >= 0 && answer == cost.Cost(int64(answer)), "%s, %s: %T%+[3]v is %s", target.Name, kind, q, answer)
					}
				}
			}
		}
	}
}

func questions(t cost.Type) []cost.Query {
	operators, intrinsics, cast := []opcode.Code{opcode.Mul, opcode.SRem}, []opcode.Code{opcode.CtPop, opcode.FShl, opcode.SMin}, opcode.SIToFP
	if t.Class == cost.Float {
		operators = []opcode.Code{opcode.FAdd, opcode.FRem}
		intrinsics = []opcode.Code{opcode.Exp, opcode.CopySign, opcode.FMulAdd}
		cast = opcode.FPToSI
	}
	all := []cost.Query{
		cost.Cast{Code: cast, From: t, To: t.WithBits(32)}, cost.Compare{Code: opcode.Select, Type: t},
		cost.Lane{Type: t, Index: t.Lanes - 1}, cost.Lane{Insert: true, Type: t, Index: cost.VariableLane},
		cost.Shuffle{Type: t, Mask: []int64{int64(t.Lanes), -1, 0}}, cost.Reduction{Code: operators[0], Type: t, Flags: opcode.Fast},
		cost.Immediate{Value: apint.New(t.Bits, -1)},
	}
	for pattern := range cost.Interleaved + 1 {
		all = append(all, cost.Memory{Type: t, Pattern: pattern, Factor: t.Lanes})
	}
	for _, code := range operators {
		all = append(all, cost.Arithmetic{Code: code, Type: t})
	}
	for _, code := range intrinsics {
		all = append(all, cost.Intrinsic{Code: code, Type: t})
	}
	return all
}
