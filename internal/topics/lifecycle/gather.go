package lifecycle

import (
	"maps"
	"slices"

	"github.com/themeflow/themeflow/internal/kernel"
)

// byUnit orders the articles so that reprints follow their original.
func (in *labelled) byUnit() []int32 {
	order := kernel.Sequence(len(in.infos))
	in.sortByUnit(order)
	return order
}

func (in *labelled) sortByUnit(articles []int32) {
	keys := make([]uint64, len(articles))
	for i, article := range articles {
		keys[i] = uint64(in.infos[article].Original)<<32 | uint64(article)
	}
	slices.Sort(keys)
	for i, key := range keys {
		articles[i] = int32(key)
	}
}

// series gathers the given articles, which are in the order of byUnit.
func (in *labelled) series(order []int32, periods, window int) Series {
	s := Series{articles: make([]article, len(order)), Bulk: in.bulk, dates: in.dates, window: max(1, window)}
	parts := make([][]part, max(1, len(in.position))) // by theme number
	s.everything = make([]part, 0, len(order))
	byDate := map[int32]*Volume{} // Unknown and Coverage hold counts until the end
	for at, number := range order {
		info, position := in.infos[number], int32(at)
		s.articles[at] = article{unit: position, date: in.line.ofArticle[number], words: float32(info.Words)}
		if at > 0 && in.infos[order[at-1]].Original == info.Original {
			s.articles[at].unit = s.articles[at-1].unit
		}
		covered := int32(0)
		for _, passage := range in.passagesOf(int(number)) {
			own := parts[passage.Theme]
			if len(own) == 0 || own[len(own)-1].article != position {
				own = append(own, part{article: position})
			}
			own[len(own)-1].words += float32(passage.Words)
			parts[passage.Theme] = own
			covered += passage.Words
		}
		if covered < info.Words {
			parts[0] = append(parts[0], part{position, float32(info.Words - covered)})
		}
		if info.Words > 0 {
			s.everything = append(s.everything, part{position, float32(info.Words)})
		}
		unknown := in.labels.Articles[number].Unknown
		date := s.articles[at].date
		if byDate[date] == nil {
			byDate[date] = &Volume{}
		}
		byDate[date].add(Volume{1, float64(info.Words), float64(unknown), float64(covered)}, 1)
	}
	s.parts = maps.Collect(slices.All(parts))

	s.Volumes = make([]Volume, periods)
	for _, i := range slices.Sorted(maps.Keys(byDate)) {
		volume := *byDate[i]
		s.Total.add(volume, 1)
		for offset, weight := range in.dates[i].weights {
			s.Volumes[in.dates[i].first+offset].add(volume, weight)
		}
	}
	s.Total.countsToShares()
	if in.basis == OfArticles {
		in.countArticles(&s, order)
	}
	in.addClusters(&s, order)
	s.own, s.all = s.tallyPeriods(s.everything)
	s.whole = s.tally(s.everything, single)[0]
	s.wholes = make(map[int]sums, len(s.parts))
	for theme, own := range s.parts {
		s.wholes[theme] = s.tally(own, single)[0]
	}
	var themes sums
	for theme := 1; theme < len(parts); theme++ {
		themes = themes.plus(s.wholes[theme])
	}
	s.typical = 1
	if themes.words > 0 {
		s.typical = themes.squares / themes.crossed
	}
	s.labelled = make([]float64, periods)
	for period, background := range s.tally(s.parts[0], sliding(periods, s.window)) {
		s.Volumes[period].countsToShares()
		s.labelled[period] = s.all[period].words - background.words
	}
	in.addSample(&s, order)
	return s
}

func (v *Volume) add(other Volume, weight float64) {
	v.Articles += weight * other.Articles
	v.Words += weight * other.Words
	v.Unknown += weight * other.Unknown
	v.Coverage += weight * other.Coverage
}

func (v *Volume) countsToShares() {
	v.Unknown /= v.Words
	v.Coverage /= v.Words
}
