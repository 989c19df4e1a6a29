// RUN: --convert-func-to-llvm

// CHECK-LABEL: llvm.func @address_of_unconverted
// CHECK-NEXT: func.constant @unconverted
func.func private @unconverted(tensor<f32>)
func.func @address_of_unconverted() {
  %f = func.constant @unconverted : (tensor<f32>) -> ()
  return
}
