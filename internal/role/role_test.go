package role_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff/internal/role"
	"github.com/siftdiff/siftdiff/model"
)

func TestRolesOfPaths(t *testing.T) {
	for want, paths := range map[model.Role]string{
		model.RoleSource: `main.go src/is.ts src/it/App.java src/Contest.java src/main/java/SpeedTest.java latest.py docs/conf.py logo.png
			src/i18n/index.ts src/i18n/user_id.ts util/lang/Strings.kt charts/a/templates/job.yaml res/layout/main.xml res/values-de/colors.xml
			__snapshots__/helper.js spec/types.go scripts/release`,
		model.RoleConfig: `id.json it/pom.xml package.json Dockerfile Dockerfile.dev .gitignore .env.example go.mod CMakeLists.txt requirements-dev.txt
			.github/workflows/test.yml vite.config.ts app/build.gradle.kts Shop.csproj config/de.yml db_it.properties locales/de/package.json A.YAML`,
		model.RoleTest: `a_test.go test_a.py conftest.py a.spec.ts a.test.tsx src/test/java/A.java src/androidTest/A.kt Shop.Tests/A.cs CartTest.php
			spec/a_spec.rb testdata/a.json tests/locales/de.json tests/snapshots/test_a.py src/tests.rs`,
		model.RoleDocs: `README.md LICENSE docs/a.rst docs/img/a.png NOTES.MD i18n/de/intro.md`,
		model.RoleTranslation: `locales/de.json locales/en.json lang/pt_BR/auth.php config/locales/devise.fr.yml po/de.po po/app.pot l10n/app_de.arb
			res/values/strings.xml res/values-pt-rBR/strings.xml moko-resources/base/strings.xml de.lproj/Localizable.strings Res.de.resx
			messages_de.properties _locales/de/messages.json src/i18n/is.ts Localization/Core/bg-BG.json Localizable.xcstrings`,
		model.RoleSnapshot: `__snapshots__/a.test.ts.snap src/snapshots/a__b.snap testdata/a.golden A.verified.txt a.spec.ts-snapshots/a.png`,
	} {
		for path := range strings.FieldsSeq(paths) {
			assert.Equal(t, want, role.Of(path, path), path)
			assert.Equal(t, want, role.Of("", path), "added %s", path)
			assert.Equal(t, want, role.Of(path, ""), "deleted %s", path)
		}
	}
}

func TestARenameTakesTheMoreCautiousRole(t *testing.T) {
	assert.Equal(t, model.RoleSource, role.Of("src/a.js", "tests/a.js"))
	assert.Equal(t, model.RoleSource, role.Of("tests/a.js", "src/a.js"))
	assert.Equal(t, model.RoleConfig, role.Of("settings.json", "locales/de.json"))
}

func TestWhichFilesCollapse(t *testing.T) {
	const (
		one, two = `{"a": "eins"}`, `{"a": "zwei"}`
		jest     = "// Jest Snapshot v1\n\nexports[`a 1`] = `\n<a>\\${x} \\`</a>\n`;\n"
		insta    = "---\nsource: src/a.rs\n---\n1\n"
		snap     = "__snapshots__/a.test.js.snap"
	)
	for name, c := range map[string]struct {
		file          model.File
		before, after string
		want          bool
	}{
		"translation":              {edited("locales/de.json"), one, two, true},
		"upper case":               {edited("Locales/DE.JSON"), one, two, true},
		"added translation":        {model.File{NewPath: "locales/de.json"}, "", two, true},
		"deleted translation":      {model.File{OldPath: "locales/de.json"}, one, "", true},
		"Android":                  {edited("res/values-b+sr+Latn/strings.xml"), "<resources/>", `<resources><string name="a">b</string></resources>`, true},
		"Android's default":        {edited("res/values/strings.xml"), "<resources/>", `<resources><string name="a">b</string></resources>`, false},
		"Android at night":         {edited("res/values-night/strings.xml"), "<resources/>", `<resources><string name="a">b</string></resources>`, false},
		"source language":          {edited("locales/en-US.json"), one, two, false},
		"English with an odd name": {edited("locales/en/id.json"), one, two, false},
		"template":                 {edited("po/de/app.pot"), "", "", false},
		"only a name":              {edited("id.json"), one, two, false},
		"renamed from English":     {model.File{OldPath: "locales/en.json", NewPath: "locales/de.json"}, one, two, false},
		"renamed from a setting":   {model.File{OldPath: "a.json", NewPath: "locales/de.json"}, one, two, false},
		"copy with code":           {model.File{OldPath: "i18n/de.json", NewPath: "i18n/fr.json", Status: model.StatusCopied}, `{"a": 1}`, `{"a": 1}`, false},
		"made executable":          {model.File{OldPath: "i18n/de.json", NewPath: "i18n/de.json", OldMode: model.ModeFile, NewMode: "100755"}, one, two, false},

		"Jest":                   {edited(snap), "", jest, true},
		"Jest with CRLF":         {edited(snap), "", "\ufeff" + strings.ReplaceAll(jest, "\n", "\r\n"), true},
		"added Jest":             {model.File{NewPath: snap}, "", jest, true},
		"Jest with a statement":  {edited(snap), jest, jest + "run();\n", false},
		"Jest that interpolates": {edited(snap), jest, "exports[`a`] = `${run()}`;\n", false},
		"Jest after a comment":   {edited(snap), jest, "// a\u2028run()\n", false},
		"insta":                  {edited("snapshots/a.snap"), insta, insta + "2\n", true},
		"added insta":            {model.File{NewPath: "snapshots/a.snap"}, "", insta, true},
		"golden":                 {edited("testdata/a.golden"), "1", "2", true},
		"added under the name":   {model.File{NewPath: "a.golden"}, "", "rm -r .", false},
		"renamed to the name":    {model.File{OldPath: "a.sh", NewPath: "a.golden"}, "ls", "rm -r .", false},
	} {
		c.file.Role = role.Of(c.file.OldPath, c.file.NewPath)
		assert.Equal(t, c.want, role.Collapses(&c.file, c.before, c.after), name)
	}
}

func edited(path string) model.File { return model.File{OldPath: path, NewPath: path} }
