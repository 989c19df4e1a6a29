package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A table has a byte, at first zero, for each address. It is an array of chains of pages, which are made on first use.
// A page starts with the next in its chain and its own number.
const (
	tableBuckets = 1 << 11
	pageBits     = 14
	pageBytes    = 1 << pageBits
	pageHeader   = 16
)

// HasTables reports whether there is a heap to keep them on.
func (t *target) HasTables() bool { return t.hosted() }

// threaded reports whether several threads may work for one run of a derivative.
func (t *target) threaded() bool { return t.symbols.Lookup("__kmpc_fork_call") != nil }

// table returns the run's table of that name.
func (t *target) table(s *autodiff.Sweep, name string) *mlir.Value {
	return s.PerRun(name, func(s *autodiff.Sweep) *mlir.Value {
		return t.callNamed(s.Builder, "calloc", t.ptr, i64(s.Builder, tableBuckets), i64(s.Builder, 8)).Result(0)
	}, func(s *autodiff.Sweep, table *mlir.Value) {
		t.callHelper(s.Builder, "table_free", nil, []*mlir.Value{table}, func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
			times(b, i64(b, tableBuckets), func(i *mlir.Value) {
				while(b, llvm.Load(b, t.ptr, llvm.GEP(b, t.ptr, args[0], i)), notNull(b), func(page *mlir.Value) *mlir.Value {
					next := llvm.Load(b, t.ptr, page)
					t.callNamed(b, "free", nil, page)
					return next
				})
			})
			t.callNamed(b, "free", nil, args[0])
			return nil
		})
	})
}

// lookUp returns where a table has its byte for an address. The rest of the page follows it.
func (t *target) lookUp(b *mlir.Builder, table, address *mlir.Value) *mlir.Value {
	page := t.callHelper(b, "table_page", t.ptr, []*mlir.Value{table, llvm.LShr(b, address, i64(b, pageBits))}, t.findPage)
	return offsetBy(b, page, llvm.Add(b, llvm.And(b, address, i64(b, pageBytes-1)), i64(b, pageHeader)))
}

func (t *target) findPage(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
	number, aligned := args[1], llvm.Align(8)
	bucket := llvm.GEP(b, t.ptr, args[0], llvm.And(b, number, i64(b, tableBuckets-1)))
	numberOf := func(page *mlir.Value) *mlir.Value { return llvm.GEP(b, mlir.I64, page, 1) }
	again := b.AddBlock(b.Point.Block.Region())
	llvm.Br(b, again)
	b.Point = mlir.AtEnd(again)
	first := llvm.Load(b, t.ptr, bucket, aligned)
	if t.threaded() {
		first.Op().SetProp("ordering", llvm.Acquire.Attr(t.ctx))
	}
	while(b, first, notNull(b), func(page *mlir.Value) *mlir.Value {
		returnIf(b, llvm.ICmp(b, llvm.Load(b, mlir.I64, numberOf(page)), number, llvm.IntEQ), page)
		return llvm.Load(b, t.ptr, page)
	})
	page := t.callNamed(b, "calloc", t.ptr, i64(b, pageHeader+pageBytes), i64(b, 1)).Result(0)
	llvm.Store(b, first, page)
	llvm.Store(b, number, numberOf(page))
	if !t.threaded() {
		llvm.Store(b, page, bucket)
		return page
	}
	lost, won := b.AddBlock(again.Region()), b.AddBlock(again.Region())
	llvm.CondBr(b, llvm.ExtractValue(b, llvm.CmpXchg(b, bucket, first, page, llvm.Release, llvm.Monotonic, aligned), 1),
		llvm.To(won), llvm.To(lost))
	b.Point = mlir.AtEnd(lost)
	t.callNamed(b, "free", nil, page)
	llvm.Br(b, again)
	b.Point = mlir.AtEnd(won)
	return page
}

// A window is the shadow of some bytes, wherever it lies.
type window struct {
	table, shadow, primal, size *mlir.Value
}

func (w window) values() []*mlir.Value { return []*mlir.Value{w.table, w.shadow, w.primal, w.size} }

