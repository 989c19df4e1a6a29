package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
)

func Example() {
	main()
	// Output:
	// source_filename = "LLVMDialectModule"
	//
	// %entry = type { i32, i64 }
	//
	// declare void @report(i64)
	//
	// define i64 @visit(ptr %v1, i64 %v2) {
	// bb0:
	//   %v3 = getelementptr inbounds %entry, ptr %v1, i64 %v2, i32 0
	//   %v4 = load i32, ptr %v3, align 4
	//   switch i32 %v4, label %bb3 [
	//     i32 1, label %bb1
	//     i32 2, label %bb2
	//   ]
	// bb1:
	//   %v5 = getelementptr inbounds %entry, ptr %v1, i64 %v2, i32 1
	//   %v6 = atomicrmw add ptr %v5, i64 1 monotonic
	//   br label %bb3
	// bb2:
	//   call void @report(i64 %v2) [ "origin"(ptr %v1) ]
	//   br label %bb3
	// bb3:
	//   %v7 = phi i64 [ 0, %bb0 ], [ %v6, %bb1 ], [ 0, %bb2 ]
	//   ret i64 %v7
	// }
	//
	// !llvm.module.flags = !{!0}
	//
	// !0 = !{i32 2, !"Debug Info Version", i32 3}
}

func TestLLVMReadsIt(t *testing.T) {
	var text strings.Builder
	require.NoError(t, llvmir.Export(&text, build()))
	assert.Contains(t, oracle.Run(t, "opt", text.String(), "-S", "-passes=verify"), "atomicrmw add")
}
