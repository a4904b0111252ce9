package audit

func init() {
	register(language{
		name:    "markdown",
		corpus:  nodeCorpus("undici", "markdown-it", "commonmark"),
		start:   nodeJudge("markdown_judge.mjs"),
		markers: []string{"<!--", "-->"},
		quotes:  "\"'`",
		extras:  []string{"<!-- a remark -->", "*", "_", "**", "- ", "1. ", "> ", ">", "#", "|", `\`, "  ", "\t", "    ", "\n\n", "---", "```", "<b>"},
	})
}
