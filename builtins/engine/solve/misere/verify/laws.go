package verify

import "nimlab/builtins/engine/solve/misere/monoid"

// obeysLaws reports whether m's table is that of a commutative monoid.
//
// Read each row as a function. The test is that the generators' rows commute, that
// every row is composed of them, and that row x takes the identity to x. Then all
// rows commute, and a composition of rows is fixed by where it takes the identity.
// So row x after row y is row xy, which is the associative law. This takes about
// order² steps, where trying every triple would take order³.
func obeysLaws(m *monoid.Monoid) bool {
	generators, generatorOf := m.Generators(), map[int32][]monoid.Element{}
	for i, g := range generators {
		generatorOf[m.Top[g]] = m.Times[g]
		for _, other := range generators[:i] {
			if !commute(m.Times[g], m.Times[other]) {
				return false
			}
		}
	}
	for x, row := range m.Times {
		if int(row[monoid.Identity]) != x || int(m.Times[monoid.Identity][x]) != x {
			return false
		}
		if x > 0 && (int(m.Parent[x]) >= x || !composes(row, generatorOf[m.Top[x]], m.Times[m.Parent[x]])) {
			return false
		}
	}
	return true
}

func commute(f, g []monoid.Element) bool {
	for x := range f {
		if f[g[x]] != g[f[x]] {
			return false
		}
	}
	return true
}

// composes reports whether row is outer after inner.
func composes(row, outer, inner []monoid.Element) bool {
	if outer == nil {
		return false
	}
	for x, y := range inner {
		if row[x] != outer[y] {
			return false
		}
	}
	return true
}
