package main

import (
	"fmt"
	"strings"

	keys "nimlab/builtins/present/page/browsertest"
)

var screens = map[string]func(visit){
	"first game": firstGame, "phone": phone, "prompt": prompt, "lesson": lesson, "opponent": opponent, "own game": ownGame,
	"bundled script": bundledScript, "results": results, "runaways": runaways, "links": links, "bad links": badLinks, "two tabs": twoTabsKeepBoth,
	"storage": storage, "stored samples": storedSamples, "text stays text": textStaysText,
}

func firstGame(v visit) {
	v.open("")
	v.Expect("[all('.token').length, all('button.token').map((b) => b.ariaLabel.match(/\\d+/))]", "12,3,2,1")
	v.look("first")
	v.Click("button.token")
	v.shows("#story", "You take 3 tokens. smart_ai takes 1 token.")
	v.Expect("all('.token').length", "8")
	v.Press(keys.Right, keys.Right, keys.Enter) // the focus has stayed on the board
	v.shows("#story", "You take 1 token. smart_ai takes 3 tokens.")
	v.Click("[value=undo]")
	v.Expect("all('.token').length", "8")
	v.Expect(`performance.getEntriesByType("resource").every(({name}) => name.startsWith(location.origin))`, "true")
	v.Click("#games")
	v.look("games")
	v.do(`all("#games-list b").find((name) => name.textContent === "nim").click()`)
	v.Expect("texts('.total')", "3|4|5")
	v.PreferDark(true)
	v.Click("[value=hint]")
	v.Expect("all('.marked').length > 0", "true")
	v.look("dark")
}

func phone(v visit) {
	v.open("")
	v.Resize(360, 640)
	v.look("phone")
	v.Click("button.token")
	v.prints("smart_ai takes 1 token")
	v.Click("#editor-tab")
	v.look("phone-editor")
}

func prompt(v visit) {
	v.open("")
	v.enter("solve nim 3 4 5") // a command ends the opening game
	v.prints("which leaves (1, 4, 5)")
	v.enter("function double(n)")
	v.shows("#prompt-text", "...>")
	v.enter("return 2 * n end")
	v.shows("#prompt-text", "nimlab>")
	v.Press("dou", keys.Tab)
	v.Expect("all('#input')[0].value", "double")
	v.Press("(4321)", keys.Enter)
	v.prints("8642")
	v.Press(keys.Up, keys.Up)
	v.Expect("all('#input')[0].value", "function double(n)\nreturn 2 * n end")
	v.Press(keys.Escape)
	v.enter("io.read():upper()")
	v.enter("quiet")
	v.prints("QUIET")
	v.enter("os.execute('ls')")
	v.prints("a browser cannot run other programs")
	v.enter("clear")
	v.Expect("texts('#transcript')", "")
}

func lesson(v visit) {
	v.open("")
	v.Click("#lessons")
	v.look("lessons")
	v.Click("#lessons-list button")
	v.prints("Lesson 1 of")
	v.look("lesson")
	v.Press(strings.Repeat("skip"+keys.Enter, 12))
	v.prints("That is the end of the lesson")
	v.open("")
	v.enter("learn")
	v.prints("done")
}

func opponent(v visit) {
	v.open("")
	v.create("opponent", "bot", "return function(g)\n  return g.tokens %% 4\nend")
	v.shows("#problem", "Line 2: ")
	v.write("return function(g)\n  return g.tokens.count\nend")
	v.Expect("texts('#problem')", "")
	v.Click("[value=verify]")
	v.shows("#problem", "Line 2: attempt to index")
	v.look("editor")
	v.write("return function(g) return math.max(1, g.")
	v.Press("tok")
	v.shows(".cm-tooltip-autocomplete", "tokens")
	v.Press("ens % 4) end")
	v.Click("[value=verify]")
	v.prints("perfect")
	v.Click("[value=play]")
	v.Click("button.token")
	v.shows("#story", "bot takes 1 token")
	v.open("")
	v.Click("#editor-tab")
	v.shows(".cm-content", "math.max(1, g.tokens % 4)")
}

// queen is Wythoff's game, on a board.
const queen = `return {
  about = "move the queen left, down or diagonally, to the corner",
  heaps = {6, 5}, moves = "any", rays = {{1, 1}},
  board = function(g)
    local rows = {}
    for y = 6, 0, -1 do
      local row = {}
      for x = 0, 6 do
        row[x + 1] = {text = x == g.heaps[1] and y == g.heaps[2] and "♛" or "·", move = {to = {x, y}}}
      end
      rows[#rows + 1] = row
    end
    return rows
  end,
}`

