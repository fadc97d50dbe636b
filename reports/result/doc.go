// Package result keeps a study in a result folder. [Run] and [Label] make one;
// [Report], [Edit], [Update] and [UndoUpdate] change one; [Open] and [Load] read one.
//
// Each change takes the folder's lock and has one commit point, so an error, a
// cancelled context or a crash leaves the earlier result whole. Files that the
// user keeps in the folder stay.
//
// Users read the files at the top of the folder. The program reads only those in
// store, each a sealed file that is specified beside the code that writes it:
//
//	archive.bin   the articles and their terms (package corpus)
//	model.bin     the themes as fitted (package topics)
//	labels.bin    the passages as fitted, by article (labels.go)
//	state.bin     the origin, the settings, the graph and the diagnoses (store.go)
//	edits.bin     the user's edits, if there are any (store.go)
//	passages.bin  the passages after edits, by theme, best first (ranking.go)
//	tables.bin    the tables after edits, for the terminal (tables.go)
//
// The last two follow from the others. They let [Open] take constant time.
// The folder before-update holds the first four as they were before the latest update (undo.go).
package result
