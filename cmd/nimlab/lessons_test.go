package main

import (
	"fmt"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
	"nimlab/runtime/loader"
)

// A walk through each bundled lesson. Each line is what is typed and, after " => ", a part of what must come next.
var lessonWalks = []string{
	`1
	1
	1 => smart_ai wins.
	4 => You can take 1, 2 or 3 tokens, not 4.
	 3 Tokens => Right.
	WIN => Not quite. At 4 tokens you lose
	loose => Type win or lose
	I lose. => Right.
	1 => Not quite. You take 1, which leaves 5. That loses: they take 1, which leaves 4.
	hnit => Did you mean hint?
	hint => How many must you take to leave 4?
	2 => Right.
	win => Right. You take 3
	lose => Right.
	one => Type a whole number
	2 => That leaves 7, and they take 3
	Take 1 token. => Right.
	1
	1
	1 => Another try?
	yes
	3
	3
	3 => You have just beaten a perfect player.`,

	`lose => Take 1, which leaves 3. That wins
	win
	3 6 => You left out 9.
	3, 4, 6 and 9 => 4 is not lost: from there you take 1, which leaves 3.
	9 6 3 0 => Right.
	2 7 9 => Right.
	2 => You can take 1, 3 or 4 tokens, not 2.
	4 => Right.
	why => lost for the player to move are: 0, 2, 7 and 9.
	4
	1
	4
	1 => You win.`,

	`5 => Right.
	lose
	b4 => That loses: they take 1 token from heap A
	B 3 => Right.
	lose
	win
	a3 => each heap has an equal partner
	b2
	b1
	b1
	b1
	b1
	b1 => You win.
	b3 => Right.`,

	`11 => 6 = 4 + 2
	3 => Right.
	0 => Right.
	lose => nim-sum 3 = 011
	win
	lose
	a2 => Right.
	c4 => Right.
	c5
	b3
	c1 => You win.`,

	`3 => Right.
	4 8 12 => You left out 1.
	1 5 9 => Right.
	win
	lose
	c5 => Not quite.
	c4 => Right.
	b2 => Right.
	c2
	c1
	a1
	skip`,

	`3 => Start counting at 0.
	0
	1 => So 1 is not missing.
	2
	7 => stop at the first value that is missing
	3
	2
	lose
	a1 => Not quite.
	a4 => Right.
	b1 => Right.`,

	`2
	g % 4 => g.tokens
	g.tokens % 3 => When g.tokens is 3, that gives 0, but the winning move is 3.
	g.tokens%4 => Right.
	return function(g) return g.tokens % 4 end
	 => When g.tokens is 4, it gives up the game
	return function(g)
	hint => It has this shape
	return g:best() end
	 => line 2: g:best: the solver is closed to this script, so it must work out its own move
	return function(g)
	if g.tokens % 4 = 0 then return 1 end
	end
	 => ==
	return function(g)
	  if g.tokens % 4 == 0 then return 2 end
	  return g.tokens % 4
	end
	 => and wins after
	yes => Saved mine.lua.`,

	`1 2 3 4 => with commas between them
	1, 2, 3 => With those moves 4 is lost too
	{1, 2, 3, 4, 6} => Right.
	return {tokens = 5, move = {2, 3}} => did you mean "moves"
	return {tokens = 5, moves = {2, 3}} => Right.
	1 5 6 => The better seat is to move second
	skip
	y => Saved my_game.lua.`,
}

func TestEachLessonCanBeTakenToItsEnd(t *testing.T) {
	t.Parallel()
	if bundled := len(loader.BundledIn(loader.LessonFolder)); bundled != len(lessonWalks) {
		t.Fatalf("there are %d lessons, and %d walks", bundled, len(lessonWalks))
	}
	for i, walk := range lessonWalks {
		t.Run(fmt.Sprint(i+1), func(t *testing.T) {
			t.Parallel()
			var typed strings.Builder
			var wanted []string
			for line := range strings.SplitSeq(walk, "\n\t") {
				answer, want, _ := strings.Cut(line, " => ")
				typed.WriteString(answer + "\n")
				wanted = append(wanted, want)
			}
			r := nimlab(t, t.TempDir(), typed.String(), "learn", fmt.Sprint(i+1))
			rest := strings.Join(strings.Fields(r.out), " ")
			for _, want := range append(wanted, "That is the end of the lesson.") {
				var found bool
				_, rest, found = strings.Cut(rest, want)
				if !found || r.status != 0 {
					t.Fatalf("exit status %d; %q is missing from its place in:\n%s%s", r.status, want, r.out, r.err)
				}
			}
		})
	}
}

// skip puts a lesson's own answers through its checks. What it then suggests must work as it is shown.
func TestEachLessonCanBeSkippedAndItsAdviceTyped(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	for i := range lessonWalks {
		t.Run(fmt.Sprint(i+1), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			r := nimlab(t, folder, strings.Repeat("skip\nyes\n\n", 20), "learn", fmt.Sprint(i+1))
			_, advice, found := strings.Cut(r.out, "Some things to try:\n")
			if r.status != 0 || !found {
				t.Fatalf("exit status %d:\n%s%s", r.status, r.out, r.err)
			}
			for line := range strings.Lines(advice) {
				_, command, _ := strings.Cut(line, "nimlab ")
				r := nimlab(t, folder, "quit\n", strings.Fields(command)...)
				if complaint, _, _ := strings.Cut(r.err, "To repeat just that position: "); complaint != "" || r.out == "" {
					t.Errorf("%s fails: %s", command, r.err)
				}
			}
		})
	}
}
