// RUN: wave opt %s --canonicalize --inline | FileCheck %s --check-prefix=SIMPLE
// RUN: wave run -e song %s 1.375 0.5 | FileCheck %s --check-prefix=VALUE
// RUN: wave opt %s --wave-to-scf | wave run -e song - 1.375 0.5 | FileCheck %s --check-prefix=VALUE
// RUN: wave opt %s --lower-to-llvm | wave run -e song - 1.375 0.5 | FileCheck %s --check-prefix=VALUE
// RUN: wave opt %s --lower-to-llvm | wave translate --mlir-to-llvmir | FileCheck %s --check-prefix=LLVM
// RUN: wave grad -e song %s 1.375 0.5 | FileCheck %s --check-prefix=GRADIENT
// RUN: wave gradcheck -e song %s 1.375 0.5 | FileCheck %s --check-prefix=AGREE
// RUN: wave cost --target=gfx90a %s | FileCheck %s --check-prefix=COST

// SIMPLE-LABEL: @louder
// SIMPLE-NEXT: %[[SIX:.*]] = wave.gain %arg0 by 6
// SIMPLE-NEXT: return %[[SIX]]
func.func @louder(%x: f64) -> f64 {
  %0 = wave.gain %x by 2
  %1 = wave.gain %0 by 3
  %2 = wave.gain %1 by 1
  return %2 : f64
}

// COST-LABEL: @blend
// COST: {{ }}1 wave.gain
// COST-NEXT: {{ }}3 wave.mix
// COST: 14 total
func.func @blend(%x: f64, %t: f64) -> f64 {
  %loud = wave.gain %x by 3
  %r = wave.mix %x, %loud, %t
  return %r : f64
}

// This is x (1 + 2t)^3, plus x cut to quarters, which has no slope.
// VALUE: {{^}}12.25{{$}}
// GRADIENT: d/d%arg0 = 8.0{{$}}
// GRADIENT-NEXT: d/d%arg1 = 33.0{{$}}
// AGREE: forward and reverse mode agree
// SIMPLE-LABEL: @song
// SIMPLE-NOT: call
// SIMPLE: wave.mix
// LLVM-LABEL: define double @song
// LLVM: fptosi double {{.*}} to i64
func.func @song(%x: f64, %t: f64) -> f64 {
  %echo = wave.echo %x times 3 {
  ^bb0(%signal: f64):
    %next = func.call @blend(%signal, %t) : (f64, f64) -> f64
    wave.yield %next
  }
  %sample = wave.record %x : <4>
  %rough = wave.play %sample : <4>
  %r = arith.addf %echo, %rough : f64
  return %r : f64
}
