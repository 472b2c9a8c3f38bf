package page

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
	browser "nimlab/builtins/present/page/browsertest"
)

// open writes a report's page, and opens it at some place. It returns the page's address.
func open(v browser.Visit, r *arena.Report, place string) string {
	v.Helper()
	var page bytes.Buffer
	name := filepath.Join(v.TempDir(), "page.html")
	err := Write(&page, r)
	if err == nil {
		err = os.WriteFile(name, page.Bytes(), 0o600)
	}
	if err != nil {
		v.Fatal(err)
	}
	v.Open("file://" + filepath.ToSlash(name) + place)
	return "file://" + filepath.ToSlash(name)
}

// firstRelease reads the tournament that version 0.1.0 stored, after replacing some text in it.
func firstRelease(t *testing.T, replacements ...string) *arena.Report {
	t.Helper()
	stored := testkit.Must(os.ReadFile(filepath.Join("..", "..", "..", "cmd", "nimlab", "testdata", "stored", "format1.json")))(t)
	return testkit.Must(arena.ReadReport(strings.NewReplacer(replacements...).Replace(string(stored))))(t)
}

// roundRobin is a tournament in which every pair plays one game from both seats, and the first player wins it.
func roundRobin(players int, rules arena.RulesRecord, each arena.Record) *arena.Report {
	r := &arena.Report{Rules: rules, RankedBy: arena.ByPoints}
	if each.Start == nil {
		each.Start = rules.Heaps
	}
	if rules.Reads == nil {
		r.Rules.Reads = []string{}
	}
	name := func(i int) string { return fmt.Sprintf("student%03d", i) }
	for i := range players {
		r.Standings = append(r.Standings, arena.Standing{
			Name: name(i), Wins: players - 1, Losses: players - 1, Rank: new(1), Rating: new(1500), RatingLow: new(1050), RatingHigh: new(1950),
		})
		for j := range players {
			if i != j {
				each.ID, each.First, each.Second, each.Winner = len(r.Games)+1, name(i), name(j), 1
				r.Games = append(r.Games, each)
			}
		}
	}
	return r
}

func playing(moves ...arena.MoveRecord) arena.Record { return arena.Record{Moves: moves} }

// takes is a move in a game of one heap.
func takes(player, count, leaves int) arena.MoveRecord {
	return arena.MoveRecord{Player: player, Count: count, To: game.Heaps{leaves}}
}

func TestInABrowser(t *testing.T) {
	browser.Run(t, map[string]func(browser.Visit){
		"mouse": byMouse, "keyboard": byKeyboard, "text": textStaysText, "dark": lightAndDark, "phone": onAPhone, "boards": everyKindOfBoard,
		"openings": openingsAndHoldings, "sums": aSplitInASum, "filters": ownMistakesAndHopelessGames, "address": theAddressFollows, "tables": tablesCanBeRead,
	})
}

func TestTheStyleNeedsNoRecentColourFunction(t *testing.T) {
	if found := regexp.MustCompile(`light-dark\(|color-mix\(`).FindString(style); found != "" {
		t.Errorf("page.css uses %s), which older browsers lack", found)
	}
}

const isOpen = `all("dialog")[0].open`

func byMouse(v browser.Visit) {
	open(v, firstRelease(v.T), "")
	v.Expect(`texts(".standings a") + " " + texts(".standings .strong")`, "smart_ai|naive|greedy 7|5|0")
	v.Expect(`texts(".cross tbody td")`, "|3|4|1||4|0|0|")
	v.Click(`a[href="#pair=1,0"]`)
	v.Expect(`texts("#viewer-title, #games .result")`, "naive against smart_ai|lost|lost|won|lost")
	v.Expect(`all("#board .token").length`, "5")
	v.Click("#forward")
	v.Expect(`texts("#caption, #verdict p")`,
		"naive takes 1 token from heap A.|Mistake: this throws away a win. Better: take 2 tokens from heap B, which leaves (2, 1).")
	v.Expect(`[all("#board .taken").length, all("#verdict .taken").length, all("#moves .flag:not(.calm)").length]`, "1,2,1")
	v.Photograph("mistake")
	v.DragToCorner("#caption")
	v.Click("#close") // which is there only if the drag has not closed the dialog
	v.Click(`a[href="#player=2"]`)
	v.Expect(`all("#games li").length + texts("#output")`, "8greedy: thinking\n")
	v.Click("#moves li:last-child button")
	v.Expect(`texts("#caption") + texts("#verdict").includes("illegal move")`, "naive wins by forfeit.true")
	v.ClickCorner()
	v.Expect(isOpen+` + location.hash`, "false")
	v.Click(".mistakes a")
	v.Expect(`texts("#verdict b")`, "Mistake: this throws away a win.")
	v.Expect(`performance.getEntriesByType("resource").length + all("[src], link, a:not([href^='#'])").length`, "0")
}

