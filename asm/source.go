package asm

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Decode returns a file's contents as UTF-8 with plain newlines: it reads UTF-16,
// drops a byte-order mark, and converts CRLF and CR. Parsing does this itself.
func Decode(text string) string {
	switch {
	case IsBytecode(text):
		return text
	case strings.HasPrefix(text, "\xff\xfe"), looksWide(text, 1):
		text = decodeUTF16(text, binary.LittleEndian)
	case strings.HasPrefix(text, "\xfe\xff"), looksWide(text, 0):
		text = decodeUTF16(text, binary.BigEndian)
	}
	text = strings.TrimPrefix(text, "\ufeff")
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return text
}

// IsBytecode reports whether a file holds MLIR's bytecode, which gomlir does not read.
func IsBytecode(text string) bool { return strings.HasPrefix(text, "ML\xefR") }

// looksWide reports whether text starts with two ASCII characters in UTF-16,
// given the position of their zero bytes.
func looksWide(text string, zero int) bool {
	return len(text) >= 4 && text[zero] == 0 && text[zero+2] == 0 && text[1-zero] != 0 && text[3-zero] != 0
}

func decodeUTF16(text string, order binary.ByteOrder) string {
	units := make([]uint16, len(text)/2)
	for i := range units {
		units[i] = order.Uint16([]byte{text[2*i], text[2*i+1]})
	}
	return string(utf16.Decode(units))
}
