// Package xml holds the rules for XML.
package xml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
)

var files = lang.Files{
	Language: "xml",
	Extensions: []string{
		".xml", ".xsd", ".xsl", ".xslt", ".xpl", ".xproc", ".xspec", ".wsdl", ".rdf", ".owl", ".rss", ".xmi", ".xmp", ".svg",
		// .NET and Windows
		".csproj", ".fsproj", ".vbproj", ".vcxproj", ".ccproj", ".depproj", ".jsproj", ".ndproj", ".nproj", ".pkgproj", ".sfproj",
		".shproj", ".wixproj", ".xproj", ".proj", ".projitems", ".props", ".targets", ".pubxml", ".slnx", ".nuspec", ".resx", ".resw",
		".xaml", ".axaml", ".axml", ".cscfg", ".csdef", ".dotsettings", ".runsettings", ".ruleset", ".natvis", ".vsixmanifest",
		".vssettings", ".vstemplate", ".appxmanifest", ".wxi", ".wxl", ".wxs", ".wsf", ".adml", ".admx", ".clixml", ".ps1xml", ".psc1",
		// Apple's tools, and editors that took their format
		".plist", ".entitlements", ".stringsdict", ".xcprivacy", ".xcsettings", ".xcscheme", ".xcworkspacedata", ".storyboard", ".xib",
		".sttheme", ".tmcommand", ".tmlanguage", ".tmpreferences", ".tmsnippet", ".tmtheme", ".sublime-snippet",
		// The JVM
		".pom", ".ant", ".ivy", ".iml", ".icls", ".fxml", ".jelly", ".launch", ".classpath", ".project", ".cproject",
		// Documents, interfaces and data
		".xlf", ".xliff", ".dita", ".ditamap", ".ditaval", ".qhelp", ".mjml", ".glade", ".ui", ".mxml", ".xul", ".zcml",
		".ccxml", ".grxml", ".scxml", ".vxml", ".gpx", ".kml", ".osm", ".meta4", ".dae", ".x3d", ".urdf", ".srdf", ".xacro", ".rbxmx",
		".lvproj", ".lvclass", ".lvlib",
	},
	Names:  []string{"app.config", "nuget.config", "packages.config", "web.config", "settings.stylecop", "app.manifest"},
	Claims: hasTwoExtensions,
}

func init() {
	lang.Declare(&files)
	lang.DeclareData(files.Language)
}

// hasTwoExtensions knows the names whose last extension says too little.
func hasTwoExtensions(name string) bool {
	for _, suffix := range [...]string{".xml.dist", ".dll.config", ".exe.config", ".debug.config", ".release.config", ".exe.manifest", ".vcxproj.filters"} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return false
}
