package smt_test

import (
	"fmt"

	"github.com/gomlir/gomlir/prove/smt"
)

func Example() {
	var terms smt.Builder
	x := terms.Var(smt.Sort{Width: 8}, "x")
	fmt.Printf("%s", smt.Question{Formula: x.Mul(x).Eq(x.Int(17))}.Script())
	// Output:
	// (set-option :produce-models true)
	// (set-logic QF_BV)
	// (declare-fun v0 () (_ BitVec 8)) ; "x"
	// (assert
	// (let ((t1 (bvmul v0 v0)))
	// (let ((t3 (= t1 (_ bv17 8))))
	// (and true t3 true))))
	// (check-sat)
}
