package org.taiyaku.cli.hub;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.taiyaku.core.InputException;
import org.taiyaku.core.Progress;

class FetcherTest {
  private static final ModelName TINY = new ModelName("acme/tiny", "");

  @TempDir Path home;
  private MockHub hub;
  private final Map<String, String> environment = new HashMap<>();
  private final List<String> notes = new ArrayList<>();
  private Consumer<Path> requireSupported = folder -> {};

  @BeforeEach
  void startHub() throws IOException {
    hub = new MockHub();
    environment.putAll(Map.of("HOME", home.toString(), "HF_ENDPOINT", hub.address() + "/"));
  }

  @AfterEach
  void stopHub() {
    hub.close();
  }

  private Path fetch(ModelName name) throws IOException {
    var progress =
        new Progress() {
          @Override
          public void update(String stage, long done, long total) {}

          @Override
          public void note(String message) {
            notes.add(message);
          }
        };
    return new Fetcher(environment, requireSupported, progress).fetch(name);
  }

  private ModelCache cache() {
    return new ModelCache(environment);
  }

  private void assertFetched() throws IOException {
    assertEquals(MockHub.WEIGHTS, Files.readString(fetch(TINY).resolve("model.safetensors")));
  }

  private static void assertRefused(String cause, Executable call) {
    String message = assertThrows(IOException.class, call).getMessage();
    assertTrue(message.contains(cause), message);
  }

  private List<String> rangesAsked() {
    return hub.requests.stream().map(MockHub.Request::range).filter(r -> !r.isEmpty()).toList();
  }

  @Test
  void aFetchedModelIsFoundListedKeptAndRemoved() throws IOException {
    assertRefused("taiyaku fetch acme/tiny", () -> cache().locate(Path.of("acme/tiny")));
    Path folder = fetch(TINY);
    assertEquals(List.of("acme/tiny, commit " + MockHub.COMMIT + ": 1 MB, licence mit"), notes);
    assertEquals(folder, cache().locate(Path.of("acme/tiny")));
    assertEquals(folder, cache().locate(Path.of("acme/tiny@" + MockHub.COMMIT)));
    assertEquals(Optional.of(TINY.at(MockHub.COMMIT)), ModelCache.nameOf(folder));
    assertEquals(Map.of(folder, 1004L), cache().list());
    hub.requests.clear();
    assertEquals(folder, fetch(TINY));
    assertEquals(List.of(), hub.requests);
    cache().remove(TINY);
    assertEquals(Map.of(), cache().list());
    assertRefused("has not been fetched", () -> cache().remove(TINY));
  }

  @Test
  void onlyNamingABranchMovesToItsNewCommit() throws IOException {
    Path first = fetch(TINY);
    hub.commit = "f".repeat(40);
    assertEquals(first, fetch(TINY));
    Path second = fetch(TINY.at("main"));
    assertEquals(hub.commit, second.getFileName().toString());
    assertEquals(Optional.of(second), cache().find(TINY));
    assertEquals(Optional.of(first), cache().find(TINY.at(MockHub.COMMIT)));
    assertRefused("commit that was asked for", () -> fetch(TINY.at("e".repeat(40))));
  }

