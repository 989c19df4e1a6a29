package llvmir

// The discardable attributes in which import leaves, and export finds, what an op has no property for.
// See also llvm.PassthroughAttrName and llvm.MetadataAttrName.
const (
	// On symbols.
	dllStorageAttr  = "llvm.dll_storage"       // "dllimport" or "dllexport"
	threadModelAttr = "llvm.thread_local_mode" // "localdynamic", "initialexec" or "localexec"
	partitionAttr   = "llvm.partition"
	codeModelAttr   = "llvm.code_model"
	sanitizersAttr  = "llvm.sanitizers" // keywords such as "no_sanitize_address"
	addrSpaceAttr   = "llvm.addr_space" // of a function that is not in the program address space
	prefixAttr      = "llvm.prefix"
	prologueAttr    = "llvm.prologue"

	// On instructions.
	noBuiltinAttr    = "llvm.nobuiltin"
	argAttrsAttr     = "llvm.arg_attrs" // a dictionary for each argument of the call that the op stands for
	resultAttrsAttr  = "llvm.res_attrs"
	metadataArgsAttr = "llvm.metadata_args" // pairs of a position among a call's arguments, and metadata
	unwindAttr       = "llvm.unwind"        // on inline assembly that may throw
	swiftErrorAttr   = "llvm.swifterror"    // on an alloca

	// In the location of a module: see originalDebugInfo.
	debugTextAttr    = "llvm.debug_text"
	debugOriginsAttr = "llvm.debug_origins"
)

// The keys of the dictionaries that stand for constants and self-references in metadata.
const (
	constantTypeKey  = "type"
	constantValueKey = "value"
	selfKey          = "self"
)
