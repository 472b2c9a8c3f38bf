package hook

import (
	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/game"
	"nimlab/runtime/vm/native"
)

// This file lets hooks run away from their Lua state: on another core, or in another process.

// Packed is the hooks of some rules as plain data that gob can carry, by their keys.
type Packed map[string]packedHook

type packedHook struct {
	Tree        *native.Tree // nil if the hook is interpreted
	Fingerprint uint64
	Reads       game.Fields
	Parameters  int
}

// Pack describes some hooks, as the values that they read now stand.
func Pack(hooks *game.Hooks) Packed {
	packed := Packed{}
	for key, code := range codesOf(hooks) {
		packed[key] = packedHook{code.Tree(), code.fingerprint(), code.Reads(), code.parameters}
	}
	return packed
}

func codesOf(hooks *game.Hooks) map[string]*hookCode {
	codes := map[string]*hookCode{}
	for _, h := range hooks.ListHooks() {
		codes[h.Key] = h.Code.(*hookCode)
	}
	return codes
}

// Call is a call of a hook that only its own Lua state can answer.
type Call struct {
	Position game.Position
	Arguments
}

// Asker has Answer called where the hook with some key lives, and returns its results.
type Asker func(job *limits.Job, key string, call Call) (Reply, game.Fields, error)

// Unpack returns hooks that run natively where they can, and else ask. They need no Lua state
// and share nothing that changes, so each goroutine or process can have a set of its own.
func (p Packed) Unpack(ask Asker) (hooks game.Hooks) {
	for key, packed := range p {
		code := &hookCode{
			watcher: native.Fixed(nil, "it runs in another process"), parameters: packed.Parameters,
			reads: func() game.Fields { return packed.Reads }, fingerprint: func() uint64 { return packed.Fingerprint },
		}
		if packed.Tree != nil {
			code.watcher = native.Fixed(native.Compile(packed.Tree, &hookHost), "")
		}
		code.slowly = func(v *game.View, in Arguments) (Reply, error) {
			if v.Position == nil {
				reply, _, err := ask(v.Job, key, Call{Arguments: in})
				return reply, err
			}
			reply, read, err := ask(v.Job, key, Call{*v.Position, in})
			v.Note(read)
			return reply, err
		}
		kinds[key].set(&hooks, code)
	}
	return hooks
}

// Answer makes a call of the hook that some rules have under a key. It also returns the fields that were read.
func Answer(job *limits.Job, rules *game.Ruleset, key string, call Call) (reply Reply, read game.Fields, err error) {
	v := &game.View{Job: job, Position: &call.Position, Rules: rules.Noting(&read)}
	var emitted []game.MoveRequest
	call.offer = func(m *game.MoveRequest) bool {
		emitted = append(emitted, cloneRequest(m))
		return true
	}
	reply, err = codesOf(&rules.Hooks)[key].slowly(v, call.Arguments)
	reply.Moves = append(emitted, reply.Moves...)
	return reply, read, err
}

// ForkHooks implements game.Forker.
func (*hookCode) ForkHooks(hooks *game.Hooks) game.Hooks {
	return Pack(hooks).Unpack(func(*limits.Job, string, Call) (Reply, game.Fields, error) {
		return Reply{}, 0, game.ErrNeedsScript
	})
}
