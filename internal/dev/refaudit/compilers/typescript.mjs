// @ts-check
// Drives TypeScript's compiler; script.go has the protocol.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";
import { createInterface } from "node:readline";

/** @typedef {import("typescript").Node} Node */
/** @typedef {import("typescript").SourceFile} SourceFile */
/** @typedef {{path: string, offset: number}} Position */

/** @type {typeof import("typescript")} */
const ts = createRequire(join(process.argv[2], "any.js"))("typescript");

const config = ts.sys.fileExists("tsconfig.json") ? ts.readConfigFile("tsconfig.json", ts.sys.readFile).config : {};
/** @type {import("typescript").CompilerOptions} */
const options = {
  strict: true,
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.Preserve,
  ...ts.parseJsonConfigFileContent(config, ts.sys, process.cwd()).options,
  noEmit: true,
  skipLibCheck: true,
  // A member such as [symbol]() gives a class an index signature, and with it every name.
  noPropertyAccessFromIndexSignature: true,
};

/** @type {string[]} */
let sources = [];
/** @type {Map<string, SourceFile>} */
const parsed = new Map();
const host = ts.createCompilerHost(options, true);
host.getSourceFile = (path, version) => {
  let file = parsed.get(path);
  if (file && path.includes("/node_modules/")) return file;
  if (!ts.sys.fileExists(path)) return undefined;
  const text = readFileSync(path, "utf8"); // unlike ts.sys, this keeps a BOM and so the offsets
  if (file?.text !== text) parsed.set(path, (file = ts.createSourceFile(path, text, version, true)));
  return file;
};
/** @type {import("typescript").Program} */
let program;

/** @param {SourceFile} file @param {number} index @returns {Position} */
function position(file, index) {
  return { path: relative(".", file.fileName), offset: Buffer.byteLength(file.text.slice(0, index)) };
}

/** The name of #private is what follows the sign. @param {Node | undefined} node @returns {string | undefined} */
function nameText(node) {
  return node && ts.isMemberName(node) ? node.text.replace(/^#/, "") : undefined;
}

/** @param {Node} name @returns {Position} */
function namePosition(name) {
  return position(name.getSourceFile(), name.getStart() + (ts.isPrivateIdentifier(name) ? 1 : 0));
}

/**
 * Returns the name and the signature of a statement or a member that declares a function.
 * @param {Node} node @returns {{name: Node, signature: import("typescript").SignatureDeclaration} | undefined}
 */
function functionOf(node) {
  if (ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isMethodSignature(node)) {
    return node.name && { name: node.name, signature: node };
  }
  const isOneVariable = ts.isVariableStatement(node) && node.declarationList.declarations.length === 1;
  const holder = isOneVariable ? node.declarationList.declarations[0] : node;
  // With a type of its own, a variable keeps its signature when its value gets another.
  if (!(ts.isVariableDeclaration(holder) || ts.isPropertyDeclaration(holder)) || holder.type || !holder.initializer) return undefined;
  const value = holder.initializer;
  if (!ts.isArrowFunction(value) && !ts.isFunctionExpression(value)) return undefined;
  const hasParentheses = value.getSourceFile().text[value.parameters.pos - 1] === "(";
  return hasParentheses ? { name: holder.name, signature: value } : undefined;
}

/** @param {SourceFile} file @param {readonly Node[]} nodes @param {boolean} method @returns {object[]} */
function declarations(file, nodes, method) {
  /** @param {number} index */
  const offset = (index) => position(file, index).offset;
  const found = [];
  let previous;
  for (const node of nodes) {
    const declared = functionOf(node);
    const name = nameText(declared?.name);
    if (!declared || !name) {
      previous = undefined;
      if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) found.push(...declarations(file, node.members, true));
      if (ts.isModuleDeclaration(node) && node.body && ts.isModuleBlock(node.body)) found.push(...declarations(file, node.body.statements, false));
      continue;
    }
    const isOverload = previous?.name === name;
    if (!isOverload) {
      const abstract = ts.isMethodSignature(node) || Boolean(ts.getCombinedModifierFlags(declared.signature) & ts.ModifierFlags.Abstract);
      previous = { path: relative(".", file.fileName), name, method, abstract, start: offset(node.getStart(file, true)), end: 0, names: [], parameters: [] };
      found.push(previous);
    }
    const { parameters } = declared.signature;
    const afterThis = nameText(parameters[0]?.name) === "this";
    const at = offset(afterThis ? parameters[0].end : parameters.pos);
    const text = (afterThis ? ", " : "") + "auditExtra: never" + (parameters.length > 0 && !afterThis ? ", " : "");
    previous.end = offset(node.end);
    previous.names.push(namePosition(declared.name).offset);
    previous.parameters.push({ start: at, end: at, text });
  }
  return found;
}

