---@meta
-- The builtins of nimlab, for the Lua language server. `nimlab new meta` writes this file.

---@alias Whole integer|string|BigInt
---@alias Choose fun(g: Game): integer|Move|Game|nil, integer?
---@alias Emit fun(...: integer|integer[]|Move)
---@alias AnyOpponent string|Choose|OpponentTable|Opponent

-- A result is a bigint only where a number would round or a bigint was given, so it may go wherever a number does.
---@class BigInt: integer

---@alias Amounts (integer|integer[])[] amounts to take, or lists of heaps to leave
---@alias Offers (integer|Move)[]

---@class Move
---@field count? integer the tokens removed in all; negative if it adds some
---@field heap? integer the heap, from 1, if only one changed
---@field to? integer[] the heaps afterwards
---@field state? number|string the rules' state afterwards
---@field part? integer the part of a sum, from 1
---@field player? 1|2 who made it

---@class OpponentTable
---@field choose Choose
---@field about? string
---@field start? fun(g: Game, seat: 1|2)
---@field finish? fun(g: Game, seat: 1|2)

---@class MoveKeys
---@field moves? integer[]|"any"|(fun(heap: integer): Amounts)
---@field octal? string
---@field except? integer[]
---@field unequal? boolean
---@field from? "largest"|"any"
---@field vectors? integer[][]|(fun(...: integer): boolean)
---@field rays? integer[][]
---@field options? false|(fun(g: View, emit: Emit): Offers?)
---@field allow? false|(fun(g: View, move: Move): any)

---@class RulesTable: MoveKeys
---@field name? string
---@field about? string
---@field tokens? integer
---@field heaps? integer[]
---@field state? number|string
---@field left? MoveKeys
---@field right? MoveKeys
---@field sum? (Game|GameTable|Rules|string)[]
---@field valid? false|(fun(...: integer): boolean)
---@field symmetric? boolean
---@field misere? boolean
---@field loopy? boolean
---@field points? false|"taken"|(fun(g: View, move: Move): integer)
---@field judge? false|(fun(g: View): 1|2|"draw"|nil, string?)
---@field formula? false|(fun(g: View): integer|Move|nil, integer?)
---@field board? false|(fun(g: View): Cell[][]?)

---@class GameTable: RulesTable
---@field rules? string|Rules|RulesTable
---@field turn? 1|2

---@class TournamentTable: RulesTable
---@field players AnyOpponent[]|string
---@field rules? string|Rules|RulesTable
---@field games? integer
---@field fixed? boolean
---@field seed? integer
---@field solver? boolean
---@field entry? string the script that each student was asked for
---@field rank? "points"|"accuracy"

---@alias Cell string|{text: string, move?: integer|Move|false}

---@class CompareTable: RulesTable
---@field rules? string|Rules|RulesTable
---@field games? integer the most pairs of games to play
---@field fixed? boolean
---@field seed? integer
---@field solver? boolean

---@class GradeTable: RulesTable
---@field players AnyOpponent[]|string opponents, or a folder or a zip
---@field rules? string|Rules|RulesTable|(string|Rules|RulesTable)[]
---@field assignment? string the file that names the games, in place of rules
---@field entry? string
---@field seed? integer

---@class AssignmentTable
---@field title? string
---@field entry? string the file that each student hands in
---@field parts PartTable[]

---@class PartTable: GameTable
---@field marks number

---@class QuestionTable
---@field question string
---@field answer string|integer
---@field hint? string
---@field why? string
---@field lines? boolean
---@field check? fun(typed: any): boolean, string?

-- What nimlab takes from later versions of Lua.

table.unpack = unpack
---@type fun(...: any): table
table.pack = nil
---@type fun(x: any): integer?
math.tointeger = nil
---@type fun(x: number, base?: number): number
math.log = nil
---@type fun(chunk: string|function, name?: string): function?, string?
load = nil
---@type fun(f: function, handler: function, ...: any): boolean, ...
xpcall = nil
