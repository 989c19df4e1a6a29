package tape

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool/standard"
)

// runOfIfs has n neighbours that test a condition or its opposite. Each prints, and some use what those before have given.
func runOfIfs(n int) string {
	var text strings.Builder
	text.WriteString("func.func @f(%c: i1, %v0: i32) -> i32 {\n%true = arith.constant true\n%d = arith.xori %c, %true : i1\n")
	for i := range n {
		fmt.Fprintf(&text, `%%v%[2]d = scf.if %%%[3]c -> i32 {
			%%sum = arith.addi %%v%[1]d, %%v%[4]d : i32
			vector.print %%sum : i32
			scf.yield %%sum : i32
		} else {
			%%product = arith.muli %%v%[1]d, %%v0 : i32
			scf.yield %%product : i32
		}
		`, i, i+1, "ccd"[i%3], i/2)
		if i%5 == 0 {
			fmt.Fprintf(&text, "scf.if %%%c {\nvector.print %%v%d : i32\n}\n", "cd"[i%2], i+1)
		}
	}
	fmt.Fprintf(&text, "return %%v%d : i32\n}\n", n)
	return text.String()
}

func TestLongRunsOfIfsAreJoinedAtOnce(t *testing.T) {
	run := func(text, condition string) string {
		out, messages, status := gomlir(text, "run", "-e", "f", "-", condition, "3")
		require.Zero(t, status, messages)
		return out
	}
	for _, n := range []int{20, 200} {
		before := runOfIfs(n)
		module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "in.mlir", before)
		require.NoError(t, err)
		made := 0
		driver := rewrite.Driver{Canonical: true, Watcher: rewrite.Listener(func(e rewrite.Event) {
			if e.Kind == rewrite.Inserted && e.Op.Name() == "scf.if" {
				made++
			}
		})}
		_, err = driver.Run(t.Context(), module)
		require.NoError(t, err)
		after := module.Op().String()
		assert.Equal(t, 1, strings.Count(after, "scf.if"))
		assert.Less(t, made, 100)
		for _, condition := range []string{"0", "1"} {
			assert.Equal(t, run(before, condition), run(after, condition))
		}
	}
}
