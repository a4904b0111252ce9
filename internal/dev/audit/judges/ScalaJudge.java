import com.google.gson.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import scala.tools.nsc.*;
import scala.tools.nsc.ast.parser.Tokens;
import scala.tools.nsc.reporters.StoreReporter;

/** Scala 2.11's parser as a judge. It refuses the syntax of later versions, apart from trailing commas. */
public class ScalaJudge {
  /** Since 2.12.2, the scanner skips a comma that a line break and a closing bracket follow. */
  private static String withoutTrailingCommas(Global compiler, String text) {
    var kept = new StringBuilder(text);
    var scanner = compiler.newUnitScanner(compiler.newCompilationUnit(text, "a.scala"));
    scanner.init();
    while (scanner.token() != Tokens.EOF()) {
      boolean isComma = scanner.token() == Tokens.COMMA();
      int start = scanner.offset();
      scanner.nextToken();
      boolean closes = List.of(Tokens.RPAREN(), Tokens.RBRACKET(), Tokens.RBRACE()).contains(scanner.token());
      if (isComma && closes && text.substring(start, scanner.offset()).contains("\n")) kept.setCharAt(start, ' ');
    }
    return kept.toString();
  }

  public static void main(String[] args) throws IOException {
    var settings = new Settings();
    settings.usejavacp().tryToSetFromPropertyValue("true");
    var reporter = new StoreReporter();
    var compiler = new Global(settings, reporter);
    compiler.new Run();
    var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = requests.readLine()) != null; ) {
      String text = JsonParser.parseString(line).getAsJsonObject().get("text").getAsString();
      text = withoutTrailingCommas(compiler, text);
      reporter.reset();
      String form = compiler.newUnitParser(text, "a.scala").parse().toString();
      JsonObject reply = new JsonObject();
      if (reporter.hasErrors()) reply.addProperty("invalid", true);
      else reply.addProperty("text", UUID.nameUUIDFromBytes(form.getBytes(StandardCharsets.UTF_8)).toString());
      System.out.println(reply);
    }
  }
}