func byKeyboard(v browser.Visit) {
	open(v, firstRelease(v.T), "")
	v.Expect(`(all("#theme")[0].focus(), document.activeElement.id)`, "theme")
	v.Press(browser.Tab, browser.Down) // each table is one stop
	v.Expect(`document.activeElement.textContent`, "naive")
	v.Press(browser.Tab, browser.Down)
	v.Expect(`document.activeElement.title`, "greedy against naive")
	v.Press(browser.Up, browser.Enter)
	v.Expect(`texts("#viewer-title")`, "smart_ai against naive")
	v.Press(browser.Down, browser.Right, browser.Right, browser.Right)
	v.Expect(`texts("#caption, #board .note").split(";")[0]`, `smart_ai passes.|state: "used"`)
	v.Press(browser.Escape)
	v.Expect(isOpen+` + location.hash + " " + document.activeElement.title`, "false smart_ai against naive")
	v.Press(browser.Down, browser.Left, browser.Up, browser.Enter)
	v.Expect(`texts("#viewer-title")`, "naive against smart_ai")
	v.Press("m")
	v.Expect(`texts("#game-title, #counter")`, "1 of 4|Game 1: naive against smart_ai")
}

func textStaysText(v browser.Visit) {
	const markup = `</script></title><img src=x onerror=alert(1)><!--&lt;'`
	open(v, firstRelease(v.T, "greedy", markup, "thinking", markup, "nim_pass", markup, "Nim, but", markup, "unused", markup), "")
	v.Click(`a[href="#player=2"]`)
	v.Expect(`texts("a[href='#player=2'], #viewer-title, #output")`, markup+"|"+markup+"|"+markup+": "+markup+"\n")
	v.Expect(`document.title`, "Tournament: "+markup+" · nimlab")
	v.Press(browser.End)
	v.Expect(`[texts("#counter"), all("img").length, all("script").length]`, "end,0,2")
}

func lightAndDark(v browser.Visit) {
	const colours = `[document.body, all(".s8")[0]].map((part) => getComputedStyle(part).backgroundColor).join(" ")`
	const light, dark = "rgb(246, 245, 241) rgb(98, 158, 236)", "rgb(18, 21, 27) rgb(32, 100, 194)"
	address := open(v, firstRelease(v.T), "")
	defer v.Expect(`localStorage.clear()`, "undefined")
	v.Expect(colours, light)
	v.PreferDark(true)
	v.Expect(colours+` + texts("#theme")`, dark+"Light")
	v.Photograph("dark")
	v.Click("#theme")
	v.Expect(colours, light)
	v.Click("#theme")
	v.Open("about:blank")
	v.Open(address) // on a light desktop
	v.Expect(colours, dark)
}

