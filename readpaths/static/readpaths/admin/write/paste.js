// Pasted rich text becomes Markdown.

import { query } from "../arrange/request.js";
import { type, typeBlock } from "./commands.js";

const isInFence = (before) => (before.match(/^[ >]*(```|~~~)/gm) ?? []).length % 2 === 1;

/** The browser pastes the plain text first. It stays if the server is away, and Undo leads back to it. */
export async function convertPasted(area, clipboard, url) {
  const [html, plain] = [clipboard.getData("text/html"), clipboard.getData("text/plain").replace(/\r\n?/g, "\n")];
  const from = area.selectionStart;
  const before = area.value.slice(0, from);
  // A browser's address bar offers an address as a link with the page's title.
  if (!html || /^https?:\S+$/.test(plain) || isInFence(before)) return;
  const { markdown } = await query(url, { html }).catch(() => ({}));
  const isUntouched = document.activeElement === area && area.value.startsWith(before + plain);
  if (!markdown || markdown === plain.trim() || !isUntouched) return;
  const to = from + plain.length;
  const [caret, length] = [area.selectionEnd, area.value.length];
  if (/\n|^(#+|>|-|\d+\.) /.test(markdown)) typeBlock(area, markdown, from, to);
  else type(area, plain.match(/^\s*/)[0] + markdown + plain.slice(plain.trimEnd().length), from, to);
  // The writer may have typed on meanwhile.
  if (caret > to) area.selectionStart = area.selectionEnd = caret + area.value.length - length;
}
