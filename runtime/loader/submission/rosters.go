package submission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"nimlab/builtins/base/limits"
	"nimlab/builtins/base/text"
)

// This file reads the names that two systems keep in files of their own.

// receiptLine is how a Blackboard receipt starts: "Name: Full Name (username)".
var receiptLine = text.LazyPattern(`^[^:\n]*: *(.+?) *\(([^()\n]+)\)\r?(?:\n|$)`)

// readReceipts parts Blackboard's "TITLE_USERNAME", in which both may hold an underscore.
// A receipt has the user name and the full name. If there is none, the title is what all share.
func readReceipts(d *download, labels []*label) {
	receipts, title := map[string]person{}, labels[0].owners[0].id
	for _, l := range labels {
		titled := l.owners[0].id
		for !strings.HasPrefix(titled, title+"_") && title != "" {
			title = title[:max(0, strings.LastIndex(title, "_"))]
		}
		if l.file != "" {
			continue
		}
		l.file = "receipt.txt"
		receipt, _ := d.within[l.top][0].read(limits.KiB) // one that cannot be read names nobody
		if line := receiptLine().FindStringSubmatch(text.Decode(receipt)); line != nil && strings.HasSuffix(titled, "_"+line[2]) {
			receipts[titled] = person{name: line[1], id: line[2]}
		}
	}
	for _, l := range labels {
		if p, found := receipts[l.owners[0].id]; found {
			title = strings.TrimSuffix(l.owners[0].id, "_"+p.id)
		}
	}
	for _, l := range labels {
		titled := l.owners[0].id
		user := strings.TrimPrefix(titled, title+"_")
		l.owners[0] = cmp.Or(receipts[titled], person{name: user, id: user})
	}
}

// submittersFile is where Gradescope says whose each folder is.
const submittersFile = "submission_metadata.yml"

// readSubmitters gives each of Gradescope's folders its students. The folder's number orders their attempts.
func readSubmitters(d *download, labels []*label) {
	var folders map[string]struct {
		Submitters []struct {
			Name  string `yaml:":name"`
			ID    string `yaml:":sid"`
			Email string `yaml:":email"`
		} `yaml:":submitters"`
	}
	if found := d.within[submittersFile]; found != nil {
		d.tops = slices.DeleteFunc(slices.Clone(d.tops), func(top string) bool { return top == submittersFile })
		listed, err := found[0].read(MostBytes)
		if err == nil {
			err = yaml.Unmarshal([]byte(text.Decode(listed)), &folders)
		}
		if err != nil {
			d.notes = append(d.notes, fmt.Sprintf("cannot read %s, so students may be named after their folders: %s", submittersFile, text.Line(err.Error(), 200)))
		}
	}
	for _, l := range labels {
		submitters := folders[l.top].Submitters
		if len(submitters) > 0 {
			l.owners, l.attempt = nil, attempt{when: int64(l.upload)}
		}
		for _, s := range submitters {
			l.owners = append(l.owners, person{name: cmp.Or(s.Name, s.Email, s.ID, l.top), id: cmp.Or(s.ID, s.Email), email: s.Email})
		}
	}
}
