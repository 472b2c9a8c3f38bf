package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"nimlab/builtins/present/report"
)

// homework is what a class hands in, by turns. The first plays any of the rules perfectly.
var homework = []string{
	`local known = {}
	local function winning(g)
	  for _, move in ipairs(g:moves()) do
	    local after = g:after(move)
	    local key = after:key()
	    if known[key] == nil then known[key] = after.winner == g.turn or not after.winner and not winning(after) end
	    if known[key] then return move end
	  end
	end
	return function(g) return winning(g) or g:moves()[1] end`,
	"return function(g) return g:moves()[1] end",
	"return function(g) local moves = g:moves() return moves[math.random(#moves)] end",
	"return function(g) return g.token end",
	"return function(g) return g:best() end",
}

const (
	endlessHomework = "return function(g) while true do end end"
	classSize       = 30
)

var gradedRules = []string{"subtraction", "nim", "misere"}

// class grades a class and one ten times as large, with and without scripts that never answer.
func (b *bench) class() {
	b.heading("students", "of whom loop", "grading under three rules", "times as long (must 12, aim 10)", "peak memory", "times as much (must 10)")
	for _, loops := range []bool{true, false} {
		small, smallPeak := b.gradeClass(classSize, loops)
		loopers := 0
		if loops {
			loopers = 1
		}
		b.row(strconv.Itoa(classSize), strconv.Itoa(loopers), seconds(small), "", fmt.Sprintf("%.0f MB", smallPeak/1e6), "")
		if *quick {
			continue
		}
		large, largePeak := b.gradeClass(10*classSize, loops)
		b.row(strconv.Itoa(10*classSize), strconv.Itoa(10*loopers), seconds(large), ratio(large, small),
			fmt.Sprintf("%.0f MB", largePeak/1e6), fmt.Sprintf("%.2f", largePeak/smallPeak))
	}
	fmt.Println("\nThe memory is that of nimlab and its workers together. A script that loops uses up five time limits of 1 s: three under the first rules, and one under each other set.")
}

// gradeClass grades a zip once, checks the grades, and returns the time and the bytes that it took.
func (b *bench) gradeClass(size int, loops bool) (time.Duration, float64) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := range size {
		script := homework[i%len(homework)]
		if loops && i%classSize == 1 {
			script = endlessHomework
		}
		file, _ := archive.Create(fmt.Sprintf("student%03d_%d_assignsubmission_file/player.lua", i, i)) // Close reports any failure
		_, _ = file.Write([]byte(script))
	}
	b.err = cmp.Or(b.err, archive.Close(), os.WriteFile(b.path("class.zip"), packed.Bytes(), 0o600))
	command := exec.Command(b.path("nimlab"), "grade", b.path("class.zip"), "--seed=1", "--format=json", "--feedback", b.path("feedback"))
	for _, rules := range gradedRules {
		command.Args = append(command.Args, "--rules", rules)
	}
	var out bytes.Buffer
	command.Stdout, command.Stderr = &out, os.Stderr
	began := time.Now()
	peak := b.runForPeakMemory(command)
	took := time.Since(began)

	var sheet report.GradeSheet
	b.err = cmp.Or(b.err, json.Unmarshal(out.Bytes(), &sheet))
	perfect := 0
	for _, graded := range sheet.Rows {
		if graded.Score == 1 {
			perfect++
		}
	}
	b.agree("the rows of the grade sheet", strconv.Itoa(len(sheet.Rows)), strconv.Itoa(size*len(gradedRules)))
	b.agree("the perfect scores", strconv.Itoa(perfect), strconv.Itoa(size*len(gradedRules)/len(homework)))
	return took, peak
}

// runForPeakMemory runs a command, and returns the most bytes that it and its children were seen to hold.
func (b *bench) runForPeakMemory(command *exec.Cmd) (peak float64) {
	if b.err == nil {
		b.err = command.Start()
	}
	if b.err != nil {
		return 0
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	for {
		peak = max(peak, residentWithChildren(strconv.Itoa(command.Process.Pid)))
		select {
		case b.err = <-ended:
			return peak
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// residentWithChildren asks Linux how many bytes a process and its children hold.
// What cannot be read counts as 0, since a process may end at any moment.
func residentWithChildren(pid string) float64 {
	var size, pages float64
	statistics, _ := os.ReadFile(filepath.Join("/proc", pid, "statm"))
	_, _ = fmt.Sscan(string(statistics), &size, &pages)
	total := pages * float64(os.Getpagesize())
	lists, _ := filepath.Glob(filepath.Join("/proc", pid, "task", "*", "children"))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += residentWithChildren(child)
		}
	}
	return total
}
