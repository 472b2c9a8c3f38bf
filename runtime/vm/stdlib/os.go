package stdlib

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/vm/coerce"
	"nimlab/runtime/vm/fault"

	"github.com/ncruces/go-strftime"
	lua "github.com/yuin/gopher-lua"
)

// osLibrary replaces the functions of gopher-lua's os that end the process or
// answer otherwise than Lua 5.1.
var osLibrary = functions{
	{"clock", func(a args) int { return a.giveNumber(sinceStart.Elapsed().Seconds()) }},
	{"date", osDate},
	{"difftime", func(a args) int { return a.giveNumber(float64(a.int(1) - a.optInt(2, 0))) }},
	{"execute", osExecute},
	{"exit", osExit},
	{"getenv", func(a args) int {
		if value, isSet := os.LookupEnv(a.text(1)); isSet {
			return a.Give(lua.LString(value))
		}
		return a.Give(lua.LNil)
	}},
	{"remove", func(a args) int { return a.outcome(os.Remove(a.text(1)), a.text(1)+": ") }},
	{"rename", func(a args) int { return a.outcome(os.Rename(a.text(1), a.text(2)), a.text(1)+": ") }},
	{"setlocale", osSetLocale},
	{"time", osTime},
}

// sinceStart measures the processor time of this process.
var sinceStart = limits.StartStopwatch()

// osExecute returns what C's system does. On Unix that is 256 times the exit
// status, or the number of the signal that ended the command.
func osExecute(a args) int {
	if a.Get(1) == lua.LNil {
		return a.giveNumber(1) // there is a shell
	}
	command := shellCommand(a.text(1))
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr
	_ = command.Run() // its state says how it ended
	ended := command.ProcessState
	if ended == nil || runtime.GOOS == "windows" {
		return a.giveNumber(float64(ended.ExitCode())) // -1 if it did not start
	}
	if status, ok := ended.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return a.giveNumber(float64(status.Signal()))
	}
	return a.giveNumber(float64(ended.ExitCode() << 8))
}

// osSetLocale knows only the C locale, which is always in force.
func osSetLocale(a args) int {
	if category := a.optText(2, "all"); !slices.Contains([]string{"all", "collate", "ctype", "monetary", "numeric", "time"}, category) {
		a.bad(2, "invalid option '"+category+"'")
	}
	if slices.Contains([]string{"", "C", "POSIX"}, a.optText(1, "C")) {
		return a.Give(lua.LString("C"))
	}
	return a.Give(lua.LNil)
}

func osTime(a args) int {
	if a.Get(1) == lua.LNil {
		return a.giveNumber(float64(time.Now().Unix()))
	}
	const required = -1
	date := a.table(1)
	field := func(name string, otherwise int) int {
		if n, ok := coerce.ToNumber(a.Index(date, lua.LString(name))); ok {
			return int(n)
		}
		if otherwise == required {
			fault.Fail("field '%s' missing in date table", name)
		}
		return otherwise
	}
	day, month, year := field("day", required), field("month", required), field("year", required)
	when := time.Date(year, time.Month(month), day, field("hour", 12), field("min", 0), field("sec", 0), 0, time.Local)
	return a.giveNumber(float64(when.Unix()))
}

func osExit(a args) int {
	status := 0
	switch a.Get(1) {
	case lua.LFalse:
		status = 1
	case lua.LTrue, lua.LNil:
	default:
		status = a.int(1)
	}
	panic(fault.Raised{Err: &fault.Exit{Status: status}})
}

func osDate(a args) int {
	when := time.Unix(int64(a.optInt(2, int(time.Now().Unix()))), 0)
	format, utc := strings.CutPrefix(a.optText(1, "%c"), "!")
	if utc {
		when = when.UTC()
	}
	if format != "*t" {
		return a.Give(lua.LString(strftime.Format(format, when)))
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
	return a.Give(t)
}
