// RUN: gomlir opt %s --convert-to-llvm | FileCheck %s
// RUN: gomlir opt %s --convert-to-llvm=filter-dialects=arith | FileCheck %s --check-prefix=ARITH
// RUN: not gomlir opt %s --convert-to-llvm=filter-dialects=nope 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not gomlir opt %s --convert-cf-to-llvm=index-bitwidth=-1 2>&1 | FileCheck %s --check-prefix=WIDTH
// RUN: not gomlir opt %s --pass-pipeline='builtin.module(func.func(convert-cf-to-llvm))' 2>&1 | FileCheck %s --check-prefix=NESTED

// CHECK: llvm.func @f(%arg0: i16
// ARITH: func.func @f
// ARITH: llvm.add
// UNKNOWN: filter-dialects names the unknown dialect nope
// WIDTH: an index of -1 bits
// NESTED: error: this needs the symbol @assert_msg, so the pass must run on the module
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16>} {
  func.func @f(%n: index, %c: i1) -> index {
    cf.assert %c, "no"
    %r = arith.addi %n, %n : index
    return %r : index
  }
}
