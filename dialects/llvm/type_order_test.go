package llvm_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A large file is read on several goroutines, and a later one may well reach its struct first.
func TestTheFirstFieldsOfAStructInALargeFileCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	var text strings.Builder
	for i := range 6000 {
		arg := "i8"
		if i == 2000 || i > 2500 {
			arg = fmt.Sprintf(`!llvm.struct<"s", (i%d)>`, min(i, 2501))
		}
		fmt.Fprintf(&text, "llvm.func @function%d(%s)\n", i, arg)
	}
	for range 5 {
		_, err := asm.Parse(mlir.NewContext(llvm.Dialect), "in.mlir", text.String())
		require.ErrorContains(t, err, "in.mlir:2502:")
	}
}
