package audit

import "context"

func init() {
	shared := []string{"<!-- c -->", "/", "<", ">", "=", "&", "!", "|", "()", "{", "}", "<b/>"}
	register(language{
		name:    "vue",
		corpus:  unpackedPackages("vitepress", "primevue"),
		start:   nodeJudge("component_judge.mjs"),
		markers: []string{"<!--", "-->", "//", "/*", "*/"},
		quotes:  "\"'`",
		extras:  append([]string{":", "@", "#", " v-pre", "{{ a }}"}, shared...),
	})
	register(language{
		name:    "svelte",
		corpus:  unpackedPackages("carbon-components-svelte", "svelte-ux"),
		start:   nodeJudge("component_judge.mjs"),
		markers: []string{"<!--", "-->", "//", "/*", "*/"},
		quotes:  "\"'`",
		extras:  append([]string{"$:", "...", "{a}", "{@const z = 1}"}, shared...),
	})
}

// unpackedPackages is the code of npm packages that install.d/component.sh unpacks.
func unpackedPackages(names ...string) func(context.Context, Tools) ([]string, error) {
	return func(_ context.Context, tools Tools) (paths []string, err error) {
		for _, name := range names {
			paths = append(paths, tools.path("corpus", name))
		}
		return paths, nil
	}
}
