package org.taiyaku.benchmarks.lessons;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

/** Every relative link in the README and docs/ leads somewhere, and every named member exists. */
class LinksTest {
  private static final Pattern FENCED = Pattern.compile("(?ms)^```.*?^```");
  private static final Pattern CODE = Pattern.compile("`([^`]+)`");
  private static final Pattern LINK =
      Pattern.compile("\\[([^\\[\\]]+)](?:\\(([^) ]+)\\)|\\[([^]]+)])");
  private static final Pattern DEFINITION = Pattern.compile("(?m)^\\[([^]]+)]: (\\S+)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
  private static final Pattern NAME =
      Pattern.compile("([A-Z][a-z]\\w*)((?:\\.\\w+)*)(?:\\(.*\\))?");
  private static final Pattern ONE_WORD_OR_FILE = Pattern.compile("[A-Z][a-z]+|.*\\.java");

  private final Map<String, List<Path>> sources = new HashMap<>();
  private final Map<Path, Set<String>> declarations = new HashMap<>();
  private final Map<Path, String> texts = new HashMap<>();
  private final List<String> faults = new ArrayList<>();

  @Test
  void linksAndNamesResolve() throws IOException {
    sources.putAll(
        Docs.filesUnder(Docs.ROOT, ".java").stream()
            .filter(file -> !Docs.ROOT.relativize(file).toString().contains("target"))
            .collect(groupingBy(file -> file.getFileName().toString().replace(".java", ""))));
    var pages = new ArrayList<>(Docs.filesUnder(Docs.ROOT.resolve("docs"), ".md"));
    pages.add(Docs.ROOT.resolve("README.md"));
    for (Path page : pages) {
      checkLinks(page);
      for (MatchResult code : CODE.matcher(prose(page)).results().toList()) {
        checkName(page, code.group(1));
      }
    }
    assertFalse(declarations.isEmpty());
    assertEquals(List.of(), faults);
  }

  private static String prose(Path page) {
    return FENCED.matcher(Docs.read(page).text()).replaceAll("");
  }

  private void checkLinks(Path page) throws IOException {
    // Brackets in code, as in c[i][j], make no link.
    String text =
        CODE.matcher(prose(page)).replaceAll(code -> code.group().contains("[") ? "" : "$0");
    var defined = new HashMap<String, String>();
    DEFINITION.matcher(text).results().forEach(line -> defined.put(line.group(1), line.group(2)));
    for (MatchResult link : LINK.matcher(text).results().toList()) {
      String target = link.group(2) != null ? link.group(2) : defined.get(link.group(3));
      if (target == null || !(target.contains(":") || leadsTo(page, target, link.group(1)))) {
        faults.add(Docs.ROOT.relativize(page) + ": " + link.group());
      }
    }
  }

  private boolean leadsTo(Path page, String target, String label) throws IOException {
    String[] parts = target.split("#", 2);
    Path file = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]).normalize();
    if (!Files.exists(file)) {
      return false;
    } else if (parts.length == 2) {
      return HEADING.matcher(prose(file)).results().anyMatch(h -> anchor(h).equals(parts[1]));
    }
    var name = NAME.matcher(label.replace("`", ""));
    return !(target.endsWith(".java") && label.startsWith("`") && name.matches())
        || label.contains(".java")
        || declares(file, name.group(1) + name.group(2));
  }

  private static String anchor(MatchResult heading) {
    return heading
        .group(1)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N} _-]", "")
        .replace(' ', '-');
  }

  /** A name that starts with none of the project's classes must at least be used in its code. */
  private void checkName(Path page, String code) throws IOException {
    var name = NAME.matcher(code);
    if (!name.matches() || ONE_WORD_OR_FILE.matcher(code).matches()) {
      return;
    }
    String dotted = name.group(1) + name.group(2);
    boolean found = false;
    for (Path file : sources.getOrDefault(name.group(1), List.of())) {
      found = found || name.group(2).isEmpty() || declares(file, dotted);
    }
    if (!found && (sources.containsKey(name.group(1)) || !isUsed(dotted))) {
      faults.add(Docs.ROOT.relativize(page) + ": " + code);
    }
  }

  private boolean isUsed(String name) {
    Stream<Path> files = sources.values().stream().flatMap(List::stream);
    return files.anyMatch(
        file -> texts.computeIfAbsent(file, f -> Docs.read(f).text()).contains(name));
  }

  /** Asks the compiler, so that a call, a comment or a local variable does not count. */
  private boolean declares(Path file, String dotted) throws IOException {
    if (!declarations.containsKey(file)) {
      var names = new HashSet<String>();
      JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
      try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
        var task =
            (JavacTask)
                compiler.getTask(null, files, null, null, null, files.getJavaFileObjects(file));
        task.parse().forEach(unit -> unit.getTypeDecls().forEach(type -> list("", type, names)));
      }
      declarations.put(file, names);
    }
    return declarations.get(file).contains(dotted);
  }

  private static void list(String owner, Tree tree, Set<String> names) {
    if (tree instanceof ClassTree type) {
      String name = owner + type.getSimpleName();
      names.add(name);
      type.getMembers().forEach(member -> list(name + ".", member, names));
    } else if (tree instanceof MethodTree method) {
      names.add(owner + method.getName());
    } else if (tree instanceof VariableTree field) {
      names.add(owner + field.getName());
    }
  }
}
