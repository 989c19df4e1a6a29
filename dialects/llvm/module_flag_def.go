package llvm

import (
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

var targetFeature = mlir.AttrWhere(mlir.String, "a string that starts with '+' or '-' and has no comma", func(a mlir.Attribute) bool {
	feature := mlir.StringValue(a)
	return feature != "" && (feature[0] == '+' || feature[0] == '-') && !strings.Contains(feature, ",")
})

// What a module or function is compiled for.
var (
	TargetFeaturesDef = &mlir.AttrDef{
		Name:    "llvm.target_features",
		Doc:     "turns features of the processor on and off.",
		Example: `#llvm.target_features<["+sse2", "-avx"]>`,
		Params:  mlir.Props{mayHave("features", mlir.ListOf(targetFeature))},
	}
	TargetDef = record("target", "is the machine that code is compiled for.",
		`triple = "x86_64-unknown-linux", chip = "skylake", features = <["+avx"]>`,
		needs("triple", mlir.String), needs("chip", mlir.String), mayHave("features", TargetFeaturesDef))
	DependentLibrariesDef = &mlir.AttrDef{
		Name:    "llvm.dependent_libraries",
		Doc:     "lists the libraries that a module is to be linked with.",
		Example: `#llvm.dependent_libraries<"m", "pthread">`,
		Params:  mlir.Props{mayHave("libs", mlir.ListOf(mlir.String))},
		Format:  "`<` $libs `>`",
	}
)

// Module flags and their payloads.
var (
	ModFlagBehaviorDef = &mlir.EnumDef{
		Doc:   "says what the linker does when two modules have a flag with one key.",
		Cases: mlir.Numbered("", "error", "warning", "require", "override", "append", "append_unique", "max", "min")[1:],
	}
	ModuleFlagDef = &mlir.AttrDef{
		Name:    "llvm.mlir.module_flag",
		Doc:     `is a setting of a whole module. Its value is an integer or a string, except under the keys "CG Profile" and "ProfileSummary".`,
		Example: `#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>`,
		Params:  mlir.Props{needs("behavior", ModFlagBehaviorDef), needs("key", mlir.String), needs("value", nil)},
		Format:  "`<` $behavior `,` $key `,` $value `>`",
	}
	CGProfileEntryDef = record("cgprofile_entry", "says how often one function called another.", "from = @main, to = @work, count = 100",
		mayHave("from", mlir.FlatSymbolRef), mayHave("to", mlir.FlatSymbolRef), needs("count", uint64Attr))
	ProfileFormatDef = &mlir.EnumDef{
		Doc:   "says how a profile was taken.",
		Cases: mlir.Numbered("SampleProfile", "InstrProf", "CSInstrProf"),
	}
	ProfileSummaryDetailedDef = record("profile_summary_detailed", "is one percentile of a profile, in millionths.",
		"cut_off = 990000, min_count = 7, num_counts = 2",
		needs("cut_off", uint32Attr), needs("min_count", uint64Attr), needs("num_counts", uint32Attr))
	ProfileSummaryDef = record("profile_summary", "sums up the profile that a module was compiled with.",
		"format = InstrProf, total_count = 9, max_count = 7, max_internal_count = 7, max_function_count = 1, num_counts = 3, num_functions = 1, "+
			"detailed_summary = <cut_off = 990000, min_count = 7, num_counts = 2>",
		needs("format", ProfileFormatDef), needs("total_count", uint64Attr), needs("max_count", uint64Attr),
		needs("max_internal_count", uint64Attr), needs("max_function_count", uint64Attr), needs("num_counts", uint64Attr),
		needs("num_functions", uint64Attr), mayHave("is_partial_profile", uint64Attr), mayHave("partial_profile_ratio", mlir.AnyFloatAttr),
		needs("detailed_summary", mlir.ListOf(ProfileSummaryDetailedDef)))
)
