package nim

import (
	"cmp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"nimlab/builtins/bind"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/present/lesson"
	"nimlab/builtins/present/play"
)

// lessonFunctions are the functions of nim for a lesson script.
var lessonFunctions = []bind.Builtin{
	{
		Name:    "nim.lesson",
		Sig:     "(): Lesson",
		Help:    "Starts a conversation with the learner, for a script that the learn command runs.",
		Example: `nim.lesson():say("Welcome.") --> Welcome.`,
		Run:     func(c bind.Call) int { return c.Give(c.Wrap("Lesson", &lesson.Lesson{Console: needUser(c).Console()})) },
	},
}

// lessonSections are what a lesson script can use.
var lessonSections = []*bind.Section{{
	Name: "lesson", Class: "Lesson", Title: "Lessons", Noun: "a lesson",
	About: "A lesson comes from nim.lesson. Each question is asked until the answer is right, or the learner types skip to see it. " +
		"A hint is what they get by typing hint.",
	Operators: []bind.Builtin{{Name: "__tostring", Run: func(c bind.Call) int { return c.Give(lua.LString("lesson")) }}},
	Builtins: []bind.Builtin{
		{
			Name:    "lesson:say",
			Sig:     "(prose: string)",
			Help:    "Writes paragraphs, refilled to fit the screen. An indented line stays as it is.",
			Example: `nim.lesson():say("One\nline.") --> One line.`,
			Run: func(c bind.Call) int {
				selfLesson(c).Say(bind.Argument(c, 2, "prose", bind.ToText))
				return 0
			},
		},
		{
			Name:    "lesson:show",
			Sig:     "(g: Game)",
			Help:    "Draws the heaps of a game.",
			Example: `nim.lesson():show(nim.new(2)) -->   ● ●   2 tokens`,
			Run: func(c bind.Call) int {
				play.Show(selfLesson(c).Console, bind.Argument(c, 2, "g", toGame).Game)
				return 0
			},
		},
		{
			Name: "lesson:ask",
			Sig:  "(keys: QuestionTable): string|integer",
			Help: "Asks the question, and returns the right answer that it got: a number, if answer is one. " +
				"check(typed) says whether an answer is right, and why; without it, only answer is. " +
				"hint is shown on request, and why after a right answer. " +
				"With lines, an answer runs up to an empty line.",
			Example: "nim.lesson():ask{question = \"How many are left?\", answer = 4} + 1\n4 --> 5",
			Run:     ask,
		},
		{
			Name:    "lesson:ask_outcome",
			Sig:     "(g: Game, hint?: string)",
			Help:    "Shows a game, and asks whether the player to move wins it. The solver explains a wrong answer.",
			Example: "nim.lesson():ask_outcome(nim.new(5))\nwin --> Right. You take 1, which leaves 4.",
			Run: func(c bind.Call) int {
				l, h := selfLesson(c), bind.Argument(c, 2, "g", toGame)
				c.Check(l.AskOutcome(c.SolverJob(), h.Analyzer, h.Game, hintArgument(c, 3)))
				return 0
			},
		},
		{
			Name:    "lesson:ask_move",
			Sig:     "(g: Game, hint?: string)",
			Help:    "Shows a game that can be won, and asks for any winning move. A wrong one is shown the reply that beats it.",
			Example: "nim.lesson():ask_move(nim.new(3))\n3 --> Right. You take 3, which leaves 0. That wins at once.",
			Run: func(c bind.Call) int {
				l, h := selfLesson(c), bind.Argument(c, 2, "g", toGame)
				c.Check(l.AskMove(c.SolverJob(), h.Analyzer, h.Game, hintArgument(c, 3)))
				return 0
			},
		},
		{
			Name:    "lesson:ask_losses",
			Sig:     "(r: Rules, largest: integer, hint?: string)",
			Help:    "Asks which single heaps from 1 to largest are lost for the player to move, and explains the smallest mistake.",
			Example: "nim.lesson():ask_losses(nim.new().rules, 9)\n4 8 --> Right.",
			Run: func(c bind.Call) int {
				l, a := selfLesson(c), bind.Argument(c, 2, "r", toLessonRules)
				c.Check(l.AskLosses(c.SolverJob(), a, bind.Argument(c, 3, "largest", bind.ToCount), hintArgument(c, 4)))
				return 0
			},
		},
		{
			Name: "lesson:play",
			Sig:  "(g: Game, opponent?: AnyOpponent, seat?: 1|2): boolean",
			Help: "Lets the learner play g in that seat (1) against the opponent (smart_ai), and says whether they won. " +
				"If they lose a game that can be won, it offers another try.",
			Example: "nim.lesson():play(nim.new(3))\n3 --> true",
			Run: func(c bind.Call) int {
				return c.Give(lua.LBool(bind.Must(selfLesson(c).Play(c.SolverJob(), sittingArguments(c, 3, 2, 4)))(c)))
			},
		},
		{
			Name: "lesson:offer_script",
			Sig:  "(name: string, source: string): string?",
			Help: "Offers to save the learner's work as NAME.lua, or as NAME2.lua if that exists, and so on. " +
				"It returns the name that was used, without .lua, or nil if nothing was saved.",
			Example: "nim.lesson():offer_script(\"mine\", \"return function() return 1 end\")\nyes --> mine",
			Run:     offerScript,
		},
	},
}}

