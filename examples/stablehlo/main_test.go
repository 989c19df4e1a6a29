package main

// With weights of zero each class has the probability 1/3, so the loss is 4 log 3, and the gradient is points' (1/3 - labels).
func Example() {
	main()
	// Output:
	// func.func @loss(%arg0: tensor<2x3xf32>, %arg1: tensor<4x2xf32>, %arg2: tensor<4x3xf32>) -> tensor<f32> {
	//   %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
	//   %0 = stablehlo.dot %arg1, %arg0 : (tensor<4x2xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
	//   %1 = stablehlo.exponential %0 : tensor<4x3xf32>
	//   %2 = stablehlo.reduce(%1 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<4x3xf32>, tensor<f32>) -> tensor<4xf32>
	//   %3 = stablehlo.log %2 : tensor<4xf32>
	//   %4 = stablehlo.multiply %0, %arg2 : tensor<4x3xf32>
	//   %5 = stablehlo.reduce(%4 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<4x3xf32>, tensor<f32>) -> tensor<4xf32>
	//   %6 = stablehlo.subtract %3, %5 : tensor<4xf32>
	//   %7 = stablehlo.reduce(%6 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
	//   return %7 : tensor<f32>
	// }
	// loss: [4.394]
	// gradient: [-2.333 0.667 1.667 0.000 -1.000 1.000]
}
