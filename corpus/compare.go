package corpus

import "github.com/themeflow/themeflow/corpus/internal/hashed"

// CountMissing counts the articles, from number first on, whose date and words no article of another archive has.
func (a *Archive) CountMissing(first int, other *Archive) (missing int, err error) {
	var held hashed.Index
	held.Reserve(other.Len())
	if err := other.eachWording(0, func(key uint64) { held.Add(key) }); err != nil {
		return 0, err
	}
	err = a.eachWording(first, func(key uint64) {
		if held.Find(key) < 0 {
			missing++
		}
	})
	return missing, err
}

// eachWording gives a hash of the date and words of each article from number first on.
func (a *Archive) eachWording(first int, use func(uint64)) error {
	for block := max(0, a.BlockOf(first)); block < a.Blocks(); block++ {
		records, err := a.heldRecords(block)
		if err != nil {
			return err
		}
		for _, r := range records {
			if int(r.number) >= first {
				use(hashed.Chain(r.wording, uint64(packDate(r.date))))
			}
		}
	}
	return nil
}
