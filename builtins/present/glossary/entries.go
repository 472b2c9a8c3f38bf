package glossary

var chapters = []Chapter{
	{Title: "Games and positions", Entries: []Entry{
		{
			Term: "heap", Aliases: []string{"pile", "token", "counter"},
			Meaning: "A pile of tokens, of which only the number matters. In most games a move takes tokens from a heap, " +
				"and in some it may also split the heap in two.",
			Try: "play 12",
		},
		{
			Term: "position", Aliases: []string{"option"},
			Meaning: "All that matters about a game at one moment. Usually that is just the sizes of the heaps, written as in (3, 4, 5). " +
				"The positions that one move can lead to are its options.",
		},
		{
			Term: "Nim",
			Meaning: "The game from which the field grew. There are several heaps, a move takes any number of tokens from one of them, " +
				"and whoever takes the last token wins.",
			Try: "play nim 3 4 5",
		},
		{
			Term:    "impartial",
			Aliases: []string{"impartial game"},
			Meaning: "A game is impartial if both players have the same moves in every position. Nim is impartial. Chess is not, " +
				"since each player moves only their own pieces.",
		},
		{
			Term: "normal play", Aliases: []string{"normal"},
			Meaning: "The usual way to end a game: a player who has no move loses. So whoever makes the last move wins.",
		},
		{
			Term: "misère", Aliases: []string{"misère play", "misère game"},
			Meaning: "The opposite of normal play: a player who has no move wins, so whoever makes the last move loses. " +
				"It does not simply turn wins into losses, and it is usually much harder to analyse. The flag --misere asks for it.",
			Try: "solve nim 1 1 1 --misere",
		},
		{
			Term: "outcome", Aliases: []string{"perfect play", "best play", "win", "loss"},
			Meaning: "How a position ends if neither player makes a mistake: a win, a loss or a draw. nimlab always gives the outcome " +
				"for the player who is about to move.",
			Try: "solve 12",
		},
		{
			Term: "P-position", Aliases: []string{"P", "losing position", "lost position", "cold position"},
			Meaning: "A position that is lost for the player who is about to move. The P stands for the previous player, who wins. " +
				"Every move from a P-position leads to an N-position. If you may take 1, 2 or 3 tokens, the P-positions are " +
				"0, 4, 8, 12 and so on, and you win by always leaving one of them.",
			Try: "positions subtraction:1,2,3 20",
		},
		{
			Term: "N-position", Aliases: []string{"N", "winning position", "won position", "winning move"},
			Meaning: "A position that is won for the player who is about to move. The N stands for that next player. Unless the game is " +
				"over, at least one move from an N-position leads to a P-position. Such a move is a winning move.",
			Try: "solve 10",
		},
		{
			Term: "remoteness",
			Meaning: "The number of moves that are left if the winner wins as quickly as possible, and the loser holds out as long as " +
				"possible. It is 0 when the game is over. If you may take 1, 2 or 3 tokens, a heap of 3 has remoteness 1, " +
				"and a heap of 4 has remoteness 2.",
			Try: "nim.new(4):remoteness()",
		},
	}},
	{Title: "Values", Entries: []Entry{
		{
			Term: "nim-sum", Aliases: []string{"xor", "exclusive or", "nim-addition"},
			Meaning: "The sum of some numbers, written in binary and added without carrying: a digit of the result is 1 where its column " +
				"holds an odd number of ones. Programmers call it XOR. In binary 3, 4 and 5 are 011, 100 and 101, so their nim-sum " +
				"is 010, which is 2.",
			Try: "bit.bxor(3, 4, 5)",
		},
		{
			Term: "Bouton's rule", Aliases: []string{"Bouton", "Bouton's theorem"},
			Meaning: "A position of Nim is a P-position exactly when the nim-sum of its heaps is 0. To win, make a move that leaves a " +
				"nim-sum of 0. In misère Nim the rule is the same, except that it is reversed when no heap has more than one token.",
			Try: "solve nim 3 4 5",
		},
		{
			Term: "mex", Aliases: []string{"minimum excludant", "minimum excluded value"},
			Meaning: "The least of the numbers 0, 1, 2 and so on that is missing from a set. The name is short for minimum excluded value. " +
				"The mex of {0, 1, 3} is 2. The mex of {1, 2} is 0, and so is that of the empty set.",
		},
		{
			Term: "Grundy value",
			Aliases: []string{
				"Grundy", "Grundy number", "Sprague-Grundy value", "nim-value", "nimber", "value", "g-value", "nim-sequence",
			},
			Meaning: "A number for each position of an impartial game in normal play: the mex of the Grundy values of its options. " +
				"The value is 0 exactly in the P-positions. A position of value n behaves like a Nim heap of n tokens. " +
				"It is also called the nim-value or the nimber.",
			Try: "values kayles 12",
		},
		{
			Term: "sum", Aliases: []string{"disjunctive sum", "sum of games"},
			Meaning: "Several games played side by side, where a move is a move in any one of them. A position of Nim is the sum of its heaps.",
			Try:     "solve kayles 10 + nim 3 4",
		},
		{
			Term: "Sprague-Grundy theorem", Aliases: []string{"Sprague-Grundy"},
			Meaning: "In normal play, the Grundy value of a sum of impartial games is the nim-sum of the values of its parts. " +
				"So a large sum can be solved by solving each part alone.",
			Try: "solve kayles 5 8 13",
		},
		{
			Term: "period", Aliases: []string{"preperiod", "periodic", "periodicity"},
			Meaning: "Values have period p if, from some heap on, a heap of n + p has the same value as a heap of n. The first heap " +
				"from which that holds is the preperiod. For many games a theorem says that a repetition which lasts long enough " +
				"lasts for ever. nimlab then calls the period proved, and otherwise only observed.",
			Try: "period kayles",
		},
		{
			Term: "saltus", Aliases: []string{"arithmetic period", "arithmetic periodicity"},
			Meaning: "The amount by which values rise in each period, where they repeat a pattern but climb. With period p and saltus s, " +
				"a heap of n + p has a value s greater than a heap of n. Nim has period 1 and saltus 1.",
			Try: "period nim",
		},
	}},
	{Title: "Kinds of game", Entries: []Entry{
		{
			Term: "subtraction game", Aliases: []string{"subtraction set", "all-but game"},
			Meaning: "A game in which a move takes from one heap an amount out of a fixed list, such as 1, 3 or 4. In an all-but game " +
				"the list holds the amounts that may not be taken.",
			Try: "solve 20 --moves 1,3,4",
		},
		{
			Term: "octal code", Aliases: []string{"octal", "octal game", "code"},
			Meaning: "A short name for rules in which a move takes tokens from a heap and may split what is left. The k-th digit after " +
				"the point says how k tokens may be taken. It is a sum of 1 if they may be the whole heap, 2 if they may leave one " +
				"heap, and 4 if they may leave two. So 0.77 is Kayles: take one or two tokens, and split the rest if you wish. " +
				"A 4 before the point allows a split that takes nothing.",
			Try: "values 0.77 12",
		},
		{
			Term: "hexadecimal code", Aliases: []string{"hexadecimal", "hexadecimal game"},
			Meaning: "An octal code whose digits may also include 8, which lets the move leave three heaps. The digits from 10 to 15 " +
				"are written A to F.",
			Try: "values 0.3F 15",
		},
		{
			Term: "vector game", Aliases: []string{"vector", "ray", "invariant game", "Wythoff's game"},
			Meaning: "A game on a fixed number of heaps, in which a move may take from several at once. A vector lists what one move " +
				"takes from each heap, and a ray allows every multiple of a vector. Wythoff's game has the rays (1, 0), (0, 1) " +
				"and (1, 1): take any amount from one heap, or the same amount from both.",
			Try: "positions wythoff 10 10",
		},
		{
			Term: "coin-turning game", Aliases: []string{"coin-turning", "turning game"},
			Meaning: "A game on a row of coins. A move turns some of them over, and the rightmost of those must go from heads to tails. " +
				"A head in place n behaves like a heap of n, which a move replaces by smaller heaps.",
		},
		{
			Term: "partizan", Aliases: []string{"partisan", "partizan game", "partisan game", "Left", "Right", "outcome class"},
			Meaning: "A game is partizan if the players have different moves. They are called Left and Right, and in nimlab they are " +
				"players 1 and 2. Each position is in one of four classes. In L, Left wins whoever starts, and in R, Right does. " +
				"In N the player who starts wins, and in P that player loses.",
			Try: "nim.rules{left = {moves = {1, 4}}, right = {moves = {2, 3}}}:class(1)",
		},
		{
			Term: "canonical value", Aliases: []string{"canonical", "canonical form"},
			Meaning: "The simplest game that can replace a position in every sum, in normal play. It is written {a|b}, with Left's " +
				"options before the bar and Right's after it, or by a short name such as 1/2 or *.",
			Try: "values left_right 6 --canonical",
		},
		{
			Term: "loopy", Aliases: []string{"loopy game", "cycle", "draw"},
			Meaning: "A game is loopy if a position can come back, so that play may go on for ever. A position from which neither player " +
				"can force a win is a draw. In a game that is really played, nimlab calls a draw when a position occurs for the third time.",
		},
		{
			Term: "scoring game", Aliases: []string{"points", "margin", "scoring play"},
			Meaning: "A game in which moves earn points, and the player with more points at the end wins. The margin of a position is the " +
				"final lead of the player who is about to move, if both play as well as they can.",
			Try: `nim.new{tokens = 10, moves = {1, 3, 4}, points = "taken"}:margin()`,
		},
	}},
	{Title: "Misère theory", Entries: []Entry{
		{
			Term: "quotient", Aliases: []string{"misère quotient", "P-portion", "pretending function", "monoid"},
			Meaning: "What takes the place of Grundy values for sums of heaps in misère play. Two sums are alike if they have the same " +
				"outcome whatever further heaps of the game are added to both. The classes of sums that are alike form the quotient, " +
				"and adding sums multiplies their classes. The classes that are lost are the P-portion. So a sum is lost exactly " +
				"when the product of its heaps' classes is in the P-portion.",
			Try: "quotient 0.75",
		},
		{
			Term: "genus", Aliases: []string{"genera", "tame", "wild"},
			Meaning: "A summary of how a position behaves in misère play, written as in 4^146. The first number is its Grundy value. " +
				"The digits after it are its misère values when it is played alone, then beside one Nim heap of 2, then beside two, " +
				"and so on, and the last two digits alternate for ever. A misère value is found by mex too, except that a position " +
				"with no move has 1. A position is tame if it, and all that it can become, has a genus that occurs in Nim. Otherwise it is wild.",
			Try: "values kayles 10 --genus",
		},
	}},
	{Title: "Sequences and proofs", Entries: []Entry{
		{
			Term: "Beatty sequence", Aliases: []string{"Beatty pair", "golden ratio"},
			Meaning: "The multiples of an irrational number, rounded down. Those of the golden ratio, about 1.618, are 1, 3, 4, 6, 8 and " +
				"so on, and those of its square are the remaining numbers, 2, 5, 7, 10, 13 and so on. Paired in order, they are " +
				"the P-positions of Wythoff's game, together with (0, 0).",
			Try: "positions wythoff 13 13 --sorted",
		},
		{
			Term: "fusc", Aliases: []string{"Stern's sequence", "Stern's diatomic sequence"},
			Meaning: "Stern's sequence 0, 1, 1, 2, 1, 3, 2, 3 and so on, in which fusc(2n) is fusc(n), and fusc(2n + 1) is " +
				"fusc(n) + fusc(n + 1). The ratios of neighbouring terms list every positive fraction exactly once.",
			Try: "fusc(11)",
		},
		{
			Term: "numeration", Aliases: []string{"numeration system", "Zeckendorf"},
			Meaning: "A way to write each whole number as a row of digits. Base 2 is one. Zeckendorf's is another: it writes a number as a " +
				"sum of Fibonacci numbers of which no two are neighbours, so that 12 is 8 + 3 + 1. The P-positions of a game often " +
				"follow a simple pattern in the right numeration.",
		},
		{
			Term: "automaton", Aliases: []string{"automata", "finite automaton"},
			Meaning: "A machine with finitely many states, which reads the digits of the heaps in some numeration and then says yes or no. " +
				"If it says yes for just the P-positions, it describes all of them at once. Whether it does can be checked by a finite " +
				"computation, which is how nimlab proves a result for heaps of every size.",
			Try: "prove wythoff",
		},
	}},
	{Title: "Opponents and tournaments", Entries: []Entry{
		{
			Term: "forfeit",
			Meaning: "A game that a script loses by breaking down: it raises an error, returns an illegal move or none, or runs past its " +
				"limit of time or memory.",
		},
		{
			Term: "accuracy", Aliases: []string{"mistake"},
			Meaning: "Of the moves that a player made from won positions, the share that kept the win. A forfeit counts as one that did not. " +
				"A mistake is any move that makes the outcome worse: it throws away a win, or a draw.",
		},
		{
			Term: "rating", Aliases: []string{"Elo", "Bradley-Terry"},
			Meaning: "A player's strength, estimated from all the games of a tournament by the Bradley-Terry model. Ratings are on the Elo " +
				"scale, with a mean of 1500: a player rated 400 above another is expected to score ten times as much in their games.",
		},
	}},
}