func onAPhone(v browser.Visit) {
	var moves []arena.MoveRecord
	for left := 24; left >= 0; left-- {
		moves = append(moves, takes(1+left%2, 1, left))
	}
	open(v, roundRobin(40, arena.RulesRecord{Heaps: game.Heaps{25}}, playing(moves...)), "")
	v.Resize(320, 568)
	v.Expect(`[all(".cross a").length, all("table a[tabindex='0']").length, root.scrollWidth <= root.clientWidth]`, "1560,2,true")
	v.Expect(`all(".standings a").every((link) => link.offsetHeight >= 44)`, "true")
	v.Click(`a[href="#player=39"]`)
	v.Click("#moves li:last-child button") // the list scrolls, and nothing else
	v.Click("#back")
	v.Expect(`texts("#counter") + all("#caption, #board .token, #back, #forward, #next-mistake, #next-game, #close").every((part) => {
		const box = part.getBoundingClientRect();
		return part.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)) && box.right <= innerWidth;
	})`, "25 of 25true")
	v.Photograph("phone-game")
	v.Click("#list-games")
	v.Expect(`all("#games")[0].scrollWidth <= innerWidth`, "true")
	v.Click("#games li:last-child button")
	v.Click("#previous-game")
	v.Expect(`texts("#list-games") + all("#stage")[0].checkVisibility()`, "77 of 78true")
}

func everyKindOfBoard(v browser.Visit) {
	open(v, roundRobin(2, arena.RulesRecord{Heaps: game.Heaps{9}}, playing(
		arena.MoveRecord{Player: 1, To: game.Heaps{4, 5}}, arena.MoveRecord{Player: 2, Count: -2, To: game.Heaps{6, 5}}, arena.MoveRecord{Player: 1, To: game.Heaps{11}},
	)), "#game=1,1")
	v.Expect(`texts("#board .size") + " " + all("#board .gap").length`, "9 → 4 + 5 1")
	v.Click("#forward")
	v.Expect(`all("#board .added").length`, "2")
	v.Click("#forward")
	v.Expect(`texts("#board .size")`, "6|5|11")

	open(v, roundRobin(2, arena.RulesRecord{Heaps: game.Heaps{4e15}}, playing(takes(1, 1e15, 3e15))), "#game=1,1")
	v.Expect(`all("#board .token").map((part) => part.style.width)`, "75%,25%")
}

func openingsAndHoldings(v browser.Visit) {
	earning := func(m arena.MoveRecord) arena.MoveRecord { m.Earned = 10 * m.Count; return m }
	slip := earning(takes(1, 1, 1))
	slip.Had, slip.Kept, slip.Better = "win", "loss", new(takes(1, 2, 0))
	end := earning(takes(2, 1, 0))
	end.Had, end.Kept = "win", "win"
	r := roundRobin(2, arena.RulesRecord{Heaps: game.Heaps{9}, Reads: []string{"turn", "last", "taken"}}, arena.Record{
		Opening: []arena.MoveRecord{earning(takes(1, 3, 6)), earning(takes(2, 4, 2))}, Start: game.Heaps{2},
		Moves: []arena.MoveRecord{slip, end}, Points: &arena.PointsRecord{Start: [2]int{30, 40}, End: [2]int{40, 50}},
	})
	r.Games[1].Opening = []arena.MoveRecord{takes(1, 4, 5), takes(2, 3, 2)} // the same heap, with other holdings
	r.Games[1].Points = &arena.PointsRecord{End: [2]int{10, 10}}
	open(v, r, "")
	v.Expect(`texts(".mistakes b, .mistakes span")`,
		"2 tokens|You are the first player; you hold 3 against 4; you have 30 points against 40; the last move took 4.|"+
			"2 tokens|You are the first player; you hold 4 against 3; you have 0 points against 0; the last move took 3.")
	v.Click(".mistakes a")
	v.Expect(`texts("#board .note, #counts li")`, "the last move took 1|student000 holds 4 tokens and has 40 points|student001 holds 4 tokens and has 40 points")
	v.Photograph("holdings")
	v.Press(browser.Left, browser.Left, browser.Left, browser.Left)
	v.Expect(`texts("#counter, #caption, #board .size")`, "opening|student000 takes 3 tokens, and earns 30 points.|9 → 6")
}

