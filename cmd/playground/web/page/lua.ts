// What the editor knows of Lua: its colours, and the names to complete.
import { type Completion, type CompletionSource, completeAnyWord } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { tags } from "@lezer/highlight";

export const luaLanguage = [
  StreamLanguage.define(lua),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, color: "var(--purple)" },
      { tag: tags.string, color: "var(--green)" },
      { tag: tags.number, color: "var(--orange)" },
      { tag: tags.standard(tags.variableName), color: "var(--blue)" },
      { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
    ]),
  ),
];

/** Splits "g:moves" into its owner, its mark and its member. A global has neither of the first two. */
function parts(name: string): [string, string, string] {
  const [, owner = "", mark = "", member = name] = name.match(/^(.*)([.:])(\w*)$/) ?? [];
  return [owner, mark, member];
}

/** Completes from the builtins' declarations. After the colon of a variable that they do not name, it offers every method. */
export const completeBuiltins: CompletionSource = async (context) => {
  const path = context.matchBefore(/[\w.:]*/)?.text.replace(/^.*\.\./, "") ?? "";
  if (/^\d/.test(path) || context.matchBefore(/--.*/) || (path === "" && !context.explicit)) return null;
  const [owner, mark, typed] = parts(path);
  const declared = CATALOG.builtins.map((builtin) => ({ builtin, parts: parts(builtin.name) }));
  const known = declared.some(({ parts }) => parts[0] === owner);
  const options = declared
    .filter(({ parts }) => parts[1] === mark && (known ? parts[0] === owner : mark === ":"))
    .map(({ builtin, parts }): Completion => {
      const type = builtin.signature.startsWith("(") ? "function" : "property";
      return { label: parts[2], detail: builtin.signature, info: builtin.help || undefined, type };
    });
  if (mark === "") {
    const labels = new Set(options.map(({ label }) => label));
    options.push(...((await completeAnyWord(context))?.options.filter(({ label }) => !labels.has(label)) ?? []));
  }
  return { from: context.pos - typed.length, options, validFor: /^\w*$/ };
};