  @Test
  void aBrokenConnectionIsTakenUpWhereItBroke() throws IOException {
    hub.weightsSent = rest -> rest.substring(0, Math.min(400, rest.length()));
    assertFetched();
    assertEquals(List.of("bytes=400-", "bytes=800-"), rangesAsked());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLaterCommandGoesOnFromAFailedOne(boolean heedsRanges) throws IOException {
    hub.weightsSent = rest -> rest.substring(0, Math.max(0, rest.length() - 300));
    assertRefused("stopped at 700 of 1000 bytes", () -> fetch(TINY));
    assertEquals(Optional.empty(), cache().find(TINY.at(MockHub.COMMIT)));
    hub.weightsSent = rest -> rest;
    hub.heedsRanges = heedsRanges;
    hub.requests.clear();
    assertFetched();
    assertEquals(List.of("bytes=700-"), rangesAsked());
  }

  @Test
  void anAlteredFileIsDeleted() throws IOException {
    hub.weightsSent = rest -> rest.replace('7', '8');
    assertRefused("model.safetensors does not have the checksum", () -> fetch(TINY));
    hub.weightsSent = rest -> rest;
    assertFetched();
  }

  @Test
  void noMoreIsKeptThanTheListingPromised() throws IOException {
    hub.weightsSent = rest -> rest + "surplus";
    assertFetched();
  }

  @Test
  void aSizeBeyondTheDiskIsRefusedAtOnce() {
    hub.listing.get(2).put("size", 1L << 60);
    assertRefused("has room for", () -> fetch(TINY));
  }

  @Test
  void theTokenStaysWithTheHub() throws IOException {
    environment.put("HF_TOKEN", "hf_secret");
    try (var storage = new MockHub()) {
      hub.redirectWeightsTo = storage.address();
      assertFetched();
      assertTrue(hub.requests.stream().allMatch(r -> r.authorization().equals("Bearer hf_secret")));
      assertEquals(
          List.of(""), storage.requests.stream().map(MockHub.Request::authorization).toList());
    }
  }

  @Test
  void aProxyIsUsedUnlessTheHostIsExempt() throws IOException {
    try (var proxy = new MockHub()) {
      environment.put("http_proxy", proxy.address());
      assertFetched();
      assertEquals(List.of(), hub.requests);
      cache().remove(TINY);
      proxy.requests.clear();
      environment.put("NO_PROXY", "localhost, 127.0.0.1");
      assertFetched();
      assertEquals(List.of(), proxy.requests);
    }
  }

  @Test
  void aListingCannotChooseWhereFilesLand() throws IOException {
    for (String path : List.of("../../../../config.json", home + "/config.json", "run.py")) {
      hub.add(path, "{}", Map.of("oid", hub.listing.get(0).get("oid")));
    }
    Path folder = fetch(TINY);
    try (var all = Files.find(home, 10, (path, kind) -> path.toString().matches(".*(json|py)"))) {
      assertEquals(
          List.of(folder.resolve("config.json"), folder.resolve("tokenizer.json")),
          all.sorted().toList());
    }
    hub.commit = "../../escaped";
    assertRefused("commit", () -> fetch(TINY.at("main")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x", "a/..", "a/b/c", "a/b@../c", "a--b/c", "/a/b", "a/b?x", "a"})
  void aNameIsNoPath(String name) {
    assertEquals(Optional.empty(), ModelName.parse(name));
  }

  @Test
  void anUnsupportedModelIsRefusedBeforeItsWeights() {
    requireSupported =
        folder -> {
          throw new InputException("unsupported");
        };
    assertThrows(InputException.class, () -> fetch(TINY));
    assertFalse(hub.requests.stream().anyMatch(r -> r.path().endsWith("safetensors")));
    assertRefused("404", () -> fetch(new ModelName("acme/absent", "")));
  }

  @Test
  void theHubToolsCacheIsReadButNeverChanged() throws IOException {
    Path model = home.resolve(".cache/huggingface/hub/models--acme--tiny");
    Path snapshot = Files.createDirectories(model.resolve("snapshots/" + MockHub.COMMIT));
    Files.writeString(
        Files.createDirectories(model.resolve("refs")).resolve("main"), MockHub.COMMIT);
    for (String file : hub.files.keySet()) {
      assertEquals(Optional.empty(), cache().find(TINY));
      Files.writeString(snapshot.resolve(file), hub.files.get(file));
    }
    assertEquals(snapshot, fetch(TINY));
    assertEquals(List.of(), hub.requests);
    assertRefused("the hub's own tools keep", () -> cache().remove(TINY));
    assertRefused("the hub's own tools keep", () -> cache().remove(TINY.at("main")));
    assertEquals(Optional.of(snapshot), cache().find(TINY));
  }
}
