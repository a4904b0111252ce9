// clang as a judge that stays running. A request is a path, a dialect, a list of #include lines and a text.
// The reply is a status, the text's tokens as lines "KIND START END", and its declarations as clang
// prints them after compiling. Each of these ends with a NUL.
//
// The included headers are compiled once for each path. They stand in a file of our own, which then includes the text.
#define _GNU_SOURCE
#include <clang-c/Index.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PATH, DIALECT, INCLUDES, TEXT, FIELDS };
enum { OUTER, INNER, FILES };

static void print_status(CXTranslationUnit unit) {
  const char *status = "compiled";
  for (unsigned i = 0; i < clang_getNumDiagnostics(unit); i++) {
    CXDiagnostic problem = clang_getDiagnostic(unit, i);
    CXString message = clang_getDiagnosticSpelling(problem);
    if (strstr(clang_getCString(message), "file not found")) status = "lacks a header";
    else if (clang_getDiagnosticSeverity(problem) >= CXDiagnostic_Error && strcmp(status, "compiled") == 0) status = "invalid";
    clang_disposeString(message);
    clang_disposeDiagnostic(problem);
  }
  printf("%s%c", status, 0);
}

static unsigned offset_of(CXSourceLocation location) {
  unsigned offset;
  clang_getFileLocation(location, NULL, NULL, NULL, &offset);
  return offset;
}

static void print_tokens(CXTranslationUnit unit, CXFile file, unsigned size) {
  CXToken *tokens;
  unsigned count;
  clang_tokenize(unit, clang_getRange(clang_getLocationForOffset(unit, file, 0), clang_getLocationForOffset(unit, file, size)), &tokens, &count);
  for (unsigned i = 0; i < count; i++) {
    CXSourceRange extent = clang_getTokenExtent(unit, tokens[i]);
    const char *kind = clang_getTokenKind(tokens[i]) == CXToken_Comment ? "comment" : "token";
    printf("%s %u %u\n", kind, offset_of(clang_getRangeStart(extent)), offset_of(clang_getRangeEnd(extent)));
  }
  clang_disposeTokens(unit, tokens, count);
  putchar(0);
}

static enum CXChildVisitResult print_declaration(CXCursor cursor, CXCursor parent, CXClientData file) {
  CXFile place;
  clang_getExpansionLocation(clang_getCursorLocation(cursor), &place, NULL, NULL, NULL);
  if (clang_File_isEqual(place, file)) {
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(cursor);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_AnonymousTagLocations, 0);
    CXString printed = clang_getCursorPrettyPrinted(cursor, policy);
    printf("%s;\n", clang_getCString(printed));
    clang_disposeString(printed);
    clang_PrintingPolicy_dispose(policy);
  }
  return CXChildVisit_Continue;
}

// A project's headers are mostly in one of the directories above, or in an "include" there.
static CXTranslationUnit open_unit(CXIndex index, char *request[], struct CXUnsavedFile files[]) {
  const char *places[] = {".", "..", "../..", "../include", "../../include"};
  enum { PLACES = sizeof places / sizeof *places };
  // Positions are not behaviour, and neither is the text that assert prints.
  const char *arguments[PLACES + 8] = {[PLACES] = "-x", request[DIALECT], "-w", "-fno-spell-checking", "-D_GNU_SOURCE", "-DNDEBUG", "-D__LINE__=0", "-D__TIME__=\"\""};
  const char *slash = strrchr(request[PATH], '/');
  for (int i = 0; i < PLACES; i++)
    if (asprintf((char **)&arguments[i], "-iquote%.*s%s", slash ? (int)(slash + 1 - request[PATH]) : 0, request[PATH], places[i]) < 0) exit(1);
  CXTranslationUnit unit = clang_parseTranslationUnit(index, files[OUTER].Filename, arguments, sizeof arguments / sizeof *arguments, files, FILES,
                                                      CXTranslationUnit_PrecompiledPreamble | CXTranslationUnit_CreatePreambleOnFirstParse);
  for (int i = 0; i < PLACES; i++) free((char *)arguments[i]);
  return unit;
}

int main(void) {
  setenv("LIBCLANG_NOTHREADS", "1", 1);
  CXIndex index = clang_createIndex(1, 0);
  CXTranslationUnit unit = NULL;
  char *request[FIELDS] = {0}, *path = NULL, *outer = NULL;
  size_t capacities[FIELDS] = {0};
  for (;;) {
    for (int i = 0; i < FIELDS; i++)
      if (getdelim(&request[i], &capacities[i], 0, stdin) < 0) {
        clang_disposeTranslationUnit(unit); // This deletes the compiled headers.
        return 0;
      }
    int is_new = !path || strcmp(path, request[PATH]) != 0;
    if (is_new) {
      free(path);
      free(outer);
      path = strdup(request[PATH]);
      if (asprintf(&outer, "%s\n;\n#include \"/audit-text\"\n", request[INCLUDES]) < 0) return 1;
    }
    // clang keeps the compiled headers only if the outer file has the name of one that exists.
    struct CXUnsavedFile files[FILES] = {{"/dev/null", outer, strlen(outer)}, {"/audit-text", request[TEXT], strlen(request[TEXT])}};
    if (is_new) {
      clang_disposeTranslationUnit(unit);
      unit = open_unit(index, request, files);
    }
    if (!unit || (!is_new && clang_reparseTranslationUnit(unit, FILES, files, 0) != 0)) return 1;
    CXFile file = clang_getFile(unit, files[INNER].Filename);
    print_status(unit);
    print_tokens(unit, file, files[INNER].Length);
    clang_visitChildren(clang_getTranslationUnitCursor(unit), print_declaration, file);
    putchar(0);
    fflush(stdout);
  }
}
