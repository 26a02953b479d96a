package org.taiyaku;

import static java.lang.module.ModuleDescriptor.Requires.Modifier.STATIC;
import static java.lang.module.ModuleDescriptor.Requires.Modifier.TRANSITIVE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PROTECTED;
import static javax.lang.model.element.Modifier.PUBLIC;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleDescriptor.Requires;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Name;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.taiyaku.check.SentencePairer;
import org.taiyaku.core.Corpus;
import org.taiyaku.core.ModelFile;
import org.taiyaku.nmt.NeuralModel;
import org.taiyaku.rerank.Reranker;
import org.taiyaku.smt.Aligner;
import org.taiyaku.storage.Part;

/** What the libraries show to an app: small, documented packages, and no more. */
class PublicApiTest {
  // In each exported package. A nested type is as much to learn as any other.
  private static final int MAX_TYPES = 64;
  private static final Pattern OUR_TYPE =
      Pattern.compile("org\\.taiyaku(\\.[a-z]+)*\\.[A-Z][\\w$]*+(?![.(])");

  private static final Map<Library, Set<String>> EXPORTED =
      Arrays.stream(Library.values())
          .collect(Collectors.toMap(library -> library, Library::packages));

  enum Library {
    CORE("core", Corpus.class),
    NMT("nmt", NeuralModel.class),
    SMT("smt", Aligner.class),
    RERANK("rerank", Reranker.class),
    CHECK("check", SentencePairer.class),
    PIPELINE("pipeline", Taiyaku.class);

    private final String directory;
    private final Class<?> member;

    Library(String directory, Class<?> member) {
      this.directory = directory;
      this.member = member;
    }

    /** The name of both the module and its main package. */
    String api() {
      return member.getPackageName();
    }

    ModuleReference module() throws URISyntaxException {
      Path location = Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI());
      return ModuleFinder.of(location).find(api()).orElseThrow();
    }

    /** The packages that every app can see. */
    Set<String> packages() {
      try {
        return module().descriptor().exports().stream()
            .filter(e -> !e.isQualified())
            .map(Exports::source)
            .collect(toSet());
      } catch (URISyntaxException e) {
        throw new AssertionError(e);
      }
    }