func windowOf(args []*mlir.Value) window { return window{args[0], args[1], args[2], args[3]} }

// isApart builds whether the bytes are in the table, and whether they are on several of its pages.
func (w window) isApart(b *mlir.Builder) (aside, apart *mlir.Value) {
	aside = llvm.ICmp(b, w.shadow, w.primal, llvm.IntEQ)
	end := llvm.Add(b, llvm.And(b, addressOf(b, w.primal), i64(b, pageBytes-1)), w.size)
	return aside, llvm.And(b, aside, llvm.ICmp(b, end, i64(b, pageBytes), llvm.IntUGT))
}

// A copy of bytes from several pages is aligned as they are, up to this.
const copyAlignment = 16

// open returns the address of the bytes of a window, which may be that of a copy until close.
func (t *target) open(b *mlir.Builder, w window) *mlir.Value {
	return t.callInlined(b, "table_open", t.ptr, w.values(), func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		w := windowOf(args)
		aside, apart := w.isApart(b)
		returnIf(b, not(b, aside), w.shadow)
		when(b, not(b, apart), func() { leave(b, t.lookUp(b, w.table, addressOf(b, w.primal))) })
		block := t.callNamed(b, "malloc", t.ptr, llvm.Add(b, w.size, i64(b, copyAlignment))).Result(0)
		copied := offsetBy(b, block, llvm.And(b, addressOf(b, w.primal), i64(b, copyAlignment-1)))
		t.eachPage(b, "table_read", w, copied, func(b *mlir.Builder, page, part, n *mlir.Value) { llvm.Memcpy(b, part, page, n, false) })
		return copied
	})
}

// close ends the use of what open returned. If that was a copy which has been written, it goes back to the table.
func (t *target) close(b *mlir.Builder, w window, opened *mlir.Value, written bool) {
	name := map[bool]string{false: "table_drop", true: "table_close"}[written]
	t.callInlined(b, name, nil, append(w.values(), opened), func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		w, copied := windowOf(args), args[4]
		_, apart := w.isApart(b)
		when(b, apart, func() {
			if written {
				t.eachPage(b, "table_write", w, copied, func(b *mlir.Builder, page, part, n *mlir.Value) { llvm.Memcpy(b, page, part, n, false) })
			}
			t.callNamed(b, "free", nil, offsetBy(b, copied, llvm.Sub(b, i64(b, 0), llvm.And(b, addressOf(b, w.primal), i64(b, copyAlignment-1)))))
		})
		return nil
	})
}

// eachPage runs what do builds for each part of a window that is on one page, with the same part of a copy.
func (t *target) eachPage(b *mlir.Builder, name string, w window, copied *mlir.Value, do func(b *mlir.Builder, page, part, n *mlir.Value)) {
	t.callHelper(b, name, nil, append(w.values(), copied), func(b *mlir.Builder, args []*mlir.Value) *mlir.Value {
		w := windowOf(args)
		while(b, i64(b, 0), below(b, w.size), func(done *mlir.Value) *mlir.Value {
			address := llvm.Add(b, addressOf(b, w.primal), done)
			room := llvm.Sub(b, i64(b, pageBytes), llvm.And(b, address, i64(b, pageBytes-1)))
			n := llvm.UMin(b, room, llvm.Sub(b, w.size, done))
			do(b, t.lookUp(b, w.table, address), offsetBy(b, args[4], done), n)
			return llvm.Add(b, done, n)
		})
		return nil
	})
}

// clearAside zeroes the shadow of memory that has no twin.
func (t *target) clearAside(s *autodiff.Sweep, ptr, size *mlir.Value) {
	w := window{t.table(s, shadowTable), ptr, ptr, size}
	t.eachPage(s.Builder, "table_clear", w, ptr, func(b *mlir.Builder, page, _, n *mlir.Value) { clearBytes(b, page, n) })
}

// The tables of a run: the shadows of memory that has no twin, and the types of adjoints in mixed memory.
const (
	shadowTable = "shadows"
	typeTable   = "types"
)
