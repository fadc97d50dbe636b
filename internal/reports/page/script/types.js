// The shapes of the two JSON blocks that data.go writes. A period is an index
// into Report.periods, and a theme is its number.

/**
 * @typedef {object} Report
 * @property {string} title
 * @property {string} language of the articles
 * @property {string} range such as "1790–2021"
 * @property {Sentence} lede
 * @property {Fact[]} totals
 * @property {"words" | "articles"} [measure] what the shares are of, if not words
 * @property {boolean} [zoomed] whether the text is only parts of an archive
 * @property {string} periodName such as "year" or "5 years"
 * @property {string} [correction] says what a coded sample corrects, if one does
 * @property {string[]} curveNotes how to read every curve
 * @property {Period[]} periods
 * @property {Tick[][]} ticks sets of ticks, from sparse to dense
 * @property {Theme[]} themes
 * @property {Family[]} families in the stream graph's order, from top to bottom
 * @property {Record<number, number>} successors the theme that each merged one is now part of, or 0 for a dropped one
 * @property {number} streamReach the periods on either side that the stream graph is smoothed over
 * @property {Finding[]} findings
 * @property {Era[]} eras
 * @property {Flow} flow
 * @property {Subject[]} emerging
 * @property {string} groupColumn
 * @property {number} groupCount includes those that the page has no room for
 * @property {boolean} [groupsOverlap]
 * @property {Group[]} groups
 * @property {Codebook} [codebook] for a model that learnt codes
 * @property {About} about
 * @property {import("./server.js").Serving} [served] on a page that a server gave
 * @property {{where: string, articles: number[], passages: Record<number, number[]>}[]} tallies by period: the archive's, then those of the groups with curves
 * @property {boolean} noQuotes
 */

/** @typedef {{text: string, href?: string, theme?: number}[]} Sentence */
/** @typedef {{label: string, value: string}} Fact */
/** @typedef {{x: number, label: string}} Tick */
/** @typedef {{from: number, to: number}} Stretch both ends included */
/** @typedef {Stretch & {share: number, name: string}} Level a stated share, with the name of its time */
/** @typedef {(number|null)[]} Values one for each period; null is a gap */
/** @typedef {{share: Values, low: Values, high: Values, absolute: Values, normalized: Values, offScale: number[], corrected?: boolean}} Curve offScale are the periods that do not set its scale */
/** @typedef {"share"|"absolute"|"normalized"} Measure */
/** @typedef {{share: number|null, low: number|null, high: number|null}} Estimate the share is null where too little was coded */
/** @typedef {{label: string, themes: number[], peaks: number[]}} Era a peak is the period to show for a theme */
/** @typedef {{label: string, words: string[], entering: string[], leaving: string[]}} Wording */
/** @typedef {{theme: number, articles: number, lift: number}} Relation */
/** @typedef {{kind: string, sentence: Sentence, href: string, evidence: string, theme: number, stretch: Stretch|null, levels?: Level[], focus: Stretch, group?: number}} Finding its chart must show all of focus */

/**
 * @typedef {object} Period
 * @property {string} label as in trends.csv
 * @property {string} name as in a sentence
 * @property {string} start the date of its start, for an axis
 * @property {string} first day
 * @property {string} last day
 * @property {number} articles
 * @property {number} words
 * @property {boolean} partial
 */

/**
 * @typedef {object} Theme
 * @property {number} number
 * @property {string} name
 * @property {string[]} labels two shortenings of the name, the longer first
 * @property {number} colour
 * @property {number} share
 * @property {Sentence} story
 * @property {Fact[]} facts
 * @property {string} kind Empty for a subject.
 * @property {string[]} weaknesses
 * @property {string[]} words most probable first
 * @property {number[]} weights their probabilities
 * @property {Curve} curve
 * @property {number} peak a period, or -1
 * @property {Level|null} clearPeak
 * @property {Curve} [ownCurve] each period's own values, where the curve has a sliding window
 * @property {"rising"|"falling"|"none"} trend
 * @property {number} change late share less early share
 * @property {string} thirds those two shares, in words
 * @property {Stretch[]} bursts
 * @property {Wording[]} eras
 * @property {Relation[]} together
 * @property {Relation[]} next
 * @property {{caution: string, table: Table}} [keywords] The caution is empty, or the rest of a sentence about the theme.
 */

