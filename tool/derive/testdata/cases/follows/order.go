package follows

func bump(x []float64) float64 {
	x[0] *= x[1]
	return x[2]
}

type gauge struct{ level, rate float64 }

func (g *gauge) advance() float64 {
	g.level *= g.rate
	return g.rate
}

func (g gauge) above(floor float64) float64 { return g.level - floor }

func product(factors ...float64) float64 { return factors[0] * factors[1] }

// LateReads reads variables that a call in the same statement changes.
//
//gomlir:grad x
//gomlir:tangent x
func LateReads(x []float64) float64 {
	sum := x[0] * bump(x)
	sum += product(x[0], bump(x)) + product(x[0], x[3])*bump(x)
	g := &gauge{x[3], x[4]}
	sum += g.above(g.advance())
	sum += gauge{g.level, g.advance()}.above(g.advance())
	var list []float64
	next := func() float64 {
		list = append(list, x[0]*x[5])
		return x[1]
	}
	list = append(list, next())
	list[0] = next()
	sum += x[0] * map[bool]float64{true: 2, false: 3}[x[2] > -2 && bump(x) > 0]
	before, _ := list[len(list)-1], next()
	return sum + before*list[0]*list[1] + x[0]*bump(x)
}
