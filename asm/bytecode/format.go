package bytecode

import "encoding/binary"

// Newest is the latest version of the format, and the one that [Write] writes.
const Newest = sparseSegmentsSince

// The versions, by what each added.
const (
	dialectVersionsSince = iota + 1
	regionSectionsSince
	useOrdersSince
	optionalArgLocsSince
	propertiesSince
	sparseSegmentsSince
)

const (
	magic = "ML\xefR"
	// producer marks the files in which the numbers of distinct attributes hold across all texts. The digest of each
	// op's layout follows it, after a space, in the order of the ops' names.
	producer = "gomlir"
	padding  = "\xcb"
)

// The sections of a file.
const (
	stringSection = iota
	dialectSection
	attrSection
	attrSizeSection
	irSection
	resourceSection
	resourceSizeSection
	dialectVersionSection
	propertySection
	numSections

	alignedSection = 0x80
)

var sectionNames = [numSections]string{
	"strings", "dialects", "attributes", "attribute sizes", "ops", "resources", "resource sizes", "a dialect's version", "properties",
}

// The parts that an op may have.
const (
	hasAttrs = 1 << iota
	hasResults
	hasOperands
	hasSuccessors
	hasRegions
	hasUseOrders
	hasProps
)

// The codes of builtin attributes.
const (
	arrayCode = iota
	dictCode
	stringCode
	typedStringCode
	flatSymbolCode
	symbolCode
	typeCode
	unitCode
	integerCode
	floatCode
	callSiteCode
	positionCode
	fusedCode
	fusedWithMetadataCode
	nameLocCode
	unknownLocCode
	resourceCode
	denseArrayCode
	denseCode
	denseStringsCode
	sparseCode
	distinctCode
	rangeCode
)

// The codes of builtin types.
const (
	integerTypeCode = iota
	indexCode
	functionCode
	bf16Code
	f16Code
	f32Code
	f64Code
	f80Code
	f128Code
	complexCode
	memRefCode
	memRefInSpaceCode
	noneCode
	tensorCode
	encodedTensorCode
	tupleCode
	unrankedMemRefCode
	unrankedMemRefInSpaceCode
	unrankedTensorCode
	vectorCode
	scalableVectorCode
)

// appendUint appends n in one to nine bytes. The trailing zeros of the first count those that follow.
func appendUint(buf []byte, n uint64) []byte {
	if n < 1<<7 {
		return append(buf, byte(n<<1|1))
	}
	return appendLongUint(buf, n)
}

func appendLongUint(buf []byte, n uint64) []byte {
	for size := 2; size <= 8; size++ {
		if n>>(7*size) == 0 {
			return binary.LittleEndian.AppendUint64(buf, (n<<1|1)<<(size-1))[:len(buf)+size]
		}
	}
	return binary.LittleEndian.AppendUint64(append(buf, 0), n)
}

func appendCount(buf []byte, n int) []byte { return appendUint(buf, uint64(n)) }

// flagged returns n with a flag in a new lowest bit.
func flagged(n uint64, flag bool) uint64 { return n<<1 | uint64(bit(flag)) }

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// paddingAt returns how many bytes lie between an offset and the next multiple of align, a power of two.
func paddingAt(offset, align int) int { return -offset & (align - 1) }
