package asm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func TestNumberedAliasesKeepApart(t *testing.T) {
	var names []string
	for _, stem := range []string{"#loc", "#a", "#a_"} {
		for i := range 200 {
			names = append(names, fmt.Sprint(stem, i))
		}
		names = append(names, stem, stem+"007", stem+"9999999", stem+"12345678", stem+"2345678")
	}
	var definitions strings.Builder
	for i, name := range names {
		fmt.Fprintf(&definitions, "%s = %d\n", name, i)
	}
	parse := func(rest string) (*mlir.Op, error) {
		return asm.Parse(testContext(), "in.mlir", definitions.String()+rest)
	}

	module, err := parse("module attributes {d.all = [" + strings.Join(names, ", ") + "]} {}")
	require.NoError(t, err)
	for i, n := range mlir.ListValue(module.Attr("d.all"), mlir.IntValue) {
		assert.EqualValues(t, i, n, names[i])
	}
	for _, name := range []string{"#a", "#a5", "#a150", "#a9999999", "#loc7"} {
		_, err = parse(name + " = 0")
		assert.ErrorContains(t, err, "is already defined", name)
	}
	_, err = parse("#b = #a200")
	assert.ErrorContains(t, err, "'#a200' is not defined")
}
