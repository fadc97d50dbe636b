// Compares groups of articles, each on its own words.
import { addressWith, changeAddress, chosenMeasure, linkTo, parameter } from "./address.js";
import { curveChart, curveOf, curveTop } from "./curve.js";
import { basis, colourOf, findTheme, report } from "./data.js";
import { html } from "./dom.js";
import { counted, folded, percent } from "./format.js";
import { choice, correctionNote, curveCaption, labelled, longList, section, table, themeLink, themeOptions, viewHeading } from "./parts.js";
import { sharedTop } from "./plot.js";
import { leadingGroups, rankingSection } from "./ranking.js";
/** @import {Group, GroupShare, Theme} from "./types.js" */

/** @param {Group} group @param {Theme} theme */
export function shareIn(group, theme) {
  return group.shares[report.themes.indexOf(theme)];
}

/** @param {Group} group */
export function groupLink({ name }) {
  return html("a", { class: "group-link", href: linkTo(`#/groups?${new URLSearchParams({ find: name })}`) }, html("bdi", {}, name));
}

/** @param {GroupShare} estimate */
function shareText({ share, lean }) {
  const leans = ["▼", "", "▲"];
  return share === null ? "Too little coded" : `${percent(share)} ${leans[lean + 1]}`;
}

/** A bar with its interval. @param {Theme} theme @param {GroupShare} estimate @param {number} widest */
export function shareCell(theme, estimate, widest) {
  const length = (/** @type {number} */ share) => `${Math.min(100, (100 * share) / widest)}%`;
  const [bar, whisker] = [html("span", { class: (estimate.share ?? 0) > widest ? "bar over" : "bar" }), html("span", { class: "whisker" })];
  const { share, low, high, lean } = estimate;
  const bounded = low !== null && high !== null;
  bar.style.width = length(share ?? 0);
  if (bounded) Object.assign(whisker.style, { left: length(low), right: `calc(100% - ${length(high)})` });
  return html("div", { class: `share-cell ${colourOf(theme.number)}`, title: bounded && `95% interval: ${percent(low)} to ${percent(high)}` },
    html(lean > 0 ? "strong" : "span", {}, shareText(estimate)), html("span", { class: "track" }, bar, bounded && whisker));
}

/** A theme's bars in some groups, on the scale that it has for all of them. @param {Theme} theme @param {Group[]} groups */
function shareCells(theme, groups) {
  const widest = 1.25 * sharedTop(report.groups.flatMap((group) => shareIn(group, theme).share || [])) || 1;
  return groups.map((group) => shareCell(theme, shareIn(group, theme), widest));
}

/** One theme's curve in each of the largest groups. @param {Theme} theme */
export function groupCurves(theme) {
  const drawn = report.groups.filter(({ curves }) => curves.length > 0);
  const highest = Math.max(...drawn.map((_, group) => curveTop(curveOf(theme, group), chosenMeasure())));
  const which = drawn.length < report.groups.length ? `the ${drawn.length} largest groups` : "each group";
  return drawn.length > 0 && section(`By ${report.groupColumn}`, `${curveCaption([theme])}, within ${which}, on one scale.`,
    html("ul", { class: "multiples wide" }, drawn.map((own, group) => html("li", {},
      html("h3", { dir: "auto" }, own.name),
      html("p", { class: "summary" }, shareText(shareIn(own, theme))),
      curveChart(theme, { height: 140, group, highest })))),
    drawn.length < report.groups.length && [html("h3", { class: "ranking-title" }, "The groups that have most of it"), leadingGroups(theme, 8)]);
}

const eraNote = "The other articles are mostly of other times, which may be why it differs.";

/** The themes that a group has clearly more of, by their excess over the whole archive. @param {Group} group */
function groupCard(group) {
  const most = 3;
  const marking = report.themes.map((theme) => ({ theme, lean: shareIn(group, theme).lean, share: shareIn(group, theme).share ?? 0 }))
    .filter(({ lean }) => lean > 0).sort((a, b) => b.share - b.theme.share - (a.share - a.theme.share));
  return html("li", {},
    html("h3", {}, groupLink(group), " ", html("span", { class: "value" }, counted(group.articles, "article"))),
    Boolean(group.era) && html("p", { class: "value" }, eraNote),
    marking.length === 0 && html("p", { class: "value" }, "No theme stands out."),
    html("ul", { class: "relations" }, marking.slice(0, most).map(({ theme, share }) =>
      html("li", {}, themeLink(theme), html("span", { class: "value" }, `${percent(share)}, against ${percent(theme.share)} overall`)))),
    marking.length > most && html("p", { class: "value cut" }, `And ${counted(marking.length - most, "more theme")}.`));
}

