package org.taiyaku.cli.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the hub says of one commit of a model. */
record Listing(String commit, String licence, List<RemoteFile> files) {
  private static final int MAX_BYTES = 16 << 20;
  private static final String LICENCE_TAG = "license:";

  private record Model(@Nullable String sha, @Nullable List<@Nullable String> tags) {}

  /** A small file has git's hash; a large one has a SHA-256 under {@code lfs}. */
  private record Entry(
      @Nullable String path, long size, @Nullable String oid, @Nullable Entry lfs) {}

  static Listing of(ModelName name, HubConnection hub) throws IOException {
    String api = "/api/models/" + name.repository();
    String revision = name.revision().isEmpty() ? "main" : name.revision();
    Model model = read(hub, api + "/revision/" + URLEncoder.encode(revision, UTF_8), Model.class);
    String commit = String.valueOf(model.sha);
    if (!ModelName.isCommit(commit) || (ModelName.isCommit(revision) && !revision.equals(commit))) {
      throw new IOException("the hub's answer does not name the commit that was asked for");
    }
    var listed = new HashMap<String, RemoteFile>();
    for (Entry entry : read(hub, api + "/tree/" + commit + "?recursive=true", Entry[].class)) {
      if (entry != null && entry.path != null) {
        String checksum = (entry.lfs == null ? entry : entry.lfs).oid;
        listed.put(entry.path, new RemoteFile(entry.path, entry.size, String.valueOf(checksum)));
      }
    }
    if (!ModelFiles.areComplete(listed::containsKey)) {
      throw new IOException(
          "not a model that Taiyaku can run: that takes config.json, tokenizer.json or a SentencePiece model, and model.safetensors or pytorch_model.bin");
    }
    String licence =
        Objects.requireNonNullElse(model.tags, List.<@Nullable String>of()).stream()
            .map(String::valueOf)
            .filter(tag -> tag.startsWith(LICENCE_TAG))
            .map(tag -> tag.substring(LICENCE_TAG.length()))
            .findFirst()
            .orElse("not stated");
    return new Listing(
        commit, licence, ModelFiles.wanted(listed::containsKey).stream().map(listed::get).toList());
  }

  private static <T> T read(HubConnection hub, String path, Class<T> type) throws IOException {
    try (InputStream in = hub.get(path, 0).getInputStream()) {
      T answer = new Gson().fromJson(new String(in.readNBytes(MAX_BYTES), UTF_8), type);
      if (answer == null) {
        throw new JsonParseException("nothing");
      }
      return answer;
    } catch (JsonParseException e) {
      throw new IOException("the hub's answer is not the JSON that its API gives", e);
    }
  }

  long bytes() {
    return files.stream().mapToLong(RemoteFile::size).sum();
  }
}
