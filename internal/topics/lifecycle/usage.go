package lifecycle

// A usage counts the terms of some passages.
type usage struct {
	byTerm []termUse
	used   []int32 // the terms with a count
	// passages and terms count all that was read, and originals the passages that are no reprints.
	passages, terms, originals int
}

// A termUse counts a term's uses, and the original passages that have it. The last to have it is passage number latest.
type termUse struct{ count, originals, latest int32 }

func (u *usage) reset() {
	for _, term := range u.used {
		u.byTerm[term] = termUse{}
	}
	*u = usage{byTerm: u.byTerm, used: u.used[:0]}
}

func (u *usage) add(e *excerpt) {
	u.passages++
	u.terms += len(e.terms)
	var original int32
	if !e.reprint {
		original = 1
	}
	u.originals += int(original)
	passage := int32(u.passages)
	for _, term := range e.terms {
		use := &u.byTerm[term]
		if use.count == 0 {
			u.used = append(u.used, term)
		}
		use.count++
		if use.latest != passage {
			use.latest = passage
			use.originals += original
		}
	}
}

// merge adds the counts of other passages.
func (u *usage) merge(other *usage) {
	u.passages += other.passages
	u.terms += other.terms
	u.originals += other.originals
	for _, term := range other.used {
		use := &u.byTerm[term]
		if use.count == 0 {
			u.used = append(u.used, term)
		}
		use.count += other.byTerm[term].count
		use.originals += other.byTerm[term].originals
	}
}

// clearlyMore lists those of some words that a clearly larger share of u's passages have than of other's.
func (u *usage) clearlyMore(words []Word, other *usage) (texts []string) {
	for _, word := range words {
		here := trials{float64(u.byTerm[word.Term].originals), float64(u.originals)}
		there := trials{float64(other.byTerm[word.Term].originals), float64(other.originals)}
		if here.share() >= enteringBy*there.share() && differ(here, there) < enteringLevel {
			texts = append(texts, word.Text)
		}
	}
	return texts
}
