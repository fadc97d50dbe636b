package study

import (
	"cmp"
	"context"
	"slices"

	"github.com/themeflow/themeflow/internal/topics/correction"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// correct takes the largest coded sample that is not refused, if there is one.
func (s *Study) correct(ctx context.Context) error {
	samples := []*correction.Sample{s.Fitted.Sample, nil}
	if len(s.Fitted.Answers) > 0 {
		a, err := s.Fitted.Audit(s.Archive, s.Edits)
		if err != nil {
			return err
		}
		if samples[1], s.Refusal, err = a.Sample(ctx, s.Fitted.Answers); err != nil {
			return err
		}
	}
	samples = slices.DeleteFunc(samples, func(sample *correction.Sample) bool { return sample == nil })
	slices.SortStableFunc(samples, func(a, b *correction.Sample) int { return cmp.Compare(len(b.Units), len(a.Units)) })
	numbers, err := s.Edits.Numbers(s.Fitted.Model)
	if err != nil {
		return err
	}
	for _, sample := range samples {
		if err := s.correctWith(sample, numbers); err != nil {
			return err
		}
		if s.correction != nil {
			s.Sample = sample
			break
		}
	}
	return nil
}

// correctWith compares a sample with labels that owe nothing to it. numbers gives the present number of each fitted theme.
func (s *Study) correctWith(sample *correction.Sample, numbers []int32) (err error) {
	f := s.Fitted
	p := correction.Population{Founding: s.Archive.Founding(), Themes: f.Model.Themes, Labels: f.Labels}
	if sample.Taught {
		if f.Validation == nil {
			s.Refusal = "all the coded text lies in one article"
			return nil
		}
		p.Labels = f.Validation.Labels
	}
	if p.Infos, err = s.Archive.Infos(); err != nil {
		return err
	}
	if p.IDs, err = s.Archive.IDHashes(); err != nil {
		return err
	}
	compare := correction.New
	if s.Options.Cycles.Measure == lifecycle.OfArticles {
		compare = correction.OfArticles
	}
	s.correction, s.Refusal = compare(p, sample, numbers)
	return nil
}

// Warnings are those of the curves, and say why a coded sample does not correct them.
func (s *Study) Warnings() []string {
	if s.Refusal == "" {
		return s.Cycles.Warnings
	}
	return append(slices.Clip(s.Cycles.Warnings), "the shares are not corrected, because "+string(s.Refusal))
}

// Frame lays out the articles, with the study's correction.
func (s *Study) Frame() (*lifecycle.Frame, error) {
	return lifecycle.CorrectedFrame(s.Archive, s.Themes, s.Labels, s.correction, s.Options.Cycles)
}
