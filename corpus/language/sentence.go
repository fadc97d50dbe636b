package language

import "math/bits"

// A Sentence gathers the function words of one sentence of an archive, to tell whether it is in another language.
type Sentence struct {
	words int
	votes votes
	lists Set
}

// Add takes what [Listing] gives for a word. Leave out the words that are names.
func (s *Sentence) Add(lists Set) {
	s.words++
	s.lists |= lists
	s.votes.add(lists, 1)
}

// Languages gives own if the sentence has no fewer of its function words than of any other language's, and else those that
// it clearly has most of, which may be close neighbours. It gives nothing for a sentence that shows too little.
func (s *Sentence) Languages(own Set) (found Set) {
	const leastLead, leastShare = 2, 0.2
	ours := 0
	if own != 0 {
		ours = s.votes[bits.TrailingZeros64(uint64(own))]
	}
	if s.lists == 0 {
		return 0
	}
	most := s.votes[s.votes.best()]
	if ours == most {
		return own
	}
	if most < ours+leastLead || float64(most) < leastShare*float64(s.words) {
		return 0
	}
	for i, count := range s.votes {
		if count == most {
			found |= 1 << i
		}
	}
	return found
}
