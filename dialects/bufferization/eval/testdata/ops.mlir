// gives: [1, 2], [3, 4], [3, 4], [poison, poison]
func.func @copies() -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>) {
  %a = arith.constant dense<[1, 2]> : tensor<2xi8>
  %b = arith.constant dense<[3, 4]> : tensor<2xi8>
  %m = bufferization.to_buffer %a : tensor<2xi8> to memref<2xi8>
  %clone = bufferization.clone %m : memref<2xi8> to memref<2xi8>
  %old = bufferization.to_tensor %clone : memref<2xi8> to tensor<2xi8>
  %other = memref.alloc() : memref<2xi8>
  bufferization.materialize_in_destination %b in writable %other : (tensor<2xi8>, memref<2xi8>) -> ()
  %new = bufferization.to_tensor %other : memref<2xi8> to tensor<2xi8>
  %copy = bufferization.alloc_tensor() copy(%b) : tensor<2xi8>
  %blank = bufferization.alloc_tensor() : tensor<2xi8>
  return %old, %new, %copy, %blank : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>, tensor<2xi8>
}

// gives: true, false
func.func @frees_once_and_spares() -> (i1, i1) {
  %yes = arith.constant true
  %no = arith.constant false
  %a = memref.alloc() : memref<2xi8>
  %b = memref.alloc() : memref<2xi8>
  %c = memref.alloc() : memref<2xi8>
  %kept:2 = bufferization.dealloc (%a, %a, %b, %c : memref<2xi8>, memref<2xi8>, memref<2xi8>, memref<2xi8>)
    if (%yes, %yes, %yes, %no) retain (%b, %c : memref<2xi8>, memref<2xi8>)
  memref.dealloc %b : memref<2xi8>
  memref.dealloc %c : memref<2xi8>
  return %kept#0, %kept#1 : i1, i1
}

// fails: reads memory that was freed
func.func @frees() -> i8 {
  %yes = arith.constant true
  %a = memref.alloc() : memref<i8>
  bufferization.dealloc (%a : memref<i8>) if (%yes)
  %x = memref.load %a[] : memref<i8>
  return %x : i8
}