func ownGame(v visit) {
	v.open("")
	v.create("rules", "queen", queen)
	v.Click("[value=prove]")
	v.prints("Wythoff's pairs")
	v.Click("[value=play]")
	v.Expect("[all('.cell').length, all('button.cell').length]", "49,16")
	v.look("board")
	v.Click(`[data-row="2"][data-column="4"]`) // to (3, 5)
	v.prints("smart_ai takes")
	v.Click("#share")
	v.Expect("all('#share-link')[0].value.includes('#v1=')", "true")
	v.look("share")
	v.do(`const link = all("#share-link")[0].value; localStorage.clear(); location.href = link`)
	v.Click("#link-run")
	v.Expect("all('button.cell').length", "16")
}

func bundledScript(v visit) {
	v.open("")
	v.Click("#editor-tab")
	v.do(`const list = all("#script")[0]; list.value = "/scripts/rules/wythoff.lua"; list.dispatchEvent(new Event("change"))`)
	v.Click(".cm-line")
	v.Press(" ")
	v.Expect("all('#script')[0].value", "my_wythoff.lua")
	v.Click("[value=solve]")
	v.prints("for the player to move")
	v.Click("#share")
	v.Expect("all('#share-scripts :checked').map((box) => box.value)", "lib/queen_board.lua,lib/wythoff_formula.lua,my_wythoff.lua")
}

func results(v visit) {
	v.open("")
	v.enter("plot wythoff 60 60 -o map.png")
	v.Expect("all('#result img')[0].naturalWidth > 500", "true")
	v.shows("#files", "map.png")
	v.enter("io.open('map.png'):read(4):sub(2) .. '!'")
	v.prints("PNG!")
	v.look("picture")
	v.enter("tournament naive four random -o cup.json")
	v.prints("accuracy")
	v.shows("#files", "cup.json")
	v.asksBeforeLeaving()
	v.Expect("all('#result iframe')[0].contentDocument", "null") // it has an origin of its own
	v.look("report")
}

func runaways(v visit) {
	v.open("")
	v.enter("kept = 6")
	for _, endless := range []string{"while true do end", "while true do print(math.random()) end", "values 0.007 1e8", "prove maharaja"} {
		v.enter("clear")
		v.enter(endless)
		v.Click("#stop")
		v.prints("interrupted")
	}
	v.enter("local t = setmetatable({}, {__index = function(t, n) return t[n + 1] end}) print(t[1])")
	v.prints("stack overflow")
	v.enter("nim.rules{tokens = 5, moves = function(heap) local function f(n) return n > 0 and f(n - 1) + 0 or 1 end return {f(900)} end}:grundy(3)")
	v.enter("#('a'):rep(4000):match(('a?'):rep(4000)) + 321")
	v.prints("4321")
	v.enter("do local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(1e5) .. i end end")
	v.prints("the limit is 512 MiB")
	v.enter("f = io.open('big', 'w') while assert(f:write(('x'):rep(1e6))) do end")
	v.prints("o space left")
	v.enter("f:close() os.remove('big')")
	v.create("opponent", "spin", "return function() while true do end end")
	v.Click("[value=verify]")
	v.prints("ran past the time limit")
	v.enter("kept * 1111")
	v.prints("6666")

	// One step that is too long to stop costs the prompt's variables, and no script.
	v.enter("bigint(3)^1e8")
	v.Click("#stop")
	v.Expect("all('#working')[0].hidden", "true")
	v.enter("io.open('spin.lua'):read(15):upper()")
	v.prints("RETURN FUNCTION")

	v.write("while true do end")
	v.Click("[value=run]")
	v.Expect("all('#working')[0].hidden", "false")
	v.Photograph("working")
	v.open("") // which waits until a move is wanted
	v.Click("#editor-tab")
	v.shows(".cm-content", "while true do end")
}

