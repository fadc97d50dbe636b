package reason

// A Kind is a cause, in words that fit every case of it.
type Kind string

func (k Kind) Error() string { return string(k) }

// Reason is for a cause that has nothing to add to its kind.
func (k Kind) Reason() Reason { return Reason{k, string(k)} }

// Settings that no input could satisfy.
const (
	BadDateOrder Kind = "unknown order of dates"
	BadDayOrigin Kind = "unknown start for counts of days"
	BadEncoding  Kind = "unknown encoding"
	BadFilter    Kind = "unusable filter"
	BadQuery     Kind = "unusable query"
	BadDateRange Kind = "the range of dates ends before it starts"
	BadMinCount  Kind = "unusable least count of a term"
	BadMaxShare  Kind = "unusable greatest share of a term"
	BadMaxTerms  Kind = "unusable limit on terms"
)

// Inputs that cannot be read as they are, or were read with a doubt.
const (
	ResultAsInput     Kind = "an input is a result folder"
	OutputAmongInputs Kind = "the result's folder holds inputs"
	NotText           Kind = "this is not text in a known format"
	NotUTF8           Kind = "the bytes are not UTF-8"
	WrongEncoding     Kind = "the bytes do not fit the encoding"
	NoTextColumn      Kind = "no text column"
	NoDateColumn      Kind = "no date column"
	TextsElsewhere    Kind = "a table lists files, and holds no texts"
	NamedTextAbsent   Kind = "the column named for the text is absent"
	NamedDateAbsent   Kind = "the column named for the date is absent"
	NamedTitleAbsent  Kind = "the column named for the title is absent"
	NamedIDAbsent     Kind = "the column named for the id is absent"
	Metadata          Kind = "the table of metadata does not fit the files"
	AmbiguousDates    Kind = "day and month cannot be told apart"
	SwappedDates      Kind = "a spreadsheet has exchanged day and month"
	AmbiguousDays     Kind = "days are counted from an unknown start"
	MixedDateOrders   Kind = "dates are written in two orders"
	WrongDateOrder    Kind = "dates are not in the order given"
	FutureDates       Kind = "dates lie in the future"
	DoubtfulDates     Kind = "dates may have been misread"
	InputPassedOver   Kind = "part of the input gave no articles"
	EmptyInput        Kind = "the input holds no records"
	NoUsableRecord    Kind = "no record could be used"
	NoArticles        Kind = "the input gives no articles"
	ManySkipped       Kind = "records were skipped"
	SharedIDs         Kind = "different articles have one id"
	UnknownLanguage   Kind = "no language is known for the text"
	NoStopList        Kind = "the language has no stop list"
	ReprintsAdded     Kind = "an update added reprints"
	LanguageLimit     Kind = "the language is not fully supported"
	MixedLanguages    Kind = "the articles are in several languages"
	UnusedStopWords   Kind = "no article has a stop phrase"
	UnusedKeepWords   Kind = "no article has a word that is to be kept"
)

// Why a record was skipped. Results store these words, with the record's own values for each "…": see [Stored].
const (
	NoText          Kind = "no text"
	NoWords         Kind = "no words"
	NoDate          Kind = "no date"
	UndatedDocument Kind = "no date in the document or its path"
	BadDate         Kind = "the date … is not understood"
	MisfitDate      Kind = "the date … does not fit the way its column is written"
	WildDate        Kind = "wild date …, far from the other articles' dates"
	WildYear        Kind = "wild two-digit year …, far from the other articles' years"
	DatedBC         Kind = "dated BC, and only years from AD 1 on can be used"
	ExtraCells      Kind = "the row has … cells and the header …"
	ListOfArticles  Kind = "the page seems to list … dated articles, in a layout that is not read"
	NotPublished    Kind = "not a published post or page, but of the type … with the status …"
	NotAPost        Kind = "not a post or a page, but of the kind …"
	BrokenXML       Kind = "the XML is broken at line …"
	Unmatched       Kind = "left out by the filter"
	TooEarly        Kind = "dated before the chosen range"
	TooLate         Kind = "dated after the chosen range"
	ExportedTwice   Kind = "exported twice"
	Shortened       Kind = "lacks the title, the exact date or the whole text of the article with its id, which stays as it is"
	Duplicate       Kind = "repeats another article"
)

// Themes and trends that cannot be found, or deserve caution.
const (
	TooLittleText   Kind = "too little text for themes"
	TooManyThemes   Kind = "too many themes for the archive"
	TooFewThemes    Kind = "fewer themes than the keywords name"
	OneDate         Kind = "every article has the same date"
	DoubtfulThemes  Kind = "keywords or codes may not give the themes that were meant"
	TooFewClusters  Kind = "too few clusters for an interval"
	AlikeArticles   Kind = "articles with one value of a column are alike"
	BadPeriodColumn Kind = "the column gives no periods"
	TooFewPeriods   Kind = "too few periods for a test"
	Confounded      Kind = "a covariate goes wholly with time or with another"
	GroupsOverlap   Kind = "a covariate puts an article in several groups"
	Untestable      Kind = "the articles cannot answer the question"
	DoubtfulTrends  Kind = "the trends may mislead"
)

