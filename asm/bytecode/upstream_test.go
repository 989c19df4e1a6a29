package bytecode_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/internal/test/oracle"
)

func mlirOpt(t *testing.T, input string, flags ...string) string {
	return oracle.Run(t, "mlir-opt", input, append(flags, "--allow-unregistered-dialect")...)
}

func TestExchangeWithMLIR(t *testing.T) {
	asText := func(data string) string { return mlirOpt(t, data, "--mlir-print-op-generic", "--mlir-print-debuginfo") }
	for _, text := range append(samples(t), promises) {
		root := parse(t, text)
		for version := range bytecode.Newest + 1 {
			if text == promises && version < 4 {
				continue
			}
			theirs := mlirOpt(t, text, "--emit-bytecode", "--emit-bytecode-version="+strconv.Itoa(version))
			want := asText(theirs)
			assert.Equal(t, want, textOf(decode(t, theirs))+"\n", "reading version %d", version)
			assert.Equal(t, want, asText(encode(t, root, version)), "writing version %d", version)
		}
	}
}

func TestUsesKeepTheirOrderThroughMLIR(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	passThrough := func(data string) []string { return usersOf(decode(t, mlirOpt(t, data, "--emit-bytecode"))) }
	for _, text := range samples(t) {
		root := parse(t, text)
		for range 3 {
			shuffleUses(root, random)
			assert.Equal(t, usersOf(root), passThrough(encode(t, root, bytecode.Newest)))
		}
	}
	// Where few uses are out of place, MLIR writes only those.
	root := parse(t, `%a = "t.a"() : () -> i1
		"t.b"(%a, %a, %a, %a, %a, %a, %a, %a, %a, %a) : (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1) -> ()`)
	moved := root.Region(0).Entry().Last().Use(7)
	moved.Set(moved.Value())
	assert.Equal(t, usersOf(root), passThrough(encode(t, root, bytecode.Newest)))
}
