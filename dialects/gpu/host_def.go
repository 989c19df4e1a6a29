package gpu

import "github.com/gomlir/gomlir/mlir"

// TokenDef defines !gpu.async.token.
var TokenDef = handle("async.token", "stands for the end of work that a device does in the background.")

// WaitDef defines gpu.wait.
var WaitDef = async(&mlir.OpDef{
	Name:    "gpu.wait",
	Doc:     "waits for tokens or, if it is async, gives one that stands for them all.",
	Example: "%all = gpu.wait async [%a, %b]",
	Format:  "attr-dict",
})

// AllocDef defines gpu.alloc.
var AllocDef = async(&mlir.OpDef{
	Name:     "gpu.alloc",
	Doc:      "allocates memory on the device.",
	Example:  "%m, %done = gpu.alloc async [%ready] (%n) : memref<?xf32>",
	Operands: mlir.Fields{{Name: "dynamicSizes", Is: mlir.Index, Variadic: true}, {Name: "symbolOperands", Is: mlir.Index, Variadic: true}},
	Props:    mlir.Props{{Name: "hostShared", Is: mlir.Unit}},
	Results:  mlir.Fields{buffer("memref", mlir.Allocates)},
	Format:   "(` ` `host_shared` $hostShared^)? ` ` `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)",
})

// DeallocDef defines gpu.dealloc.
var DeallocDef = async(&mlir.OpDef{
	Name:     "gpu.dealloc",
	Doc:      "frees what gpu.alloc gave.",
	Example:  "gpu.dealloc %m : memref<?xf32>",
	Operands: mlir.Fields{buffer("memref", mlir.Frees)},
	Format:   "$memref attr-dict `:` type($memref)",
})

// MemcpyDef defines gpu.memcpy.
var MemcpyDef = async(&mlir.OpDef{
	Name:     "gpu.memcpy",
	Doc:      "copies the second memref to the first. Either may be on the device.",
	Example:  "gpu.memcpy %to, %from : memref<?xf32, 1>, memref<?xf32>",
	Operands: mlir.Fields{buffer("dst", mlir.Writes), buffer("src", mlir.Reads)},
	Format:   "$dst `,` $src `:` type($dst) `,` type($src) attr-dict",
})

// MemsetDef defines gpu.memset.
var MemsetDef = async(&mlir.OpDef{
	Name:     "gpu.memset",
	Doc:      "fills a memref with one value.",
	Example:  "gpu.memset %m, %x : memref<?xf32>, f32",
	Operands: mlir.Fields{buffer("dst", mlir.Writes), {Name: "value"}},
	Format:   "$dst `,` $value `:` type($dst) `,` type($value) attr-dict",
})

// The ops that share the host's memory.
var (
	HostRegisterDef   = sharing("host_register", "lets the device use a memref of the host.")
	HostUnregisterDef = sharing("host_unregister", "undoes gpu.host_register.")
)

// SetDefaultDeviceDef defines gpu.set_default_device.
var SetDefaultDeviceDef = &mlir.OpDef{
	Name:     "gpu.set_default_device",
	Doc:      "chooses the device that later ops use.",
	Example:  "gpu.set_default_device %n",
	Operands: mlir.Fields{{Name: "devIndex", Is: mlir.I32}},
	Traits:   mlir.Traits{mlir.Effect{Kind: mlir.Writes}},
	Format:   "attr-dict $devIndex",
}

const asyncSyntax = "custom<AsyncDependencies>(type($asyncToken), $asyncDependencies) "

var (
	asyncDependencies = mlir.Field{Name: "asyncDependencies", Is: TokenDef, Variadic: true}
	asyncToken        = mlir.Field{Name: "asyncToken", Is: TokenDef, Optional: true}
)

func handle(name, doc string) *mlir.TypeDef {
	return &mlir.TypeDef{Name: "gpu." + name, Doc: doc, Example: "!gpu." + name}
}

func buffer(name string, effects mlir.EffectKind) mlir.Field {
	return mlir.Field{Name: name, Is: mlir.AnyRankedMemRef, Effects: effects}
}

// async lets an op wait for tokens, and give one in place of blocking.
func async(def *mlir.OpDef) *mlir.OpDef {
	if len(def.Results) > 0 {
		def.Traits = append(def.Traits, mlir.NamedResults)
	}
	def.Operands = append(mlir.Fields{asyncDependencies}, def.Operands...)
	def.Results = append(def.Results, asyncToken)
	def.Format = asyncSyntax + def.Format
	return def
}

func sharing(name, doc string) *mlir.OpDef {
	unranked := mlir.TypeWhere("an unranked memref", func(t mlir.Type) bool {
		return mlir.AnyMemRef.Accepts(t) && !mlir.AnyRankedMemRef.Accepts(t)
	})
	return &mlir.OpDef{
		Name:     "gpu." + name,
		Doc:      doc,
		Example:  "gpu." + name + " %m : memref<*xf32>",
		Operands: mlir.Fields{{Name: "value", Is: unranked}},
		Format:   "$value attr-dict `:` type($value)",
	}
}
