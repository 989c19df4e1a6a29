irdl.dialect @signal {
  irdl.type @clock
  irdl.type @wire {
    %narrow = irdl.is i8
    %wide = irdl.is i32
    %either = irdl.any_of(%narrow, %wide)
    irdl.parameters(of: %either)
  }
  irdl.attribute @span {
    %any = irdl.any
    %number = irdl.base "#builtin.integer"
    irdl.parameters(from: %number, to: %any)
  }
  irdl.operation @sample {
    %value = irdl.base "!builtin.integer"
    %wire = irdl.parametric @signal::@wire<%value>
    %clock = irdl.base @signal::@clock
    irdl.operands(wire: %wire, clock: optional %clock)
    irdl.results(value: %value)
  }
  irdl.operation @join {
    %one = irdl.any
    %other = irdl.any
    %span = irdl.base @signal::@span
    irdl.operands(first: variadic %one, rest: variadic %other)
    irdl.attributes {"during" = %span}
  }
  irdl.operation @always {
    %bit = irdl.is i1
    %integer = irdl.base "!builtin.integer"
    %both = irdl.all_of(%bit, %integer)
    %body = irdl.region(%both) with size 1
    %any = irdl.region
    irdl.regions(body: %body, otherwise: %any)
  }
}
