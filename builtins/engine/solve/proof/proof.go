// Package proof is the method of proofs.
package proof

import (
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve/method"
)

// Kind is the method of this package.
var Kind = method.Kind{New: func(*game.Ruleset, method.List) method.Method { return nil }}