func links(v visit) {
	v.open("")
	v.create("opponent", "mine", "return 'my own'")
	link := linkTo(map[string]string{"mine.lua": "print(('ran'):upper()) os.remove('mine.lua')", "other.lua": "return 1"}, "run mine")
	v.open(link)
	v.shows("#link", "run mine")
	v.look("link")
	v.Click("#link-keep")
	v.shows("#link", "mine_2.lua, other.lua")
	v.Expect("texts('#transcript').includes('RAN')", "false")
	v.Click("#link-run")
	v.prints("RAN")
	v.open("")
	v.Click("#editor-tab")
	v.Expect("texts('optgroup:first-child option')", "mine.lua|mine_2.lua|other.lua")
	v.shows(".cm-content", "my own")
}

func badLinks(v visit) {
	whole := linkTo(map[string]string{"a.lua": "return 1"}, "run a")
	for link, message := range map[string]string{
		whole[:len(whole)-5]: "damaged", "#v1=!": "damaged", "#v2=abc": "a later nimlab",
		linkTo(map[string]string{"../a.lua": ""}, ""):                       "damaged",
		linkTo(map[string]string{"a.lua": strings.Repeat("x", 20<<20)}, ""): "too large",
	} {
		v.open(link)
		v.shows("#warnings", message)
		v.Expect("all('.token').length", "12")
	}
	v.look("warning")
}

func twoTabsKeepBoth(v visit) {
	v.Open(v.origin + "/")
	const tabs = `const [a, b] = [0, 1].map((n) => frames[n].document);
		const enter = (tab, line) => { tab.getElementById("input").value = line; tab.getElementById("prompt").requestSubmit(); };`
	expect := func(expression, want string) {
		v.Helper()
		v.Expect("(() => {"+tabs+" return "+expression+"})()", want)
	}
	expect("a.body.dataset.wanted + b.body.dataset.wanted", "movemove")
	v.do(tabs + `enter(a, "new opponent first"); enter(b, "new rules second")`)
	expect(`[a, b].map((tab) => tab.querySelector("optgroup").textContent)`, "first.luasecond.lua,first.luasecond.lua")

	// The second tab misses a change, as a frozen one would, and then saves its own.
	v.do(tabs + `frames[1].localStorage.setItem("nimlab/scripts/home/first.lua", JSON.stringify({version: 1, text: "-- from a"}));
		enter(b, "do local f = io.open('first.lua', 'w') f:write('-- from b') f:close() end")`)
	expect(`["first", "first_2"].map((name) => JSON.parse(localStorage["nimlab/scripts/home/" + name + ".lua"]).text)`, "-- from a,-- from b")
	expect(`b.getElementById("warnings").textContent.includes("first_2.lua")`, "true")
}

func storage(v visit) {
	v.open("")
	v.do(`for (let size = 1 << 22, n = 0; size > 0; n++) try { localStorage["filler" + n] = "x".repeat(size) } catch { size >>= 1 }`)
	v.create("opponent", "big", "-- does not fit")
	v.shows("#warnings", "storage is full")
	v.shows("#saved", "Not saved")
	v.do(`Storage.prototype.setItem = () => { throw new DOMException("", "SecurityError") }`)
	v.Press(" at all")
	v.shows("#warnings", "storage is switched off")
	v.Expect("texts('.cm-content')", "-- does not fit at all")
	v.asksBeforeLeaving()
}

func storedSamples(v visit) {
	v.open(v.stored("playground-link-1.txt"))
	v.Click("#link-run")
	v.prints("Take 1, 3 or 4 tokens")
	v.do(fmt.Sprintf("Object.assign(localStorage, %s)", v.stored("playground-storage-1.json")))
	v.open("")
	v.Click("#input")
	v.Press(keys.Up, keys.Up)
	v.Expect("all('#input')[0].value", "verify zoë")
	v.Press(keys.Enter)
	v.prints("perfect")
}

func textStaysText(v visit) {
	const markup = `<img src=x onerror=document.title=1>`
	rules := fmt.Sprintf(`print(%q) return {name = %[1]q, about = %[1]q, tokens = 3, moves = {1},
		board = function() return {{{text = "<b>x</b>", move = 1}}} end}`, markup)
	v.open(linkTo(map[string]string{"odd.lua": rules, markup + ".lua": ""}, "play odd"))
	v.shows("#link", markup)
	v.Click("#link-run")
	v.prints(markup)
	v.shows("#grid", "<b>x</b>")
	v.enter("plot odd 9")
	v.Expect("all('#result img')[0].naturalWidth > 0 && all('img').length + all('#grid .cell b').length", "1")
	v.Expect("document.title", "nimlab playground")
}
