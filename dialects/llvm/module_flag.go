package llvm

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// Verify checks that the value is of the kind that the key calls for.
func (a *ModuleFlagAttr) Verify() error {
	want := mlir.AnyAttrOf(mlir.AnyIntegerAttr, mlir.String)
	switch a.Key() {
	case "CG Profile":
		want = mlir.ArrayOf(CGProfileEntryDef)
	case "ProfileSummary":
		want = ProfileSummaryDef
	}
	if !want.AcceptsAttr(a.Value()) {
		return fmt.Errorf("the module flag %s must be %s, not %s", a.Param(1), want.Describe(), mlir.Brief(a.Value()))
	}
	return nil
}
