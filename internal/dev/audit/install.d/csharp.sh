conda dotnet "" dotnet-sdk=10.0
debian_source keepass2 '*.cs'
# The SDK's own compiler builds the judge against its own libraries, so no package is restored.
if ! cmp -s "$here/judges/CSharpJudge.cs" "$tools/csharp/built.cs"; then
	dotnet=$tools/conda/dotnet/lib/dotnet
	roslyn=$(echo "$dotnet"/sdk/*/Roslyn/bincore)
	mkdir -p "$tools/csharp"
	cp "$roslyn/Microsoft.CodeAnalysis.dll" "$roslyn/Microsoft.CodeAnalysis.CSharp.dll" "$tools/csharp"
	cat >"$tools/csharp/judge.runtimeconfig.json" <<-END
		{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"},
		"configProperties": {"System.Globalization.Invariant": true, "System.GC.Concurrent": false}}}
	END
	printf -- '-r:"%s"\n' "$dotnet"/shared/Microsoft.NETCore.App/*/System.*.dll "$tools"/csharp/Microsoft.*.dll >"$tools/csharp/references"
	DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 "$dotnet/dotnet" "$roslyn/csc.dll" -nologo -optimize -nullable -out:"$tools/csharp/judge.dll" \
		@"$tools/csharp/references" "$here/judges/CSharpJudge.cs"
	cp "$here/judges/CSharpJudge.cs" "$tools/csharp/built.cs"
fi
