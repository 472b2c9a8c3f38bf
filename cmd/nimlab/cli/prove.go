package cli

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/lab"
	"nimlab/builtins/present/report"
	"nimlab/builtins/present/theorem"
	"nimlab/runtime/session"
)

func proveCommand(s *shell, flags *pflag.FlagSet) action {
	var q lab.Prove
	var exports []string // the files that are for other programs, and have no --format
	valueFlag(flags, &q.Value)
	parsedFlag(flags, &q.Time, parseTime, "time", "give up after `TIME` (30s)")
	parsedFlag(flags, &q.System, numeration.Parse, "numeration", "try only the numeration `NAME`, such as 2, Zeckendorf or Q(3,2)")
	out := outputFlags(s, flags, report.Text, report.JSON)
	flags.Lookup("output").Usage = "write to `FILE`: .json, .tex for a paper, .walnut for a check by Walnut, or the automaton as .txt for Walnut or .dot for Graphviz; may be repeated"
	prove := out.checked(analysisFlags(s, flags).action(session.AsHeaps, func(job *limits.Job, u *session.Setup) error {
		q.Analyzer = u.Analyzer
		found, err := q.Ask(job)
		if err != nil {
			return err
		}
		err = out.saveAndShow(job, found)
		if found.Failure != nil {
			return errors.Join(err, found.Failure)
		}
		return errors.Join(err, exportProof(s, job, found.Statement, exports))
	}))
	return func(job *limits.Job, args []string) error {
		named := out.files
		out.files = nil
		for _, file := range named {
			if strings.EqualFold(filepath.Ext(file), ".json") {
				out.files = append(out.files, file)
			} else {
				exports = append(exports, file)
			}
		}
		if err := checkFiles(s.Host, exports, theorem.CheckName); err != nil {
			return err
		}
		return prove(job, args)
	}
}

// exportProof writes each file, and tries the rest even if one fails.
func exportProof(s *shell, job *limits.Job, found *theorem.Statement, files []string) (failures error) {
	for _, file := range files {
		advice, err := found.Save(job, file, nil, s.Host.WriteFile)
		if err == nil && advice != "" {
			s.Note("%s", advice)
		}
		failures = errors.Join(failures, err)
	}
	return failures
}
