<?php
// PHP's own parser as a judge, through the ast extension. Nothing that it reads is run.

declare(strict_types=1);

const AST_VERSION = 90;

function form(mixed $node): mixed
{
    if (!$node instanceof ast\Node) {
        return $node;
    }
    $children = array_map('form', array_diff_key($node->children, ['docComment' => 0, '__declId' => 0]));
    if ($node->kind === ast\AST_STMT_LIST) {
        $children = array_values(array_filter($children, fn (mixed $child): bool => $child !== null));
    }
    if ($node->kind === ast\AST_CONST && preg_match('/^(true|false|null)$/i', $name = $node->children['name']->children['name'])) {
        return [$node->kind, $node->children['name']->flags, strtolower($name)];
    }
    // These flags record parentheses and the kind of brackets.
    $isSpelling = $node->kind === ast\AST_CONDITIONAL || $node->kind === ast\AST_ARRAY;
    return [$node->kind, $isSpelling ? 0 : $node->flags, $children];
}

error_reporting(0);
while (($line = fgets(STDIN)) !== false) {
    try {
        $reply = ['text' => hash('sha256', serialize(form(ast\parse_code(json_decode($line)->text, AST_VERSION))))];
    } catch (CompileError) {
        $reply = ['invalid' => true];
    }
    echo json_encode($reply), "\n";
}
