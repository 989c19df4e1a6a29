package follows

import "sync"

//gomlir:grad rows
//gomlir:tangent rows
func Rows(rows [][]float64) float64 {
	rows[0][0] *= rows[1][1]
	return rows[0][0] * rows[1][0] * rows[2][0]
}

type pair struct {
	a, b   []float64
	inner  *pair
	tables [2]map[int]float64
	fixed  [2]float64
	log    []int
}

//gomlir:grad p
func Fields(p *pair) float64 {
	p.a[0] *= p.b[1]
	return p.a[0] * p.b[0]
}

//gomlir:grad p
func Swapped(p *pair) float64 {
	p.a = p.b
	return p.inner.a[0]
}

//gomlir:grad p
func Entries(p *pair) float64 {
	p.tables[0][0] *= 2
	return p.tables[1][0]
}

//gomlir:grad p
func Embedded(p *pair, view []float64) float64 {
	p.fixed[1] *= p.fixed[0]
	return view[0]
}

var elsewhere []float64

// firstOf recurs, so it stays a function, and one without a derivative.
func firstOf(values []float64) float64 {
	if len(values) > 1 {
		return firstOf(values[:len(values)-1])
	}
	return values[0]
}

//gomlir:grad x
func ReadsVariable(x []float64) float64 {
	x[0] *= x[1]
	return x[1] * firstOf(elsewhere)
}

//gomlir:grad x
func WritesVariable(x []float64) float64 {
	elsewhere[0] = 5
	return x[0] * x[1]
}

//gomlir:grad rows
func Grows(rows [][]float64) float64 {
	longer := append(rows[0], rows[0][0]*rows[0][0])
	return longer[1] * rows[1][0]
}

//gomlir:grad x
func Scaled(x []float64, p *pair) float64 { return x[0]*p.a[0]*p.a[1] + x[1]*p.a[0]*p.a[1] }

//gomlir:grad p
func Reports(p *pair, report func()) float64 {
	report()
	return p.a[0] * p.a[1]
}

//gomlir:grad x
//gomlir:tangent x
func Steps(x []float64, report func()) float64 {
	for range 2 {
		x[0] *= x[1]
		report()
	}
	return x[0]
}

//gomlir:grad x
func Asks(x []float64, ask func() float64) float64 {
	x[0] *= x[1]
	return ask()
}

// relayed cannot be followed, and is just called.
func relayed(values []float64) float64 {
	pipe := make(chan float64, 1)
	pipe <- values[0]
	return <-pipe
}

//gomlir:grad x
func Relays(x []float64, p *pair) float64 {
	x[0] *= x[1]
	return x[1] * relayed(p.a)
}

type journal struct {
	sync.Mutex
	left []int
}

func (j *journal) at(x []float64, i int) float64 {
	j.Lock()
	defer j.Unlock()
	defer func() { j.left = append(j.left, i) }()
	return x[i] * x[i]
}

//gomlir:grad x
//gomlir:tangent x
func Unwinds(x []float64, j *journal, n int) (sum float64) {
	defer func() { j.left = append(j.left, int(sum)) }()
	for i := range n {
		sum += j.at(x, i)
	}
	return sum
}
