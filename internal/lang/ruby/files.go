package ruby

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language: "ruby",
	Extensions: []string{
		".rb", ".rake", ".gemspec", ".ru", ".podspec", ".jbuilder", ".builder", ".rabl", ".prawn", ".rbi", ".rbw", ".thor", ".god", ".eye", ".mspec", ".rbuild", ".ruby", ".watchr",
	},
	Names: []string{
		"gemfile", "rakefile", "vagrantfile", "podfile", "guardfile", "brewfile", ".irbrc", ".pryrc", ".simplecov", "appraisals",
		"berksfile", "capfile", "dangerfile", "deliverfile", "fastfile", "snapfile", "steepfile", "thorfile", "buildfile", "jarfile", "mavenfile", "puppetfile",
	},
	Interpreters: []string{"ruby", "jruby"},
}

func init() { lang.Declare(&files) }