    /** The types that an app can name, nested ones included. */
    List<Class<?>> exportedTypes() throws IOException, URISyntaxException {
      Set<String> packages = packages();
      try (ModuleReader reader = module().open();
          Stream<String> files = reader.list()) {
        return files
            .filter(file -> file.matches(".*/[\\w$]+\\.class"))
            .filter(
                file ->
                    packages.contains(file.substring(0, file.lastIndexOf('/')).replace('/', '.')))
            .<Class<?>>map(file -> load(file.replace(".class", "").replace('/', '.')))
            .filter(PublicApiTest::isVisible)
            .toList();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void exportsSmallPackagesAndOpensNone(Library library) throws Exception {
    ModuleDescriptor module = library.module().descriptor();

    for (Exports exports : module.exports()) {
      assertTrue(
          exports.targets().stream().allMatch(name -> name.startsWith("org.taiyaku")),
          exports.toString());
    }
    assertFalse(module.isOpen());
    assertEquals(Set.of(), module.opens());
    List<Class<?>> types = library.exportedTypes();
    assertTrue(types.contains(library.member));
    types.stream()
        .collect(Collectors.groupingBy(Class::getPackageName))
        .forEach(
            (name, all) -> assertTrue(all.size() <= MAX_TYPES, all.size() + " types in " + name));
  }

  @ParameterizedTest
  @EnumSource
  void needsOnlyTheJdkAndPassesOnTheModulesThatItsSignaturesName(Library library) throws Exception {
    Set<Requires> requires = library.module().descriptor().requires();
    assertEquals(
        List.of(),
        requires.stream()
            .filter(r -> !r.modifiers().contains(STATIC))
            .map(Requires::name)
            .filter(name -> !name.matches("(java|jdk|org\\.taiyaku)\\..*"))
            .toList());
    Set<String> named =
        library.exportedTypes().stream()
            .flatMap(PublicApiTest::typesInSignatures)
            .map(PublicApiTest::moduleOf)
            .filter(name -> !name.equals(library.api()))
            .collect(toSet());
    Set<String> passedOn =
        requires.stream()
            .filter(r -> r.modifiers().contains(TRANSITIVE))
            .map(Requires::name)
            .collect(toSet());
    assertTrue(passedOn.containsAll(named), named + " are named, and " + passedOn + " passed on");
  }

  private static String moduleOf(Class<?> type) {
    return Arrays.stream(Library.values())
        .filter(library -> EXPORTED.get(library).contains(type.getPackageName()))
        .map(Library::api)
        .findFirst()
        .orElse(type.getName());
  }

  @ParameterizedTest
  @EnumSource
  void noSignatureNamesAHiddenType(Library library) throws Exception {
    for (Class<?> type : library.exportedTypes()) {
      assertEquals(Set.of(), hiddenTypesNamedBy(type), type.getName());
    }
  }

  /** The module's own annotation is not seen on the class path. */
  @ParameterizedTest
  @EnumSource
  void thePackagesAreNullMarked(Library library) throws Exception {
    for (Class<?> type : library.exportedTypes()) {
      assertTrue(type.getPackage().isAnnotationPresent(NullMarked.class), type.getName());
    }
  }

  @Test
  void theVersionIsThatOfTheBuild() throws Exception {
    assertEquals(
        Library.PIPELINE.module().descriptor().rawVersion().orElseThrow(), Taiyaku.version());
  }

  @Test
  void aHiddenTypeIsFoundWhereverASignatureHasIt() {
    assertEquals(
        Set.of(InHeader.class, InField.class, InBound.class, Part.class),
        hiddenTypesNamedBy(Leaky.class));
  }

  interface InHeader {}

  interface InField {}

  interface InBound {}

  abstract static class Leaky implements Supplier<InHeader> {
    protected InField[][] grid;

    public abstract List<? extends Part<?>> parts(ModelFile.Input exported);

    public abstract <T extends InBound> void take(List<T> items);

    abstract Library notVisible();
  }

  @ParameterizedTest
  @EnumSource
  void everyTypeAndMemberHasJavadoc(Library library) throws Exception {
    Path root = Path.of("..", library.directory, "src/main/java");
    List<Class<?>> types = library.exportedTypes();
    List<Path> sources =
        types.stream()
            .filter(type -> !type.isMemberClass())
            .map(type -> root.resolve(type.getName().replace('.', '/') + ".java"))
            .toList();
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (var files = javac.getStandardFileManager(null, null, UTF_8)) {
      var task =
          (JavacTask)
              javac.getTask(
                  null,
                  files,
                  null,
                  List.of("-proc:none"),
                  null,
                  files.getJavaFileObjectsFromPaths(sources));
      var undocumented = new ArrayList<String>();
      Trees trees = Trees.instance(task);
      for (CompilationUnitTree unit : task.parse()) {
        unit.getTypeDecls()
            .forEach(
                type ->
                    findUndocumented(trees, new TreePath(new TreePath(unit), type), undocumented));
      }
      assertEquals(List.of(), undocumented);
    }
  }

  private static void findUndocumented(Trees trees, TreePath path, List<String> found) {
    Tree tree = path.getLeaf();
    ModifiersTree modifiers;
    Name name;
    if (tree instanceof ClassTree type) {
      modifiers = type.getModifiers();
      name = type.getSimpleName();
    } else if (tree instanceof MethodTree method) {
      modifiers = method.getModifiers();
      name = method.getName();
    } else if (tree instanceof VariableTree field) {
      modifiers = field.getModifiers();
      name = field.getName();
    } else {
      return;
    }
    boolean visible =
        path.getParentPath().getLeaf().getKind() == Tree.Kind.INTERFACE
            ? !modifiers.getFlags().contains(PRIVATE)
            : modifiers.getFlags().contains(PUBLIC) || modifiers.getFlags().contains(PROTECTED);
    if (!visible) {
      return;
    }
    if (trees.getDocComment(path) == null && !modifiers.toString().contains("@Override")) {
      found.add(path.getCompilationUnit().getSourceFile().getName() + ": " + name);
    }
    if (tree instanceof ClassTree type) {
      type.getMembers()
          .forEach(member -> findUndocumented(trees, new TreePath(path, member), found));
    }
  }

  private static Set<Class<?>> hiddenTypesNamedBy(Class<?> type) {
    Set<String> exported = EXPORTED.values().stream().flatMap(Set::stream).collect(toSet());
    return typesInSignatures(type)
        .filter(named -> !named.equals(type))
        .filter(named -> !exported.contains(named.getPackageName()) || !isVisible(named))
        .collect(toSet());
  }

  /** This project's types in a type's header, and in its public and protected members. */
  private static Stream<Class<?>> typesInSignatures(Class<?> type) {
    var signatures = new ArrayList<String>();
    Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .map(Type::getTypeName)
        .forEach(signatures::add);
    signatures.add(type.toGenericString());
    Stream.of(type.getDeclaredFields())
        .filter(field -> isVisible(field.getModifiers()))
        .map(field -> field.getGenericType().getTypeName())
        .forEach(signatures::add);
    Stream.<Executable>concat(
            Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
        .filter(member -> isVisible(member.getModifiers()))
        .map(Executable::toGenericString)
        .forEach(signatures::add);
    return OUR_TYPE
        .matcher(String.join(" ", signatures))
        .results()
        .map(MatchResult::group)
        .map(PublicApiTest::load);
  }

  private static boolean isVisible(Class<?> type) {
    return isVisible(type.getModifiers())
        && (!type.isMemberClass() || isVisible(type.getEnclosingClass()));
  }

  private static boolean isVisible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, Taiyaku.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }
}
