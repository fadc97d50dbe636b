package job

import (
	"context"
	"fmt"
	"io"

	"github.com/themeflow/themeflow/internal/commit"
	"github.com/themeflow/themeflow/internal/reports/figure"
	"github.com/themeflow/themeflow/internal/reports/page"
	"github.com/themeflow/themeflow/internal/store"
)

// drawings are the outputs for the page, the methods paragraph, the graph and the figures.
func (d draft) drawings(ctx context.Context, change *commit.Change) []output {
	s, wanted := d.study, d.settings.Output
	options := pageOptions(d.origin, d.settings)
	outputs := []output{
		fileOutput(change, store.PageName, func(w io.Writer) error { return page.Write(ctx, w, s, options) }),
		fileOutput(change, "graph.graphml", func(w io.Writer) error { return figure.WriteGraphML(w, s.Graph) }),
		fileOutput(change, "methods.txt", func(w io.Writer) error {
			_, err := io.WriteString(w, page.Methods(s, options))
			return err
		}),
	}
	for _, format := range wanted.Figures {
		for _, chart := range figure.ChartsOf(s) {
			outputs = append(outputs, fileOutput(change, fmt.Sprintf("figures/%s.%s", chart, format), func(w io.Writer) error {
				return figure.Write(ctx, w, format, s, figure.Options{Chart: chart})
			}))
		}
	}
	return outputs
}

// pageOptions tell the page what was done.
func pageOptions(origin store.Origin, settings store.Settings) page.Options {
	o := page.Options{
		Title: settings.Output.Title, NoQuotes: settings.Output.NoQuotes,
		Reading: settings.Read, FromProgram: origin.FromProgram, Joins: settings.Joins, Labelled: origin.Command == "label",
	}
	for _, u := range origin.Updates {
		o.Updates = append(o.Updates, page.Update{Reading: u.Read, FromProgram: u.FromProgram, Added: u.Articles, Corrected: u.Corrected})
	}
	return o
}
