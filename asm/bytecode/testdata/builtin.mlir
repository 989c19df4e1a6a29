// Every builtin type, attribute and location, and every shape that regions can take.
#shared = distinct[0]<"id">
module @all attributes {my.shared = #shared} {
  "my.types"() {
    ints = [i0, i1, si7, ui64, i4000, index, none],
    floats = [bf16, f16, tf32, f32, f64, f80, f128, f8E4M3FN, f4E2M1FN],
    compound = [complex<f32>, tuple<>, tuple<i1, tuple<f32>>, (i32, f32) -> (), () -> (i1, i1), !my.opaque<"x">],
    vectors = [vector<f32>, vector<2x3xi8>, vector<2x[4]xf16>],
    tensors = [tensor<*xf32>, tensor<?x0xi1>, tensor<4xf32, "encoded">],
    memrefs = [memref<*xf32>, memref<*xf32, 3>, memref<f32>, memref<?x4xi8, strided<[?, 1], offset: 2>, "space">,
               memref<2x2xi8, affine_map<(i, j) -> (j, i)>>]
  } : () -> ()
  "my.attrs"() {
    ints = [true, false, 0 : i0, -3 : i7, 255 : ui8, -1 : i16, -9223372036854775808, 5 : index, 0 : i65, -2 : i128,
            18446744073709551616 : i200],
    floats = [1.5 : f8E4M3FN, -0.0 : f16, 1.0 : tf32, 0x7FC00001 : f32, 0.1, -2.5 : f80, 1.25 : f128],
    strings = ["", "a\00b\0D\0A", "typed" : i32],
    symbols = [@a, @a::@b::@"c d"],
    others = [unit, {}, [], {a = [{b}]}, #shared, distinct[1]<>, distinct[2]<>, #my.opaque<1> : i8, affine_set<(i) : (i >= 0)>],
    arrays = [array<i8>, array<i1: true, false>, array<i64: -1, 2>, array<f32: 1.5>],
    dense = [dense<> : tensor<0xi32>, dense<7> : tensor<100xi32>, dense<[1, -2]> : vector<2xi3>, dense<true> : tensor<9xi1>,
             dense<[true, false, true, true, false, false, true, false, true]> : tensor<9xi1>, dense<false> : tensor<i1>,
             dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f16>>, dense<[1, 2]> : tensor<2xindex>, dense<[1.0, 2.0]> : tensor<2xf80>,
             dense<"s"> : tensor<3x!my.string>, dense<["a", "b"]> : tensor<2x!my.string>],
    sparse = [sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>, sparse<> : tensor<2xf32>],
    resources = [dense_resource<weights> : tensor<2xi32>, dense_resource<absent> : tensor<1xi8>, dense_resource<bytes> : tensor<3xi8>],
    locations = [loc(unknown), loc("f":1:2), loc("f":1:2 to :9), loc("f":1:2 to 300:4), loc("name"), loc("name"("g":70000:1)),
                 loc(callsite("f":1:1 at "g":2:2)), loc(fused["f":1:1, "g":2:2]), loc(fused<"why">["f":1:1])]
  } : () -> ()
  %late = "my.uses_later"(%pair#1, %late) : (f32, i32) -> i32
  %pair:2 = "my.regions"(%late) ({
  }, {
  ^entry(%a: i32 loc("arg":1:1), %b: i32 loc(unknown)):
    "my.branch"(%a, %late)[^last, ^last] : (i32, i32) -> ()
  ^middle:
    "my.nested"(%a) ({
      "my.use"(%defined_below, %a, %b) : (i8, i32, i32) -> ()
    }) : (i32) -> ()
    "my.return"() : () -> ()
  ^last:
    %defined_below = "my.define"(%b, %b) : (i32, i32) -> i8
    "my.branch"()[^middle] : () -> ()
  }, {
    module {
      %own = "my.define"() : () -> i1
      "my.use"(%own) : (i1) -> ()
    }
  }) : (i32) -> (i1, f32)
}

{-#
  dialect_resources: {
    builtin: {
      weights: "0x080000000100000002000000",
      bytes: "0x01000000010203"
    }
  },
  external_resources: {
    tool: {
      flag: true,
      text: "a \22word\22",
      blob: "0x04000000AABB"
    }
  }
#-}
