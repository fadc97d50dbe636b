package main

import (
	"fmt"

	"github.com/themeflow/themeflow/internal/reason"
)

// advice has, for each kind of reason that a flag or a command can mend, a message with %s for the detail.
var advice = map[reason.Kind]string{
	reason.BadDateOrder: "--date-order: %s",
	reason.BadDayOrigin: "--days-since: %s",
	reason.BadEncoding:  "--encoding: %s",
	reason.BadFilter:    "--where: %s",
	reason.BadDateRange: "%s: swap --from and --to",
	reason.BadMinCount:  "--min-count: %s",
	reason.BadMaxShare:  "--max-share: %s",
	reason.BadMaxTerms:  "--max-terms: %s",

	reason.ResultAsInput:     "%s, and give -o a folder of its own",
	reason.OutputAmongInputs: "%s: give -o a folder of its own, such as -o results",
	reason.NotText:           "%s: if it is UTF-16 without a byte-order mark, add --encoding utf-16le or utf-16be",
	reason.NotUTF8:           "%s: name the file's encoding with --encoding, such as --encoding windows-1252, or save it as UTF-8",
	reason.WrongEncoding:     "%s: give --encoding the one that the file was saved in",
	reason.NoTextColumn:      "%s; name one with --text",
	reason.NoDateColumn:      "%s; name one with --date",
	reason.TextsElsewhere:    "%s: name their folder as the input, and this table with --metadata",
	reason.NamedTextAbsent:   "%s; check --text",
	reason.NamedDateAbsent:   "%s; check --date",
	reason.NamedTitleAbsent:  "%s; check --title",
	reason.NamedIDAbsent:     "%s; check --id",
	reason.Metadata:          "--metadata: %s",
	reason.AmbiguousDates:    "%s; say which with --date-order",
	reason.SwappedDates:      "%s; if they are right as they stand, give the order of the text dates with --date-order",
	reason.AmbiguousDays:     "%s; say which with --days-since 1900, 1960 or 1970",
	reason.MixedDateOrders:   "%s, or name one order with --date-order dmy or mdy to skip those that do not fit it",
	reason.WrongDateOrder:    "%s; check --date-order",
	reason.FutureDates:       "%s, or leave them out with --to",
	reason.NoUsableRecord:    "%s; check that the file is whole, or name other columns with --date and --text",
	reason.NoArticles:        "%s; check --where, --from and --to, and the columns chosen by --text and --date",
	reason.UnknownLanguage:   "%s; name one with --language, or list stop words with --stopwords",
	reason.NoStopList:        "%s; list stop words with --stopwords",
	reason.UnusedStopWords:   "--stopwords: %s",
	reason.UnusedKeepWords:   "--keep-words: %s",

	reason.UndatedDocument: "%s: put one in the file's name, or in a --metadata table",
	reason.Unmatched:       "%s (--where)",
	reason.TooEarly:        "%s (--from)",
	reason.TooLate:         "%s (--to)",
	reason.Duplicate:       "%s (--drop-duplicates)",

	reason.TooLittleText:   "%s; add articles, or check the text column with 'themeflow inspect'",
	reason.TooManyThemes:   "%s; lower -k",
	reason.TooFewThemes:    "%s; raise -k or leave it out",
	reason.TooFewClusters:  `%s; give --cluster a finer column, or --cluster ""`,
	reason.AlikeArticles:   "%s; to allow for that, give that column to --cluster",
	reason.BadPeriodColumn: "%s; --by also takes day, week, month, quarter, year, decade, or a multiple such as 5y",
	reason.TooFewPeriods:   "%s; choose shorter periods with --by",
	reason.Confounded:      "%s; leave a covariate out, or choose longer periods with --by",
	reason.GroupsOverlap:   "%s; 'themeflow trends --group' compares each with the articles that do not list it",
	reason.OneDate:         "%s: name another date column with --date, or add articles from other dates",

	reason.TextWithheld: "%s (--no-quotes); to read it on this computer all the same, add --show-text, which leaves report.html as it is",

	reason.NoCodes:       "--codes: %s",
	reason.CodesNotUTF8:  "%s: save the codes as CSV UTF-8, or as xlsx",
	reason.UnusableCodes: "--codes: %s",
	reason.NoCodebook:    "%s; 'themeflow run --codes FILE' makes it",
	reason.NumericCodes:  "%s: edit and --theme go by the themes' numbers",

	reason.NoJoinKey:    "%s; name the key with --on COLUMN, or --on COLUMN=HEADING if the table calls it otherwise",
	reason.JoinNotUTF8:  "%s: save the table as CSV UTF-8, or as xlsx",
	reason.KeyTwice:     "%s: keep one of them, or name more columns, as in --on country,year",
	reason.JoinInTheWay: `%s; join the mended table, or take it out with 'themeflow report FOLDER --join ""'`,
	reason.JoinInUse:    `%s; give that flag another column too, or "", as in --group ""`,
	reason.JoinKept:     `%s; 'themeflow report FOLDER --join ""' takes them out`,

	reason.SheetExists:      "%s; score a filled-in sheet with 'themeflow audit OUT SHEET', or name a new one with -o",
	reason.UncertainSheet:   "%s; learn from them with 'themeflow run INPUT --codes SHEET'",
	reason.SheetNeedsResult: "%s: put the sheet in that result's folder, and name it there",
	reason.AnswersUnused:    "%s; 'themeflow run INPUT --codes SHEET --codes EARLIER' learns from both",

	reason.NoResult:           "%s; name a folder that 'themeflow run INPUT -o FOLDER' has made",
	reason.NoSuchTheme:        "%s; 'themeflow themes' lists them",
	reason.NoGroups:           "%s; add groups with 'themeflow report FOLDER --group COLUMN'",
	reason.NoGroupColumn:      "%s; name one with --group",
	reason.NothingSelected:    "%s; check --where, --from and --to",
	reason.WholeArchiveTable:  "%s; 'themeflow report' changes those, and 'themeflow label --where' makes a result of some articles",
	reason.NoKeywordTable:     "%s; 'themeflow report' makes it if a theme is from --keywords",
	reason.NoUpdateTable:      "%s; 'themeflow update' makes it",
	reason.TableNotWritten:    "%s; 'themeflow report' makes it",
	reason.FileIsUsers:        "%s; 'themeflow themes FOLDER --table NAME' prints the result's table of that name",
	reason.WouldLoseWork:      "%s; choose another folder, or add --discard-edits",
	reason.WouldLoseUpdates:   "%s; add those inputs, choose another folder, or add --discard-edits",
	reason.WouldReplaceModel:  "%s; choose another folder, or use 'themeflow update' to add articles",
	reason.QuotesLeftOut:      "%s; --no-quotes=false puts them back",
	reason.ClustersDropped:    "%s; name another with --cluster",
	reason.PeriodsDropped:     "%s; choose others with --by",
	reason.UpdatesNotRepeated: "%s; repeat that with 'themeflow update'",
	reason.ReadDifferently:    "%s; for the new reading, make a new result with 'themeflow run'",
	reason.LeftOutEarly:       `%s; to add them, give update another --from, or --from ""`,
	reason.LeftOutLate:        `%s; to add them, give update another --to, or --to ""`,
	reason.LeftOutUnmatched:   `%s; to add them, give update another --where, or --where ""`,
	reason.UpdateSpoiledAudit: "%s; to score it, take this update back with --undo",
	reason.UndoSpoiledAudit:   "%s; to score it, repeat the update",
	reason.CannotUndo:         "%s; make it again with 'themeflow run --like OUT/run.json -o FOLDER', then repeat the updates",
	reason.UndoUnsuited:       "%s; change them with 'themeflow report' first",

	reason.BadModelShape: "%s; see 'themeflow hmm --help' for a model",
	reason.DecimalPoint:  "%s; check --decimal-comma",
	reason.JoinedSymbols: "%s: to read them so, use --characters",
	reason.AmbiguousComma: "%s: use --decimal-comma if it has a decimal comma, " +
		"and otherwise put spaces between readings and no marks between thousands",
}

// advise gives a reason's detail, with what to do about it.
func advise(r reason.Reason) string {
	if message, found := advice[r.Kind]; found {
		return fmt.Sprintf(message, r.Detail)
	}
	return r.Detail
}

func advised(reasons []reason.Reason) (messages []string) {
	for _, r := range reasons {
		messages = append(messages, advise(r))
	}
	return messages
}
