package cli

import (
	"cmp"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
)

// explain says on standard error how an analyzer answered its latest question,
// and how each of its hooks ran.
func (s *session) explain(job *limits.Job, a *solve.Analyzer) {
	out, work := s.console.Stderr(), a.LastWork(job)
	text.Say(out, "method: %s", cmp.Or(work.Method, "none was needed"))
	text.Say(out, "positions visited: %d", work.Visited)
	a.Rules.EachHook(func(key string, code game.Code) {
		switch {
		case code == nil:
			text.Say(out, "hook %s: interpreted", key)
		case code.WhyInterpreted() == "":
			text.Say(out, "hook %s: native", key)
		default:
			text.Say(out, "hook %s: interpreted: %s", key, code.WhyInterpreted())
		}
	})
}
