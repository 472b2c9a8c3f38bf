package submission

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const gradescopeNames = `---
submission_11:
  :submitters:
  - :name: Student One
    :sid: 007
    :email: one@example.com
  :created_at: 2026-10-09 10:00:00.000000000 Z
submission_9:
  :submitters:
  - {":name": Student One, ":sid": "007", ":email": one@example.com}
submission_12:
  :submitters:
  - :name: Student Two
    :sid: '12'
    :email: two@example.com
  - :name: Student Three
    :sid:
    :email: three@example.com
`

// Each script that should be taken is "opponent". A student is "TITLE|ID|FILE|LATE|TEAM|NOTE|FEEDBACK".
func TestEachSystemsDownloadGivesOneEntryForEachStudent(t *testing.T) {
	zipped := packed(t, map[string]string{"hw/bot.lua": "opponent", "__MACOSX/hw/._bot.lua": "broken"})
	for name, c := range map[string]struct {
		files map[string]string
		want  []string
	}{
		"Moodle": {map[string]string{
			"Student One_101_assignsubmission_file/bot.lua":               "opponent",
			"Student One_101_assignsubmission_onlinetext/onlinetext.html": "",
			"Student One_102_assignsubmission_file_/work.zip":             zipped,
			"Team 3_7_assignsubmission_file_bot.lua":                      "opponent",
			"Team 3_7_assignsubmission_file_my_data.lua":                  "data",
			"Default group_assignsubmission_file/bot.lua":                 "opponent",
		}, []string{
			"Default group||bot.lua|false|||Default group_assignsubmission_file_feedback.txt",
			"Student One (101)|101|bot.lua|false|||Student One_101_assignsubmission_file_feedback.txt",
			"Student One (102)|102|work.zip/hw/bot.lua|false|||Student One_102_assignsubmission_file_feedback.txt",
			"Team 3|7|bot.lua|false|||Team 3_7_assignsubmission_file_feedback.txt",
		}},
		"Canvas": {map[string]string{
			"onestudent_101_9001_bot.lua": "broken", "onestudent_101_9050_bot-1.lua": "opponent", "onestudent_101_9002_test_1_2_a.lua": "data",
			"twostudent_LATE_102_9003_work.zip": zipped,
			"threestudent_LATE_103_text.html":   "",
			"team_4_x_104_9004_bot.lua":         "opponent",
			"LATE_anon_12345_9005_bot.lua":      "opponent", "anon_k3Xq9_link.html": "",
		}, []string{
			"anon (12345)|12345|bot.lua|true|||LATE_anon_12345_9005_feedback.txt",
			"anon (k3Xq9)|k3Xq9||false|||",
			"onestudent|101|bot-1.lua|false||took bot-1.lua, and not bot.lua|onestudent_101_9050_feedback.txt",
			"team_4_x|104|bot.lua|false|||team_4_x_104_9004_feedback.txt",
			"threestudent|103||true|||",
			"twostudent|102|work.zip/hw/bot.lua|true|||twostudent_LATE_102_9003_feedback.txt",
		}},
		"Blackboard": {map[string]string{
			"HW_3_s_one_attempt_2026-10-09-23-00-00_bot.lua": "broken",
			"HW_3_s_one_attempt_2026-10-10-10-22-05_bot.lua": "opponent",
			"HW_3_s_one_attempt_2026-10-10-10-22-05.txt":     "Name: Student One (s_one)\r\nAssignment: HW_3\r\n",
			"HW_3_s_two_attempt_2026-10-10-10-22-05.txt":     "Name: Student Two (s_two)\nSubmission Field:\nSorry.",
			"HW_3_s_007_attempt_2026-10-10-10-22-05_a.zip":   zipped,
		}, []string{
			"Student One|s_one|bot.lua|false||the latest of 2 attempts|",
			"Student Two|s_two||false|||",
			"s_007|s_007|a.zip/hw/bot.lua|false|||",
		}},
		"Brightspace": {map[string]string{
			"index.html": "",
			"10001-500001 - Student One - Oct 9, 2026 1159 PM/bot.lua":     "broken",
			"10001-500001 - Student One - Oct 10, 2026 1205 AM/bot.lua":    "broken",
			"10001-500001 - Student One - Oct 10, 2026 905 AM/bot.lua":     "broken",
			"10001-500001 - Student One - Oct 10, 2026 1022 AM/bot.lua":    "opponent",
			"10002-500001 - Two-Part Name - 9 October 2026 2205 - bot.lua": "opponent",
			"10002-500001 - Two-Part Name - 1 November 2026 0900 - a.pdf":  "",
		}, []string{
			"Student One|10001|bot.lua|false||the latest of 4 attempts|10001-500001 - Student One - Oct 10, 2026 1022 AM - feedback.txt",
			"Two-Part Name|10002|bot.lua|false||took attempt 1 of 2, as no later one has the script|10002-500001 - Two-Part Name - 9 October 2026 2205 - feedback.txt",
		}},
		"Gradescope": {map[string]string{
			"assignment_5_export/submission_metadata.yml": gradescopeNames,
			"assignment_5_export/submission_9/bot.lua":    "broken",
			"assignment_5_export/submission_11/bot.lua":   "opponent",
			"assignment_5_export/submission_12/bot.lua":   "opponent",
			"assignment_5_export/submission_13/bot.lua":   "opponent",
		}, []string{
			"Student One|007|bot.lua|false||the latest of 2 attempts|",
			"Student Three|three@example.com|bot.lua|false|submission_12||",
			"Student Two|12|bot.lua|false|submission_12||",
			"submission_13||bot.lua|false|||",
		}},
		"GitHub Classroom": {map[string]string{
			"hw-3-submissions/hw-3-user-one/bot.lua": "opponent", "hw-3-submissions/hw-3-user-one/starter/bot.lua": "broken",
			"hw-3-submissions/hw-3-user-one/.git/hooks/x.lua": "broken", "hw-3-submissions/hw-3-two/README.md": "",
		}, []string{
			"two|two||false|||",
			"user-one|user-one|bot.lua|false||took bot.lua, and not starter/bot.lua|",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.files["solution.lua"] = "opponent"
			for _, class := range []string{zipOf(t, c.files), folderOf(t, c.files)} {
				for _, entry := range []string{"", "bot.lua"} {
					files, notes := read(t, class, entry)
					var got []string
					for _, f := range files {
						s := f.Student
						got = append(got, fmt.Sprintf("%s|%s|%s|%t|%s|%s|%s", f.Title, s.ID, f.Name, s.Late, s.Team, s.Note, s.FeedbackFile))
						if (f.Text == "opponent") == (f.Unreadable != "") {
							t.Errorf("%s has the script %q and the problem %q", f.Title, f.Text, f.Unreadable)
						}
					}
					if !slices.Equal(got, c.want) {
						t.Errorf("with the entry %q, got\n%s", entry, strings.Join(got, "\n"))
					}
					expectNote(t, notes, "no student's: solution.lua\n")
				}
			}
		})
	}
}

func TestAZipMayBeNamedAfterItsFolder(t *testing.T) {
	class := save(t, filepath.Join(t.TempDir(), "hw-submissions.zip"), []byte(packed(t, map[string]string{"hw-submissions/hw-a/bot.lua": "x"})))
	expect(t, class, "", "a: bot.lua")
}

func TestWhatCannotBeReadInADownloadIsNoted(t *testing.T) {
	foreign := map[string]string{"1-5 - A - 9. Okt. 2026 1000/bot.lua": "x", "1-5 - A - 10. Okt. 2026 1000/bot.lua": "x"}
	expectNote(t, expect(t, zipOf(t, foreign), "", "A: bot.lua"), "may not be the latest")
	spoilt := map[string]string{"submission_1/bot.lua": "x", submittersFile: "submission_1: ["}
	expectNote(t, expect(t, zipOf(t, spoilt), "", "submission_1: bot.lua"), "cannot read submission_metadata.yml")
}
