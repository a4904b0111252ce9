package directive

import (
	"strings"
	"sync"
)

// A vocabulary is a set of words in any case. It costs nothing until it is asked.
type vocabulary struct {
	list string
	once sync.Once
	set  map[string]struct{}
}

func (v *vocabulary) has(word string) bool {
	var buffer [32]byte
	if len(word) > len(buffer) {
		return false
	}
	v.once.Do(func() {
		v.set = map[string]struct{}{}
		for listed := range strings.FieldsSeq(v.list) {
			v.set[listed] = struct{}{}
		}
	})
	lower := buffer[:copy(buffer[:], word)]
	for i, c := range lower {
		if isLetter(c) {
			lower[i] |= 0x20
		}
	}
	_, found := v.set[string(lower)]
	return found
}

// These lists say what is for people.
var (
	// remarks are what people call their notes to each other.
	remarks = vocabulary{list: `todo todos fixme fix note notes xxx hack bug bugfix see nb ps warning warn caution attention danger important
		critical caveat tip hint info safety security perf performance optimize optimization review question idea why reason wip tbd temp
		workaround deprecated obsolete legacy mark e.g. i.e. eg ie or get post put patch delete rfc`}

	// captions label a part of the documentation.
	captions = vocabulary{list: `section example examples ex ref refs reference references source sources author usage default return returns
		from before after old new good bad invariant precondition optional options url uri`}

	// credits describe a file in its header.
	credits = vocabulary{list: `authors by copyright licence license licensed spdx-license-identifier spdx-filecopyrighttext spdx-filecontributor
		version date time year created updated modified edited changed revision history changes changelog file filename path description purpose
		summary synopsis overview abstract title subject project module package class program script maintainer maintainers owner user
		contributor contributors credit credits contact email e-mail website homepage home link links docs documentation issue ticket
		repository github original origin on at here input inputs output arguments parameters features steps syntax run`}

	// functionWords hold a sentence together.
	functionWords = vocabulary{list: `a an the this that these those it its we you i they our your their is are was were be been has have had
		do does did don't doesn't can can't cannot may might must should will would to of in on at for by with without from into as than
		and or but if when unless because so then not no only also here there all any each which what why how means per`}

	// predicates go on with a sentence that a name has begun.
	predicates = vocabulary{list: `is isn't are was were can can't cannot may must should will would does doesn't has and or but`}

	// commonWords name things in programs. None is the name of a tool, or of a setting that one reads.
	commonWords = vocabulary{list: `account action addr address age amount answer api app arg args array attempts attr author auto background
		base batch bit bits body bool border bottom buf buffer byte bytes cache call callback capacity case channel char children class
		classname client code col color colour column command config const content context count ctx current data date day days db debug
		default delay depth description dest dir directory disabled domain dst duration element email enabled end entry err event
		example field file filename first flag force format func function group hash header height hh host hostname hour hours icon id idx
		image index info input int interval ip item items key keys kind label last left len length let level limit line lines list local
		localhost log margin max message method min minute minutes mm mode model msg name namespace next node non num number object offset
		old option options order origin out output owner padding page param params parent pass password path payload port pos position pre
		prefix price priority ptr query range rate ratio reason repo replicas request response result retries retry return right role
		row scale scheme score second seconds seed self server service set size src start state status step str string style suffix
		tag target test text threshold time timeout title token top total true false unit update use user username val value values var
		verbose version weight width word workers year export env yes`}

	// measures are types and units, as in "id: string" and "delay: ms".
	measures = vocabulary{list: `string str number int integer float double bool boolean any unknown void null nil none undefined object
		list array dict map bytes bits ms milliseconds seconds minutes hours days pixels px percent optional unused`}

	// proseTags are the documentation tags that only people read.
	proseTags = vocabulary{list: `param params return returns throws throw exception see since author version example description
		desc summary remarks note todo fixme link linkplain code literal inheritdoc brief details
		tparam typeparam retval file fileoverview copyright date default defaultvalue yields property prop
		arg argument warning apinote implnote implspec module category receiver constructor raise sa pre post
		sample yield yieldparam yieldreturn remark attention`}
)

// These lists say what is for tools, where the shape of a line would not tell.
var (
	knownTools = vocabulary{list: `pragma vim vi istanbul c8 v8 jscs jshint eslint tslint prettier biome deno coverage
		pylint mypy pyright pyre pytype ruff flake8 isort fmt yapf cython distutils jupyter jupytext rubocop shellcheck
		resharper checkstyle spotless phpcs luacheck hadolint renovate cspell codespell iwyu
		swiftlint scalafmt scalastyle sqlfluff yaml-language-server lint gofail`}

	switches = vocabulary{list: `disable enable ignore skip off on restore suppress allow expect nocheck exclude no`}

	suppressions = vocabulary{list: `noqa nosec nosonar nopmd nosemgrep nosem noinspection nocov nocover nodoc noncompliant`}

	// controlWords are those of preprocessors and template engines.
	controlWords = vocabulary{list: `if ifdef ifndef ifnot unless elif elsif elseif else endif fi include import require define undef
		for foreach endfor begin end`}

	// expectations label what a test must print, which may well be a sentence.
	expectations = vocabulary{list: `check expect expected error output result stdout stderr`}

	// constraints label what generators of schemas read from the comment on a field.
	constraints = vocabulary{list: `required minimum maximum pattern enum unique length items readonly nullable discriminator`}
)