func selfLesson(c bind.Call) *lesson.Lesson { return bind.Self[*lesson.Lesson](c, "a lesson") }

func hintArgument(c bind.Call, n int) string { return bind.Optional(c, n, "hint", bind.ToText, "") }

var toLessonRules = bind.Wrapped[*solve.Analyzer]("rules from nim.rules")

// A scriptedQuestion is the table that lesson:ask is given.
type scriptedQuestion struct {
	lesson.Question
	numeric bool // the answer is a whole number
	why     string
	check   *lua.LFunction // or nil
}

func ask(c bind.Call) int {
	l, q := selfLesson(c), new(scriptedQuestion)
	c.Check(bind.ReadKeys(c.Get(2), bind.Into("question", &q.Text, bind.ToText), bind.Key{Name: "answer", Take: q.takeAnswer},
		bind.Into("hint", &q.Hint, bind.ToText), bind.Into("why", &q.why, bind.ToText),
		bind.Into("lines", &q.Lines, bind.ToBool), bind.Into("check", &q.check, bind.ToFunction)))
	if q.Text == "" || strings.TrimSpace(q.Answer) == "" {
		c.Fail("the table needs a question, and an answer for skip to show")
	}
	q.Check = func(typed string) (lesson.Mark, string, error) { return q.mark(c, typed) }
	return c.Give(q.valueOf(bind.Must(l.Ask(c.Job(), q.Question))(c)))
}

func (q *scriptedQuestion) takeAnswer(v lua.LValue) error {
	if words, isText := v.(lua.LString); isText {
		q.Answer = string(words)
		return nil
	}
	n, err := bind.ToInt(v)
	if err != nil {
		return bind.Mismatch(v, "a string or a whole number")
	}
	q.Answer, q.numeric = strconv.Itoa(n), true
	return nil
}

// valueOf returns an answer as the script sees it, or nil if it should be a number and is not.
func (q *scriptedQuestion) valueOf(typed string) lua.LValue {
	typed = strings.TrimSpace(typed)
	if !q.numeric {
		return lua.LString(typed)
	}
	n, ok := lesson.WholeNumber(typed)
	if !ok {
		return lua.LNil
	}
	return bind.Number(n)
}

func (q *scriptedQuestion) mark(c bind.Call, typed string) (lesson.Mark, string, error) {
	value := q.valueOf(typed)
	if value == lua.LNil {
		return lesson.Unclear, lesson.NotUnderstood(typed, "a whole number"), nil
	}
	right, remark := value == q.valueOf(q.Answer) || lesson.Same(typed, q.Answer), ""
	if q.check != nil {
		results, err := c.Lua.Call(c.Job(), q.check, value)
		if err != nil {
			return lesson.Unclear, "", err
		}
		results = append(results, lua.LNil, lua.LNil)
		right = lua.LVAsBool(results[0])
		if lua.LVCanConvToString(results[1]) {
			remark = bind.Spell(results[1])
		}
	}
	if right {
		return lesson.Right, cmp.Or(remark, q.why), nil
	}
	return lesson.Wrong, cmp.Or(remark, q.Hint), nil
}

func offerScript(c bind.Call) int {
	l, stem, source := selfLesson(c), bind.Argument(c, 2, "name", bind.ToText), bind.Argument(c, 3, "source", bind.ToText)
	return c.Give(bind.TextOrNil(bind.Must(l.OfferScript(c.Job(), stem, source, needUser(c).WriteFile))(c)))
}