const leanNote = "▲ and ▼ mark a share that is clearly above or below that of the other articles.";

/** All the themes of one group, the largest first. @param {Group} group */
function groupProfile(group) {
  const share = (/** @type {Theme} */ theme) => shareIn(group, theme).share ?? 0;
  const themes = [...report.themes].sort((a, b) => share(b) - share(a));
  const widest = 1.25 * share(themes[0]) || 1;
  return section(group.name, `${counted(group.articles, "article")}. Its share of each theme, with 95% intervals. ${leanNote} ${group.era ? eraNote : ""}`,
    html("div", { class: "group-table profile" }, table(group.name, ["Theme", "In this group", "Overall", "Rank"], themes.map((theme) => [
      themeLink(theme), shareCell(theme, shareIn(group, theme), widest), percent(theme.share),
      shareIn(group, theme).rank > 0 ? html("a", { href: linkTo(`#/groups?rank=${theme.number}`) }, String(shareIn(group, theme).rank)) : "–",
    ]))));
}

/** Every theme's share in some groups, a few groups to a page. @param {Group[]} groups */
function groupTable(groups) {
  const groupsAPage = 6;
  /** @type {[string, string][]} */
  const pages = groups.flatMap(({ name }, i) => (i % groupsAPage === 0 ? [[String(i + 1), `${i + 1}–${Math.min(groups.length, i + groupsAPage)} of ${groups.length}: ${name}…`]] : []));
  const first = Number(pages.find(([value]) => value === parameter("first"))?.[0] ?? 1) - 1;
  const shown = groups.slice(first, first + groupsAPage);
  return section("Every theme’s share", `With 95% intervals. Each theme has one scale for all groups, and a pointed bar runs past it. ${leanNote}`,
    pages.length > 1 && html("div", { class: "controls" }, choice("Groups", "first", pages)),
    html("div", { class: "group-table" }, table("Themes by group",
      ["Theme", ...shown.map((group) => [groupLink(group), html("span", { class: "value" }, counted(group.articles, "article"))])],
      report.themes.map((theme) => [themeLink(theme), ...shareCells(theme, shown)]))));
}

/** The group of a name or, failing that, those whose names hold it. @param {string} sought */
function groupsNamed(sought) {
  const exact = report.groups.filter(({ name }) => folded(name) === folded(sought));
  return exact.length > 0 ? exact : report.groups.filter(({ name }) => folded(name).includes(folded(sought)));
}

/** @param {string} sought */
function groupLookup(sought) {
  const box = html("input", { id: "find-group", type: "search", list: "group-names", value: sought, placeholder: "A name, or part of one", autocomplete: "off" });
  // The view is drawn again only once the box has finished with the event.
  box.addEventListener("change", () => setTimeout(changeAddress, 0, { find: box.value.trim() || null, first: null }));
  return labelled("Look up a group", box, html("datalist", { id: "group-names" }, report.groups.map(({ name }) => html("option", { value: name }))));
}

/** @param {Group[]} groups @param {Theme|undefined} theme to rank them for */
function groupSections(groups, theme) {
  if (groups.length === 0) return [];
  if (theme) return [rankingSection(theme, groups)];
  if (groups.length === 1) return [groupProfile(groups[0])];
  return [
    section("What marks each group", "The themes that it has clearly more of than the other articles.", longList(groups.map(groupCard), 8, "multiples marks")),
    groupTable(groups),
  ];
}

export function groupsView() {
  if (report.groups.length === 0) return null;
  const sought = parameter("find") ?? "";
  const groups = sought ? groupsNamed(sought) : report.groups;
  const theme = findTheme(parameter("rank"));
  const rest = report.groupCount > report.groups.length ? ` This page has the ${report.groups.length} largest; groups.csv has and ranks all ${counted(report.groupCount, "group")}.` : "";
  const overlap = report.groupsOverlap ? " An article with several values counts in the group of each." : "";
  return [
    viewHeading(`Themes by ${report.groupColumn}`, `Each group is measured on its own ${basis}.${overlap} A theme’s page has the largest groups’ curves over time.${rest}`),
    correctionNote(),
    html("div", { class: "controls" }, groupLookup(sought), choice("Rank them for", "rank", [["none", "No theme"], ...themeOptions()], { chosen: String(theme?.number) })),
    sought && html("p", { class: "note found-groups", role: "status" }, `Found ${groups.length} of ${counted(report.groups.length, "group")} for “${sought}”. `,
      html("a", { href: addressWith({ find: null, first: null }) }, "Show all")),
    ...groupSections(groups, theme),
  ];
}