// Coded examples that cannot be used, or were read with a doubt.
const (
	NoCodes         Kind = "no table or column of codes"
	CodesNotUTF8    Kind = "the table of codes is not UTF-8"
	UnusableCodes   Kind = "the table holds no usable codes"
	CodesConflict   Kind = "a setting does not go with codes"
	DoubtfulCodes   Kind = "codes may have been misread"
	NumericCodes    Kind = "codes are the numbers of other themes"
	MalformedRow    Kind = "the row is malformed"
	NoID            Kind = "the row has neither an id nor a text"
	UnknownID       Kind = "the id is not in the archive"
	RoundedID       Kind = "a spreadsheet has rounded the id"
	AmbiguousID     Kind = "several articles have the id"
	SkippedID       Kind = "the article was skipped"
	FilteredID      Kind = "the article was left out by the run's settings"
	BadOffsets      Kind = "the offsets mark no words of the article"
	QuotationAbsent Kind = "the text is not found"
	QuotationTwice  Kind = "the text is found more than once"
	LongCode        Kind = "the code is too long for a name"
	SingleExample   Kind = "the code has a single example"
)

// Tables that cannot be joined to the articles, or only in part.
const (
	NoJoinKey     Kind = "the table and the articles share no key"
	JoinNotUTF8   Kind = "the table to join is not UTF-8"
	KeyTwice      Kind = "the table gives a key twice"
	JoinMisfit    Kind = "the table's columns do not fit the articles'"
	JoinInTheWay  Kind = "a joined table does not fit the articles after this change"
	JoinInUse     Kind = "a setting names a joined column that would go"
	UnmatchedKeys Kind = "keys match nothing"
	JoinReplaced  Kind = "a table replaced one with other columns"
	JoinKept      Kind = "a new result keeps the joined columns"
)

// Audit sheets.
const (
	SheetExists      Kind = "the sheet exists already"
	DoubtfulSheet    Kind = "a sheet is not used in full"
	UncertainSheet   Kind = "the sheet is no random sample"
	SheetNeedsResult Kind = "the sheet cannot be read without its result"
	AnswersReplaced  Kind = "later answers replace earlier ones"
	AnswersUnused    Kind = "a larger sample corrects the trends"
)

// What a result lacks, and what a change to it would lose or has left out.
const (
	NoResult           Kind = "the folder holds no result"
	Damaged            Kind = "the file is damaged"
	Newer              Kind = "the file was written by a newer themeflow"
	Locked             Kind = "another command is writing to the folder"
	Changed            Kind = "the result has changed since it was shown"
	TextWithheld       Kind = "the result is set to show no text"
	NoUse              Kind = "a query has no use"
	ClosedForm         Kind = "a query's words are also written as one"
	NoSuchTheme        Kind = "no such theme"
	NoGroups           Kind = "the result compares no groups"
	NoGroupColumn      Kind = "no column of groups is named"
	NothingSelected    Kind = "the selection holds no article"
	WholeArchiveTable  Kind = "the table cannot be made of a selection"
	NoKeywordTable     Kind = "the result has no table of keywords"
	NoCodebook         Kind = "the result learnt no codes"
	NoUpdateTable      Kind = "the result has not been updated"
	TableNotWritten    Kind = "the result lacks a table"
	FileIsUsers        Kind = "the user's own file has the name of a table"
	FileKept           Kind = "a file that the user changed was kept"
	WouldLoseWork      Kind = "a new result would lose edits, updates or the use of an audit sheet"
	WouldLoseUpdates   Kind = "a new result would lose articles from updates"
	WouldReplaceModel  Kind = "the new result would replace the model's own"
	QuotesLeftOut      Kind = "the report leaves out quotes, as before"
	ClustersDropped    Kind = "the articles lack the model's column of clusters"
	PeriodsDropped     Kind = "the articles lack the model's column of periods"
	RunDiffers         Kind = "the run differs from the one that it repeats"
	UpdatesNotRepeated Kind = "the run that is repeated was updated afterwards"
	ReadDifferently    Kind = "files in the result now read differently"
	LeftOutEarly       Kind = "an update left out records before its range"
	LeftOutLate        Kind = "an update left out records after its range"
	LeftOutUnmatched   Kind = "an update's filter left out records"
	UndoSpoiledAudit   Kind = "without the update, an audit sheet can no longer be scored"
	UpdateSpoiledAudit Kind = "after the update, an audit sheet can no longer be scored"
	CannotUndo         Kind = "the result from before the update is gone"
	UndoUnsuited       Kind = "the report's settings do not suit the articles before the update"
)

// Files of hidden Markov models and their observations.
const (
	BadModelShape  Kind = "a part of the model has the wrong shape"
	AmbiguousComma Kind = "a comma may be decimal, or lie between readings"
	DecimalPoint   Kind = "a reading has a point where commas are decimal"
	JoinedSymbols  Kind = "symbols are run together"
)
