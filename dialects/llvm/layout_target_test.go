package llvm_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/test/oracle"
)

func TestTargetLayoutsAreLLVMs(t *testing.T) {
	for triple := range strings.FieldsSeq(`x86_64-unknown-linux-gnux32 x86_64-apple-macosx i686-pc-windows-msvc i386-pc-linux-gnu
		aarch64_be-unknown-linux-gnu arm64_32-apple-watchos aarch64-pc-windows-msvc armv7-apple-ios armv7k-apple-watchos
		thumbv7em-unknown-none-eabi riscv32 riscv64 powerpc64le-unknown-linux-gnu powerpc64-ibm-aix powerpc-unknown-linux-gnu mipsel
		mips64-unknown-linux-gnuabin32 s390x-ibm-zos wasm32-unknown-emscripten spirv64 bpfeb amdgcn-amd-amdhsa nvptx64 avr hexagon`) {
		t.Run(triple, func(t *testing.T) {
			t.Parallel()
			layout, ok := llvm.TargetDataLayout(triple)
			assert.True(t, ok)
			assert.Contains(t, oracle.Run(t, "opt", `target triple = "`+triple+`"`, "-S"), `target datalayout = "`+layout+`"`)
		})
	}
}
