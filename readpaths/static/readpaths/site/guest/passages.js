// Turns a range of the page into a quote with its surroundings, and a passage back into a range.

const CONTEXT = 100;

// Whole characters, since the server cannot store half of one.
const first = (text) => [...text.slice(0, 2 * CONTEXT)].slice(0, CONTEXT).join("");
const last = (text) => [...text.slice(-2 * CONTEXT)].slice(-CONTEXT).join("");

export function quoteOf(range, within) {
  const [before, after] = [new Range(), new Range()];
  before.selectNodeContents(within);
  before.setEnd(range.startContainer, range.startOffset);
  after.selectNodeContents(within);
  after.setStart(range.endContainer, range.endOffset);
  const [, lead, quote, tail] = `${range}`.replace(/\s+/g, " ").match(/^( ?)(.*?)( ?)$/);
  return { quote, before: last(`${before}${lead}`), after: first(`${tail}${after}`) };
}

export function wholeOf(element) {
  const range = new Range();
  range.selectNodeContents(element);
  return range;
}

// The part of the selection that is inside `root`. A triple click selects a little past its end.
export function selectionIn(root) {
  const selection = getSelection();
  if (!root || selection.isCollapsed || !root.contains(selection.anchorNode)) return null;
  const range = selection.getRangeAt(0).cloneRange();
  if (!root.contains(range.startContainer)) range.setStart(root, 0);
  if (!root.contains(range.endContainer)) range.setEnd(root, root.childNodes.length);
  return `${range}`.trim() ? range : null;
}

// Gives a function that finds `words`, which have no spaces, after `earlier` others like them.
export function finderIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const runs = [];
  let text = "";
  while (walker.nextNode()) {
    for (const run of walker.currentNode.data.matchAll(/\S+/g)) {
      runs.push({ node: walker.currentNode, offset: run.index, at: text.length });
      text += run[0];
    }
  }
  const point = (at) => {
    const run = runs.findLast((each) => each.at <= at);
    return [run.node, run.offset + at - run.at];
  };
  return (words, earlier) => {
    let at = text.indexOf(words);
    for (let n = 0; n < earlier && at >= 0; n++) at = text.indexOf(words, at + words.length);
    if (at < 0) return null;
    const range = new Range();
    const [node, offset] = point(at + words.length - 1);
    range.setStart(...point(at));
    range.setEnd(node, offset + 1);
    return range;
  };
}

export function highlight(name, ranges) {
  CSS.highlights?.set(name, new Highlight(...ranges));
}
