include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Pen_Dialect : Dialect {
  let name = "pen";
  let summary = "Drawing with \"pens\" */";
  let cppNamespace = "::pen";
}

def Pen_Cap : I32EnumAttr<"Cap", "how a line ends", [I32EnumAttrCase<"Flat", 0, "flat">, I32EnumAttrCase<"Round", 1, "round">]> {
  let cppNamespace = "::pen";
  let genSpecializedAttr = 0;
}
def Pen_CapAttr : EnumAttr<Pen_Dialect, Pen_Cap, "cap"> { let assemblyFormat = "`<` $value `>`"; }

def Pen_Color : AttrDef<Pen_Dialect, "Color"> {
  let mnemonic = "color";
  let parameters = (ins "unsigned":$hue, OptionalParameter<"::mlir::StringAttr">:$name);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Pen_Canvas : TypeDef<Pen_Dialect, "Canvas"> {
  let mnemonic = "canvas";
  let parameters = (ins "::mlir::Type":$pixel);
  let assemblyFormat = "`<` $pixel `>`";
}

def Pen_Path : TypeDef<Pen_Dialect, "Path"> {
  let mnemonic = "path";
  let parameters = (ins "::pen::Curve":$curve);
  let hasCustomAssemblyFormat = 1;
}

def Pen_Point : 1DTensorOf<[F32, I32]>;

def Pen_LineOp : Op<Pen_Dialect, "line"> {
  let summary = "draws a line";
  let arguments = (ins Arg<Pen_Canvas, "", [MemWrite]>:$canvas, Variadic<Pen_Point>:$points, Optional<Pen_Path>:$clip,
                       DefaultValuedAttr<Pen_CapAttr, "Cap::Flat">:$cap, ConfinedAttr<I32Attr, [IntPositive]>:$width,
                       OptionalAttr<Pen_Color>:$color);
  let traits = [AttrSizedOperandSegments];
  let assemblyFormat = [{
    $canvas `(` $points `)` (`clip` $clip^ `:` type($clip))? `width` $width (`cap` $cap^)?
    attr-dict `:` type($canvas) `,` type($points)
  }];
  let hasVerifier = 1;
}

def Pen_PickOp : Op<Pen_Dialect, "pick",
    [Pure, TypesMatchWith<"", "canvas", "pixel", "::llvm::cast<CanvasType>($_self).getPixel()">]> {
  let arguments = (ins Pen_Canvas:$canvas);
  let results = (outs AnyType:$pixel);
  let assemblyFormat = "$canvas attr-dict `:` qualified(type($canvas))";
}

def Pen_FillOp : Op<Pen_Dialect, "fill"> {
  let arguments = (ins Type<CPred<"isClosed($_self)">>:$path);
  let assemblyFormat = "custom<Path>($path, type($path)) attr-dict";
}
