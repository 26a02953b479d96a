package org.taiyaku.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.taiyaku.core.io.AtomicFiles;

/** Any number of bytes, broadcast in chunks, which Spark can move to disk one by one. */
record BroadcastBytes(List<Broadcast<byte[]>> chunks) implements Serializable {
  private static final int CHUNK_BYTES = 1 << 24;

  static BroadcastBytes of(JavaSparkContext context, AtomicFiles.Contents contents)
      throws IOException {
    var chunks = new ArrayList<Broadcast<byte[]>>();
    var pending = new ByteArrayOutputStream();
    contents.writeTo(
        new OutputStream() {
          @Override
          public void write(int value) {
            pending.write(value);
          }

          @Override
          public void write(byte[] bytes, int from, int length) {
            for (int done = 0; done < length; done += CHUNK_BYTES) {
              pending.write(bytes, from + done, Math.min(CHUNK_BYTES, length - done));
              if (pending.size() >= CHUNK_BYTES) {
                chunks.add(context.broadcast(pending.toByteArray()));
                pending.reset();
              }
            }
          }
        });
    chunks.add(context.broadcast(pending.toByteArray()));
    return new BroadcastBytes(chunks);
  }

  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
  InputStream open() {
    Iterator<Broadcast<byte[]>> rest = chunks.iterator();
    return new SequenceInputStream(
        new Enumeration<InputStream>() {
          @Override
          public boolean hasMoreElements() {
            return rest.hasNext();
          }

          @Override
          public InputStream nextElement() {
            return new ByteArrayInputStream(rest.next().value());
          }
        });
  }

  /** Drops the executors' copies. The driver keeps its own, for work that must be done again. */
  void unpersist() {
    chunks.forEach(Broadcast::unpersist);
  }
}
