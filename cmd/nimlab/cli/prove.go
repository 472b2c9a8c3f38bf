package cli

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/solve/proof"
	"nimlab/builtins/engine/solve/proof/numeration"
	"nimlab/builtins/present/theorem"
)

func proveCommand() command {
	return command{
		use:     "prove RULES [HEAP...]",
		short:   "the P-positions, proved for all sizes",
		example: "prove st_wythoff:2,2 --misere -o automaton.dot",
		least:   1, most: -1,
		setUp: (*session).prove,
	}
}

func (s *session) prove(flags *pflag.FlagSet) action {
	u, value := newAnalysis(flags), valueFlag(flags)
	var request proof.Request
	flags.Func("numeration", "try only the numeration `NAME`, such as 2, Zeckendorf or Q(3,2)", func(name string) (err error) {
		request.System, err = numeration.Parse(name)
		return err
	})
	flags.Func("time", "give up after `TIME` (30s)", func(word string) (err error) {
		request.Time, err = time.ParseDuration(strings.ToLower(strings.ReplaceAll(word, " ", "")))
		if err != nil || request.Time <= 0 {
			return errors.New("want a time with its unit, such as 10s or 5m")
		}
		return nil
	})
	files := flags.StringArrayP("output", "o", nil, "write the automaton to `FILE`: .txt for Walnut, .dot for Graphviz; may be repeated")
	return func(job *limits.Job, args []string) error {
		for _, file := range *files {
			if err := theorem.CheckName(file); err != nil {
				return usageError{err}
			}
			if err := checkWritable(file); err != nil {
				return err
			}
		}
		if err := s.read(job, u, args, 0); err != nil {
			return err
		}
		request.Value = *value
		return s.analyse(job, u, func() error {
			found, err := u.analyzer.Prove(job, request)
			if err != nil {
				return err
			}
			if err := theorem.Write(job, s.console, found); err != nil {
				return err
			}
			return s.saveProof(job, found, *files)
		})
	}
}

// saveProof writes each file, and tries the rest even if one fails.
func (s *session) saveProof(job *limits.Job, found *proof.Proof, files []string) (failures error) {
	for _, file := range files {
		extras, err := theorem.Save(job, found, file, s.WriteFile)
		if err == nil && extras != nil {
			text.Say(s.console, "\nWalnut does not come with %s. To read %s, it needs %s in its folder Custom Bases.",
				found.Set.System.Name, file, text.And(extras))
		}
		failures = errors.Join(failures, err)
	}
	return failures
}
