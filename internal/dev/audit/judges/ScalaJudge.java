import com.google.gson.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import scala.tools.nsc.*;
import scala.tools.nsc.reporters.StoreReporter;

/** Scala 2.11's parser as a judge. That version knows no trailing commas and no underscores in numbers. */
public class ScalaJudge {
  public static void main(String[] args) throws IOException {
    var settings = new Settings();
    settings.usejavacp().tryToSetFromPropertyValue("true");
    var reporter = new StoreReporter();
    var compiler = new Global(settings, reporter);
    compiler.new Run();
    var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = requests.readLine()) != null; ) {
      String text = JsonParser.parseString(line).getAsJsonObject().get("text").getAsString();
      reporter.reset();
      String form = compiler.newUnitParser(text, "a.scala").parse().toString();
      JsonObject reply = new JsonObject();
      if (reporter.hasErrors()) reply.addProperty("invalid", true);
      else reply.addProperty("text", UUID.nameUUIDFromBytes(form.getBytes(StandardCharsets.UTF_8)).toString());
      System.out.println(reply);
    }
  }
}
