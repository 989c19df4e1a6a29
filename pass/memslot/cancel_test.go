package memslot_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	memrefslots "github.com/gomlir/gomlir/dialects/memref/slots"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/memslot"
)

// A tripwire is an access that calls its function when a pass gets to change it.
type tripwire func()

func (tripwire) Accesses(memslot.Slot) mlir.EffectKind      { return mlir.Reads }
func (tripwire) PlanParts(memslot.Slot, *memslot.Plan) bool { return true }

func (trip tripwire) Promote(_ *mlir.Builder, _ memslot.Slot, current *mlir.Value) *mlir.Value {
	trip()
	return current
}

func (trip tripwire) UseParts(*mlir.Builder, memslot.Slot, map[int]*mlir.Value) { trip() }

func TestCancellingStopsWithinASlot(t *testing.T) {
	for p, shape := range map[*pass.Pass]string{memslot.Mem2Reg: "memref<i32>", memslot.SROA: "memref<2xi32>"} {
		ctx, cancel := context.WithCancel(t.Context())
		changed := 0
		trip := tripwire(func() {
			changed++
			cancel()
		})
		wired := &mlir.Extension{Dialect: memref.Dialect, Attach: func(r *mlir.Registry) {
			mlir.Implement(r, memref.DeallocDef, func(*mlir.Op) memslot.Access { return trip })
			mlir.Implement(r, memref.DeallocDef, func(*mlir.Op) memslot.PartAccess { return trip })
		}}
		text := "func.func @f() { %s = memref.alloca() : T\n" + strings.Repeat("memref.dealloc %s : T\n", 10) + "return }"
		module := irtest.Parse(strings.ReplaceAll(text, "T", shape), funcs.Dialect, memrefslots.Plugin, wired).Root
		require.ErrorIs(t, new(pass.Manager).Run(ctx, module, p), context.Canceled)
		assert.Equal(t, 1, changed, p.Name)
	}
}
