module attributes {fir.defaultkind = "a1c4d8i4l4r4"} {
  func.func @_QPscale(%a: !fir.ref<!fir.array<10xf32>> {fir.bindc_name = "a"}) {
    %c1 = arith.constant 1 : index
    %c10 = func.call @helper() : () -> index
    %shape = fir.shape %c10 : (index) -> !fir.shape<1>
    %d:2 = hlfir.declare %a(%shape) {uniq_name = "_QFscaleEa"} : (!fir.ref<!fir.array<10xf32>>, !fir.shape<1>) -> (!fir.ref<!fir.array<10xf32>>, !fir.ref<!fir.array<10xf32>>)
    %last = fir.do_loop %i = %c1 to %c10 step %c1 -> index {
      %next = arith.addi %i, %c1 : index
      fir.result %next : index
    }
    %twice = arith.addi %last, %last : index
    fir.select %twice : index [1, ^one, unit, ^other]
  ^one:
    fir.unreachable
  ^other:
    return
  }
  func.func @_QQmain(%a: !fir.ref<!fir.array<10xf32>>) {
    call @_QPscale(%a) : (!fir.ref<!fir.array<10xf32>>) -> ()
    return
  }
  fir.global linkonce @_QQclX48 constant : !fir.char<1,2> {
    %0 = fir.string_lit "{\22"(2) : !fir.char<1,2>
    fir.has_value %0 : !fir.char<1,2>
  }
  func.func private @helper() -> index {
    %two = arith.constant 2 : index
    %four = arith.addi %two, %two : index
    return %four : index
  }
}
