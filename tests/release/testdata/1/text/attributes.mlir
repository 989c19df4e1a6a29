// Every builtin type, attribute and location. Tests compare the output with upstream's.
#tile = affine_map<(i, j)[n] -> (i floordiv 4 + n, j mod 4)>
!pair = tuple<i32, f32>
#where = loc("a.c":3:4)
"demo.types"() {
  ints = [i1, i7, si8, ui64, i0, i16777215, index],
  floats = [f16, bf16, tf32, f32, f64, f80, f128, f8E5M2, f8E4M3FN, f4E2M1FN, f8E8M0FNU],
  compound = [none, complex<f32>, tuple<>, !pair, () -> (), (i1) -> ((i1) -> i1), (i1, i8) -> (i1, i8)],
  vectors = [vector<f32>, vector<4x[8]xi1>, vector<2 x 2 x index>],
  tensors = [tensor<f32>, tensor<*xf32>, tensor<0x?x4xi8>, tensor<0xf32>, tensor<4xf32, "packed">, tensor<2x!demo.thing>],
  memrefs = [memref<*xf32, 3>, memref<4x4xf32, #tile, 1 : i32>, memref<?xi8, strided<[?], offset: 4>>,
             memref<2xi8, affine_map<(d0) -> (d0)>, 0>],
  opaque = [!demo.ptr<1, "a>b", (i1) -> i1>, !demo<"odd text">, !demo<plain>],
  long = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>
} : () -> ()
"demo.attrs"() {
  ints = [0, -1, 255 : i8, 255 : ui8, -128 : si8, 0x10 : index, 1 : i1, true, 340282366920938463463374607431768211455 : i128],
  floats = [1.0, -0.0 : f32, 1.e10 : f32, 0.1 : f16, 0x7FC00000 : f32, 0x7FF0000000000000 : f64, 1.2345678912345e-7],
  strings = ["", "a\n\t\"\\\E9", "typed" : i8],
  "odd key", unit_too = unit,
  symbols = [@a, @"b c"::@d],
  nested = {b = [], a = {}},
  arrays = [array<i1: true, false>, array<i8: -1>, array<i64>, array<f32: 1.5, 2.0>],
  set = affine_set<(i)[n] : (i - n >= 0, i == 0)>,
  distinct = [distinct[7]<>, distinct[3]<1 : i8>, distinct[7]<>],
  opaque = [#demo.color<red>, #demo<"x"> : i32],
  location = #where
} : () -> ()
"demo.elements"() {
  a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>,
  b = dense<[7, 7]> : vector<2xindex>,
  c = dense<> : tensor<0x3xf32>,
  d = dense<"0x0000803F00000040"> : tensor<2xf32>,
  e = dense<"0x05"> : tensor<3xi1>,
  f = dense<[(1.0, 2.0), (3.0, -4.0)]> : tensor<2xcomplex<f32>>,
  g = dense<["a", "b>"]> : tensor<2x!demo.string>,
  h = dense<[true, false]> : vector<2xi1>,
  i = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>,
  j = sparse<> : tensor<2x2xi32>,
  k = sparse<1, 2.0> : tensor<2x2xf32>,
  l = dense_resource<weights> : tensor<2xi32>,
  m = dense<[-8, 7]> : tensor<2xi4>
} : () -> ()
%early = "demo.graph"(%late#1) : (i8) -> i32 loc(#later)
%late:2, %last = "demo.results"(%early) <{mode = 1}> : (i32) -> (i1, i8, f32) loc("name"("b.c":1:2 to 3:4))
"demo.regions"() ({
}, {
^empty:
}, {
^entry(%a: i32 loc("c.c":1:2 to :9), %b: !pair loc(#later)):
  "demo.branch"(%a)[^join, ^join, ^loop] : (i32) -> () loc(callsite("f" at fused<"why">["d.c":1:1, #where]))
^loop:
  %inner = "demo.nest"() ({
  ^bb0(%c: i1):
    %0 = "demo.use"(%a, %last) : (i32, f32) -> i1 loc(unknown)
  }) : () -> i1
  "demo.branch"()[^join] : () -> ()
^join(%d: memref<4x4xf32, #tile>):
  "demo.return"() : () -> ()
^lost:
  "demo.return"() : () -> ()
}) : () -> ()
module @inner attributes {demo.flag} {
  %0 = "demo.one"() : () -> i1
  %1:2 = unrealized_conversion_cast %0 : i1 to i8, i16
}
#later = loc("e.c":5)
{-#
  dialect_resources: {builtin: {weights: "0x040000000100000002000000", unused: "0x0100000007"}},
  external_resources: {tool: {flag: true, note: "kept"}}
#-}
