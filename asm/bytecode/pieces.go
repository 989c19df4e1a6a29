package bytecode

import (
	"io"
	"strings"
	"unsafe"
)

// pieces is output that is never copied as a whole: it refers to large blobs where they are.
type pieces struct {
	done     [][]byte
	doneSize int
	// last may be appended to.
	last []byte
	// align is what the offset of the first piece must be a multiple of, if it is not 0.
	align int
}

func (p *pieces) size() int { return p.doneSize + len(p.last) }

// cut ends the last piece. The next one goes on in its spare room.
func (p *pieces) cut() {
	if len(p.last) > 0 {
		p.done, p.doneSize, p.last = append(p.done, p.last), p.size(), p.last[len(p.last):]
	}
}

// reserve makes room for n more bytes in the last piece.
func (p *pieces) reserve(n int) {
	const largestSpare = 256 << 10
	if cap(p.last)-len(p.last) < n {
		p.cut()
		p.last = make([]byte, 0, n+min(p.doneSize, largestSpare))
	}
}

func (p *pieces) add(blob string) {
	const smallestShared = 4 << 10
	if len(blob) < smallestShared {
		p.reserve(len(blob))
		p.last = append(p.last, blob...)
		return
	}
	p.cut()
	p.done = append(p.done, unsafe.Slice(unsafe.StringData(blob), len(blob))) // An io.Writer only reads.
	p.doneSize += len(blob)
}

func (p *pieces) join(other *pieces) {
	p.cut()
	other.cut()
	p.done, p.doneSize = append(p.done, other.done...), p.doneSize+other.doneSize
}

func (p *pieces) pad(align int) {
	p.align = max(p.align, align)
	p.add(strings.Repeat(padding, paddingAt(p.size(), align)))
}

func (p *pieces) section(kind byte, body *pieces) {
	if body.align > 1 {
		kind |= alignedSection
	}
	p.last = appendCount(append(p.last, kind), body.size())
	if body.align > 1 {
		p.last = appendCount(p.last, body.align)
		p.pad(body.align)
	}
	p.join(body)
}

func (p *pieces) writeTo(w io.Writer) error {
	p.cut()
	for _, piece := range p.done {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}
