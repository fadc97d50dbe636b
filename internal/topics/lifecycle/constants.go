package lifecycle

// These are the numbers in the rules of docs/trends.md. A name that ends in By is a ratio of two shares
// or rates, and one that ends in OneIn is a part, as one in so many.

// The choice of a period.
const (
	mostChartPeriods   = 120    // can be told apart on a chart
	leastFilledPeriods = 6      // with text; fewer show no curve
	mostChosenPeriods  = 5000   // are accepted where a longer period would leave fewer than that, or stray dates stretch the axis
	manyArticles       = 20     // give a period a share that can be read
	manyWords          = 10_000 // do so too, in MinArticles long articles such as speeches
	coarseOneIn        = 10     // articles may be dated more coarsely than the period, so that a few do not decide it
	partialOneIn       = 10     // of a period's days can be missing before its word count misleads
	columnStrayOneIn   = 10     // articles may lie in the time of another value of a column that gives the periods
	longestDateStep    = 365    // days: an article stands for its year at most
)

// The choice of a period where a coded sample corrects the shares.
const (
	manyDraws         = 30 // give a period a corrected share that can be read
	leastCodedPeriods = 4  // are kept unless their draws are too few for any share
)

// Intervals and tests.
const (
	priorUnits    = 4     // is the weight of a theme's usual dispersion, since a few articles cannot show their own
	leastSize     = 1.001 // effective units show a dispersion: one alone shows none
	continuity    = 0.25  // of a trial is half of the usual correction, which would overshoot 95%
	rounding      = 1e-9  // is allowed for in the shares of articles that are spread over periods
	fewClusters   = 20    // effective ones leave t within 7% of z; fewer get a warning
	contrastLevel = 0.05  // is the chance of any false contrast or relation of one kind, by Bonferroni's correction
	contrastBy    = 1.25  // keeps a large archive from making every small difference clear
	relatedBy     = 1.5   // does the same for relations

	mostCharacteristic = 5  // themes of a period: a list to take in at a glance
	timeClasses        = 16 // are the runs of periods within which groups are compared, so that their dates explain nothing
	leastClassUnits    = 20 // leave such a run enough for a group and for the others

	// Chance meetings are reckoned within classes of date and of length, the lengths doubling from shortestClass words.
	// Otherwise any two themes of one era would seem related, and so would any two that fill long articles.
	dateClasses, lengthClasses, shortestClass = 8, 16, 32
)

// Groups.
const (
	mostGroupPoints  = 1_000_000 // of all groups' curves are as many rows as a spreadsheet opens,
	leastGroupCurves = 50        // but so many groups always get curves

	leastRankedUnits = 2   // tell a group from an article
	spreadStep       = 3   // is the ratio of neighbouring weights of the prior, each of which is one spread of the groups
	spreads          = 12  // reach from a prior worth one trial to one worth 177,147
	spreadRounds     = 100 // of EM settle their mix

	leastWordUnits  = 5    // of a group use a word that is said to be its own
	wordedBy        = 1.5  // commoner than elsewhere, a word is worth listing
	wordLevel       = 0.05 // is the expected part of a list that is there by chance, and the chance of any list if groups are alike
	leastWordZ      = 2.5  // standard errors make a word worth an exact test
	leastRunUnits   = 24   // of a theme lie in a run of dates within which wordings are compared,
	mostDateRuns    = 64   // and there are no more runs than this
	lengthsInRun    = 3    // are the classes of a run by length, since longer passages use more words
	mostExactDegree = 500  // bounds the cost of an exact test, which grows as its square
)

// Events.
const (
	maxPools     = 240     // bounds the search for phases, which takes time in its square
	poolGrowth   = 1.25    // is the step by which pools grow until they are that few
	wander       = 0.15    // of itself is how far any share may drift, so that a large archive does not make every ripple an event
	extraPenalty = 4       // in deviance, on Schwarz's 2 ln(pools) for a cut, which alone is small where pools are few
	quietBy      = 5       // under the strongest phase, a phase is Quiet
	highPart     = 2.0 / 3 // of the strongest phase, a phase is High

	absentUnderStrongestBy = 8  // makes a theme all but absent
	absentUnderOverallBy   = 3  // is needed too, or the ordinary times around a spike would be an absence
	absenceOneIn           = 12 // of the time is the shortest absence; less is a lull

	burstBy          = 2    // over the phases on both sides
	burstOverallBy   = 1.5  // over the overall share, or the ordinary time between two lulls would be a burst
	burstOneIn       = 8    // of the time is the longest burst
	shortBurst       = 3    // periods are a burst on a short axis too,
	shortBurstOneIn  = 4    // if they are no more than this part of it
	peakLevel        = 0.01 // is stricter than contrastLevel, since every theme has a highest period
	peakPoolOneIn    = 50   // of the units make a pool for peaks, so that a thin period is none,
	mostPeakUnits    = 30   // but so many are always enough
	leastPeakLowPart = 0.8  // of the highest lower bound, so that a high share of a few articles yields to a sure one

	leastTrendPools = 3    // give each third one
	trendLevel      = 0.01 // is strict, since every theme is tested
	trendT          = 2    // is Student's t of the slope, which one pool that leaps does not reach
	trendBy         = 1.2  // between the first and last thirds is the least change worth a sentence
	middleReach     = 0.85 // of that change, from its midpoint, holds the middle third: beyond is a hump or a trough
)

