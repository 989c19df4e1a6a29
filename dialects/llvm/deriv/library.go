package deriv

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// The functions of the C library through which no derivative flows, by what else they do.
var (
	observers = strings.Fields(`printf vprintf puts putchar fputs fflush perror exit _exit _Exit abort __assert_fail __assert_rtn
		strlen strnlen strcmp strncmp strcasecmp strncasecmp strchr strrchr strstr strspn strcspn strpbrk strerror
		memcmp bcmp memchr abs labs llabs toupper tolower isalpha isdigit isalnum isspace isupper islower
		__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc rand random drand48 lrand48 srand srandom srand48 clock difftime getenv getpid
		sysconf sleep usleep sched_yield fopen fclose feof ferror ftell fseek rewind getchar __errno_location __error
		malloc_usable_size malloc_size _msize madvise __printf_chk __stack_chk_fail pthread_self
		atexit __cxa_atexit __cxa_thread_atexit __cxa_guard_acquire __cxa_guard_release __cxa_guard_abort`)
	copiers = strings.Fields("strcpy stpcpy strncpy stpncpy strcat strncat __strcpy_chk __strcat_chk __strncpy_chk")
	writers = strings.Fields(`time gettimeofday clock_gettime getrusage nanosleep strftime rand_r erand48 getrandom
		pthread_mutex_init pthread_mutex_destroy pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock`)
	formatters     = strings.Fields("sprintf snprintf fprintf dprintf __sprintf_chk __snprintf_chk __fprintf_chk gcvt strfromd strfromf")
	listFormatters = strings.Fields("vsprintf vsnprintf vfprintf __vsprintf_chk __vsnprintf_chk __vfprintf_chk fwrite write pwrite")
	integerParsers = strings.Fields(`atoi atol atoll strtol strtoul strtoll strtoull
		__isoc23_strtol __isoc23_strtoul __isoc23_strtoll __isoc23_strtoull`)
	floatParsers = strings.Fields("atof strtod strtof strtold")
	// readers have no rule, as they may overwrite floats. But they know nothing of the program's globals.
	readers = strings.Fields(`fread read pread scanf sscanf fscanf __isoc99_scanf __isoc99_sscanf __isoc99_fscanf __isoc23_scanf
		__isoc23_sscanf __isoc23_fscanf getline strtok strtok_r asprintf open close mmap mmap64 munmap`)
)

// The same for the libraries of C++, by the start of a mangled name.
var (
	cxxObservers = strings.Fields(`_ZNSaI _ZNKSt8__detail20_Prime_rehash_policy _ZSt11_Hash_bytes _ZNSt6chrono _ZNKSt9type_info
		_ZNKSt5ctype _ZNSt3__112__next_prime _ZNKSt9basic_ios _ZNSt6thread6_StateD
		_ZNSt9exceptionD1 _ZNSt9exceptionD2`)
	cxxWriters = strings.Fields(`_ZNSt13random_device _ZNSt6locale
		_ZNSt8ios_base _ZNSt9basic_ios _ZNSt5ctype _ZNSt7__cxx1119basic_ostringstream _ZNKSt7__cxx1119basic_ostringstream
		_ZNSt7__cxx1118basic_stringstream _ZNKSt7__cxx1118basic_stringstream
		_ZNSt7__cxx1115basic_stringbuf _ZNKSt7__cxx1115basic_stringbuf _ZNSt14basic_ofstream _ZNSt13basic_filebuf _ZNSt12__basic_file
		_ZNSt15basic_streambuf`)
	cxxFormatters = strings.Fields("_ZNSo _ZStlsI _ZSt16__ostream_insert _ZSt4endl _ZSt5flush")
)

// libraryRule returns the rule of a function through which no derivative flows, or nil.
func libraryRule(name string) autodiff.Rule {
	writes := autodiff.Inactive{Writes: true, KeepsPointers: true}
	switch {
	case slices.Contains(observers, name), hasAnyPrefix(name, cxxObservers...), strings.Contains(name, "__rust_no_alloc_shim"):
		return autodiff.Inactive{}
	case slices.Contains(writers, name), hasAnyPrefix(name, cxxWriters...):
	case slices.Contains(copiers, name):
		writes.Quotes = true
	case hasAnyPrefix(name, stringMember, constStringMember, "_ZStplIcSt11char_traits"):
		writes.Quotes = containsAny(name, "PKc", "EPc") // it takes a pointer to characters
	case name == "strdup" || name == "strndup":
		return autodiff.Inactive{Quotes: true}
	case name == "fgets":
		writes.Quotes, writes.Recalls = true, true
	case name == "fputc" || name == "putc":
		return autodiff.Inactive{Records: autodiff.Real}
	case slices.Contains(listFormatters, name), strings.HasPrefix(name, "_ZNSo5write"):
		writes.Records = autodiff.Pointer
	case slices.Contains(formatters, name), hasAnyPrefix(name, cxxFormatters...):
		writes.Records, writes.Quotes = autodiff.Real, containsAny(name, "sprintf", "snprintf")
	case slices.Contains(integerParsers, name):
		return autodiff.Inactive{Writes: !strings.HasPrefix(name, "ato"), ParsesInteger: true}
	case name == "fgetc" || name == "getc":
		return autodiff.Inactive{Recalls: true}
	case slices.Contains(floatParsers, name):
		return autodiff.Inactive{Writes: name != "atof", Recalls: true}
	case isRustLibrary(name) && containsAny(name, "5stdio6__print", "5stdio7__eprint", "5stdio6_print", "5stdio7_eprint"):
		return autodiff.Inactive{}
	case isRustLibrary(name) && containsAny(name, "6format12format_inner", "19hashmap_random_keys"):
		return autodiff.Inactive{Writes: true, Records: autodiff.Pointer}
	default:
		return nil
	}
	return writes
}

