package game

import (
	"fmt"
	"slices"

	"nimlab/builtins/base/limits"
)

// Hook is a function that a script supplied. It must depend on its arguments
// alone, so its answers may be remembered.
type Hook[F any] struct {
	Run F
	// Fingerprint is a digest of the function and of the values outside it that it can read. When it
	// changes, the hook is another one, and its old answers are void. It is nil for a hook that has no script.
	Fingerprint func() uint64
	// Code is what is known of the function without running it. It may be nil.
	Code Code
}

// Code describes a hook's function. A package that wants more of it, as the prover
// does, asks by a type assertion.
type Code interface {
	// Reads returns every field that the function can ever read.
	Reads() Fields
	// WhyInterpreted returns "" if the function runs natively, and else the line that prevents it, and why.
	WhyInterpreted() string
}

// Hooks is the part of the rules that is code. Each may be nil. ListHooks has them all.
type Hooks struct {
	// Moves lists the moves on one heap. Its Run must come from Remembered.
	Moves *Hook[MovesFunc]
	// AllowsVector says which vectors may be taken.
	AllowsVector *VectorTest `key:"vectors"`
	// Options offers further moves one by one, and stops early if offer returns
	// false. A request need only be valid during its offer, which must not change it.
	Options *Hook[func(v *View, offer func(*MoveRequest) bool) error]
	// Allow says whether a move is legal.
	Allow *Hook[func(*View, Move) (bool, error)]
	// Valid says whether some heaps can occur.
	Valid *Hook[func(*limits.Job, Heaps) (bool, error)]
	// Points says what a move earns its player.
	Points *Hook[func(*View, Move) (int, error)]
	// Judge may end the game.
	Judge *Hook[func(*View) (Verdict, error)]
	// Formula gives a winning move, or nil in a lost position.
	Formula *Hook[func(*View) (*MoveRequest, error)]
	// Board draws a position, or gives nil to decline. It is only a picture, and decides nothing.
	Board *Hook[func(*View) ([]Row, error)]
}

// deciding returns the hooks that decide moves and verdicts.
func (h Hooks) deciding() *Hooks {
	h.Formula, h.Board = nil, nil
	return &h
}

// KeyedHook is a hook of any kind, with its key in a rules table.
type KeyedHook struct {
	Key         string
	Fingerprint func() uint64
	Code        Code
}

// ListHooks returns the hooks that are set.
func (h *Hooks) ListHooks() []KeyedHook {
	var vectors []KeyedHook
	if h.AllowsVector != nil {
		vectors = []KeyedHook{{"vectors", h.AllowsVector.Fingerprint, h.AllowsVector.Code}}
	}
	return slices.Concat(h.Moves.under("moves"), vectors, h.Options.under("options"), h.Allow.under("allow"),
		h.Valid.under("valid"), h.Points.under("points"), h.Judge.under("judge"), h.Formula.under("formula"), h.Board.under("board"))
}

func (h *Hook[F]) under(key string) []KeyedHook {
	if h == nil {
		return nil
	}
	return []KeyedHook{{key, h.Fingerprint, h.Code}}
}

// EachHook visits the key and the code, which may be nil, of each hook that is
// set, those of the sides and the parts included. It leaves out the board.
func (s *Spec) EachHook(visit func(key string, code Code)) {
	for i, inner := range s.Inner() {
		where := fmt.Sprintf("part %d's ", i+1)
		if s.IsPartizan() {
			where = [...]string{"left's ", "right's "}[i]
		}
		inner.EachHook(func(key string, code Code) { visit(where+key, code) })
	}
	for _, h := range s.ListHooks() {
		if h.Key != "board" {
			visit(h.Key, h.Code)
		}
	}
}

// OfferAll offers the moves of a list, until offer returns false.
func OfferAll(list []MoveRequest, offer func(*MoveRequest) bool) {
	for i := range list {
		if !offer(&list[i]) {
			return
		}
	}
}

// Reads returns the fields that a hook can read, which are all of them if nothing is known of its code.
func (h *Hook[F]) Reads() Fields {
	switch {
	case h == nil:
		return 0
	case h.Code == nil:
		return AllFields
	}
	return h.Code.Reads()
}

// Forker is the Code of a hook that may be able to run without its script.
type Forker interface {
	// ForkHooks returns copies of some hooks that share nothing with them. Where a copy
	// cannot answer by itself, it fails with ErrNeedsScript.
	ForkHooks(hooks *Hooks) Hooks
}

// Fork returns the same rules for use on one other goroutine, until a script next runs.
// Their hooks fail with ErrNeedsScript where only the script could answer. It returns
// nil for rules with a hook that is never native, and for a sum.
func (r *Ruleset) Fork() *Ruleset {
	var forker Forker
	native := r.Sum == nil
	for _, h := range r.deciding().ListHooks() {
		able, ok := h.Code.(Forker)
		native, forker = native && ok && h.Code.WhyInterpreted() == "", able
	}
	if !native {
		return nil
	}
	fork := *r
	fork.noted = nil
	if forker != nil {
		fork.Hooks = forker.ForkHooks(r.deciding())
	}
	if r.IsPartizan() {
		if fork.Left, fork.Right = r.Left.Fork(), r.Right.Fork(); fork.Left == nil || fork.Right == nil {
			return nil
		}
	}
	return &fork
}

// HeapsPerCacheLine is the least capacity for a list of heaps that is written for every move.
// It fills a cache line, so that forks on two cores do not slow each other down.
const HeapsPerCacheLine = 8
