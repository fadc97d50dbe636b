// Searches the themes, the spans and the sampled passages.
import { linkTo, parameter } from "./address.js";
import { colourOf, evidence, findTheme, report } from "./data.js";
import { html } from "./dom.js";
import { counted, folded } from "./format.js";
import { smallMultiples } from "./multiples.js";
import { longList, section, themeLink, viewHeading } from "./parts.js";
import { quoteCard } from "./quotes.js";
/** @import {Quote} from "./types.js" */

const mostResults = 40;

/** @type {string[]|undefined} */
let searchableQuotes;

/** A quote with the sought words marked in place of the telling ones. @param {Quote} quote @param {string[]} terms */
function foundQuote(quote, terms) {
  const theme = findTheme(quote.theme);
  const text = quote.text.join("").split(/([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+|[\p{L}\p{N}\p{M}]+)/u).reduce((pieces, piece) => {
    const term = terms.find((term) => folded(piece).includes(term));
    if (!term) {
      pieces[pieces.length - 1] += piece;
    } else if (piece.includes(term)) {
      const at = piece.indexOf(term);
      pieces[pieces.length - 1] += piece.slice(0, at);
      pieces.push(term, piece.slice(at + term.length));
    } else {
      pieces.push(piece, "");
    }
    return pieces;
  }, [""]);
  return html("div", {}, theme && themeLink(theme), quoteCard({ ...quote, text: report.noQuotes ? [] : text }));
}

export function searchView() {
  const query = (parameter("q") ?? "").trim();
  const terms = folded(query).split(/[\s,]+/).filter(Boolean);
  if (terms.length === 0) return viewHeading("Search", "Type a word to find it among the themes, the spans and the passages of this report.");
  const holdsAll = (/** @type {string} */ text) => terms.every((term) => text.includes(term));

  const themes = report.themes
    .map((theme) => ({ theme, texts: [theme.name, ...theme.words, ...theme.eras.flatMap(({ words }) => words)].map(folded) }))
    .filter(({ texts }) => holdsAll(texts.join(" ")))
    .map(({ theme, texts }) => ({ theme, rank: texts.findIndex((text) => text.includes(terms[0])) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ theme }) => theme);
  const spans = report.flow.spans.filter(({ name, words }) => holdsAll(folded(`${name} ${words.join(" ")}`)));
  const searchable = (searchableQuotes ??= evidence().quotes.map(({ id, title, text }) => folded(`${id} ${title} ${text.join("")}`)));
  const quotes = evidence().quotes.filter((_, i) => holdsAll(searchable[i]));
  const shown = quotes.filter((_, i) => i % Math.ceil(quotes.length / mostResults) === 0).sort((a, b) => a.date.localeCompare(b.date));

  return [
    viewHeading(`“${query}”`, `${counted(themes.length, "theme")}, ${counted(spans.length, "span")} and ${counted(quotes.length, "passage")} of this report’s sample.`),
    themes.length > 0 && section("Themes", null, smallMultiples(themes.slice(0, mostResults))),
    spans.length > 0 && section("Spans of the evolution graph", null, longList(spans.map((span) => html("li", {},
      html("span", { class: "value" }, report.flow.intervals[span.interval]), " ",
      html("a", { class: `name ${colourOf(span.theme)}`, href: linkTo(`#/evolution?span=${span.number}`) }, span.name))), 12, "columns")),
    quotes.length > 0 && section("Passages", shown.length < quotes.length && `${shown.length} of them, in order of time.`,
      html("div", { class: "quotes abreast" }, shown.map((quote) => foundQuote(quote, terms)))),
  ];
}
