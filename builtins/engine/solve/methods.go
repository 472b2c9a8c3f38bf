package solve

import (
	"nimlab/builtins/engine/solve/canonical"
	"nimlab/builtins/engine/solve/formula"
	"nimlab/builtins/engine/solve/graph"
	"nimlab/builtins/engine/solve/heap"
	"nimlab/builtins/engine/solve/lattice"
	"nimlab/builtins/engine/solve/method"
	"nimlab/builtins/engine/solve/misere"
	"nimlab/builtins/engine/solve/packed"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/sum"
)

// Methods lists every way to solve a game, in order of preference. The first that
// applies to a position solves it. The manual's table of methods is made from this list.
var Methods = []*method.Kind{
	&formula.Kind,
	&heap.Nim,
	&heap.AllBut,
	&heap.Partizan,
	&heap.Sum,
	&heap.Lone,
	&heap.Margins,
	&misere.Kind,
	&proof.Kind,
	&lattice.Kind,
	&sum.Kind,
	&canonical.Kind,
	&packed.Kind,
	&graph.Kind,
}
