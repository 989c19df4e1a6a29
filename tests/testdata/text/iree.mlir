#target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "generic",  native_vector_size = 16 : i64}>
#map = affine_map<(d0) -> (d0 * 4)>
module attributes {hal.device.targets = [#target]} {
  util.global private @weights = dense<1.0> : tensor<4xf32>
  util.func public @main(%input: !hal.buffer_view) -> !hal.buffer_view attributes {iree.abi.stub} {
    %0 = hal.tensor.import %input "input0" : !hal.buffer_view -> tensor<4xf32>
    %1 = util.call @dispatch(%0) : (tensor<4xf32>) -> tensor<4xf32>
    %2 = hal.tensor.export %1 "output0" : tensor<4xf32> -> !hal.buffer_view
    util.return %2 : !hal.buffer_view
  }
  func.func private @dispatch(%x: tensor<4xf32>) -> tensor<4xf32> {
    %c4 = func.call @helper() : () -> index
    %r = flow.dispatch.workgroups[%c4](%x) : (tensor<4xf32>) -> tensor<4xf32> =
        (%in: !flow.dispatch.tensor<readonly:tensor<4xf32>>, %out: !flow.dispatch.tensor<writeonly:tensor<4xf32>>) {
      %id = flow.dispatch.workgroup.id[0] : index
      %at = affine.apply #map(%id) // } is no bracket here
      flow.return
    } count(%n: index) -> (index, index, index) {
      flow.return %n, %n, %n : index, index, index
    }
    return %r : tensor<4xf32>
  }
  func.func private @helper() -> index {
    %two = arith.constant 2 : index
    %four = arith.addi %two, %two : index
    return %four : index
  }
}
