package audit

func init() {
	register(language{
		name:    "css",
		corpus:  nodeCorpus("codemirror"),
		start:   nodeJudge("page_judge.mjs"),
		markers: []string{"/*", "*/"},
		quotes:  `"'`,
		extras:  []string{"/**/", "//", ">", "+", "-", ".", ":", "!", "&", "\\", ".0"},
	})
	register(language{
		name:    "html",
		corpus:  nodeCorpus("codemirror"),
		start:   nodeJudge("page_judge.mjs"),
		markers: []string{"<!--", "-->"},
		quotes:  `"'`,
		extras:  []string{"<!-- c -->", "/", "<", ">", "=", "&", "<pre>", "</p>", "<b>"},
	})
}
