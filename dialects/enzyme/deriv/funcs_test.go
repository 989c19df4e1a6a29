package deriv_test

import "testing"

func TestCustomRules(t *testing.T) {
	checkExpectations(t, "custom.mlir", "--enzyme")
	checkExpectations(t, "custom.mlir", "--inline", "--sccp", "--symbol-dce", "--enzyme")
	checkExpectations(t, "custom.mlir", "--enzyme", "--remove-unnecessary-enzyme-ops", "--convert-enzyme-to-memref")
}

func TestAggregatesAreActive(t *testing.T) { checkExpectations(t, "aggregates.mlir", "--enzyme") }
