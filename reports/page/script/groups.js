// Compares groups of articles, each on its own words.
import { chosenMeasure } from "./address.js";
import { curveChart, curveOf, curveTop } from "./curve.js";
import { colourOf, report } from "./data.js";
import { html } from "./dom.js";
import { counted, percent } from "./format.js";
import { curveCaption, section, table, themeLink, viewHeading } from "./parts.js";
/** @import {Group, Theme} from "./types.js" */

/** @param {Group["shares"][number]} estimate */
function shareText({ share, lean }) {
  const leans = ["▼", "", "▲"];
  return `${percent(share)} ${leans[lean + 1]}`;
}

/** A bar with its interval. @param {Theme} theme @param {Group["shares"][number]} estimate @param {number} widest */
function shareCell(theme, estimate, widest) {
  const length = (/** @type {number} */ share) => `${Math.min(100, (100 * share) / widest)}%`;
  const [bar, whisker] = [html("span", { class: "bar" }), html("span", { class: "whisker" })];
  const { share, low, high, lean } = estimate;
  const bounded = low !== null && high !== null;
  bar.style.width = length(share);
  if (bounded) Object.assign(whisker.style, { left: length(low), right: `calc(100% - ${length(high)})` });
  return html("div", { class: `share-cell ${colourOf(theme.number)}`, title: bounded && `95% interval: ${percent(low)} to ${percent(high)}` },
    html(lean > 0 ? "strong" : "span", {}, shareText(estimate)), html("span", { class: "track" }, bar, bounded && whisker));
}

/** @param {Theme} theme @param {Group[]} groups */
function shareCells(theme, groups) {
  const estimates = groups.map(({ shares }) => shares[report.themes.indexOf(theme)]);
  const widest = 1.25 * Math.max(...estimates.map(({ share }) => share)) || 1;
  return estimates.map((estimate) => shareCell(theme, estimate, widest));
}

/** One theme's share in the few groups that have most of it. @param {Theme} theme */
export function groupBars(theme) {
  const words = (/** @type {Group} */ { shares, articles }) => shares[report.themes.indexOf(theme)].share * articles;
  const groups = [...report.groups].sort((a, b) => words(b) - words(a)).slice(0, 4);
  return html("div", { class: "group-bars" }, shareCells(theme, groups).map((cell, i) => [html("bdi", {}, groups[i].name), cell]));
}

/** One theme's curve in each of the largest groups. @param {Theme} theme */
export function groupCurves(theme) {
  const drawn = report.groups.filter(({ curves }) => curves.length > 0);
  const highest = Math.max(...drawn.map((_, group) => curveTop(curveOf(theme, group), chosenMeasure())));
  const which = drawn.length < report.groups.length ? `the ${drawn.length} largest groups` : "each group";
  return drawn.length > 0 && section(`By ${report.groupColumn}`, `${curveCaption()}, within ${which}, on one scale.`,
    html("ul", { class: "multiples wide" }, drawn.map(({ name, shares }, group) => html("li", {},
      html("h3", { dir: "auto" }, name),
      html("p", { class: "summary" }, shareText(shares[report.themes.indexOf(theme)])),
      curveChart(theme, { height: 140, group, highest })))));
}

export function groupsView() {
  if (report.groups.length === 0) return null;
  return [
    viewHeading(`Themes by ${report.groupColumn}`,
      "Each theme’s share of each group’s own words, with its 95% interval. ▲ and ▼ mark a share that is clearly above or below that of the other articles. Each row has its own scale; a theme’s page has the groups’ curves."),
    table("Themes by group",
      ["Theme", ...report.groups.map(({ name, articles }) => [html("bdi", {}, name), html("span", { class: "value" }, counted(articles, "article"))])],
      report.themes.map((theme) => [themeLink(theme), ...shareCells(theme, report.groups)])),
  ];
}
