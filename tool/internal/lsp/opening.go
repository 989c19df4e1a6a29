package lsp

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// A file of many megabytes takes as long to decode as to arrive, so its text is decoded piece by piece meanwhile.

const pieceSize = 1 << 16

// readMessage reads the body of a message. It takes a long document's text out of that, and returns it apart.
func readMessage(in io.Reader, length int) (body []byte, text string, err error) {
	rest := &io.LimitedReader{R: in, N: int64(length)}
	if body, err = readMore([]byte{}, rest, pieceSize); err != nil || rest.N == 0 {
		return body, "", err
	}
	if start := textStart(body); start >= 0 {
		var after []byte
		if text, after, err = readString(slices.Clone(body[start:]), rest); err != nil {
			return nil, "", err
		}
		body = append(body[:start], after...)
	}
	body, err = readMore(body, rest, length)
	return body, text, err
}

// readMore appends at most n further bytes.
func readMore(data []byte, rest *io.LimitedReader, n int) ([]byte, error) {
	old, n := len(data), min(n, int(rest.N))
	data = slices.Grow(data, n)[:old+n]
	_, err := io.ReadFull(rest, data[old:])
	return data, err
}

// textStart returns the offset of the quote that opens a document's text in the start of a message, or -1.
func textStart(head []byte) int {
	in := jsontext.NewDecoder(bytes.NewBuffer(head))
	for {
		if _, err := in.ReadToken(); err != nil {
			return -1
		}
		_, tokens := in.StackIndex(in.StackDepth())
		if isName := tokens%2 == 1; isName && in.StackPointer() == "/params/textDocument/text" && in.PeekKind() == '"' {
			return int(in.InputOffset()) + bytes.IndexByte(head[in.InputOffset():], '"')
		}
	}
}

// readString decodes the string that piece starts and rest goes on with. After is what has been read beyond it, behind an empty
// string. From a fault on, it is what stood there, so that the message is refused as any other would be.
func readString(piece []byte, rest *io.LimitedReader) (text string, after []byte, err error) {
	var all strings.Builder
	all.Grow(len(piece) + int(rest.N))
	var quoted, decoded []byte
	for searched := 1; ; searched = len(piece) - min(pieceSize, len(piece)-1) {
		end, closed := pieceEnd(piece, searched)
		quoted = append(append(quoted[:0], piece[:end]...), '"')
		decoded, err = jsontext.AppendUnquote(decoded[:0], quoted) // It replaces what is not valid UTF-8.
		if err != nil && !jsontext.Value(quoted).IsValid(jsontext.AllowInvalidUTF8(true)) {
			return "", piece, nil
		}
		all.Write(decoded)
		if piece = append(piece[:1], piece[end:]...); closed || rest.N == 0 {
			return all.String(), piece, nil
		}
		if piece, err = readMore(piece, rest, pieceSize); err != nil {
			return "", nil, err
		}
	}
}

// pieceEnd returns the offset of the quote that closes a string, or else of its last space, which no escape holds. Neither comes
// before an offset.
func pieceEnd(piece []byte, from int) (end int, closed bool) {
	for at := from; ; at++ {
		n := bytes.IndexByte(piece[at:], '"')
		if n < 0 {
			if space := bytes.LastIndexByte(piece[from:], ' '); space >= 0 {
				end = from + space
			}
			return cmp.Or(end, 1), false
		}
		at += n
		if backslashes := at - len(bytes.TrimRight(piece[:at], `\`)); backslashes%2 == 0 {
			return at, true
		}
	}
}
