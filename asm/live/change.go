package live

// A Range is the bytes from Start up to End.
type Range struct{ Start, End int }

// Len returns the number of bytes.
func (r Range) Len() int { return r.End - r.Start }

// Holds reports whether an offset is in the range or just after it.
func (r Range) Holds(offset int) bool { return r.Start <= offset && offset <= r.End }

// A Change puts a text of some length in the place of a range.
type Change struct {
	Old    Range
	Length int
}

// IsNone reports whether nothing changes.
func (c Change) IsNone() bool { return c.Old.Len() == 0 && c.Length == 0 }

// New returns the range of the new text.
func (c Change) New() Range { return Range{c.Old.Start, c.Old.Start + c.Length} }

// Then returns one change that covers c and the one after it.
func (c Change) Then(next Change) Change {
	if c.IsNone() {
		return next
	}
	start, end := min(c.Old.Start, next.Old.Start), max(c.New().End, next.Old.End)
	return Change{Range{start, end - c.Length + c.Old.Len()}, end - start + next.Length - next.Old.Len()}
}

// Difference returns the least change that makes one text into another.
func Difference(old, text string) Change {
	r, end := Range{End: len(old)}, len(text)
	for r.Start < min(r.End, end) && old[r.Start] == text[r.Start] {
		r.Start++
	}
	for r.Start < min(r.End, end) && old[r.End-1] == text[end-1] {
		r.End, end = r.End-1, end-1
	}
	return Change{r, end - r.Start}
}
