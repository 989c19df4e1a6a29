// RUN: --cse

// The masked sum is not the sum of all lanes, but two sums of all lanes are one.
// CHECK-LABEL: @masked_and_whole
// CHECK-NEXT: %[[ALL:.*]] = vector.reduction <add>, %arg0
// CHECK-NEXT: %[[SOME:.*]] = vector.mask %arg1 { vector.reduction <add>, %arg0
// CHECK-NEXT: return %[[ALL]], %[[SOME]], %[[ALL]]
func.func @masked_and_whole(%v: vector<4xi32>, %mask: vector<4xi1>) -> (i32, i32, i32) {
  %all = vector.reduction <add>, %v : vector<4xi32> into i32
  %some = vector.mask %mask { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %again = vector.reduction <add>, %v : vector<4xi32> into i32
  %unused = vector.mask %mask { vector.reduction <mul>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %all, %some, %again : i32, i32, i32
}