/** @param {Node} node @param {number} start @param {number} end @returns {Node} */
function innermost(node, start, end) {
  const child = ts.forEachChild(node, (c) => (c.getStart() <= start && end <= c.end ? c : undefined));
  return child ? innermost(child, start, end) : node;
}

/** The name in name, x.name, a call of either, or an import. @param {Node} node @returns {Node} */
function head(node) {
  if (ts.isCallExpression(node) || ts.isNonNullExpression(node)) return head(node.expression);
  if (ts.isImportSpecifier(node) || ts.isExportSpecifier(node)) return node.propertyName ?? node.name;
  return ts.isPropertyAccessExpression(node) ? node.name : node;
}

/** Finds the member that keeps a class or a value from fitting an interface. @param {Node} node @param {string} name @returns {Node | undefined} */
function implementation(node, name) {
  const isName = ts.getNameOfDeclaration(node.parent) === node;
  const value = ts.isReturnStatement(node) ? node.expression : isName ? node.parent.initializer : undefined;
  const member = program.getTypeChecker().getTypeAtLocation(value ?? node).getProperty(name)?.declarations?.[0];
  return member && ts.getNameOfDeclaration(member);
}

/** @param {import("typescript").Diagnostic} error @param {SourceFile} file @param {string} name @param {boolean} abstract @returns {object} */
function complaint(error, file, name, abstract) {
  const start = error.start ?? 0;
  const message = ts.flattenDiagnosticMessageText(error.messageText, "\n");
  const result = { ...position(file, start), message };
  const origin = innermost(file, start, start + (error.length ?? 0));
  if (!name || origin === file) return result;
  // A parameter that has lost its type, as in name((x) => x), says nothing about the call around it.
  for (let node = origin; !ts.isStatement(node) && !ts.isParameter(node) && node !== file; node = node.parent) {
    const found = head(node);
    if (nameText(found) !== name) continue;
    const isShorthand = ts.isShorthandPropertyAssignment(found.parent);
    const isMember = ts.isClassElement(found.parent) || ts.isTypeElement(found.parent) || ts.isObjectLiteralElement(found.parent);
    const declares = isMember && found.parent.name === found && !isShorthand;
    return { ...result, name: namePosition(found), implements: declares, keep: isShorthand };
  }
  const isAboutMethod = message.includes(`${name}Renamed`) || message.includes(`'${name}'`);
  const member = abstract && isAboutMethod ? implementation(origin, name) : undefined;
  return member ? { ...result, name: namePosition(member), implements: true } : result;
}

for await (const request of createInterface({ input: process.stdin })) {
  const [command, ...fields] = request.split("\t");
  if (command === "survey") sources = fields;
  program = ts.createProgram(sources.map((path) => resolve(path)), options, host, program);
  /** @param {string} path */
  const fileAt = (path) => program.getSourceFile(resolve(path));
  if (command === "survey") {
    const files = sources.filter((path) => !fileAt(path).isDeclarationFile);
    console.log(JSON.stringify({ files, declarations: files.map(fileAt).flatMap((file) => declarations(file, file.statements, false)) }));
    continue;
  }
  const [name, abstract, , ...paths] = fields;
  const complaints = paths.map(fileAt).flatMap((file) => {
    const errors = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
    return errors.map((error) => complaint(error, file, name, abstract === "true"));
  });
  console.log(JSON.stringify(complaints));
}