// The choice and order of changes.
const (
	peakOverTrend = 3  // times as far above the overall share as a trend moves, a clear peak says more than the trend
	thinOneIn     = 50 // of the archive is too little to lead its changes,
	thinBy        = 4  // if its periods are also so many times smaller than the mean one
)

// The check of events against plain counts, and handovers.
const (
	leadingWords = 10     // of a theme are counted beside those of its name: as many as a reader sees
	namingWords  = 3      // of those stand for the name of a code, which is no word of the text
	ratePer      = 10_000 // words
	absentBy     = 4      // rarer, a theme's words bear out that it is all but absent
	enoughBy     = 2      // bears out any other change, as does the cube root of the curve's factor: words have other uses too
	typicalBy    = 3      // commoner in a theme's passages than in the rest of the text, a word is the theme's and not the time's

	leastEvenness    = 0.6 // of the keywords held in a theme's best quarter of the time; less in another bends its curve
	leastQuarterUses = 30  // give a quarter a part that can be compared

	successorsTried = 4       // rising themes, the nearest in words, are set against a falling one; each costs counts
	turnsBy         = 2       // stronger on its own side is each theme of a handover
	balancedBy      = 6       // bounds the one's gain against the other's loss: a small theme does not replace a large one
	nearOneIn       = 6       // of the time on each side of the change must have one of the two, or the subject lapsed
	leastCarried    = 1.0 / 5 // of the other's leading words are in each theme's passages,
	wellCarried     = 1.0 / 3 // and so many in one's, since a successor brings words of its own
	leastSharedRate = 0.5     // of its own theme's rate lets a word be named as shared
)

// Wordings and their changes.
const (
	wordBudget   = 40_000_000 // bounds the memory for the passages' words, at about two bytes each
	excerptCost  = 24         // is the memory of an excerpt itself, in words
	mostWordings = 20_000     // bounds the entries of all themes' Wording together

	wordsShown     = 10    // of a period or era
	wordsTried     = 20    // of each era are searched for a change of wording
	usesPerPassage = 3     // count at most, so that one long passage does not decide
	leastLogRatio  = 0.01  // keeps an order where a theme is the whole archive and every ratio is 1
	enteringBy     = 2     // more passages have a word that enters,
	enteringLevel  = 0.001 // at a level that allows for ten words in every period
	mostEras       = 6     // fit side by side on a page
	leastPassages  = 15    // show a wording
	strayOneIn     = 100   // of a theme's words at each end are left out, so that strays do not stretch its eras

	leastHeld      = 0.1            // of a side's passages use a word of which it can be said to speak
	rewordedBy     = 3              // rarer on the other side
	rewordingLevel = 1e-4           // allows for about a hundred words at each of five cuts
	markingWords   = 3              // are given for a side, to fit a sentence
	leastCarriedOn = 0.2            // of the passages, summed over the words that carry on, make the two sides one subject
	leastSide      = 0.5 / mostEras // of the theme's words is half an era's due; less is what a faded theme leaves over
	misspeltOneIn  = 4              // of their letters must differ, or two words are spellings of one
)

// The search for a column that should be the clusters.
const (
	surveyedArticles = 3000 // are about so many, which keeps its cost fixed,
	surveyedBlocks   = 16   // from no fewer blocks if there are as many,
	surveyedColumns  = 40   // in the first columns
	leastSurveyed    = 100  // articles show a correlation
	neighbours       = 50   // in time give the mean that takes a theme's own course out

	leastMembers    = 2   // to a value, on average, or the few values that repeat would speak for all
	leastValues     = 10  // make clusters; a column with fewer holds groups to compare
	likenessZ       = 5   // standard errors allow for every theme in every column, and for skewed shares
	leastLikeness   = 0.1 // of the variance is much
	leastInflation  = 1   // is added to the variance of the overall share, which is then twice as large
	mostInCommonest = 0.3 // of the themes lie in each one's commonest value; with more, the column names subjects
	mostLikeness    = 0.6 // of the variance of all themes together; with more, the column names finer subjects
)
