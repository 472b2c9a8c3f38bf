package vm

import (
	"strings"
	"time"

	"github.com/ncruces/go-strftime"
	lua "github.com/yuin/gopher-lua"
)

// osLibrary replaces the functions of gopher-lua's os that end the process or
// get dates wrong.
var osLibrary = library{{"date", osDate}, {"exit", osExit}}

func osExit(a args) int {
	status := 0
	switch a.Get(1) {
	case lua.LFalse:
		status = 1
	case lua.LTrue, lua.LNil:
	default:
		status = a.int(1)
	}
	panic(raised{&Exit{status}})
}

func osDate(a args) int {
	when := time.Unix(int64(a.optInt(2, int(time.Now().Unix()))), 0)
	format, utc := strings.CutPrefix(a.optText(1, "%c"), "!")
	if utc {
		when = when.UTC()
	}
	if format != "*t" {
		return a.give(lua.LString(strftime.Format(format, when)))
	}
	t := a.CreateTable(0, 9)
	values := []int{
		when.Year(), int(when.Month()), when.Day(), when.Hour(), when.Minute(), when.Second(),
		int(when.Weekday()) + 1, when.YearDay(),
	}
	for i, name := range []string{"year", "month", "day", "hour", "min", "sec", "wday", "yday"} {
		t.RawSetString(name, lua.LNumber(values[i]))
	}
	t.RawSetString("isdst", lua.LBool(when.IsDST()))
	return a.give(t)
}
