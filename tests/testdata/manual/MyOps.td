include "mlir/IR/OpBase.td"

def My_Dialect : Dialect { let name = "my"; }

def My_AddOp : Op<My_Dialect, "add"> {
  let summary = "adds two integers";
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32:$sum);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
  let hasVerifier = 1;
}
