package dockerfile

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lazy"
)

// posixShell matches the arguments of SHELL ["/bin/bash", "-o", "pipefail", "-c"], but not those of a shell that hands the command on.
var posixShell = lazy.Pattern(`["/](?:a|ba|da|k|z)?sh"(?:\s*,\s*"[-\w]+")*\s*\]$`)

var signOfWindows = lazy.Pattern(strings.Join([]string{
	`windows|servercore|nanoserver|ltsc\d|dotnet[/-]framework|microsoft/(?:iis|aspnet)|[-:/]win(?:\d|\b)`, // in an image's name
	`\b[a-z]:\\|[ "=][a-z]:/|%[a-z_]{3,}%`,                         // C:\app, %PATH%
	`powershell|\bcmd(?:\.exe)? /[cs] |\b(?:choco|msiexec|setx)\b`, // programs
	`\.(?:exe|bat|cmd|ps1|msi)\b`,
}, "|"))

// mayBeForWindows looks for any sign of it, since the default shell there is cmd.exe, which keeps the spaces of a command.
func mayBeForWindows(source string) bool {
	for line := range strings.Lines(source) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") && signOfWindows().MatchString(strings.ToLower(line)) {
			return true
		}
	}
	return false
}
