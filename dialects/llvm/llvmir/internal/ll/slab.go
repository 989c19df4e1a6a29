package ll

// A slab hands out zeroed values from large arrays.
type slab[T any] struct {
	chunk []T
}

const (
	minChunk = 16
	maxChunk = 8192
)

func (s *slab[T]) take(n int) []T {
	used := len(s.chunk)
	if used+n > cap(s.chunk) {
		s.chunk = make([]T, 0, max(n, minChunk, min(2*cap(s.chunk), maxChunk)))
		used = 0
	}
	s.chunk = s.chunk[:used+n]
	return s.chunk[used : used+n : used+n]
}

func (s *slab[T]) next() *T { return &s.take(1)[0] }

func (s *slab[T]) clone(items []T) []T {
	if len(items) == 0 {
		return nil
	}
	out := s.take(len(items))
	copy(out, items)
	return out
}

// pop moves the items of stack from start on into the slab.
func (s *slab[T]) pop(stack *[]T, start int) []T {
	out := s.clone((*stack)[start:])
	*stack = (*stack)[:start]
	return out
}

// recycle makes the newest array free for reuse.
func (s *slab[T]) recycle() {
	clear(s.chunk)
	s.chunk = s.chunk[:0]
}
