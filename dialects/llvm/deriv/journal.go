package deriv

import (
	"cmp"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// checkpointName is the function that a loop calls to ask for checkpoints. C++ may add to the name.
const checkpointName = "__enzyme_checkpoint"

func (t *target) Checkpoints(op *mlir.Op) *mlir.Value {
	if !strings.Contains(calleeName(op), checkpointName) || len(op.Operands()) != 1 || !op.Unused() {
		return nil
	}
	if count := op.Operand(0); count.Type() == mlir.I64 || count.Type() == mlir.I32 {
		return count
	}
	return nil
}

// A journal is a hash table of lines of memory, with open addressing. Its header has these words.
const (
	tableWord = iota
	// shiftWord is 64 less the logarithm of the table's length.
	shiftWord
	// roomWord is the number of lines that may be added before the table is half full.
	roomWord
	journalWords
)

// An entry has these words, and then the line's bytes.
const (
	// lineWord is the line's last address, or zero in an empty entry.
	lineWord = iota
	// notedWord and writtenWord have a bit for each byte that the entry holds, and that the program writes.
	notedWord
	writtenWord
	entryWords
)

const (
	journalPrefix = tapePrefix + "journal_"
	lineBytes     = 64
	entryBytes    = 8*entryWords + lineBytes
	firstLogSize  = 3
)

// journalRule refuses to differentiate through a journal, which moves bytes without their derivatives.
var journalRule = autodiff.Custom{
	Forward: refuseJournal,
	Reverse: func(s *autodiff.Sweep, op *mlir.Op) func() {
		refuseJournal(s, op)
		return nil
	},
}

func refuseJournal(s *autodiff.Sweep, _ *mlir.Op) {
	s.Errorf("a derivative that keeps checkpoints of memory cannot be differentiated again: remove the request for them")
}

func loadWord(b *mlir.Builder, record *mlir.Value, i int) *mlir.Value {
	return llvm.Load(b, mlir.I64, llvm.GEP(b, mlir.I64, record, i))
}

func storeWord(b *mlir.Builder, record *mlir.Value, i int, v *mlir.Value) {
	llvm.Store(b, v, llvm.GEP(b, mlir.I64, record, i))
}

func isSet(b *mlir.Builder, word *mlir.Value) *mlir.Value {
	return llvm.ICmp(b, word, i64(b, 0), llvm.IntNE)
}

// journalCall calls a helper of the journal, which build fills in the first time.
func (t *target) journalCall(b *mlir.Builder, name string, result mlir.Type, args []*mlir.Value,
	build func(*mlir.Builder, []*mlir.Value),
) *mlir.Value {
	return llvm.Call(b, t.helper(journalPrefix+name, mlir.TypesOf(args), result, build), args).Result()
}

func (t *target) NewJournal(b *mlir.Builder) *mlir.Value {
	return t.journalCall(b, "new", t.ptr, nil, func(b *mlir.Builder, _ []*mlir.Value) {
		journal := t.callNamed(b, "malloc", t.ptr, i64(b, 8*journalWords)).Result(0)
		t.newTable(b, journal, i64(b, 64-firstLogSize))
		llvm.Return(b, journal)
	})
}

func (t *target) FreeJournal(b *mlir.Builder, journal *mlir.Value) {
	t.callNamed(b, "free", nil, t.loadField(b, journal, tableWord))
	t.callNamed(b, "free", nil, journal)
}

func tableLength(b *mlir.Builder, shift *mlir.Value) *mlir.Value {
	return llvm.Add(b, llvm.LShr(b, i64(b, -1), shift), i64(b, 1))
}

func (t *target) newTable(b *mlir.Builder, journal, shift *mlir.Value) {
	length := tableLength(b, shift)
	storeWord(b, journal, tableWord, t.callNamed(b, "calloc", t.ptr, length, i64(b, entryBytes)).Result(0))
	storeWord(b, journal, shiftWord, shift)
	storeWord(b, journal, roomWord, llvm.LShr(b, length, i64(b, 1)))
}

func entryAt(b *mlir.Builder, table, i *mlir.Value) *mlir.Value {
	return offsetBy(b, table, llvm.Mul(b, i, i64(b, entryBytes)))
}

// eachEntry builds a loop over the entries of a table that are not empty.
func eachEntry(b *mlir.Builder, table, shift *mlir.Value, body func(entry *mlir.Value)) {
	while(b, tableLength(b, shift), func(left *mlir.Value) *mlir.Value { return isSet(b, left) }, func(left *mlir.Value) *mlir.Value {
		left = llvm.Sub(b, left, i64(b, 1))
		entry := entryAt(b, table, left)
		when(b, isSet(b, loadWord(b, entry, lineWord)), func() { body(entry) })
		return left
	})
}

// eachByte builds a loop over the bytes of an entry that a mask has bits for, with their places there and in memory.
func (t *target) eachByte(b *mlir.Builder, entry, mask *mlir.Value, body func(kept, memory *mlir.Value)) {
	line := llvm.IntToPtr(b, t.ptr, llvm.And(b, loadWord(b, entry, lineWord), i64(b, -lineBytes)))
	while(b, mask, func(mask *mlir.Value) *mlir.Value { return isSet(b, mask) }, func(mask *mlir.Value) *mlir.Value {
		i := llvm.Cttz(b, mask, true)
		body(offsetBy(b, llvm.GEP(b, mlir.I64, entry, entryWords), i), offsetBy(b, line, i))
		return llvm.And(b, mask, llvm.Sub(b, mask, i64(b, 1)))
	})
}

// findEntry builds the address of a line's entry, or of the empty one where that belongs.
func (t *target) findEntry(b *mlir.Builder, journal, line *mlir.Value) (entry *mlir.Value) {
	const golden = -0x61c8864680b583eb // 2^64 over the golden ratio
	table, shift := t.loadField(b, journal, tableWord), loadWord(b, journal, shiftWord)
	home := llvm.LShr(b, llvm.Mul(b, llvm.LShr(b, line, i64(b, 6)), i64(b, golden)), shift)
	while(b, home, func(i *mlir.Value) *mlir.Value {
		entry = entryAt(b, table, i)
		found := loadWord(b, entry, lineWord)
		return llvm.And(b, llvm.ICmp(b, found, line, llvm.IntNE), isSet(b, found))
	}, func(i *mlir.Value) *mlir.Value {
		return llvm.And(b, llvm.Add(b, i, i64(b, 1)), llvm.LShr(b, i64(b, -1), shift))
	})
	return entry
}

func takeRoom(b *mlir.Builder, journal *mlir.Value) {
	storeWord(b, journal, roomWord, llvm.Sub(b, loadWord(b, journal, roomWord), i64(b, 1)))
}

func (t *target) growJournal(b *mlir.Builder, journal *mlir.Value) {
	table, shift := t.loadField(b, journal, tableWord), loadWord(b, journal, shiftWord)
	t.newTable(b, journal, llvm.Sub(b, shift, i64(b, 1)))
	eachEntry(b, table, shift, func(entry *mlir.Value) {
		llvm.Memcpy(b, t.findEntry(b, journal, loadWord(b, entry, lineWord)), entry, i64(b, entryBytes), false)
		takeRoom(b, journal)
	})
	t.callNamed(b, "free", nil, table)
}

// addToEntry builds what notes the bytes of a mask in a line. Written has the bits of those that are about to change.
func (t *target) addToEntry(b *mlir.Builder, journal, line, mask, written *mlir.Value) {
	t.journalCall(b, "add", nil, []*mlir.Value{journal, line, mask, written}, func(b *mlir.Builder, args []*mlir.Value) {
		journal, line, mask, written := args[0], args[1], args[2], args[3]
		when(b, llvm.ICmp(b, loadWord(b, journal, roomWord), i64(b, 0), llvm.IntEQ), func() { t.growJournal(b, journal) })
		entry := t.findEntry(b, journal, line)
		noted := loadWord(b, entry, notedWord)
		when(b, llvm.ICmp(b, noted, i64(b, 0), llvm.IntEQ), func() { takeRoom(b, journal) })
		storeWord(b, entry, lineWord, line)
		storeWord(b, entry, notedWord, llvm.Or(b, noted, mask))
		storeWord(b, entry, writtenWord, llvm.Or(b, loadWord(b, entry, writtenWord), written))
		t.eachByte(b, entry, without(b, mask, noted), func(kept, memory *mlir.Value) { llvm.Store(b, llvm.Load(b, mlir.I8, memory), kept) })
		llvm.Return(b)
	})
}

func without(b *mlir.Builder, mask, bits *mlir.Value) *mlir.Value {
	return llvm.And(b, mask, llvm.Xor(b, bits, i64(b, -1)))
}

// noteRange builds what notes size bytes at an address, line by line.
func (t *target) noteRange(b *mlir.Builder, journal, address, size *mlir.Value, writes bool) {
	name, word := "read", notedWord
	if writes {
		name, word = "write", writtenWord
	}
	t.journalCall(b, name, nil, []*mlir.Value{journal, address, size}, func(b *mlir.Builder, args []*mlir.Value) {
		journal, start := args[0], llvm.PtrToInt(b, mlir.I64, args[1])
		end := llvm.Add(b, start, args[2])
		while(b, start, func(at *mlir.Value) *mlir.Value { return llvm.ICmp(b, at, end, llvm.IntULT) }, func(at *mlir.Value) *mlir.Value {
			line := llvm.Or(b, at, i64(b, lineBytes-1))
			last := llvm.UMin(b, line, llvm.Sub(b, end, i64(b, 1)))
			fromAt := llvm.Shl(b, i64(b, -1), llvm.And(b, at, i64(b, lineBytes-1)))
			mask := llvm.And(b, fromAt, llvm.LShr(b, i64(b, -1), llvm.Sub(b, line, last)))
			when(b, isSet(b, without(b, mask, loadWord(b, t.findEntry(b, journal, line), word))), func() {
				written := i64(b, 0)
				if writes {
					written = mask
				}
				t.addToEntry(b, journal, line, mask, written)
			})
			return llvm.Add(b, line, i64(b, 1))
		})
		llvm.Return(b)
	})
}

func (t *target) Note(b *mlir.Builder, journal *mlir.Value, op *mlir.Op, source, destination *mlir.Value) bool {
	known := t.hosted()
	note := func(wanted, address, size *mlir.Value, writes bool) {
		known = known && address.Type() == t.ptr
		if known && wanted != nil {
			t.noteRange(b, journal, address, llvm.Select(b, wanted, toI64(b, size), i64(b, 0)), writes)
		}
	}
	x := op.Operands()
	switch op.Def() {
	case llvm.LoadDef, llvm.StoreDef:
		address, typ := accessed(op)
		layout, _ := t.layout.Of(typ)
		note(cmp.Or(source, destination), address, i64(b, (layout.Bits+7)/8), op.Def() == llvm.StoreDef)
	case llvm.MemcpyDef, llvm.MemmoveDef:
		note(source, x[1], x[2], false)
		note(destination, x[0], x[2], true)
	case llvm.MemsetDef:
		note(destination, x[0], x[2], true)
	default:
		return strings.HasPrefix(calleeName(op), stopName)
	}
	return known
}

func calleeName(op *mlir.Op) (name string) {
	if call, ok := mlir.As[*llvm.CallOp](op); ok {
		name, _ = call.Callee()
	}
	return name
}

// Swap writes a byte that the program only reads if it has changed since, as its memory may be read-only or shared.
func (t *target) Swap(b *mlir.Builder, journal *mlir.Value) {
	t.journalCall(b, "swap", nil, []*mlir.Value{journal}, func(b *mlir.Builder, args []*mlir.Value) {
		swap := func(kept, memory *mlir.Value) {
			before, now := llvm.Load(b, mlir.I8, kept), llvm.Load(b, mlir.I8, memory)
			llvm.Store(b, before, memory)
			llvm.Store(b, now, kept)
		}
		eachEntry(b, t.loadField(b, args[0], tableWord), loadWord(b, args[0], shiftWord), func(entry *mlir.Value) {
			written := loadWord(b, entry, writtenWord)
			t.eachByte(b, entry, written, swap)
			t.eachByte(b, entry, without(b, loadWord(b, entry, notedWord), written), func(kept, memory *mlir.Value) {
				before, now := llvm.Freeze(b, llvm.Load(b, mlir.I8, kept)), llvm.Freeze(b, llvm.Load(b, mlir.I8, memory))
				when(b, llvm.ICmp(b, before, now, llvm.IntNE), func() { swap(kept, memory) })
			})
		})
		llvm.Return(b)
	})
}
