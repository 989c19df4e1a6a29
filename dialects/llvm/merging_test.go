package llvm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/internal/test/tooltest"
)

// Each body stands in two blocks, with $ for "a" in one and "b" in the other.
func TestBlocksThatStayApart(t *testing.T) {
	const module = `
		llvm.mlir.global thread_local @a(1 : i32) : i32
		llvm.mlir.global thread_local @b(2 : i32) : i32
		llvm.func @vote() attributes {convergent}
		llvm.func @llvm.frameaddress.p0(i32) -> !llvm.ptr
		llvm.func @f(%%c: i1, %%p: !llvm.ptr) attributes {%s} {
		  %%global_a = llvm.mlir.addressof @a : !llvm.ptr
		  %%global_b = llvm.mlir.addressof @b : !llvm.ptr
		  %%a = llvm.mlir.constant(1 : i32) : i32
		  %%b = llvm.mlir.constant(2 : i32) : i32
		  %%error_a = llvm.alloca %%a x !llvm.ptr {llvm.swifterror} : (i32) -> !llvm.ptr
		  %%error_b = llvm.alloca %%a x !llvm.ptr {llvm.swifterror} : (i32) -> !llvm.ptr
		  llvm.cond_br %%c, ^a, ^b
		^a:
		  %s
		  llvm.return
		^b:
		  %s
		  llvm.return
		}`
	for _, c := range []struct {
		attrs, body string
		blocks      int
	}{
		{"", "llvm.call %p(%$) : !llvm.ptr, (i32) -> ()", 1},
		{"", `%t$ = "llvm.intr.threadlocal.address"(%global_$) : (!llvm.ptr) -> !llvm.ptr llvm.store %a, %t$ : i32, !llvm.ptr`, 2},
		{"", "%t$ = llvm.intr.eh.typeid.for %global_$ : (!llvm.ptr) -> i32", 2},
		{"", "%t$ = llvm.call @llvm.frameaddress.p0(%$) : (i32) -> !llvm.ptr", 2},
		{"", `llvm.call %p() ["kcfi"(%$ : i32)] : !llvm.ptr, () -> ()`, 2},
		{"", `llvm.call %p() {llvm.passthrough = ["nomerge"]} : !llvm.ptr, () -> ()`, 2},
		{"", "llvm.call %p(%error_$) : !llvm.ptr, (!llvm.ptr {llvm.swifterror}) -> ()", 2},
		{"convergent", "llvm.call @vote() : () -> ()", 2},
	} {
		text := fmt.Sprintf(module, c.attrs, strings.ReplaceAll(c.body, "$", "a"), strings.ReplaceAll(c.body, "$", "b"))
		out, _ := tooltest.Opt(t, text, "--canonicalize=region-simplify=aggressive")
		assert.Equal(t, c.blocks, strings.Count(out, "llvm.return"), c.body)
	}
}
