package report

import (
	"fmt"
	"io"
	"strings"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
	"nimlab/builtins/engine/game"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/describe"
)

// Period is what was found of a period.
type Period struct{ solve.Repetition }

// Write writes it as Text or JSON. A period that was only observed never reads like a proof.
func (r Period) Write(job *limits.Job, out io.Writer, format Format) error {
	if format == JSON {
		return r.writeJSON(out)
	}
	name, what := title(r.Table.Rules), quantityNames[r.Table.Of].inWords
	repeats := fmt.Sprintf("repeat with period %d from heap %d", r.Length, r.Preperiod)
	if r.Saltus != 0 {
		repeats += fmt.Sprintf(", with saltus %d: each period adds %[1]d", r.Saltus)
	}
	switch {
	case r.Length == 0:
		text.Say(out, "%s: the %s of single heaps show no period up to heap %d.", name, what, r.Reached)
		text.Say(out, "There may be one further on: give a larger LIMIT to look.")
		return nil
	case r.Proved:
		text.Say(out, "%s: the %s of single heaps are proved to %s.", name, what, repeats)
	default:
		text.Say(out, "%s: only observed, up to heap %d: the %s of single heaps seem to %s.", name, r.Reached, what, repeats)
		text.Say(out, "This is no proof, since %s.", r.WhyNot)
	}
	return r.showFirst(job, out)
}

// showFirst lists the entries of the first period, or the start of a long one.
func (r Period) showFirst(job *limits.Job, out io.Writer) error {
	const most = 40
	var entries []string
	for heap := r.Preperiod; heap < r.Preperiod+min(r.Length, most); heap++ {
		entry, err := r.Table.At(job, game.Heaps{heap})
		if err != nil {
			return err
		}
		entries = append(entries, spell(r.Table, entry))
	}
	if r.Length > most {
		entries = append(entries, "...")
	}
	text.Say(out, "The first period, from heap %d: %s", r.Preperiod, strings.Join(entries, " "))
	return nil
}

func (r Period) writeJSON(out io.Writer) error {
	fields := struct {
		Rules     string `json:"rules"`
		Misere    bool   `json:"misere"`
		Of        string `json:"of"`
		Proved    bool   `json:"proved"`
		Period    *int   `json:"period"`
		Preperiod *int   `json:"preperiod"`
		Saltus    *int   `json:"saltus"`
		Heaps     int    `json:"heaps"`
	}{Rules: describe.Title(r.Table.Rules), Misere: r.Table.Rules.Misere, Of: quantityNames[r.Table.Of].many, Proved: r.Proved, Heaps: r.Reached}
	if r.Length > 0 {
		fields.Period, fields.Preperiod, fields.Saltus = &r.Length, &r.Preperiod, &r.Saltus
	}
	return WriteJSON(out, fields)
}
