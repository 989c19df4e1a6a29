package alias_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	llvmfacts "github.com/gomlir/gomlir/dialects/llvm/facts"
	memreffacts "github.com/gomlir/gomlir/dialects/memref/facts"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, memreffacts.Plugin), "alias.mlir", `
		func.func @f(%given: memref<4xf32>) {
			%own = memref.alloc() : memref<4xf32>
			%view = memref.cast %own : memref<4xf32> to memref<?xf32>
			return
		}`)
	body := module.Region(0).Entry().First().Region(0).Entry()
	given, own, view := body.Arg(0), body.First().Result(0), body.First().Next().Result(0)

	var info alias.Info
	fmt.Println(info.Alias(given, view), info.Alias(own, view), info.Captured(own))
	// Output: no must false
}

func TestPointers(t *testing.T) {
	ir := irtest.Parse(`
		llvm.mlir.global internal @g(0 : i32) : i32
		llvm.mlir.global internal @h(0 : i32) : i32
		llvm.func @unknown()
		llvm.func @reader(%p: !llvm.ptr) {
			%n = llvm.mlir.constant(1 : i32) : i32
			%local = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
			%v = llvm.load %p : !llvm.ptr -> i32
			llvm.store %v, %local : i32, !llvm.ptr
			llvm.return
		}
		llvm.func @f(%p: !llvm.ptr, %only: !llvm.ptr {llvm.noalias}, %c: i1) {
			%n = llvm.mlir.constant(1 : i32) : i32
			%pair = llvm.alloca %n x !llvm.struct<(i32, i64)> {t.pair} : (i32) -> !llvm.ptr
			%leaked = llvm.alloca %n x i32 {t.leaked} : (i32) -> !llvm.ptr
			%second = llvm.getelementptr %pair[0, 1] {t.second} : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64)>
			%g = llvm.mlir.addressof @g {t.g} : !llvm.ptr
			%again = llvm.mlir.addressof @g {t.again} : !llvm.ptr
			%h = llvm.mlir.addressof @h {t.h} : !llvm.ptr
			%either = llvm.select %c, %g, %second {t.either} : i1, !llvm.ptr
			llvm.store %leaked, %p {t.store} : !llvm.ptr, !llvm.ptr
			%loaded = llvm.load %p {t.loaded} : !llvm.ptr -> !llvm.ptr
			llvm.call @unknown() {t.unknown} : () -> ()
			llvm.call @reader(%p) {t.reader} : (!llvm.ptr) -> ()
			llvm.br ^loop(%pair : !llvm.ptr)
		^loop(%cursor: !llvm.ptr):
			%next = llvm.getelementptr %cursor[1] {t.next} : (!llvm.ptr) -> !llvm.ptr, i8
			llvm.br ^loop(%next : !llvm.ptr)
		}`, llvmfacts.Plugin)
	args := ir.Op("pair").Block().Args()
	value := func(name string) *mlir.Value {
		if i := slices.Index([]string{"p", "only"}, name); i >= 0 {
			return args[i]
		}
		return ir.Value(name)
	}
	var info alias.Info
	for line := range strings.SplitSeq("pair leaked no,pair p no,p only no,p g may,g h no,g again must,either g may,either h no,"+
		"either pair may,loaded pair no,loaded leaked may,loaded only no,pair second may,next pair may,next leaked no", ",") {
		words := strings.Fields(line)
		assert.Equal(t, words[2], info.Alias(value(words[0]), value(words[1])).String(), line)
		assert.Equal(t, words[2], info.Alias(value(words[1]), value(words[0])).String(), line)
	}
	assert.Equal(t, alias.No, info.Overlap(alias.Range{Start: value("pair"), Size: 4}, alias.Range{Start: value("second"), Size: 8}))
	assert.Equal(t, alias.May, info.Overlap(alias.Range{Start: value("pair"), Size: 5}, alias.Range{Start: value("second"), Size: 8}))
	assert.True(t, slices.Equal([]*mlir.Value{value("pair")}, info.Underlying(value("next"))))

	assert.Zero(t, info.Effects(ir.Op("unknown"), value("pair")))
	assert.NotZero(t, info.Effects(ir.Op("unknown"), value("leaked"))&mlir.Writes)
	assert.Equal(t, mlir.Reads, info.Effects(ir.Op("reader"), value("g"))&^mlir.Allocates)
	assert.Equal(t, mlir.Writes, info.Effects(ir.Op("store"), value("g")))
	assert.Zero(t, info.Effects(ir.Op("store"), value("only")))
}
