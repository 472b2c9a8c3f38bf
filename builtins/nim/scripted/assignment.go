package scripted

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/bind"
	"nimlab/builtins/convert"
	"nimlab/builtins/engine/course"
	"nimlab/builtins/lab"
)

// readAssignment reads what an assignment's file returned. name is its title, unless it gives one.
func (in *Interpreter) readAssignment(job *limits.Job, name string, v lua.LValue) (*lab.Assignment, error) {
	if v.Type() != lua.LTTable {
		return nil, fmt.Errorf("an assignment must return a table with its parts, and this returns %s", bind.Show(v))
	}
	a := &lab.Assignment{Title: name}
	toParts := func(v lua.LValue) ([]lab.Part, error) {
		return bind.ToList(v, func(part lua.LValue) (lab.Part, error) { return in.readPart(job, part) })
	}
	err := bind.ReadKeys(v, bind.Into("title", &a.Title, bind.ToText), bind.Into("entry", &a.Entry, bind.ToText), bind.Into("parts", &a.Parts, toParts))
	if err == nil && len(a.Parts) == 0 {
		err = errors.New(`an assignment needs parts, such as parts = {{rules = "nim", marks = 10}}`)
	}
	return a, err
}

func (in *Interpreter) readPart(job *limits.Job, v lua.LValue) (part lab.Part, err error) {
	turn := 1
	part.Analyzer, err = in.RulesReader(job).Variation(v, bind.Into("marks", &part.Marks, toMarks), bind.Into("turn", &turn, convert.ToSeat))
	if err != nil {
		return part, err
	}
	if part.Marks == 0 {
		return part, errors.New("it needs its marks, such as marks = 10")
	}
	part.Start, err = part.Analyzer.Rules.Begin(job, part.Analyzer.Rules.Start, turn)
	return part, err
}

func toMarks(v lua.LValue) (float64, error) {
	marks, isNumber := v.(lua.LNumber)
	if !isNumber || !(marks >= 0.01 && marks <= 1e6) {
		return 0, bind.Mismatch(v, "a number from 0.01 to 1000000")
	}
	return course.Round(float64(marks)), nil
}
