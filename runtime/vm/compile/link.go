package compile

import (
	"cmp"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"nimlab/runtime/vm/bytecode"
)

// link finishes a function that gopher-lua has compiled from the rewritten tree, and those inside it.
func (w *rewriter) link(proto *lua.FunctionProto) {
	w.fillPlaceholders(proto)
	w.restoreLines(proto)
	if w.hasGoto {
		mendGotos(proto.Code)
	}
	mendInstructions(proto)
	removeInstructions(proto, mendScopes(proto))
	// The compiler's lists have kilobytes to spare, which a short function would keep for ever.
	proto.Constants, proto.FunctionPrototypes = exact(proto.Constants), exact(proto.FunctionPrototypes)
	proto.Code, proto.DbgSourcePositions = exact(proto.Code), exact(proto.DbgSourcePositions)
	proto.DbgLocals, proto.DbgUpvalues = exact(proto.DbgLocals), exact(proto.DbgUpvalues)
	proto.DbgCalls = nil // package thread finds a call's name in the code
	for _, inner := range proto.FunctionPrototypes {
		w.link(inner)
	}
}

// exact copies a list into no more memory than it needs.
func exact[T any](list []T) []T { return append([]T(nil), list...) }

// fillPlaceholders makes each read of a placeholder load its constant.
func (w *rewriter) fillPlaceholders(proto *lua.FunctionProto) {
	indexes := map[lua.LValue]int{}
	for pc, word := range proto.Code {
		i, t := bytecode.Instruction(word), w.tags.at(proto.DbgSourcePositions[pc])
		if t == nil || t.constant == nil || i.Op() != lua.OP_GETGLOBAL {
			continue
		}
		index, known := indexes[t.constant]
		if !known {
			index = len(proto.Constants)
			indexes[t.constant], proto.Constants = index, append(proto.Constants, t.constant)
		}
		if index > bytecode.MaxBx {
			panic(&syntaxError{line: t.line, message: fmt.Sprintf(
				"one function has more than the limit of %d different numbers and strings; split it", bytecode.MaxBx+1)})
		}
		proto.Code[pc] = uint32(bytecode.New(lua.OP_LOADK, i.A(), index))
	}
}

// restoreLines replaces tags by true lines, counted from the chunk's first, and
// records where the function came from.
func (w *rewriter) restoreLines(proto *lua.FunctionProto) {
	shift, lines := w.chunk.FirstLine-1, proto.DbgSourcePositions
	for pc, line := range lines {
		lines[pc] = w.tags.line(line) + shift
	}
	from := &provenance{original: w.chunk.original, index: wholeChunk, chunkName: cmp.Or(w.chunk.ChunkName, "@"+w.chunk.Name)}
	if t := w.tags.at(proto.LineDefined); t != nil {
		from.index = t.function
		proto.LineDefined, proto.LastLineDefined = t.line+shift, w.tags.line(proto.LastLineDefined)+shift
	} else {
		proto.LastLineDefined = 0
		if len(lines) > 1 { // a chunk's last return is put past its end
			lines[len(lines)-1] = lines[len(lines)-2]
		}
	}
	proto.Constants = append(proto.Constants, &lua.LUserData{Value: from})
}

// mendGotos stops a goto from closing every upvalue of its function. It should
// close those from the first register that is free at its label, which is the
// register that the label's landing clears.
func mendGotos(code []uint32) {
	for pc := 0; pc+2 < len(code); pc++ {
		if i := bytecode.Instruction(code[pc]); i.Op() != lua.OP_CLOSE || i.A() != 0 {
			continue
		}
		target := pc + 2
		if jump := bytecode.Instruction(code[pc+1]); jump.Op() == lua.OP_JMP {
			target += jump.Distance()
		} else if jump.Op() != lua.OP_NOP {
			continue
		}
		if landing := bytecode.Instruction(code[target]); landing.Op() == lua.OP_LOADNIL {
			code[pc] = uint32(bytecode.New(lua.OP_CLOSE, landing.A(), 0))
		}
	}
}

// mendInstructions makes true what package thread takes for granted: a test is
// followed by a jump, a count of values is stated wherever it is known, and a
// function's registers include its loop variables and its table arg.
func mendInstructions(proto *lua.FunctionProto) {
	registers := max(int(proto.NumUsedRegisters), int(proto.NumParameters)+2)
	var previous bytecode.Instruction
	for pc, word := range proto.Code {
		i := bytecode.Instruction(word)
		switch i.Op() {
		case lua.OP_NOP: // a jump to the next instruction
			i = bytecode.NewJump(lua.OP_JMP, 0, 0)
		case lua.OP_RETURN:
			if i.B() == 0 && previous.Op() == lua.OP_CALL && previous.C() == 2 { // return (f())
				i = bytecode.New(lua.OP_RETURN, i.A(), 2)
			}
		case lua.OP_FORLOOP:
			registers = max(registers, int(i.A())+4)
		case lua.OP_TFORLOOP:
			registers = max(registers, int(i.A())+3+max(2, i.C()))
		}
		proto.Code[pc], previous = uint32(i), i
	}
	proto.NumUsedRegisters = uint8(registers)
}

// mendScopes finds where each local goes out of scope, which the compiler records
// for the wrong locals. Locals take registers in the order of their declaration,
// and a landing takes the first free register, so it ends every local from that
// register up. It returns the instructions of the landings, in order.
func mendScopes(proto *lua.FunctionProto) (landings []int) {
	var inScope []*lua.DbgLocalInfo // by register
	for _, local := range proto.DbgLocals {
		if local.Name != landingName {
			local.EndPc, inScope = len(proto.Code), append(inScope, local)
			continue
		}
		pc := local.StartPc - 1
		free := bytecode.Instruction(proto.Code[pc]).A()
		for _, ended := range inScope[free:] {
			ended.EndPc = pc
		}
		inScope, landings = inScope[:free], append(landings, pc)
	}
	proto.DbgLocals = slices.DeleteFunc(proto.DbgLocals, func(local *lua.DbgLocalInfo) bool { return local.Name == landingName })
	return landings
}

// removeInstructions takes out the instructions in a sorted list. Whatever
// pointed at one of them then points at the next that stays.
func removeInstructions(proto *lua.FunctionProto, removed []int) {
	moved := func(pc int) int {
		before, _ := slices.BinarySearch(removed, pc)
		return pc - before
	}
	kept, gone := 0, 0
	for pc, word := range proto.Code {
		if gone < len(removed) && removed[gone] == pc {
			gone++
			continue
		}
		switch i := bytecode.Instruction(word); i.Op() {
		case lua.OP_JMP, lua.OP_FORLOOP, lua.OP_FORPREP:
			word = uint32(bytecode.NewJump(i.Op(), i.A(), moved(pc+1+i.Distance())-kept-1))
		}
		proto.Code[kept], proto.DbgSourcePositions[kept] = word, proto.DbgSourcePositions[pc]
		kept++
	}
	proto.Code, proto.DbgSourcePositions = proto.Code[:kept], proto.DbgSourcePositions[:kept]
	for _, local := range proto.DbgLocals {
		local.StartPc, local.EndPc = moved(local.StartPc), moved(local.EndPc)
	}
}
