package bytecode

import "github.com/gomlir/gomlir/asm"

// The limits of bytecode, besides those of package asm on nesting, expansion and chains, which hold here too.
const (
	// MaxAlignment is the largest alignment of a resource, in bytes.
	MaxAlignment = 1 << 21
	// MaxOpName is the length of the longest name of an op.
	MaxOpName = 1 << 10
)

const (
	// expansionPerByte is how much text each byte of a file may stand for, beyond [asm.MaxExpansion].
	expansionPerByte = 1 << 10
	// A blob's cost is capped, since a program may well use one large constant many times.
	costliestBlob = 1 << 10
)

// A cost is what the text of some attributes would take. Entries share their parts, so a short file can stand for a vast text.
type cost struct {
	length int64
	// depth stops at an attribute that is printed as an alias, and chain does not.
	depth, chain int32
}

func (c *cost) add(other cost) {
	c.length += other.length
	c.depth, c.chain = max(c.depth, other.depth), max(c.chain, other.chain)
}

func (d *decoder) checkCost(c cost) {
	if limit := asm.MaxExpansion + expansionPerByte*int64(len(d.file.data)); c.length > limit {
		d.failf("the types and attributes stand for more than %d MiB of text", limit>>20)
	}
	if c.depth > asm.MaxNesting {
		d.failNested()
	}
	if c.chain > asm.MaxAliasChain {
		d.failf("this is in a chain of more than %d attributes", asm.MaxAliasChain)
	}
}

func (d *decoder) failNested() { d.failf("this is nested more than %d deep", asm.MaxNesting) }

// reserve accounts for memory or work that is out of proportion to the bytes that ask for it, as with a very wide integer.
func (f *file) reserve(c *cursor, size int) {
	const least, perByte = 64 << 20, 16
	limit := least + perByte*int64(len(f.data))
	if int64(size) > limit-f.reserved {
		c.failf("the attributes and resources would take more than %d MiB of memory", limit>>20)
	}
	f.reserved += int64(size)
}
