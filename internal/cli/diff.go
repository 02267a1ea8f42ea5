package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mro/mro/internal/diff"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/term"
)

const formatMarkdown = "markdown"

func (a *app) diffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff [PATH...]",
		Short: "Tell what a change or an upgrade did to your classes",
		Long: `Compare the classes at and below the paths with a git revision, or with themselves in another environment.

It reports, worst first and grouped by the statement that is the cause: classes that can no longer be created,
members that come from another class, super() chains that changed, overrides of methods that are gone, and
other changes of MRO. Nothing is checked out, and no code is run. The exit code is 1 if anything is reported.`,
		Example: `  mro diff
  mro diff --rev "$(git merge-base origin/main HEAD)" --format markdown
  mro diff --before .venv-old --python .venv`,
	}
	var options diff.Options
	format, flags := formatFlag(command, formatText, formatMarkdown, formatJSONL), command.Flags()
	flags.StringVar(&options.Revision, "rev", "HEAD", "the git revision `REV` to compare the work tree with")
	flags.StringVar(&options.Python, "before", "", "compare with the same code in the environment `ENV`; with --rev, with that revision in it")
	verbose := flags.BoolP("verbose", "v", false, "leave nothing out, and list each class that a cause reaches")
	_ = command.RegisterFlagCompletionFunc("rev", cobra.NoFileCompletions)
	command.RunE = func(command *cobra.Command, paths []string) error {
		if options.Revision == "" || flags.Changed("before") && options.Python == "" {
			return errors.New("the value of --rev or --before is empty")
		}
		if options.Python != "" && !flags.Changed("rev") {
			options.Revision = ""
		}
		options.Project = a.options
		options.Project.Paths = paths
		report, err := diff.Run(command.Context(), options)
		if err != nil {
			return err
		}
		a.project = report.After.Project
		a.reportDiffProblems(report, options)
		view := diffView{a, report, options, *verbose}
		switch *format {
		case formatJSONL:
			for _, change := range report.Changes {
				a.printJSON(a.changeRow(change))
			}
		case formatMarkdown:
			view.markdown()
		default:
			view.text()
		}
		if len(report.Changes) > 0 {
			return errFound
		}
		return nil
	}
	return command
}

func (a *app) reportDiffProblems(report *diff.Report, options diff.Options) {
	a.reportProblems(slices.Concat(report.After.Problems, report.Warnings))
	current := map[string]bool{}
	for _, problem := range report.After.Problems {
		current[problem.Error()] = true
	}
	for _, problem := range report.Before.Problems {
		if !current[problem.Error()] {
			_, _ = a.log.WriteString(string(term.Sprintf("at %s: ", options.Revision)))
			a.reportProblems([]error{problem})
		}
	}
}

type changeRow struct {
	Name string `json:"name"`
	placeRow
	Before  classRow    `json:"before"`
	After   classRow    `json:"after"`
	Members []ownerRow  `json:"members"`
	Chains  []chainsRow `json:"chains"`
	Orphans []orphanRow `json:"orphans"`
	Gained  []string    `json:"gained,omitempty"`
	Lost    []string    `json:"lost,omitempty"`
}

// differenceRow is what members, chains and orphans have in common.
type differenceRow struct {
	Name   string         `json:"name"`
	Status resolve.Status `json:"status"`
	Doubts []doubtRow     `json:"doubts,omitempty"`
}

type ownerRow struct {
	differenceRow
	Before string `json:"before"`
	After  string `json:"after"`
}

type chainsRow struct {
	differenceRow
	Accessor members.Accessor `json:"accessor,omitempty"`
	Before   []string         `json:"before"`
	After    []string         `json:"after"`
}

type orphanRow struct {
	differenceRow
	Owner string `json:"owner"`
	placeRow
	Overrode string `json:"overrode"`
	Caveat   string `json:"caveat,omitempty"`
}

func (a *app) changeRow(change *diff.Change) changeRow {
	before, after := change.Before, change.After
	row := changeRow{
		after.Name, a.placeRow(after.Place()),
		a.namedRow(before.Name, before.Place(), before.Class), a.namedRow(after.Name, after.Place(), after.Class),
		[]ownerRow{}, []chainsRow{}, []orphanRow{}, change.Gained, change.Lost,
	}
	for _, d := range change.Differences {
		common := differenceRow{Name: d.Name, Status: resolve.Exact}
		if d.Doubt != nil {
			common.Status, common.Doubts = resolve.Partial, a.doubtRows([]*resolve.Doubt{d.Doubt})
		}
		switch d.Kind {
		case diff.Owner:
			row.Members = append(row.Members, ownerRow{common, d.Before[0].Name(), d.After[0].Name()})
		case diff.Chain:
			row.Chains = append(row.Chains, chainsRow{common, d.Accessor, fullNames(d.Before), fullNames(d.After)})
		case diff.Orphan:
			orphan := orphanRow{common, d.After[0].Name(), a.placeRow(d.Place), d.Before[0].Name(), ""}
			if d.Caveat != nil {
				orphan.Caveat = d.Caveat.What
			}
			row.Orphans = append(row.Orphans, orphan)
		}
	}
	return row
}
