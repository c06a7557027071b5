package main

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/query/ask"
	"github.com/reactions/reactions/internal/query/llm"
	"github.com/reactions/reactions/internal/report/publish"
)

// Someone is waiting for the answer, so a service gets one short try.
const (
	proseTimeout  = 20 * time.Second
	searchTimeout = 8 * time.Second
)

type askOptions struct {
	analysis    *analysisFlags
	store       *storeFlags
	question    string
	args        map[string]*string // by the name of the tool's argument
	tool        string
	format      string
	listTools   bool
	raw         bool
	lens        bool
	sendPrivate bool
}

func (a *app) askCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   `ask "QUESTION"`,
		Short: "Answer a question about the findings",
		Long: `Answer a question from deterministic tools. Rules over its words, never a model,
choose the tool, rooms, labels, type, state and period; flags override them. If no
tool fits, it says what can be asked, then searches. The answer is for the data's
owner, and includes private rooms.

With LLM_MODEL, LLM_API_KEY and LLM_BASE_URL set, a model adds one sentence.`,
		Example: `  reactions ask "who is waiting for a reply?"
  reactions ask "open bugs gaining votes this month"
  reactions ask "which decisions were contested?"
  reactions ask "search for a workaround for the crash" --lens
  reactions ask --tool wanted --label docs --format json
  reactions ask --tool roadmap --where stage=planned --sort -votes`,
	}
	opts := askOptions{analysis: addAnalysisFlags(command), store: addStoreFlags(command), args: map[string]*string{}}
	choiceFlag(command, &opts.tool, "tool", "", "call this tool, whatever the question says", ask.ToolNames()...)
	choiceFlag(command, &opts.format, "format", "text", "output format", "text", "json")
	flags := command.Flags()
	flags.BoolVar(&opts.listTools, "tools", false, "list the tools and their arguments")
	flags.BoolVar(&opts.raw, "raw", false, "never ask a model for a sentence")
	flags.BoolVar(&opts.sendPrivate, "send-private", false, "allow an answer about private rooms to be sent to the model")
	flags.BoolVar(&opts.lens, "lens", false, "in search, raise well-received messages and fade old ones")
	for _, p := range ask.Params {
		usage := p.Usage
		if p.Choices != nil {
			usage += ": " + strings.Join(p.Choices, ", ")
		}
		opts.args[p.Name] = flags.String(p.Flag(), "", usage)
		_ = command.RegisterFlagCompletionFunc(p.Flag(), cobra.FixedCompletions(p.Choices, cobra.ShellCompDirectiveNoFileComp))
	}
	command.RunE = func(command *cobra.Command, question []string) error {
		opts.question = strings.Join(question, " ")
		err := a.runAsk(command.Context(), opts)
		if misuse, ok := errors.AsType[ask.Misuse](err); ok && misuse.Param != nil {
			return usageErrorf("--%s: %v", misuse.Param.Flag(), err)
		} else if ok {
			return usageError{err}
		}
		return err
	}
	return command
}

func (a *app) runAsk(ctx context.Context, opts askOptions) error {
	switch {
	case opts.listTools && opts.format == "json":
		return ask.WriteToolsJSON(a.stdout)
	case opts.listTools:
		return ask.WriteTools(a.stdout)
	}
	answer, in, err := a.findAnswer(ctx, opts)
	if err != nil {
		return err
	}
	for _, warning := range answer.Warnings {
		a.warnf("%s", warning)
	}
	if !opts.raw {
		if err := a.addProse(ctx, answer, in, opts.sendPrivate); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			a.notef("The model's sentence is left out: %v.", err)
		}
	}
	if opts.format == "json" {
		return answer.WriteJSON(a.stdout)
	}
	return answer.WriteText(a.stdout)
}

func (a *app) findAnswer(ctx context.Context, opts askOptions) (*ask.Answer, *input, error) {
	request := ask.Request{Question: opts.question, Tool: opts.tool, Args: ask.Args{}}
	for name, value := range opts.args {
		request.Args[name] = *value
	}
	if err := request.Check(); err != nil {
		return nil, nil, err
	}
	in, err := a.loadInput(ctx, opts.analysis)
	if err != nil {
		return nil, nil, err
	}
	sources := ask.Options{Corpus: in.corpus, Lens: in.config.EmojiLens, WeighSearch: opts.lens}
	if sources.Findings, err = a.analyzeTopics(ctx, in, request.Topics()); err != nil {
		return nil, nil, err
	}
	if a.qdrantURL(opts.store) != "" {
		sources.OpenStore = a.storeOpener(opts.store, searchTimeout, 0)
	}
	answer, err := ask.Ask(ctx, request, sources)
	return answer, in, err
}

// addProse has no default address: a key must go only where its owner sends it.
func (a *app) addProse(ctx context.Context, answer *ask.Answer, in *input, sendPrivate bool) error {
	model := &llm.Client{BaseURL: a.env("LLM_BASE_URL"), Key: a.env("LLM_API_KEY"), Model: a.env("LLM_MODEL"), Timeout: proseTimeout}
	var missing []string
	for _, name := range []string{"LLM_MODEL", "LLM_BASE_URL"} {
		if a.env(name) == "" {
			missing = append(missing, name)
		}
	}
	switch {
	case model.Key == "":
		return nil
	case missing != nil:
		return errors.New("LLM_API_KEY is set, but not " + words.List(missing))
	}
	return answer.AddProse(ctx, model, func() (*publish.Report, error) {
		return publish.Prepare(in.corpus, in.analysis, publish.Options{IncludePrivate: sendPrivate, Names: true})
	})
}

// env drops the white space that a pasted value often brings along.
func (a *app) env(name string) string { return strings.TrimSpace(a.getenv(name)) }
