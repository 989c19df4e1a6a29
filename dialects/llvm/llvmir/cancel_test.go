package llvmir_test

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/mlir"
)

// A countdown is a context that is cancelled once it has been asked often enough.
type countdown struct {
	context.Context
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

// At whichever poll the cancellation comes, it is the error, and few polls follow.
func TestCancellation(t *testing.T) {
	ir := withDebugInfo
	for i := range 8 {
		ir += fmt.Sprintf("define void @f%d(ptr %%p) {\n%sret void\n}\n", i, strings.Repeat("store i8 1, ptr %p\n", 300))
	}
	quiet := mlir.OnDiagnostic(func(*mlir.Diagnostic) {})
	module, err := llvmir.Import(mlir.NewContext(llvmir.Imported, quiet), "a.ll", ir)
	require.NoError(t, err)
	for name, work := range map[string]func(context.Context) error{
		"import": func(governing context.Context) error {
			ctx := mlir.NewContext(llvmir.Imported, quiet)
			ctx.CancelOn(governing, nil)
			_, err := llvmir.Import(ctx, "a.ll", ir)
			return err
		},
		"export": func(governing context.Context) error {
			defer module.Op().Context().CancelOn(governing, module.Op())()
			var out strings.Builder
			err := llvmir.Export(&out, module)
			assert.Equal(t, err != nil, out.Len() == 0)
			return err
		},
	} {
		const plenty = 1 << 40
		governing := &countdown{Context: t.Context()}
		governing.left.Store(plenty)
		require.NoError(t, work(governing))
		polls := plenty - governing.left.Load()
		assert.Greater(t, polls, int64(2400), "%s polls for each instruction", name)
		for at := int64(0); at < polls; at += polls / 10 {
			governing.left.Store(at)
			assert.ErrorIs(t, work(governing), context.Canceled, "%s at poll %d", name, at)
			assert.Greater(t, governing.left.Load(), int64(-100), name)
		}
	}
}
