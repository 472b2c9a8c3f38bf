package cli

import (
	"nimlab/builtins/base/limits"
	"nimlab/runtime/loader"
)

// findFiles finds the scripts that a name stands for. entry is the value of --entry, or "".
func (s *session) findFiles(_ *limits.Job, name, _ string) ([]*loader.File, error) {
	return loader.FindAll(name)
}
