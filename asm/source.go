package asm

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file's contents as UTF-8 with plain newlines: it reads UTF-16 that has a
// byte-order mark, drops the mark, and converts CRLF and CR. It leaves bytecode as it is. Parsing does this itself.
func Decode(text string) string {
	if IsBytecode(text) {
		return text
	}
	text, _, _ = transform.String(unicode.BOMOverride(transform.Nop), text) // Neither decoder fails on any input.
	if !strings.Contains(text, "\r") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// IsBytecode reports whether a file holds MLIR's bytecode, which package asm/bytecode reads.
func IsBytecode(text string) bool { return strings.HasPrefix(text, "ML\xefR") }
