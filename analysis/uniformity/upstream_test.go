package uniformity_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/llvm"
	llvmfacts "github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
)

// randomKernel updates variables in a random graph of blocks. Each addition has a constant of its own.
func randomKernel(rng *rand.Rand, name int, sums *int) string {
	const variables = 2
	var text strings.Builder
	fmt.Fprintf(&text, "define amdgpu_kernel void @k%d(i1 %%u, i32 %%n) {\n%%lane = call i32 @lane()\n%%d = icmp eq i32 %%lane, 0\n", name)
	for v := range variables {
		fmt.Fprintf(&text, "%%v%d = alloca i32, addrspace(5)\nstore i32 %%n, ptr addrspace(5) %%v%[1]d\n", v)
	}
	text.WriteString("br label %b0\n")
	blocks := 2 + rng.IntN(6)
	for b := range blocks {
		*sums++
		fmt.Fprintf(&text, "b%d:\n%%x%[1]d = load i32, ptr addrspace(5) %%v%d\n%%y%[1]d = add i32 %%x%[1]d, %[3]d\n",
			b, rng.IntN(variables), *sums)
		fmt.Fprintf(&text, "store i32 %%y%d, ptr addrspace(5) %%v%d\n", b, rng.IntN(variables))
		fmt.Fprintf(&text, "br i1 %%%c, label %%b%d, label %%b%d\n", "uuud"[rng.IntN(4)], b+1, rng.IntN(blocks+1))
	}
	return text.String() + fmt.Sprintf("b%d:\nret void\n}\n", blocks)
}

func TestFindsAllThatLLVMDoes(t *testing.T) {
	rng, source, sums := rand.New(rand.NewPCG(9, 10)), "target triple = \"amdgcn-amd-amdhsa\"\ndeclare i32 @lane()\n", 0
	for i := range 400 {
		source += randomKernel(rng, i, &sums)
	}
	source, report, err := oracle.Try(t, "opt", source, "-S", "-mcpu=gfx90a", "-passes=mem2reg,print<uniformity>")
	require.NoError(t, err, report)
	theirs := map[string]bool{}
	for _, match := range regexp.MustCompile(`DIVERGENT: +\S+ = add i32 \S+, (\d+)`).FindAllStringSubmatch(report, -1) {
		theirs[match[1]] = true
	}
	require.NotEmpty(t, theirs)

	root := irtest.Parse(oracle.Run(t, "mlir-translate", source, "--import-llvm"), llvmfacts.Plugin).Root
	info, forest, cautious := uniformity.Analyze(root, uniformity.Declared), loops.Find(root), 0
	for add := range mlir.All[*llvm.AddOp](root) {
		// There LLVM gives up on every value, even on a sum of constants.
		if forest.Irreducible(add.Op().ParentRegion()) {
			continue
		}
		n, _ := mlir.ConstInt(add.RHS())
		if want := theirs[strconv.FormatInt(n.Int64(), 10)]; want {
			require.True(t, info.Divergent(add.Res()), "the addition of %d in %s", n.Int64(), add.Op().Parent())
		} else if info.Divergent(add.Res()) {
			cautious++
		}
	}
	t.Logf("of %d sums, LLVM finds %d divergent, and this %d more", sums, len(theirs), cautious)
	assert.Less(t, cautious, sums/10)
}