/** @typedef {Pick<Theme, "number"|"name"|"labels"|"colour"|"share"|"curve"|"peak"> & {themes: number[]}} Family its themes are by falling size */
/** @typedef {Theme|Family} Band */

/** @typedef {{name: string, words: string[], note: string}} Subject */
/** @typedef {Subject & {number: number, interval: number, thread: number, lane: number, theme: number, share: number, main: boolean, events: string[]}} Span */
/** @typedef {{source: number, target: number, weight: number, bridge: boolean}} Transition */
/** @typedef {{intervals: string[], spans: Span[], transitions: Transition[], events: FlowEvent[], allSpans: number}} Flow allSpans counts the whole graph's */
/** @typedef {{kind: string, sentence: Sentence, span: number}} FlowEvent its span is the one that carries its symbol */

/** @typedef {Estimate & {lean: number, rank: number}} GroupShare lean is 1, -1 or, within noise, 0; rank counts from 1, and is 0 for a group without one */

/**
 * @typedef {object} Group
 * @property {string} name
 * @property {boolean} [era] whether it is mostly of other times than the other articles
 * @property {number} articles
 * @property {GroupShare[]} shares by position in Report.themes
 * @property {Curve[]} curves likewise; only the largest groups have them
 */

/**
 * @typedef {object} Codebook
 * @property {string} lede
 * @property {Fact[]} facts
 * @property {string[]} cautions
 * @property {string} weakRule
 * @property {{theme: number, examples: number, precision: number|null, recall: number|null, f1: number|null, mistakenFor: number|null}[]} codes theme 0 is none
 * @property {boolean} learntHere rather than from another archive
 * @property {number[]} matrix the themes of the rows and columns of cells
 * @property {number[][]} cells texts, by the coders' choice and then the model's
 */

/** @typedef {{title: string, note: string, columns: string[], rows: string[][]}} Table */
/** @typedef {{methods: string, references: string[], warnings: string[], tables: Table[]}} About */

/**
 * @typedef {object} Evidence
 * @property {Quote[]} quotes the last may have been dropped for size, so a position may hold none
 * @property {Record<number, number[]>} best each theme's best quotes
 * @property {Record<number, (Stretch & {words: string[]})[]>} wordings each theme's words through time
 * @property {Record<number, number[]>} spans each span's quotes
 * @property {number[][]} emerging each emerging theme's quotes
 * @property {Reading[]} readings
 * @property {number} passages in the whole archive
 */

/**
 * @typedef {object} Citation
 * @property {string} id of the article, or empty without quotes
 * @property {string} date
 * @property {string} title
 * @property {string} [author] who spoke or wrote
 * @property {string} [outlet]
 */

/** @typedef {Citation & QuotedPassage} Quote */

/**
 * @typedef {object} QuotedPassage
 * @property {number} article its place in articles.csv, from 1
 * @property {number} theme 0 for a quote that shows a span or an emerging theme
 * @property {number} from first period that the article counts in
 * @property {number} to
 * @property {number} group position in Report.groups, or -1
 * @property {number} words of the whole passage
 * @property {string[]} text plain and telling pieces in turn
 * @property {number} start of the text in the article's content, in code points
 * @property {number} end
 * @property {number} reading the number in Evidence.readings, from 1, of one that shows the text, or 0
 */

/** @typedef {{theme: number, passage: number, start: number, text: string[]}} Part passage counts from 1, and is 0 for the background */
/** @typedef {Citation & {heading: Part[], parts: Part[], wordsBefore: number, wordsAfter: number}} Reading an extract leaves words out */

export {};
