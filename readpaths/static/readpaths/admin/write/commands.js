// The toolbar's changes to a textarea's Markdown.

/** As if it were typed, so that the browser's own undo takes it back. */
export function type(area, text, from = area.selectionStart, to = area.selectionEnd) {
  area.focus();
  area.setSelectionRange(from, to);
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return;
  area.setRangeText(text, from, to, "end");
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Puts `text` in a paragraph of its own, and tells where it starts. */
export function typeBlock(area, text, from = area.selectionEnd, to = area.selectionEnd) {
  const [before, after] = [area.value.slice(0, from), area.value.slice(to)];
  const lead = before ? "\n\n".slice(before.slice(-2).match(/\n*$/)[0].length) : "";
  type(area, lead + text + "\n\n".slice(after.match(/^\n*/)[0].length), from, to);
  return from + lead.length;
}

/** The selection without the spaces at its ends, next to which Markdown's marks don't work. */
function selection({ value, selectionStart, selectionEnd }) {
  const chosen = value.slice(selectionStart, selectionEnd);
  const from = selectionEnd - chosen.trimStart().length;
  return { from, to: from + chosen.trim().length, text: chosen.trim() };
}

function wrap(area, mark) {
  const { from, to, text } = selection(area);
  const runs = [area.value.slice(Math.max(0, from - 3), from), area.value.slice(to, to + 3)];
  const depth = Math.min(runs[0].match(`[${mark[0]}]*$`)[0].length, runs[1].match(`^[${mark[0]}]*`)[0].length);
  // One star is italic, two are bold, and three are both.
  const isWrapped = depth === mark.length || depth === 3;
  if (isWrapped) type(area, text, from - mark.length, to + mark.length);
  else type(area, mark + text + mark, from, to);
  const start = from + (isWrapped ? -mark.length : mark.length);
  area.setSelectionRange(start, start + text.length);
}

function changeLines(area, change) {
  const { value, selectionStart, selectionEnd } = area;
  const from = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const last = selectionEnd > selectionStart && value[selectionEnd - 1] === "\n" ? selectionEnd - 1 : selectionEnd;
  const to = `${value}\n`.indexOf("\n", last);
  const text = change(value.slice(from, to).split("\n")).join("\n");
  type(area, text, from, to);
  if (selectionEnd > selectionStart) area.setSelectionRange(from, from + text.length);
}

/** Marks each line, or unmarks them if all are marked. `rival` is a mark that gives way. */
function prefix(area, own, mark, rival = own) {
  changeLines(area, (lines) => {
    if (lines.every((line) => own.test(line))) return lines.map((line) => line.replace(own, ""));
    return lines.map((line, index) => mark(index) + line.replace(rival, ""));
  });
}

/** A block around the selection, which `build` is given. Its first `sample` is left selected, to be typed over. */
function insert(area, sample, build) {
  const { from, to, text } = selection(area);
  const block = build(text);
  const start = typeBlock(area, block, from, to);
  const at = sample ? block.indexOf(sample) : -1;
  if (at < 0) area.setSelectionRange(start + block.length, start + block.length);
  else area.setSelectionRange(start + at, start + at + sample.length);
}

const callout = (area, head, sample = "") => insert(area, sample, (text) => `> ${head}\n> ${text.replaceAll("\n", "\n> ")}`);

const VIDEO = "https://youtu.be/xxxxxxxxxxx";
const LIST_MARK = /^([-*+]( \[[ xX]\])?|\d+\.) /;
const nextHeading = (line) => ({ "": "## ", "## ": "### " })[line.match(/^(#+ )?/)[0]] ?? "";

export const commands = {
  bold: (area) => wrap(area, "**"),
  italic: (area) => wrap(area, "*"),
  heading: (area) => changeLines(area, (lines) => lines.map((line) => nextHeading(line) + line.replace(/^#+ /, ""))),
  quote: (area) => prefix(area, /^> ?/, () => "> "),
  bullets: (area) => prefix(area, /^[-*+] (?!\[[ xX]\] )/, () => "- ", LIST_MARK),
  tasks: (area) => prefix(area, /^[-*+] \[[ xX]\] /, () => "- [ ] ", LIST_MARK),
  numbers: (area) => prefix(area, /^\d+\. /, (index) => `${index + 1}. `, LIST_MARK),

  note: (area) => callout(area, "[!NOTE]"),
  warning: (area) => callout(area, "[!WARNING]"),
  folded: (area, { title }) => callout(area, `[!TIP]- ${title}`, title),
  tabs: (area) => insert(area, "Linux", (text) => `:::: tabs\n::: tab Linux\n${text || "…"}\n:::\n::: tab macOS\n…\n:::\n::::`),
  listing: (area) => insert(area, "example.yaml", (text) => `\`\`\`yaml title="example.yaml" {1}\n${text || "key: value"}\n\`\`\``),
  diagram: (area) => insert(area, "A --> B", (text) => `\`\`\`mermaid\n${text || "flowchart LR\n  A --> B"}\n\`\`\``),
  definition: (area, { term, meaning }) => insert(area, selection(area).text ? meaning : term, (text) => `${text || term}\n: ${meaning}`),
  embed: (area) => insert(area, VIDEO, (text) => (text ? `${text}\n\n${VIDEO}` : VIDEO)),

  /** Within a sentence it stays there, and on a line of its own it is displayed. */
  formula(area) {
    const { from, to, text } = selection(area);
    const isAlone = /^\n?$/.test(area.value.slice(Math.max(0, from - 1), from)) && /^\n?$/.test(area.value.slice(to, to + 1));
    const formula = text || "a^2 + b^2";
    if (isAlone) return insert(area, formula, () => `$$\n${formula}\n$$`);
    type(area, `$${formula}$`, from, to);
    area.setSelectionRange(from + 1, from + 1 + formula.length);
  },

  link(area) {
    const { from, to, text } = selection(area);
    const [label, url] = /^https?:\/\/\S+$/.test(text) ? ["", text] : [text, "https://"];
    type(area, `[${label}](${url})`, from, to);
    if (label) area.setSelectionRange(to + 3, to + 3 + url.length);
    else area.setSelectionRange(from + 1, from + 1);
  },

  code(area) {
    const { value, selectionStart: from, selectionEnd: to } = area;
    const text = value.slice(from, to).trimEnd();
    if (!text.includes("\n")) return wrap(area, "`");
    const language = typeBlock(area, "```\n" + text + "\n```", from, to) + 3;
    area.setSelectionRange(language, language);
  },

  table(area, { column }) {
    const start = typeBlock(area, `| ${column} 1 | ${column} 2 |\n| --- | --- |\n|  |  |`) + 2;
    area.setSelectionRange(start, start + column.length + 2);
  },

  footnote(area) {
    const used = [...area.value.matchAll(/\[\^(\d+)\]/g)].map((match) => Number(match[1]));
    const mark = `[^${Math.max(0, ...used) + 1}]`;
    const rest = area.value.slice(area.selectionEnd).trimEnd();
    type(area, `${mark}${rest}\n\n${mark}: `, area.selectionEnd, area.value.length);
  },
};