func isRustLibrary(name string) bool {
	return hasAnyPrefix(name, "_R", "_ZN") && containsAny(name, "_4core", "_5alloc", "_3std", "_ZN4core", "_ZN5alloc", "_ZN3std")
}

func (t *target) Callee(call mlir.Call, name string) autodiff.Rule {
	op := call.Op()
	if rule := t.registered[name]; rule != nil {
		if free, ok := rule.(autodiff.Free); ok {
			return autodiff.Free{Ref: free.Ref, Shadow: t.freeShadow(free.Ref)}
		}
		return rule
	}
	if rule := t.threadRule(op, name); rule != nil {
		return rule
	}
	if strings.HasPrefix(name, tapePrefix) {
		return t.tapeRule(name)
	}
	if hasAnyPrefix(name, stopName, helperPrefix+castDistance, helperPrefix+foundDistance, helperPrefix+libraryCall, helperPrefix+thrown) {
		return autodiff.Inactive{}
	}
	if rule := t.blasRule(name, op); rule != nil {
		return rule
	}
	if rule := t.stringRule(name); rule != nil {
		return rule
	}
	if rule := t.wrapperRule(name); rule != nil {
		return rule
	}
	if fn := t.symbols.Lookup(name); fn == nil || len(fn.Regions()) == 0 || !fn.Region(0).Empty() {
		return nil
	}
	if rule, ok := libraryRule(name).(autodiff.Inactive); ok {
		if rule.Records != 0 && t.printsAddress(op) {
			rule.Records |= autodiff.Pointer
		}
		return rule
	}
	if rule := t.heapRule(name, op); rule != nil {
		return rule
	}
	if rule := exceptionRule(name); rule != nil {
		return rule
	}
	if op.Attr(doomed) != nil {
		return autodiff.Inactive{Writes: !mlir.IsEffectFree(op), KeepsPointers: true}
	}
	if len(op.Results()) != 1 || op.Result(0).Type() == t.ptr {
		return nil
	}
	return mathRule(name, op)
}

// printsAddress reports whether a call has a format with %p.
func (t *target) printsAddress(op *mlir.Op) bool {
	return slices.ContainsFunc(op.Operands(), func(v *mlir.Value) bool {
		address, ok := mlir.As[*llvm.AddressOfOp](v)
		if !ok {
			return false
		}
		global, ok := mlir.As[*llvm.GlobalOp](t.symbols.Lookup(address.GlobalName()))
		return ok && strings.Contains(mlir.StringValue(global.Op().Prop("value")), "%p")
	})
}

// Sight goes by what a declaration says of memory, and by the library that its name belongs to.
func (t *target) Sight(op *mlir.Op) autodiff.Sight {
	call, ok := mlir.As[mlir.Call](op)
	switch {
	case op.Def() == llvm.IndirectBrDef:
		return autodiff.JumpsToAddress
	case !ok && t.namesSymbol(mlir.StringValue(op.Prop("asm_string"))):
		return autodiff.SeesAll
	case !ok:
		return autodiff.SeesOperands
	}
	ref, direct := call.CallTarget().(*mlir.SymbolRefAttr)
	if !direct {
		if op.Attr(guessed) != nil {
			return autodiff.Guessed
		}
		return autodiff.SeesProgram
	}
	name := ref.Root()
	fn, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(name))
	switch {
	case !ok || !fn.Body().Empty():
		return autodiff.SeesAll
	case llvm.HasAttr(fn, "returns_twice"), llvm.HasAttr(op, "returns_twice"),
		strings.HasSuffix(name, "setjmp"), strings.HasSuffix(name, "context"):
		return autodiff.ReturnsTwice
	case fn.MemoryEffects() != nil && fn.MemoryEffects().Other() == llvm.ModRefNone:
		if fn.MemoryEffects().InaccessibleMem() == llvm.ModRefNone {
			return autodiff.SeesOperands
		}
		return autodiff.SeesHidden
	case op.Attr(guessed) != nil && standardDestructor.MatchString(name): // its address is taken to throw it, or to end the program
		return autodiff.Guessed
	case containsAny(name, "6thread", "future", "call_once", "__once"):
	case slices.Contains(readers, name), hasAnyPrefix(name, "_ZSt", "_ZNSt", "_ZNKSt", "_ZNSi", "_Znwm", "_Znam"), isRustLibrary(name):
		return autodiff.SeesHidden
	}
	return autodiff.SeesProgram
}

var (
	standardDestructor = regexp.MustCompile(`^_ZNSt.*D[012]Ev$`)
	asmWord            = regexp.MustCompile(`[\w.]+`)
)

// namesSymbol reports whether assembly may reach a global or a function by its name.
func (t *target) namesSymbol(text string) bool {
	return slices.ContainsFunc(asmWord.FindAllString(text, -1), func(word string) bool {
		return t.symbols.Lookup(word) != nil || t.symbols.Lookup(strings.TrimPrefix(word, "_")) != nil
	})
}
