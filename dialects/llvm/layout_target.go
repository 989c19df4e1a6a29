package llvm

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A triple is a target's name in its four parts. As in LLVM IR, each part is known by its position.
type triple struct{ arch, vendor, os, env string }

func parseTriple(text string) triple {
	parts := append(strings.SplitN(text, "-", 4), "", "", "")
	return triple{parts[0], parts[1], parts[2], parts[3]}
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func (t triple) on(systems ...string) bool { return hasAnyPrefix(t.os, systems...) }

func (t triple) onDarwin() bool {
	return t.on("darwin", "macos", "ios", "tvos", "watchos", "bridgeos", "driverkit", "xros", "visionos")
}

func (t triple) onWindows() bool { return t.on("windows", "win32") }

// mangling returns the letter by which a layout names the format of object files.
func (t triple) mangling() string {
	switch {
	case strings.HasSuffix(t.env, "elf"):
		return "e"
	case strings.HasSuffix(t.env, "macho"), t.onDarwin():
		return "o"
	case t.onWindows(), t.on("uefi"):
		return "w"
	case t.on("aix"):
		return "a"
	case t.on("zos"):
		return "l"
	}
	return "e"
}

func (t triple) byteOrder() string {
	if strings.Contains(t.arch, "eb") || strings.HasSuffix(t.arch, "be") {
		return "E"
	}
	return "e"
}

// when returns spec if the condition holds, and otherwise nothing.
func when(condition bool, spec string) string {
	if condition {
		return spec
	}
	return ""
}

const (
	gpuVectors     = "-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
	mixedPointers  = "-p270:32:32-p271:32:32-p272:64:64"
	wordsForShorts = "-i8:8:32-i16:16:32"
)

// fixedLayouts has the architectures whose layout is the same on every system.
var fixedLayouts = map[string]string{
	"amdgcn": "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-" +
		"p9:192:256:256:32-i64:64" + gpuVectors + "-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9",
	"arc":   "e-m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i32:32:32-f32:32:32-i64:32-f64:32-a:0:32-n32",
	"avr":   "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8:16-a:8",
	"csky":  "e-m:e-S32-p:32:32-i32:32:32-i64:32:32-f32:32:32-f64:32:32-v64:32:32-v128:32:32-a:0:32-Fi32-n32",
	"lanai": "E-m:e-p:32:32-i64:64-a:0:32-n32-S64",
	"hexagon": "e-m:e-p:32:32:32-a:0-n16:32-i64:64:64-i32:32:32-i16:16:16-i1:8:8-f32:32:32-f64:64:64-v32:32:32-v64:64:64-" +
		"v512:512:512-v1024:1024:1024-v2048:2048:2048",
	"loongarch32": "e-m:e-p:32:32-i64:64-n32-S128",
	"loongarch64": "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128",
	"m68k":        "E-m:e-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16",
	"msp430":      "e-m:e-p:16:16-i32:16-i64:16-f32:16-f64:16-a:8-n8:16-S16",
	"nvptx":       "e-p:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
	"nvptx64":     "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
	"r600":        "e-m:e-p:32:32-i64:64" + gpuVectors + "-v2048:2048-n32:64-S32-A5-G1",
	"sparc":       "E-m:e-p:32:32-i64:64-i128:128-f128:64-n32-S64",
	"sparcel":     "e-m:e-p:32:32-i64:64-i128:128-f128:64-n32-S64",
	"sparcv9":     "E-m:e-i64:64-i128:128-n32:64-S128",
	"sparc64":     "E-m:e-i64:64-i128:128-n32:64-S128",
	"ve": "e-m:e-i64:64-n32:64-S128-v64:64:64-v128:64:64-v256:64:64-v512:64:64-v1024:64:64-v2048:64:64-v4096:64:64-" +
		"v8192:64:64-v16384:64:64",
	"xcore":  "e-m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i64:32-f64:32-a:0:32-n32",
	"xtensa": "e-m:e-p:32:32-i8:8:32-i16:16:32-i64:64-n32",
}

// A targetFamily is the architectures whose names match a pattern.
type targetFamily struct {
	archs  *regexp.Regexp
	layout func(triple) string
}

var targetFamilies = sync.OnceValue(func() []targetFamily {
	family := func(archs string, layout func(triple) string) targetFamily {
		return targetFamily{regexp.MustCompile("^(" + archs + ")$"), layout}
	}
	return []targetFamily{
		family(`x86_64h?|amd64|i[3-9]86`, triple.x86Layout),
		family(`aarch64(_be|_32|v\d\w*)?|arm64(e|ec|_32)?`, triple.aarch64Layout),
		family(`(arm|thumb)(eb)?(v\d[\w.]*)?|xscale(eb)?`, triple.armLayout),
		family(`riscv(32|64)(be)?`, triple.riscvLayout),
		family(`(powerpc|ppc)(32|64)?(le)?|powerpcspe|ppu`, triple.powerLayout),
		family(`mips(64|n32|isa32|isa64|allegrex)?(r6)?(el|eb)?`, triple.mipsLayout),
		family(`s390x|systemz`, triple.systemZLayout),
		family(`wasm(32|64)`, triple.wasmLayout),
		family(`spir(64)?|spirv(1\.\d)?|spirv(32|64)(v1\.\d)?`, triple.spirLayout),
		family(`bpf(el|eb|_le|_be)?`, func(t triple) string { return t.byteOrder() + "-m:e-p:64:64-i64:64-i128:128-n32:64-S128" }),
		family(`dxil(v1\.\d)?`, func(triple) string {
			return "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64"
		}),
	}
})

// TargetDataLayout returns the data-layout string that LLVM 22 gives a module with the target
// triple and no layout of its own. It reports false for an architecture that has none.
func TargetDataLayout(targetTriple string) (string, bool) {
	t := parseTriple(targetTriple)
	if layout, ok := fixedLayouts[t.arch]; ok || t.arch == "" {
		return layout, ok
	}
	for _, family := range targetFamilies() {
		if family.archs.MatchString(t.arch) {
			return family.layout(t), true
		}
	}
	return "", false
}

func (t triple) x86Layout() string {
	wide, embedded, mangling := t.arch[0] != 'i', t.on("elfiamcu"), t.mangling()
	if mangling == "w" && !wide {
		mangling = "x"
	}
	layout := "e-m:" + mangling + when(!wide || hasAnyPrefix(t.env, "gnux32", "muslx32"), "-p:32:32") + mixedPointers
	switch {
	case wide || t.onWindows():
		layout += "-i64:64-i128:128"
	case embedded:
		layout += "-i64:32-f64:32"
	default:
		layout += "-i128:128-f64:32:64"
	}
	switch {
	case embedded:
		layout += "-f128:32"
	case wide || t.onDarwin() || t.onWindows() && !hasAnyPrefix(t.env, "gnu", "cygnus", "itanium", "coreclr"):
		layout += "-f80:128"
	default:
		layout += "-f80:32"
	}
	layout += "-n8:16:32" + when(wide, ":64")
	if embedded || t.onWindows() && !wide {
		return layout + "-a:0:32-S32"
	}
	return layout + "-S128"
}

func (t triple) aarch64Layout() string {
	const rest = "-i64:64-i128:128-n32:64-S128-Fn32"
	switch t.mangling() {
	case "o":
		return "e-m:o" + when(strings.HasSuffix(t.arch, "_32"), "-p:32:32") + mixedPointers + rest
	case "w":
		return "e-m:w" + mixedPointers + "-p:64:64-i32:32" + rest
	}
	return t.byteOrder() + "-m:e" + when(t.env == "gnu_ilp32", "-p:32:32") + mixedPointers + wordsForShorts + rest
}

func (t triple) armLayout() string {
	start := t.byteOrder() + "-m:" + t.mangling() + "-p:32:32-Fi8"
	_, version, _ := strings.Cut(t.arch, "v")
	oldABI := t.on("netbsd") && !strings.Contains(t.env, "eabi")
	if t.mangling() == "o" {
		oldABI = t.onDarwin() && t.env != "eabi" && !strings.Contains(version, "m")
	}
	switch {
	case oldABI && version == "7k" && t.onDarwin():
		return start + "-i64:64-a:0:32-n32-S128"
	case oldABI:
		return start + "-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32"
	}
	return start + "-i64:64-v128:64:128-a:0:32-n32-S64"
}

func (t triple) riscvLayout() string {
	if strings.Contains(t.arch, "64") {
		return t.byteOrder() + "-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
	}
	return t.byteOrder() + "-m:" + t.mangling() + "-p:32:32-i64:64-n32-S128"
}

func (t triple) powerLayout() string {
	wide, little, aix := strings.Contains(t.arch, "64") || t.arch == "ppu", strings.HasSuffix(t.arch, "le"), t.on("aix")
	layout := when(little, "e") + when(!little, "E") + "-m:" + t.mangling() + when(!wide || t.on("lv2"), "-p:32:32")
	release, _, _ := strings.Cut(strings.TrimPrefix(t.os, "freebsd"), ".")
	major, _ := strconv.Atoi(release)
	newABI := little || t.on("freebsd") && (major == 0 || major >= 13) || t.on("openbsd") || hasAnyPrefix(t.env, "musl")
	switch {
	case wide && (aix || !newABI):
		layout += "-Fi64"
	case aix:
		layout += "-Fi32"
	default:
		layout += "-Fn32"
	}
	return layout + "-i64:64" + when(wide, "-i128:128") + "-n32" + when(wide, ":64") + when(aix, "-f64:32:64") +
		when(wide && (aix || t.on("linux")), "-S128-v256:256:256-v512:512:512")
}

func (t triple) mipsLayout() string {
	order := "E"
	if strings.HasSuffix(t.arch, "el") {
		order = "e"
	}
	if !strings.Contains(t.arch, "64") && !strings.Contains(t.arch, "n32") {
		return order + "-m:m-p:32:32" + wordsForShorts + "-i64:64-n32-S64"
	}
	narrow := strings.HasSuffix(t.env, "abin32") || strings.Contains(t.arch, "n32") && t.vendor == ""
	return order + "-m:e" + when(narrow, "-p:32:32") + wordsForShorts + "-i64:64-i128:128-n32:64-S128"
}

func (t triple) systemZLayout() string {
	return "E-m:" + t.mangling() + when(t.on("zos"), "-p1:32:32") + "-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"
}

func (t triple) wasmLayout() string {
	width := strings.TrimPrefix(t.arch, "wasm")
	return "e-m:e-p:" + width + ":" + width + "-p10:8:8-p20:8:8-i64:64-i128:128" + when(t.on("emscripten"), "-f128:64") +
		"-n32:64-S128-ni:1:10:20"
}

func (t triple) spirLayout() string {
	const start = "e-i64:64" + gpuVectors
	switch {
	case strings.HasPrefix(t.arch, "spirv32"):
		return "e-p:32:32-i64:64" + gpuVectors + "-n8:16:32:64-G1"
	case t.arch == "spir":
		return "e-p:32:32-i64:64" + gpuVectors + "-G1"
	case !strings.Contains(t.arch, "64"):
		return start + "-n8:16:32:64-G10"
	case t.vendor == "amd" && t.on("amdhsa"):
		return start + "-n32:64-S32-G1-P4-A0"
	case t.vendor == "intel":
		return start + "-n8:16:32:64-G1-P9-A0"
	}
	return start + "-n8:16:32:64-G1"
}