func aSplitInASum(v browser.Visit) {
	open(v, roundRobin(2, arena.RulesRecord{Heaps: game.Heaps{10, 3, 5}, Parts: []string{"kayles", "wythoff"}}, arena.Record{
		Parts: []arena.PartRecord{{Size: 1}, {Size: 2}},
		Moves: []arena.MoveRecord{{Player: 1, Count: 2, Part: 1, To: game.Heaps{3, 5, 3, 5}}, {Player: 2, Count: 1, Part: 2, To: game.Heaps{3, 5, 3, 4}}},
	}), "#game=1,1")
	v.Expect(`texts("#board .part, #board .letter, #board .size")`, "part 1 (kayles)||10 → 3 + 5|part 2 (wythoff)|A|3|B|5")
	v.Expect(`all("#board .heap:first-of-type .token").map((token) => (token.matches(".taken") ? "x" : "o")).join("")`, "oooxxooooo")
	v.Photograph("sum")
	v.Click("#forward")
	v.Expect(`texts("#caption, #board .letter")`, "student001 takes 1 token from heap B in part 2 (wythoff).|A|B|A|B")
}

func ownMistakesAndHopelessGames(v browser.Visit) {
	open(v, firstRelease(v.T), "#player=0")
	v.Expect(`texts("#viewer-summary, #games .calm")`, "Won 7, drew 0 and lost 1 (all lost from the start).|lost from the start")
	v.Expect(`texts(".standings tbody tr:first-child .quiet") + all("#next-mistake")[0].ariaDisabled`, "1true")
	v.Press("m") // its opponents made mistakes, but it made none
	v.Expect(`texts("#counter")`, "start")

	open(v, firstRelease(v.T), "#player=1&show=mistakes")
	v.Expect(`all("#games li").length < 8 && all("#games li").every((game) => game.textContent.includes("mistake"))`, "true")
	for range 4 {
		v.Click("#next-mistake")
		v.Expect(`texts("#caption b, #verdict b")`, "naive|Mistake: this throws away a win.")
	}
	v.Expect(`(all("#filter")[0].value = "won", all("#filter")[0].dispatchEvent(new Event("change")), texts("#games .result"))`, "won|won|won|won|won")
}

func theAddressFollows(v browser.Visit) {
	address := open(v, firstRelease(v.T), "")
	v.Click(`a[href="#pair=1,0"]`)
	v.Expect(`(document.body.dataset.entries = history.length, texts("#counter"))`, "start")
	v.Press(browser.Down, browser.Right, browser.Right)
	v.Expect(`location.hash`, "#pair=1,0&game=2,2")
	for range 3 {
		v.Click("#close")
		v.Click(`a[href="#player=1"]`)
		v.Expect(isOpen+` + location.hash + (history.length - document.body.dataset.entries)`, "true#player=1&game=1,00")
	}
	v.Expect(`history.back()`, "undefined")
	v.Expect(isOpen+` + location.hash`, "false")

	v.Open("about:blank")
	v.Open(address + "#pair=1,0&game=2,2")
	v.Expect(`texts("#viewer-title, #game-title") + texts("#counter")[0]`, "naive against smart_ai|Game 2: smart_ai against naive2")
	v.Click("#close") // there is no entry of this page to go back to
	v.Expect(`location.href`, address)
}

func tablesCanBeRead(v browser.Visit) {
	r := roundRobin(3, arena.RulesRecord{Heaps: game.Heaps{1}}, playing(takes(1, 1, 0)))
	r.Standings = append(r.Standings, arena.Standing{Name: "李明", SetAside: true, Cause: arena.NotLoaded, Example: "bot.lua:1: syntax error"})
	open(v, r, "")
	v.Resize(700, 800)
	v.Expect(`all(".axis span").map((label) => label.getBoundingClientRect()).every((box, i, boxes) => box.width > 0 && (i === 0 || box.left - boxes[i - 1].right > 4))`, "true")
	v.Expect(`all(".axis span").length + " " + ["rotate", "transform"].map((turn) => getComputedStyle(all(".cross thead span")[0])[turn])`, "6 none,none")
	v.Resize(360, 640)
	v.Expect(`texts(".problem") + all(".problem")[0].checkVisibility() + all(".cross tbody tr").length`, "Set aside, as it did not load: bot.lua:1: syntax errortrue3")
	v.Click(`a[href="#forfeit-3"]`)
	v.Expect(`texts(":target dd")`, "bot.lua:1: syntax error")
}
