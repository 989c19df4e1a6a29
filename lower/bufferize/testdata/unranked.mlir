// RUN: opt %s --one-shot-bufferize=bufferize-function-boundaries

func.func private @print(tensor<*xf32> {bufferization.access = "read"})
func.func private @spoil(tensor<*xf32>)

// CHECK-LABEL: @f
// CHECK: memref.copy %arg0, %[[COPY:.*]] :
// CHECK: %[[SPOILT:.*]] = memref.cast %[[COPY]] : memref<2xf32> to memref<*xf32>
// CHECK: call @spoil(%[[SPOILT]])
// CHECK: memref.dealloc %[[COPY]]
// CHECK: %[[PRINTED:.*]] = memref.cast %arg0 : {{.*}} to memref<*xf32>
// CHECK: call @print(%[[PRINTED]])
func.func @f(%t: tensor<2xf32>) {
  %any = tensor.cast %t : tensor<2xf32> to tensor<*xf32>
  func.call @spoil(%any) : (tensor<*xf32>) -> ()
  func.call @print(%any) : (tensor<*xf32>) -> ()
  return
}
