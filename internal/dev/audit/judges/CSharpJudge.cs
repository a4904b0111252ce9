// Roslyn's parser as a judge. The form is its tree without parentheses and commas, with using directives and modifiers in order.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

using var requests = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
while (requests.ReadLine() is string line)
{
    using var request = JsonDocument.Parse(line);
    string? form = Read(request.RootElement.GetProperty("text").GetString()!.TrimStart('\uFEFF'));
    Console.WriteLine(form is null ? """{"invalid": true}""" : $$"""{"text": "{{form}}"}""");
}

// A text with #if is read twice: with no symbol defined, and with all that it asks for.
static string? Read(string text)
{
    var form = new StringBuilder();
    if (Parse(text, []) is not SyntaxNode root) return null;
    Write(root, form);
    string[] symbols = [.. Directives(root).OfType<ConditionalDirectiveTriviaSyntax>()
        .SelectMany(branch => branch.Condition.DescendantNodesAndSelf().OfType<IdentifierNameSyntax>()).Select(name => name.Identifier.ValueText)];
    if (symbols.Length > 0)
    {
        if (Parse(text, symbols) is not SyntaxNode other) return null;
        Write(other, form);
    }
    foreach (DirectiveTriviaSyntax directive in Directives(root)) Write(directive, form);
    return Convert.ToHexString(SHA256.HashData(Encoding.UTF8.GetBytes(form.ToString())));
}

static SyntaxNode? Parse(string text, string[] symbols)
{
    var options = new CSharpParseOptions(LanguageVersion.Preview, DocumentationMode.None, preprocessorSymbols: symbols);
    SyntaxTree tree = CSharpSyntaxTree.ParseText(text, options);
    return tree.GetDiagnostics().Any(problem => problem.Severity == DiagnosticSeverity.Error) ? null : tree.GetRoot();
}

static IEnumerable<DirectiveTriviaSyntax> Directives(SyntaxNode root)
{
    for (var directive = root.GetFirstDirective(); directive is not null; directive = directive.GetNextDirective()) yield return directive;
}

static void Write(SyntaxNode node, StringBuilder form)
{
    switch (node)
    {
        case ParenthesizedExpressionSyntax group when !WantsBareName(group.Parent):
            Write(group.Expression, form);
            return;
        case ParameterListSyntax { Parent: LambdaExpressionSyntax, Parameters: [{ Type: null } only] }: // (a) => b
            Write(only, form);
            return;
    }
    form.Append('(').Append(node is LambdaExpressionSyntax ? 0 : node.RawKind);
    var unordered = new List<string>();
    foreach (SyntaxNodeOrToken child in node.ChildNodesAndTokens())
    {
        if (child.AsNode() is UsingDirectiveSyntax { GlobalKeyword.RawKind: 0 } import)
        {
            var one = new StringBuilder();
            Write(import, one);
            unordered.Add(one.ToString());
        }
        else if (child.AsNode() is SyntaxNode inner) Write(inner, form);
        else if (IsFreeModifier(child.AsToken())) unordered.Add(child.ToString());
        else if (!child.IsKind(SyntaxKind.CommaToken)) WriteToken(child.AsToken(), form);
    }
    form.AppendJoin("", unordered.Order(StringComparer.Ordinal)).Append(')');
}

// "partial" and "ref" must come last, so they keep their places, and so does whatever follows them.
static bool IsFreeModifier(SyntaxToken token)
{
    SyntaxTokenList modifiers = token.Parent switch
    {
        MemberDeclarationSyntax member => member.Modifiers,
        AccessorDeclarationSyntax accessor => accessor.Modifiers,
        LocalFunctionStatementSyntax function => function.Modifiers,
        AnonymousFunctionExpressionSyntax lambda => lambda.Modifiers,
        _ => default,
    };
    return modifiers.TakeWhile(modifier => modifier.Text is not ("partial" or "ref")).Contains(token);
}

// Only the binder refuses "out (_)" and "nameof((a))".
static bool WantsBareName(SyntaxNode? parent) =>
    parent is ArgumentSyntax { RefKindKeyword.RawKind: not 0 }
        or ArgumentSyntax { Parent.Parent: InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "nameof" } } };

static void WriteToken(SyntaxToken token, StringBuilder form)
{
    form.Append(' ').Append(token.RawKind).Append(' ').Append(token.ValueText.Length).Append(':').Append(token.ValueText);
    if (token.IsKind(SyntaxKind.NumericLiteralToken)) form.Append(token.Value?.GetType().Name);
}
