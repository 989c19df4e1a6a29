package autodiff

var anywhere = Place{Stride: 1}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

func (p Place) normal() Place {
	if p.Stride != 0 {
		p.Offset = (p.Offset%p.Stride + p.Stride) % p.Stride
	}
	return p
}

// Plus returns the place that is the sum of two.
func (p Place) Plus(q Place) Place {
	return Place{p.Offset + q.Offset, gcd(p.Stride, q.Stride)}.normal()
}

func (p Place) join(q Place) Place {
	return Place{p.Offset, gcd(gcd(p.Stride, q.Stride), p.Offset-q.Offset)}.normal()
}

// from returns where p lies relative to q.
func (p Place) from(q Place) Place { return p.Plus(Place{-q.Offset, q.Stride}) }

// overlaps reports whether size bytes at p may share any with otherSize bytes at q.
func (p Place) overlaps(size int64, q Place, otherSize int64) bool {
	d := p.from(q)
	if d.Stride == 0 {
		return -size < d.Offset && d.Offset < otherSize
	}
	return d.Offset < otherSize || d.Stride-d.Offset < size
}

// within returns the offsets of p that lie below length, or p itself if they are many or length is 0, which stands for any.
func (p Place) within(length int64) (places []Place) {
	const most = 16
	switch {
	case p.Offset < 0:
		return nil
	case p.Stride == 0 && (length == 0 || p.Offset < length), length == 0, p.Stride != 0 && length/p.Stride > most:
		return []Place{p}
	}
	for at := p.Offset; at < length; at += p.Stride {
		places = append(places, Place{Offset: at})
	}
	return places
}
