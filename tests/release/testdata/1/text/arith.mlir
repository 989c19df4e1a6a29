module {
  "sample.scope"() ({
  ^bb0(%arg0: i8):
    %0 = arith.extui %arg0 : i8 to i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i8):
    %0 = arith.extsi %arg0 : i8 to i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = arith.uitofp %arg0 : i32 to f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = arith.sitofp %arg0 : i32 to f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = arith.fptoui %arg0 : f32 to i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = arith.fptosi %arg0 : f32 to i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: index):
    %0 = arith.index_cast %arg0 : index to i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = arith.index_castui %arg0 : i32 to index
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = arith.bitcast %arg0 : f32 to i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32):
    %0 = arith.trunci %arg0 : i32 to i8
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = arith.extf %arg0 : f32 to f64
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f64):
    %0 = arith.truncf %arg0 : f64 to f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f4E2M1FN, %arg1: f8E8M0FNU):
    %0 = arith.scaling_extf %arg0, %arg1 : f4E2M1FN, f8E8M0FNU to f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f8E8M0FNU):
    %0 = arith.scaling_truncf %arg0, %arg1 : f32, f8E8M0FNU to f4E2M1FN
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.cmpi slt, %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = arith.cmpf olt, %arg0, %arg1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i1, %arg1: i32, %arg2: i32):
    %0 = arith.select %arg0, %arg1, %arg2 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  %c42_i32 = arith.constant 42 : i32
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = arith.addf %arg0, %arg1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = arith.subf %arg0, %arg1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = arith.mulf %arg0, %arg1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = arith.divf %arg0, %arg1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = arith.remf %arg0, %arg1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = arith.maximumf %arg0, %arg1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = arith.minimumf %arg0, %arg1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = arith.maxnumf %arg0, %arg1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32, %arg1: f32):
    %0 = arith.minnumf %arg0, %arg1 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: f32):
    %0 = arith.negf %arg0 : f32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.addi %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.subi %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.muli %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.shli %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.divui %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.divsi %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.shrui %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.shrsi %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.ceildivui %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.ceildivsi %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.floordivsi %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.remui %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.remsi %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.andi %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.ori %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.xori %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.maxsi %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.maxui %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.minsi %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %0 = arith.minui %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %low, %high = arith.mulsi_extended %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %low, %high = arith.mului_extended %arg0, %arg1 : i32
    "sample.end"() : () -> ()
  }) : () -> ()
}
// -----
module {
  "sample.scope"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %sum, %overflow = arith.addui_extended %arg0, %arg1 : i32, i1
    "sample.end"() : () -> ()
  }) : () -> ()
}
