package topics

import "github.com/themeflow/themeflow/corpus"

// A stretch is a run of words that has one state: a passage in the making.
type stretch struct {
	article            int // within the block
	state              int32
	firstWord, endWord int32
	firstTerm, endTerm int32 // among the article's known terms
}

// cut turns one article's path into stretches that end where sentences do: a
// sentence takes the state of most of its terms. The path is rewritten to
// match. It returns the number of words that the model does not know.
func (l *labeller) cut(article int, words corpus.Words) (unknown int32) {
	path, known := l.states.rows[article], uint32(len(l.model.Background))
	next, afterLong := stretch{article: article}, false
	for i := range words.Sentences {
		next.firstWord, next.endWord, next.firstTerm = words.Sentences[i].FirstWord, words.SentenceEnd(i), next.endTerm
		sentence := words.Terms[next.firstWord:next.endWord]
		terms, others := countTerms(sentence, known)
		next.endTerm, unknown = next.endTerm+terms, unknown+others
		// The archive breaks a sentence that reaches the limit, so the rest of it follows.
		long := len(sentence) >= l.model.Reading.LongestSentence
		switch states := path[next.firstTerm:next.endTerm]; {
		case len(states) == 0: // joins a passage only by lying within it
		case long || afterLong:
			l.cutAtWords(next, words.Terms)
		default:
			next.state = commonest(states)
			for t := range states {
				states[t] = next.state
			}
			l.extend(next)
		}
		afterLong = long
	}
	return unknown
}

// countTerms counts the terms below known, and the words that are too rare or too new to be such.
func countTerms(words []int32, known uint32) (terms, unknown int32) {
	for _, word := range words { // without a branch, which text would mispredict
		isTerm := int32((uint64(uint32(word)) - uint64(known)) >> 63)
		terms += isTerm
		unknown += 1 + word>>31 - isTerm + int32((uint64(uint32(word-corpus.Unknown))-1)>>63)
	}
	return terms, unknown
}

// cutAtWords follows the path through a sentence that is too long to be one.
// Words that are no known term go with the term before them.
func (l *labeller) cutAtWords(sentence stretch, words []int32) {
	path, run := l.states.rows[sentence.article], sentence
	run.state, run.endTerm = path[run.firstTerm], run.firstTerm
	for word := sentence.firstWord; word < sentence.endWord; word++ {
		if uint32(words[word]) >= uint32(len(l.model.Background)) {
			continue
		}
		if state := path[run.endTerm]; state != run.state {
			run.endWord = word
			l.extend(run)
			run.state, run.firstWord, run.firstTerm = state, word, run.endTerm
		}
		run.endTerm++
	}
	run.endWord = sentence.endWord
	l.extend(run)
}

// extend appends a stretch, or lengthens the last one if it has the same state.
func (l *labeller) extend(next stretch) {
	if n := len(l.stretches); n > 0 && l.stretches[n-1].article == next.article && l.stretches[n-1].state == next.state {
		l.stretches[n-1].endWord, l.stretches[n-1].endTerm = next.endWord, next.endTerm
		return
	}
	l.stretches = append(l.stretches, next)
}

// commonest is the state that a path holds longest; of equals, the first to get there.
func commonest(states []int32) int32 {
	best, most := states[0], 0
	for t, state := range states {
		if most >= len(states)-t {
			break
		}
		if t > 0 && state == states[t-1] {
			continue
		}
		count := 0
		for _, other := range states[t:] {
			if other == state {
				count++
			}
		}
		if count > most {
			best, most = state, count
		}
	}
	return best
}

// passages keeps the stretches that are surely about their theme, and finds their places in the text.
func (l *labeller) passages() ([]Passage, error) {
	passages := make([]Passage, 0, len(l.stretches))
	var places []corpus.Place // of the article placed, read only if a passage starts or ends within a sentence
	placed := int32(-1)
	for _, s := range l.stretches {
		if s.state == 0 {
			continue
		}
		evidence := l.emissions.weigh(l.terms.rows[s.article][s.firstTerm:s.endTerm], s.state)
		if !l.model.Options.Textbook && evidence < float32(l.model.Reading.Margin) {
			continue
		}
		p := Passage{Article: int32(l.block.First + s.article), Theme: s.state, FirstWord: s.firstWord, Words: s.endWord - s.firstWord, Evidence: evidence}
		var sum float64
		for _, posterior := range l.posteriors.rows[s.article][s.firstTerm:s.endTerm] {
			sum += float64(posterior)
		}
		p.Confidence = float32(min(1, sum/float64(s.endTerm-s.firstTerm)))

		words := l.block.Articles[s.article]
		first, last := words.SentenceOf(s.firstWord), words.SentenceOf(s.endWord-1)
		p.Start, p.End = words.Sentences[first].Start, words.Sentences[last].End
		startsWithin, endsWithin := s.firstWord > words.Sentences[first].FirstWord, s.endWord < words.SentenceEnd(last)
		if placed != p.Article && (startsWithin || endsWithin) {
			var err error
			if places, err = l.archive.Places(int(p.Article)); err != nil {
				return nil, err
			}
			placed = p.Article
		}
		if startsWithin {
			p.Start = places[s.firstWord].Start
		}
		if endsWithin {
			p.End = places[s.endWord-1].End
		}
		passages = append(passages, p)
	}
	return passages, nil
}
