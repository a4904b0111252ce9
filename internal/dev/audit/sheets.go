package audit

func init() {
	extras := []string{"/**/", ">", "+", "-", " -", "*", "/", ".", ":", "!", "&", "%", "\\", ".0"}
	register(language{
		name:    "scss",
		corpus:  nodeCorpus("bootstrap/scss", "uikit/src/scss/components"),
		start:   nodeJudge("sheets_judge.mjs"),
		markers: []string{"//", "/*", "*/"},
		quotes:  `"'`,
		extras:  append([]string{"$", "#{", "#{$a}"}, extras...),
	})
	register(language{
		name:    "less",
		corpus:  nodeCorpus("uikit/src/less"),
		start:   nodeJudge("sheets_judge.mjs"),
		markers: []string{"//", "/*", "*/"},
		quotes:  `"'`,
		extras:  append([]string{"@", "@{a}", "~"}, extras...),
	})
}
